"""Work is paid for as a turn begins, and goes forward as it ends."""

from msgspec.structs import replace

from engine.optional.building.events import FortBuilt, RoadBuilt, SettlementGrew, WorkLost
from engine.optional.building.reasons import CannotPayBuilders, WorkBegun
from engine.optional.building.settlements import new_settlers, terms_of_work, upkeep_of
from engine.optional.building.works import Build
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.economy.yields import seasons_in_turn
from engine.realm.play import Play
from engine.world.roads import roads_beside
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import LARGEST, NO_BUILDINGS, Builders, Project, Structure
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode


def begin_works(play: Play, turn_orders: TurnOrders) -> None:
    """Peace years are time enough for any work."""
    world = play.world
    for given in turn_orders.of(Build):
        code, province, structure = given.kingdom, given.order.province, given.order.structure
        terms = terms_of_work(
            play.scenario, play.tuning, world.buildings, code, province, structure
        )
        if terms.talents > (treasury := world.kingdoms[code].treasury):
            given.fail(CannotPayBuilders(terms.talents, max(0, treasury)))
            continue
        turns, builders = 1 if play.date.peace else terms.turns, world.builders[code]
        project = Project(province=province, structure=structure, turns_left=turns)
        world.builders[code] = Builders(
            people=builders.people - terms.people, projects=(*builders.projects, project)
        )
        play.book(code, Account.BUILDING, -terms.talents, province=province)
        given.done(WorkBegun(terms.talents, turns))


def keep_up_buildings(play: Play) -> None:
    seasons = seasons_in_turn(play.tuning, play.date.season, play.years).upkeep
    for code in play.world.builders:
        held = (province.id for province in play.provinces_of(code))
        upkeep = upkeep_of(play.tuning, play.world.buildings, held)
        play.book(code, Account.BUILDING, -round(upkeep * seasons))


def advance_works(play: Play) -> None:
    """Each piece of work is a turn nearer its end, and more settlers come."""
    world, most = play.world, play.tuning.building.most_people
    seasons = seasons_in_turn(play.tuning, play.date.season, play.years).levies
    for code, builders in world.builders.items():
        going_on = []
        for project in builders.projects:
            place = project.province
            if world.provinces[place].owner != code or place in play.flags.first_owners:
                play.tell(code, WorkLost(province=place, structure=project.structure))
            elif project.turns_left > 1 and not play.date.peace:
                going_on.append(replace(project, turns_left=project.turns_left - 1))
            else:
                _finish(play, code, project)
        held = (province.id for province in play.provinces_of(code))
        come = round(
            seasons * new_settlers(play.scenario, play.tuning, world.buildings, code, held)
        )
        people = min(most, builders.people + come)
        world.builders[code] = Builders(people=people, projects=tuple(going_on))


def _finish(play: Play, code: KingdomCode, project: Project) -> None:
    buildings, province = play.world.buildings, project.province
    built = buildings.get(province, NO_BUILDINGS)
    if project.structure is Structure.CITY:
        size = min(LARGEST, built.size + 1)
        buildings[province] = replace(built, size=size, ruin=built.ruin * (built.ruin > size))
        play.tell(code, SettlementGrew(province=province, settlement=SettlementSize.of_size(size)))
    elif project.structure is Structure.FORT:
        buildings[province] = replace(built, fort=True, ruined_fort=False)
        play.tell(code, FortBuilt(province=province))
    else:
        buildings[province] = replace(built, road=True)
        joins = tuple(roads_beside(play.scenario, buildings, province))
        play.tell(code, RoadBuilt(province=province, joins=joins))
