from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.game import Game


class Notice(models.Model):
    """Word for one person, shown on the site and, where the host has mail, sent by its sweep."""

    class Kind(models.TextChoices):
        REPORT = "report", "A new report"
        REMINDER = "reminder", "A near deadline with no sheet"
        RECEIPT = "receipt", "A receipt for orders"
        LETTER = "letter", "A letter"
        DEADLINE = "deadline", "A change of deadline"
        SEAT = "seat", "A change of seat"
        ANNOUNCEMENT = "announcement", "Word from the GM"
        TROUBLE = "trouble", "A game that needs its GM"

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.TextField()
    # A URL name that takes the game's id. Old notices keep it, so never rename such a route.
    route = models.CharField(max_length=100, blank=True)
    key = models.CharField(max_length=100, blank=True)  # a person gets each key only once
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    # When the mail sweep should next look at it; null once it has been sent or given up.
    mail_due_at = models.DateTimeField(null=True, blank=True, default=timezone.now, db_index=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "key"], condition=~models.Q(key=""), name="one_notice_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def url(self) -> str:
        return reverse(self.route, args=[self.game_id]) if self.route else ""
