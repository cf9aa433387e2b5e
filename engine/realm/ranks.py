"""What a rank asks of a kingdom and gives to it, for the rules, the rulers and the pages."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import asdict

from engine.realm.settlements import defence_of
from engine.world.ranks import Rank
from engine.world.roads import Built
from engine.world.state.renown import Renown
from engine.world.state.temple import TempleNotices
from engine.world.state.vassals import Overlords, vassals_of
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId, Term
from engine.world.troops import troops_of
from engine.world.tuning import Tuning


class CommonKnowledge(Protocol):
    """What the World and every View have alike."""

    @property
    def overlords(self) -> Overlords: ...
    @property
    def renown(self) -> Mapping[KingdomCode, Renown]: ...
    @property
    def castles(self) -> Mapping[ProvinceId, int]: ...
    @property
    def buildings(self) -> Built: ...
    @property
    def temple(self) -> TempleNotices: ...


class Asked(Term):
    """Something that a rank or a claim to the crown asks for."""

    VASSALS = "vassals"
    CASTLE = "castle"  # the class of the main castle
    TREASURY = "treasury"
    TROOPS = "troops"
    MAGIC = "magic"
    FAITH = "faith"
    GOLD_RAIDS = "gold-raids"
    SLAVE_RAIDS = "slave-raids"
    # Of claims alone
    FREEDOM = "freedom"  # 1 for a kingdom that is no vassal
    WORTHY_RANK = "worthy-rank"  # by the rank's number
    RANK_OVER_ALL = "rank-over-all"  # likewise: above all other ranks added together
    MOST_FAITHFUL = "most-faithful"  # 1 for the kingdom that is


class Requirement(NamedTuple):
    asked: Asked
    has: int
    needs: int

    @property
    def met(self) -> bool:
        return self.has >= self.needs


class Attainments(Struct, frozen=True, kw_only=True):
    """What a kingdom has of all that ranks ask for. One whose rule is off is None."""

    vassals: int
    castle: int | None
    treasury: int
    troops: int
    magic: int | None
    faith: int | None
    gold_raids: int | None
    slave_raids: int | None


def attainments_of(world: World, code: KingdomCode) -> Attainments:
    kingdom, spoils = world.kingdoms[code], world.spoils.get(code)
    return Attainments(
        vassals=len(vassals_of(world.overlords, code)),
        castle=world.castles.get(kingdom.capital),
        treasury=kingdom.treasury,
        troops=len(troops_of(world, kingdom)),
        magic=world.covens[code].level if world.covens else None,
        faith=world.devotions[code].faith if world.devotions else None,
        gold_raids=spoils.gold_raids if spoils else None,
        slave_raids=spoils.slave_raids if spoils else None,
    )


def requirements(tuning: Tuning, rank: Rank, attained: Attainments) -> list[Requirement]:
    """All that promotion to a rank asks for, met or not."""
    row = tuning.ranks.table[rank]
    return [
        Requirement(Asked[name.upper()], has, getattr(row, name))
        for name, has in asdict(attained).items()
        if has is not None and getattr(row, name)
    ]


def might_of(
    known: CommonKnowledge, tuning: Tuning, power: KingdomCode, besieged: ProvinceId | None = None
) -> float:
    """What a power's blows are multiplied by: for its rank, and for any walls that it defends."""
    renown = known.renown.get(power)
    might = 1 + tuning.ranks.table[renown.rank].might / 100 if renown else 1.0
    castle = known.castles.get(besieged, 0) if besieged else 0
    if besieged and besieged in known.buildings:
        might *= 1 + defence_of(tuning, known.buildings[besieged])
    return might * (1 + tuning.castles.defence * castle)
