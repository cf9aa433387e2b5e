"""A court hardens against a kingdom whose envoys keep asking it for treaties.

Both kingdoms hear of every plea and its answer, so neither learns a secret from the count.
"""

from collections.abc import Collection

from engine.realm.play import Play
from engine.world.terms import KingdomCode


def harden(play: Play, court: KingdomCode, asker: KingdomCode, *, signed: bool) -> None:
    numbers, hardened = play.tuning.realm, play.world.kingdoms[court].hardened
    points = numbers.hardened_by_treaty if signed else numbers.hardened_by_refusal
    hardened[asker] = min(numbers.hardened_at_most, hardened.get(asker, 0) + points)


def soften(play: Play, pleas: Collection[tuple[KingdomCode, KingdomCode]]) -> None:
    """A court softens on each turn with no plea and no treaty. A plea is (asker, court)."""
    for court in play.world.kingdoms.values():
        for asker in list(court.hardened):
            if (asker, court.code) not in pleas and asker not in court.sworn:
                court.hardened[asker] -= play.tuning.realm.softening
                if court.hardened[asker] <= 0:
                    del court.hardened[asker]
