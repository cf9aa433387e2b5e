"""Artefacts in the making, and creatures that have been summoned."""

from msgspec import Struct

from engine.world.state.character import Person
from engine.world.terms import KingdomCode, TroopId, kingdom_of


class WorkInHand(Struct, frozen=True, kw_only=True):
    artefact: str  # the name of its recipe
    turns_left: int


class SummonedBand(Struct, frozen=True, kw_only=True):
    """The troops that came to one call."""

    summoner: Person
    creature: str  # its name
    troops: tuple[TroopId, ...]
    last_turn: int  # on which they serve, if no battle has ended their service

    @property
    def kingdom(self) -> KingdomCode:
        return kingdom_of(self.summoner.id)
