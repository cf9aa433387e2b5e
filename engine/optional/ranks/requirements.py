"""What a rank asks of a kingdom, for the rules, the rulers and the pages."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import asdict

from engine.view import View
from engine.view.standing import Attainments
from engine.world.ranks import Rank
from engine.world.state.vassals import LentTroop, vassals_of
from engine.world.state.world import World
from engine.world.terms import KingdomCode, Term
from engine.world.troops import troops_of
from engine.world.tuning import Tuning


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


def attainments_of(world: World, code: KingdomCode) -> Attainments:
    kingdom, spoils = world.kingdoms[code], world.spoils.get(code)
    lent = sum((each.vassal == code) - (each.overlord == code) for each in _serving(world))
    return Attainments(
        vassals=len(vassals_of(world.overlords, code)),
        castle=world.castles.get(kingdom.capital),
        treasury=kingdom.treasury,
        troops=len(troops_of(world, kingdom)) + lent,
        magic=world.covens[code].level if world.covens else None,
        faith=world.devotions[code].faith if world.devotions else None,
        gold_raids=spoils.gold_raids if spoils else None,
        slave_raids=spoils.slave_raids if spoils else None,
    )


def _serving(world: World) -> Iterator[LentTroop]:
    """The living troops that wait for a set piece in an overlord's army. They are the vassal's."""
    for each in world.lent:
        if any(
            troop.id == each.lent_id for troop in troops_of(world, world.kingdoms[each.overlord])
        ):
            yield each


def requirements(tuning: Tuning, rank: Rank, attained: Attainments) -> list[Requirement]:
    """All that promotion to a rank asks for, met or not."""
    row = tuning.ranks.table[rank]
    return [
        Requirement(Asked[name.upper()], has, getattr(row, name))
        for name, has in asdict(attained).items()
        if has is not None and getattr(row, name)
    ]


def ranks_ahead(view: View, tuning: Tuning) -> dict[Rank, list[Requirement]]:
    """Each rank still to be earned, the next first, with all that it asks. A vassal has none."""
    ahead, attained = {}, view.standing.attainments
    rank = view.renown[view.kingdom].rank.above if attained else None
    while attained and rank:
        ahead[rank] = requirements(tuning, rank, attained)
        rank = rank.above
    return ahead
