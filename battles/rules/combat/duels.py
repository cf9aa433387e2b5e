"""The dangers of a round in the front line."""

from battles.rules.combat.champions import imperil
from battles.rules.combat.field import Field, Unit


def meet(field: Field, unit: Unit, foe: Unit) -> None:
    """Two troops are locked together, and the characters with them take their chances."""
    for ours, theirs in ((unit, foe), (foe, unit)):
        for champion in list(ours.champions):
            imperil(field, champion, field.tuning.peril.front, theirs)
