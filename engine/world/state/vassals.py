"""Who serves whom, and the troops that vassals have been made to lend."""

from collections.abc import Mapping

from msgspec import Struct

from engine.world.terms import ArmyId, KingdomCode, Talents, TroopId

Overlords = Mapping[KingdomCode, KingdomCode]  # of each vassal; an overlord has none itself


class Fealty(Struct, frozen=True, kw_only=True):
    """A vassal's bond."""

    overlord: KingdomCode
    since: int  # the turn on which it lost its freedom; a change of overlord does not count
    following: int = 0  # the other vassals who might join its rebellion
    willing: bool = False  # it submitted, and its main castle has not been stormed since
    tribute: Talents = 0  # as last paid


class LentTroop(Struct, frozen=True, kw_only=True):
    """A vassal's troop that serves in its overlord's army until the fighting is over."""

    vassal: KingdomCode
    home: ArmyId
    own_id: TroopId
    overlord: KingdomCode
    lent_id: TroopId


def vassals_of(overlords: Overlords, kingdom: KingdomCode) -> list[KingdomCode]:
    return sorted(vassal for vassal, overlord in overlords.items() if overlord == kingdom)


def fellows_of(overlords: Overlords, kingdom: KingdomCode) -> list[KingdomCode]:
    """The rest of its dominion: an overlord and all that overlord's vassals."""
    head = overlords.get(kingdom, kingdom)
    return [each for each in (head, *vassals_of(overlords, head)) if each != kingdom]
