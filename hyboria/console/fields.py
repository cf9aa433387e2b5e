"""Form fields for a length of time, a moment and a player."""

from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.models import User
from games.models.game import LONGEST_INTERVAL, ComputerLevel
from games.time_words import describe_span

SPANS = (
    *(timedelta(minutes=n) for n in (10, 15, 20, 30, 45)),
    *(timedelta(hours=n) for n in (1, 2, 3, 4, 6, 8, 12, 18)),
    *(timedelta(days=n) for n in range(1, LONGEST_INTERVAL.days + 1)),
)
# Near year 1 or 9999 a time cannot be told in every zone, and each page that shows it would fail.
YEARS = range(2000, 3000)


class LevelField(forms.TypedChoiceField):
    """How well the computer rules. It is `normal` if nothing is sent."""

    def __init__(self) -> None:
        super().__init__(
            label="The computer’s level",
            choices=ComputerLevel.choices,
            initial=ComputerLevel.NORMAL,
            required=False,
            empty_value=ComputerLevel.NORMAL,
            help_text="The levels differ in skill alone. It cannot be changed later.",
        )


class SpanField(forms.TypedChoiceField):
    """A length of time, chosen from a list."""

    def __init__(self, *, blank: str = "", **kwargs: Any) -> None:
        choices = [(self.prepare_value(span), describe_span(span)) for span in SPANS]
        super().__init__(
            choices=[("", blank), *choices] if blank else choices,
            coerce=lambda seconds: timedelta(seconds=int(seconds)),
            empty_value=None,
            required=not blank,
            **kwargs,
        )

    def offer(self, span: timedelta | None) -> None:
        """A game's own span must be among the choices, or saving the form would lose it."""
        if span and span not in SPANS:
            self.choices = [*self.widget.choices, (self.prepare_value(span), describe_span(span))]

    def prepare_value(self, value: Any) -> Any:
        return int(value.total_seconds()) if isinstance(value, timedelta) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(self.prepare_value(initial) or "") != (data or "")


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise ValidationError(f"Give a year from {YEARS[0]} to {YEARS[-1]}.")


class PlayerField(forms.CharField):
    """An account, by its username in any case."""

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.TextInput({"list": "usernames", "autocomplete": "off"})
        super().__init__(widget=widget, **kwargs)

    def clean(self, value: Any) -> User | None:
        name = super().clean(value)
        if not name:
            return None
        player = User.named(name)
        if player is None:
            raise ValidationError(f"Nobody is called “{name}”. They must sign up first.")
        return player
