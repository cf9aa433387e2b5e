from django.db import models

from games.models import Seat


class Guide(models.Model):
    """Marks a seat whose player is shown the way to a first conquest."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="guide")

    def __str__(self) -> str:
        return f"The guide of {self.seat}"
