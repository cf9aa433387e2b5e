"""What a kingdom sees of its progress: as an empire, and towards victory."""

from collections.abc import Sequence

from msgspec import Struct

from engine.events import Event
from engine.realm.rating import RatedWealth, measures, pars, rated_wealth, victory_rating
from engine.view.published import PublishedStandings, see_published
from engine.view.sources import ViewSource
from engine.world.amendments import amendable
from engine.world.scenario import Measure
from engine.world.terms import Talents
from engine.world.troops import troops_of


class Milestone(Struct, frozen=True, array_like=True):
    """The kingdom at the end of one turn; turn 0 is the start."""

    turn: int
    treasury: Talents
    provinces: int
    troops: int
    rating: int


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


class Standing(Struct, frozen=True, kw_only=True):
    imperial: bool = False
    exiled: bool = False
    abandoned: bool = False  # its player is out of the game, and the computer rules
    rating: int = 0  # percent of par; notoriety, in a game with ranks
    measures: dict[Measure, int] = {}  # each in the unit of its par
    pars: dict[Measure, int] = {}  # the scenario's, scaled to the likely length of this game
    ceiling: int | None = None  # percent of its par beyond which no measure counts, if any
    history: tuple[Milestone, ...] = ()
    wealth: RatedWealth | None = None
    published: PublishedStandings | None = None  # the latest table; none if they are secret
    attainments: Attainments | None = None  # in a game with ranks


@amendable
def see_standing(source: ViewSource, last: Standing | None, events: Sequence[Event]) -> Standing:
    kingdom, realm, turn = (
        source.kingdom,
        source.scenario.realms[source.code],
        source.world.turn - 1,
    )
    published = see_published(last.published if last else None, events)
    if not realm.victory:
        return Standing(imperial=kingdom.imperial, exiled=kingdom.exiled, published=published)
    reached = measures(
        source.world, source.scenario, source.tuning, source.code, source.held, turns=turn
    )
    aims = pars(source.scenario, source.tuning, source.code)
    rating = 0 if kingdom.exiled else round(victory_rating(realm, source.tuning, reached, aims))
    return Standing(
        imperial=kingdom.imperial,
        exiled=kingdom.exiled,
        abandoned=kingdom.abandoned,
        rating=rating,
        measures={measure: round(value) for measure, value in reached.items()},
        pars={measure: round(par) for measure, par in aims.items()},
        ceiling=round(100 * source.tuning.realm.par_ceiling),
        history=history_of(source, last, rating),
        wealth=rated_wealth(source.scenario, source.tuning, kingdom),
        published=published,
    )


def history_of(source: ViewSource, last: Standing | None, rating: int) -> tuple[Milestone, ...]:
    kingdom, turn = source.kingdom, source.world.turn - 1
    troops = len(troops_of(source.world, kingdom))
    earlier = (milestone for milestone in (last.history if last else ()) if milestone.turn < turn)
    return (*earlier, Milestone(turn, kingdom.treasury, source.land_provinces, troops, rating))
