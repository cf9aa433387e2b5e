"""What a kingdom sees of its progress: as an empire, and towards victory."""

from msgspec import Struct

from kingdoms.rules.scenario import Measure
from kingdoms.rules.terms import Talents
from kingdoms.rules.view.vantage import Vantage


class Milestone(Struct, frozen=True, array_like=True):
    """The kingdom at the end of one turn."""

    turn: int
    treasury: Talents
    provinces: int
    troops: int
    rating: int


class Standing(Struct, frozen=True, kw_only=True):
    imperial: bool = False
    exiled: bool = False
    rating: int = 0  # percent of par
    measures: dict[Measure, int] = {}  # each in the unit of its par
    history: tuple[Milestone, ...] = ()


def see_standing(at: Vantage, last: Standing | None) -> Standing:
    return Standing(imperial=at.kingdom.imperial, exiled=at.kingdom.exiled)
