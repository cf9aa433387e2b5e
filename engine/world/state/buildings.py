"""What stands in a province, and what a kingdom is building."""

from msgspec import Struct

from engine.world.settlement_size import SettlementSize
from engine.world.terms import ProvinceId, Term

LARGEST = len(SettlementSize)
THOUSAND = 1000  # people, the unit in which settlers are counted


class Structure(Term):
    """What can be built. A city stands for a settlement of any size."""

    CITY = "city"
    FORT = "fort"
    ROAD = "road"


class Buildings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What stands in one province."""

    size: int = 0  # of its settlement, or 0 with none
    fort: bool = False
    road: bool = False
    ruin: int = 0  # the size of the settlement that was sacked here, until it is as large again
    ruined_fort: bool = False

    @property
    def settlement(self) -> SettlementSize | None:
        return SettlementSize.of_size(self.size) if self.size else None


NO_BUILDINGS = Buildings()


class Project(Struct, frozen=True, kw_only=True):
    """Work that has been paid for."""

    province: ProvinceId
    structure: Structure
    turns_left: int


class Builders(Struct, frozen=True, kw_only=True):
    """One kingdom's means of building, and its work under way."""

    people: int = 0  # thousands, who are ready to settle
    projects: tuple[Project, ...] = ()
