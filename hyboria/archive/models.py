from django.db import models

from games.models import Game, Tenure
from games.models.game import GameLength
from hyboria.archive.reigns import name_of


class Result(models.Model):
    """How one kingdom ended a ranked game. `hall.record_results` writes these."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="results", db_index=False)
    scenario = models.TextField()  # its name: like codes in two scenarios are unlike kingdoms
    # Blank for a game that ended under release 1.0.0, which had no levels and no cap on a rating.
    level = models.CharField(max_length=10, blank=True, default="")
    length = models.CharField(max_length=10, choices=GameLength, default=GameLength.FULL)
    kingdom = models.CharField(max_length=8)
    kingdom_name = models.CharField(max_length=100)
    place = models.PositiveSmallIntegerField()
    rating = models.IntegerField()
    crowned = models.BooleanField(default=False)  # which counts before any rating
    by_computer = models.BooleanField()  # no person gave it an order
    # The reign that earned it, if any did. It names the player for as long as they have an account.
    tenure = models.ForeignKey(Tenure, models.CASCADE, null=True, related_name="+")
    turns_ruled = models.PositiveSmallIntegerField()
    turns = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "kingdom"], name="one_result_a_kingdom")
        ]
        indexes = [models.Index(fields=["scenario", "kingdom", "-rating"], name="best_first")]

    def __str__(self) -> str:
        return f"{self.kingdom_name} in {self.game}"

    @property
    def ruler(self) -> str:
        return name_of(self.tenure) if self.tenure else ""
