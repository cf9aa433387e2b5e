from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.game import Game
from games.news import NoticeKind, load_news


class Notice(models.Model):
    """A message for one person, shown on the site and, where the host has mail, sent by mail."""

    Kind = NoticeKind

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="notices")
    kind = models.CharField(max_length=20, choices=Kind)
    facts = models.JSONField()  # one of the classes in `games.news`
    # A URL name that takes the game's id. Old notices keep it, so never rename such a route.
    route = models.CharField(max_length=100, blank=True)
    key = models.CharField(max_length=100, blank=True)  # a person gets each key only once
    created_at = models.DateTimeField(default=timezone.now)
    read_at = models.DateTimeField(null=True, blank=True)

    # When a mail round should next look at it; null once it has been sent or given up.
    mail_due_at = models.DateTimeField(null=True, blank=True, default=timezone.now, db_index=True)
    mail_attempts = models.PositiveSmallIntegerField(default=0)
    mailed_at = models.DateTimeField(null=True, blank=True)

    awaits_push = models.BooleanField(default=True)  # until it is queued for the reader's devices

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(awaits_push=True), name="awaiting_push")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "key"], condition=~models.Q(key=""), name="one_notice_a_key"
            )
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """Worded for its reader, in their zone as it is now."""
        return load_news(self.facts).text_in(self.user.zone_for(self.game))

    @property
    def url(self) -> str:
        return reverse(self.route, args=[self.game_id]) if self.route else ""
