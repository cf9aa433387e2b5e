from datetime import date
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.time_words import DayRange
from games.time_zones import first_known_zone, validate_time_zone
from games.usernames import check_distinct


class User(AbstractUser):
    """A player, a GM (staff) or the host (superuser). An e-mail address is optional."""

    is_guest = models.BooleanField(
        "guest",
        default=False,
        help_text="Made by “Play now”. A guest keeps the account by choosing a password.",
    )
    time_zone = models.CharField(
        max_length=64,
        blank=True,
        validators=[validate_time_zone],
        help_text=("Times are shown in this zone, such as Europe/Berlin. Blank: each game’s own."),
    )
    # The secret in the address of their calendar feed; blank while they have none.
    calendar_key = models.CharField(max_length=32, blank=True, editable=False, db_index=True)
    # On these days, in their own zone, the computer rules all their kingdoms.
    holiday_first_day = models.DateField(null=True, blank=True)
    holiday_last_day = models.DateField(null=True, blank=True)

    @property
    def has_profile(self) -> bool:
        return self.is_active and not self.is_guest

    def clean(self) -> None:
        super().clean()
        try:
            self.check_name()
        except ValidationError as error:
            raise ValidationError({"username": error}) from None

    def check_name(self) -> None:
        """Raises `ValidationError` if the name is new to this account and looks like another's."""
        # Keeping one's name is always allowed, and taking another's very name has its own error.
        if self.username and not User.objects.filter(username=self.username).exists():
            others = User.objects.filter(is_guest=False).exclude(pk=self.pk)
            check_distinct(self.username, others.values_list("username", flat=True))

    def zone_for(self, game: Game | None) -> ZoneInfo:
        """The zone in which this person reads a game's times: their own, or else the game's."""
        return first_known_zone(self.time_zone, game.time_zone if game else "")

    def today(self) -> date:
        return timezone.localdate(timezone=self.zone_for(None))

    @property
    def holiday(self) -> DayRange | None:
        """The holiday that is under way or to come."""
        first, last = self.holiday_first_day, self.holiday_last_day
        return DayRange(first, last) if first and last and self.today() <= last else None

    @property
    def is_on_holiday(self) -> bool:
        days = self.holiday
        return days is not None and days.first <= self.today()

    @classmethod
    def hosts(cls) -> models.QuerySet["User"]:
        return cls.objects.filter(is_superuser=True, is_active=True)

    @classmethod
    def named(cls, name: str) -> "User | None":
        """The active account with this username, however it was capitalised."""
        active = cls.objects.filter(is_active=True)
        name = cls.normalize_username(name.strip())
        return active.filter(username=name).first() or active.filter(username__iexact=name).first()
