"""A game, its options and its holidays."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from games.models.turn import Turn
from games.time_words import DayRange
from games.time_zones import validate_time_zone

SHORTEST_INTERVAL = timedelta(minutes=3)
QUICK_INTERVAL = timedelta(minutes=30)  # at this pace or faster, players stay at the table
LONGEST_INTERVAL = timedelta(days=16)
MOST_TURNS = 200
MOST_TEAMS = 6
LONGEST_SHORT_GAME = 30  # the latest turn of its Ice Age
ALL_ON_HOLIDAY = "Every player is on holiday. It goes on when the first is back."


def new_seed() -> str:
    return secrets.token_hex(32)


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


def hash_of_seed(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


class GameStatus(models.TextChoices):
    FORMING = "forming"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"
    IMPORTING = "importing"  # not yet whole, and so known to no page or command


class ComputerLevel(models.TextChoices):
    EASY = "easy", "Easy: for a first game"
    NORMAL = "normal", "Normal: plays soundly"
    HARD = "hard", "Hard: plays its best"


class GameLength(models.TextChoices):
    FULL = "full"
    SHORT = "short"


class Game(models.Model):
    Status = GameStatus

    class Allotment(models.TextChoices):
        PICK = "pick", "Players pick a kingdom"
        DRAW = "draw", "Players rank their wishes for a draw"

    class Contact(models.TextChoices):
        BY_REQUEST = "by-request", "Letters after an address request"
        OPEN = "open", "Letters between all"
        NONE = "none", "No contact between players"

    name = models.CharField(max_length=100)
    status = models.CharField(max_length=10, choices=Status, default=Status.FORMING, db_index=True)
    gms = models.ManyToManyField(
        settings.AUTH_USER_MODEL, verbose_name="GMs", related_name="games_run", blank=True
    )
    # A player's office, which shows no secrets and needs no admin.
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="games_organised",
    )
    # Those whom the organiser has removed for good.
    barred = models.ManyToManyField(
        settings.AUTH_USER_MODEL, related_name="barred_from", blank=True
    )
    solo = models.BooleanField(default=False, help_text="One player, who runs each turn.")
    ranked = models.BooleanField(default=True, help_text="Its results enter the hall of fame.")
    seed = models.CharField(max_length=200, default=new_seed, editable=False)
    seed_hash = models.CharField(max_length=64, editable=False, help_text="SHA-256 of the seed.")
    # Blank unless its world was drawn for it. This seed is public, and no roll depends on it.
    world_seed = models.CharField(max_length=64, blank=True, default="", editable=False)
    peoples = models.CharField(max_length=40, blank=True, default="", editable=False)  # a world

    interval = models.DurationField(
        "time for each turn",
        null=True,
        blank=True,
        validators=[MinValueValidator(SHORTEST_INTERVAL), MaxValueValidator(LONGEST_INTERVAL)],
    )
    weekdays = models.JSONField(default=list, blank=True)  # Monday is 0
    time_of_day = models.TimeField(null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC", validators=[validate_time_zone])
    run_when_ready = models.BooleanField(
        "run early", default=False, help_text="Run the turn as soon as every player is ready."
    )
    grace = models.DurationField(
        "grace period",
        null=True,
        blank=True,
        help_text="Granted once a turn, if a sheet is missing at the deadline.",
    )
    missed_turns_allowed = models.PositiveSmallIntegerField(
        default=3,
        help_text="After so many missed turns in a row a seat is offered to others. 0: never.",
    )

    listed = models.BooleanField(default=False, help_text="Anyone may join from the lobby.")
    invitation = models.CharField(max_length=32, default=new_invitation, unique=True)
    starts_at = models.DateTimeField(null=True, blank=True)
    least_share = models.PositiveSmallIntegerField(
        "least share of turns handed in",
        default=0,
        validators=[MaxValueValidator(100)],
        help_text="In per cent. Asked of all who join, but not of newcomers to the site.",
    )
    teams = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(MOST_TEAMS)],
        help_text="0: each for themselves. 1: all the people against the computer.",
    )
    allotment = models.CharField(max_length=10, choices=Allotment, default=Allotment.PICK)
    anonymous = models.BooleanField(default=False, help_text="Nobody is named until the end.")
    contact = models.CharField(max_length=10, choices=Contact, default=Contact.BY_REQUEST)
    ice_age_earliest = models.PositiveSmallIntegerField(
        "Ice Age, earliest turn", null=True, blank=True
    )
    ice_age_latest = models.PositiveSmallIntegerField("Ice Age, latest turn", null=True, blank=True)
    level = models.CharField(
        "computer’s level",
        max_length=10,
        choices=ComputerLevel,
        default=ComputerLevel.NORMAL,
        help_text="The levels differ in skill alone. None is given anything extra.",
    )
    secret_standings = models.BooleanField(
        "keep the standings secret",
        default=False,
        help_text="Otherwise every rating is published at each peace and with each omen.",
    )
    building = models.BooleanField(
        "house rule: building",
        default=False,
        help_text="Towns, forts and roads can be built. The game stays out of the hall of fame.",
    )
    house_rules = models.TextField(blank=True, max_length=20_000)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True, blank=True)
    paused_at = models.DateTimeField(null=True, blank=True)
    pause_reason = models.CharField(max_length=300, blank=True)
    dormant = models.BooleanField(default=False)  # paused because nobody plays it
    finished_at = models.DateTimeField(null=True, blank=True)
    # Once finished, best first: {"place", "kingdom", "name", "rating", "provinces"}.
    # A kingdom that counts for a team has "team" and "team_place" too: see `team_results`.
    standings = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.interval and self.weekdays:
            raise ValidationError("Choose a time for each turn or fixed weekdays, not both.")
        if self.weekdays and self.time_of_day is None:
            raise ValidationError("Fixed weekdays need a time of day.")
        earliest, latest = self.ice_age_earliest, self.ice_age_latest
        if (earliest is None) != (latest is None):
            raise ValidationError("Give both the earliest and the latest turn of the Ice Age.")
        if (
            earliest is not None
            and latest is not None
            and not 2 <= earliest <= latest <= MOST_TURNS
        ):
            raise ValidationError(
                f"The Ice Age comes on a turn from 2 to {MOST_TURNS}, and its earliest turn "
                "cannot be after its latest."
            )

    @property
    def is_forming(self) -> bool:
        return self.status == self.Status.FORMING

    @property
    def is_paused(self) -> bool:
        return self.status == self.Status.PAUSED

    @property
    def waits_for_players(self) -> bool:
        """Paused by itself, until somebody is back: see `games.dormancy`."""
        return self.is_paused and (self.dormant or self.pause_reason == ALL_ON_HOLIDAY)

    @property
    def is_finished(self) -> bool:
        return self.status == self.Status.FINISHED

    @property
    def is_quick(self) -> bool:
        return self.interval is not None and self.interval <= QUICK_INTERVAL

    @property
    def length(self) -> GameLength:
        latest = self.ice_age_latest
        return GameLength.SHORT if latest and latest <= LONGEST_SHORT_GAME else GameLength.FULL

    @property
    def enters_hall(self) -> bool:
        """A new world, or a house rule, has no like against whose results to be ranked."""
        return self.ranked and not (self.world_seed or self.building)

    @property
    def hides_players(self) -> bool:
        return self.anonymous and not self.is_finished

    @property
    def published_seed(self) -> str:
        """The only form in which the seed may leave the server: blank until the game is over."""
        return self.seed if self.is_finished else ""

    def current_turn(self) -> Turn:
        """The turn that awaits orders or is being run; in a finished game, the last one."""
        return self.turns.latest("number")


class Holiday(models.Model):
    """Days on which no deadline falls, in the game's time zone."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="holidays")
    first_day = models.DateField()
    last_day = models.DateField()

    class Meta:
        ordering = ["first_day"]

    def __str__(self) -> str:
        return str(self.days)

    @property
    def days(self) -> DayRange:
        return DayRange(self.first_day, self.last_day)
