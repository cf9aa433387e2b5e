from django.db import models

from games.models import Turn
from kingdoms.models.records import FORMAT


class Sheet(models.Model):
    """A kingdom's command sheet for one turn. Read and write it through `orders.sheets`."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="sheets")
    kingdom = models.CharField(max_length=8)
    revision = models.PositiveIntegerField(default=0)  # how many times it has been saved
    format = models.PositiveSmallIntegerField(default=FORMAT)
    orders = models.JSONField(default=list)  # legal or not
    page_state = models.JSONField(default=dict)  # the sheet page's own; no rule reads it
    changed_at = models.DateTimeField(null=True, blank=True)  # when these orders reached us

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["turn", "kingdom"], name="one_sheet_a_kingdom")
        ]

    def __str__(self) -> str:
        return f"{self.kingdom}, {self.turn}"
