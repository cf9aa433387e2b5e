from datetime import tzinfo

from django.conf import settings
from django.db import models

from games.models.game import Game
from games.time_words import Deadline


class Act(models.Model):
    """A line of a game's log: what a GM did, or what the server did on its own."""

    class Kind(models.TextChoices):
        START = "start"
        RUN = "run"
        TRIAL = "trial"
        EXPORT = "export"
        DEADLINE = "deadline"
        PAUSE = "pause"
        RESUME = "resume"
        SEAT = "seat"
        VOTE = "vote"
        ANNOUNCEMENT = "announcement"
        RULING = "ruling"  # on a reported letter
        OPTIONS = "options"
        EDIT = "edit"
        TAKE_BACK = "take-back"
        FAILURE = "failure"
        END = "end"

    # What lets a GM change a game's course, or look ahead. Players are always shown these.
    INTERVENTIONS = (Kind.EDIT, Kind.TAKE_BACK, Kind.TRIAL, Kind.EXPORT)

    game = models.ForeignKey(Game, models.CASCADE, related_name="acts")
    turn = models.PositiveSmallIntegerField()
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="acts"
    )
    kind = models.CharField(max_length=20, choices=Kind)
    text = models.TextField()  # fit for any player to read: it names no player and no secret
    # The deadline that it tells of, if any. Its words follow the text, in the reader's zone.
    due_turn = models.PositiveSmallIntegerField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    secret = models.TextField(blank=True)  # for a GM who may see the game's secrets
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.text

    def text_in(self, zone: tzinfo) -> str:
        if self.due_turn is None:
            return self.text
        return f"{self.text} {Deadline(self.due_turn, self.due_at).text_in(zone)}"
