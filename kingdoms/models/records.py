"""Models that are written once: scenarios, reports, chronicles. `data` is compressed JSON."""

from django.db import models

from games.models import Game

FORMAT = 2  # of stored JSON


class Document(models.Model):
    """A scenario, a drawing or a tuning, named by its content, so that like games share a row."""

    digest = models.CharField(max_length=64, primary_key=True)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.BinaryField()
    # Part of a new world, which is deleted once no game has it.
    disposable = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.digest


class Setting(models.Model):
    """A game's own copy of its scenario, which no later change to the files can touch."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="setting")
    scenario = models.ForeignKey(Document, models.PROTECT, related_name="+")
    drawing = models.ForeignKey(Document, models.PROTECT, related_name="+")
    tuning = models.ForeignKey(Document, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"The setting of {self.game}"


class Report(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="reports", db_index=False)
    kingdom = models.CharField(max_length=8)
    turn = models.PositiveSmallIntegerField()  # that it tells of; 0 opens the game
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.BinaryField()
    # If the GM has edited the world since: the View that takes the place of the report's own.
    amended_view = models.BinaryField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "kingdom", "turn"], name="one_report_a_turn")
        ]

    def __str__(self) -> str:
        return f"{self.kingdom}, turn {self.turn}"


class Chronicle(models.Model):
    """What all the world learnt on one turn."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chronicles", db_index=False)
    turn = models.PositiveSmallIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    data = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "turn"], name="one_chronicle_a_turn")
        ]

    def __str__(self) -> str:
        return f"Turn {self.turn}"
