from django.db import models


class Heartbeat(models.Model):
    """One row: when turns were last being looked after. See `games.downtime`."""

    at = models.DateTimeField()
    tidied_at = models.DateTimeField(null=True)  # see `games.accounts.tidying`

    def __str__(self) -> str:
        return f"Last sweep at {self.at}"
