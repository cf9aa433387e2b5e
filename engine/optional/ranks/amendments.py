"""What ranks change in the usual rules: blows, ratings and standings."""

from collections.abc import Sequence

from engine.events import Event
from engine.optional.ranks.requirements import attainments_of
from engine.realm.common_knowledge import CommonKnowledge, might_of
from engine.realm.founding import first_world
from engine.realm.play import Play
from engine.realm.victory import are_standings_public, rating_of
from engine.view.published import see_published
from engine.view.sources import ViewSource
from engine.view.standing import Standing, history_of, see_standing
from engine.world.scenario import Scenario
from engine.world.state.province import Province
from engine.world.state.renown import Renown
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


@first_world.amended_by(OptionalRule.RANKS)
def begin_as_chiefs(world: World, tuning: Tuning, scenario: Scenario, seed: str) -> World:
    world.renown = {code: Renown() for code in world.kingdoms}
    return world


@might_of.amended_by(OptionalRule.RANKS)
def strengthen_by_rank(
    might: float,
    tuning: Tuning,
    known: CommonKnowledge,
    power: KingdomCode,
    besieged: ProvinceId | None,
) -> float:
    renown = known.renown.get(power)
    return might * (1 + tuning.ranks.table[renown.rank].might / 100) if renown else might


@are_standings_public.replaced_by(OptionalRule.RANKS)
def notoriety_is_never_secret(play: Play) -> bool:
    return True


@rating_of.replaced_by(OptionalRule.RANKS)
def notoriety(play: Play, code: KingdomCode, held: list[Province]) -> float:
    return play.world.renown[code].notoriety


@see_standing.replaced_by(OptionalRule.RANKS)
def see_notoriety(source: ViewSource, last: Standing | None, events: Sequence[Event]) -> Standing:
    points = source.world.renown[source.code].notoriety
    return Standing(
        abandoned=source.kingdom.abandoned,
        rating=points,
        history=history_of(source, last, points),
        published=see_published(last.published if last else None, events),
        attainments=attainments_of(source.world, source.code),
    )
