"""The fields that opening a game and changing its options have in common."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from engine.scenarios.making import LONGEST_SEED
from games.models import Game
from games.time_words import describe_span
from hyboria.console.fields import MomentField, SpanField
from turns.new_worlds import WORLD_SEED

MINUTES = [timedelta(minutes=n) for n in (3, 5, 10, 15, 20, 30)]
HOURS = [timedelta(hours=n) for n in (1, 2, 4, 8, 12)]
DAYS = [timedelta(days=n) for n in (1, 2, 3, 4, 5, 7, 10, 14, 16)]


class PaceField(SpanField):
    """The time for each turn, or none."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Time for each turn", blank="No deadline", **kwargs)
        groups = {"An evening’s game": MINUTES, "Several turns a day": HOURS, "At leisure": DAYS}
        self.choices = [
            *((name, list(map(self._choice, spans))) for name, spans in groups.items()),
            ("", "No deadline"),
        ]

    def offer(self, span: timedelta | None) -> None:
        if span and not self.valid_value(self.prepare_value(span)):
            self.choices = [*self.widget.choices, self._choice(span)]

    def _choice(self, span: timedelta) -> tuple[int, str]:
        return self.prepare_value(span), describe_span(span)


class StartDateField(MomentField):
    def __init__(self) -> None:
        super().__init__(label="Start by", required=False)

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value != self.initial and value < timezone.now():
            raise ValidationError("That time has passed. Give a later one, or leave it empty.")


def start_date_help() -> str:
    return f"It then starts even if it is not full. In {timezone.get_current_timezone_name()} time."


def world_seed_field() -> forms.RegexField:
    return forms.RegexField(
        rf"\A{WORLD_SEED}\Z",
        label="The new world’s seed",
        required=False,
        strip=True,
        help_text="The same seed, size and peoples give the same map. Empty gives a fresh one.",
        error_messages={
            "invalid": f"Use at most {LONGEST_SEED} plain letters, digits and hyphens."
        },
    )


def name_field() -> forms.CharField:
    return forms.CharField(label="The game’s name", max_length=100)


def contact_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label="Letters",
        choices=[
            (Game.Contact.OPEN, "Between all"),
            (Game.Contact.BY_REQUEST, "After an address request"),
            (Game.Contact.NONE, "None, and no offers"),
        ],
        required=False,
        empty_value=Game.Contact.OPEN,
    )


def listed_field() -> forms.BooleanField:
    return forms.BooleanField(
        label="List it in the lobby",
        required=False,
        help_text="Anyone may then join or look on. Otherwise it takes your invitation.",
    )


class LeastShareField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(
            label="Least share of turns handed in",
            min_value=0,
            max_value=100,
            required=False,
            help_text="In per cent. It is asked of those who join from the lobby.",
        )

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0
