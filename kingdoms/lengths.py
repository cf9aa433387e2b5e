"""The lengths of game that a world offers."""

from collections.abc import Iterable

from django import forms

from engine.world.tuning import SHORT_GAME, Tuning
from games.models.game import LONGEST_SHORT_GAME, GameLength

SHORT_TURNS = "{} to {} turns".format(*SHORT_GAME)


def has_short_game(tuning: Tuning) -> bool:
    """A world whose own game is short has no other. Nor has one whose crown would be cut off."""
    return tuning.calendar.ice_age[1] > LONGEST_SHORT_GAME and not tuning.rules.crown


def lengths_of(tuning: Tuning, short: str = SHORT_TURNS) -> dict[str, str]:
    """Each length with its label, the full one first."""
    earliest, latest = tuning.calendar.ice_age
    turns = f"{earliest} to {latest} turns" if earliest < latest else f"{latest} turns"
    if tuning.rules.crown:
        turns = f"up to {latest} turns"
    if not has_short_game(tuning):
        return {GameLength.FULL.value: turns}
    return {GameLength.FULL.value: f"Full: {turns}", GameLength.SHORT.value: f"Short: {short}"}


def offer_lengths(form: forms.BaseForm, lengths: Iterable[tuple[str, str]]) -> None:
    """Show only these in the form's `length`. It takes either all the same, as the API does."""
    widget = form.fields["length"].widget
    assert isinstance(widget, forms.Select)
    widget.choices = list(lengths)
