from django.conf import settings
from django.db import models

from games.models import Game

LONGEST_NOTE = 20_000  # characters


class Note(models.Model):
    """What a player has written in a dossier. It is the person's: an heir to the seat has none."""

    class Dossier(models.TextChoices):
        KINGDOM = "kingdom"
        PROVINCE = "province"
        CHARACTER = "character"

    game = models.ForeignKey(Game, models.CASCADE, related_name="notes", db_index=False)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    dossier = models.CharField(max_length=10, choices=Dossier)
    key = models.CharField(max_length=20)  # "SHEM", "142", "SHEM-9"
    text = models.TextField(max_length=LONGEST_NOTE)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "author", "dossier", "key"], name="one_note_a_dossier"
            )
        ]

    def __str__(self) -> str:
        return f"A note on {self.dossier} {self.key}"
