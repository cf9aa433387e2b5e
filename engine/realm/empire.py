"""Imperial status: the goals held, with a clear line of movement to them."""

from engine.events.realm import EmpireFounded, EmpireLost, EmpireProclaimed
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.paths import distances
from engine.world.state.kingdom import Kingdom
from engine.world.teams import goals_lacking
from engine.world.terms import ProvinceId
from engine.world.troops import discharge, recruit, troops_of


def judge_empires(play: Play) -> None:
    """Grant imperial status to each kingdom that has earned it, and take it from the rest."""
    for kingdom in play.world.kingdoms.values():
        goals = play.scenario.realms[kingdom.code].goals
        lacking = _lacking(play, kingdom, goals)
        if goals and not lacking and not kingdom.imperial:
            _found(play, kingdom)
        elif lacking and kingdom.imperial:
            _lose(play, kingdom, lacking)
        kingdom.record.turns_imperial += kingdom.imperial


def _lacking(play: Play, kingdom: Kingdom, goals: tuple[ProvinceId, ...]) -> list[ProvinceId]:
    """The goals not held; or, if all are held, those cut off from the capital."""
    provinces, friends = play.world.provinces, play.world.friends_of(kingdom.code)
    holders = {goal: provinces[goal].owner for goal in goals}
    if unheld := goals_lacking(play.world.teams, kingdom.code, holders):
        return unheld
    if not goals:
        return []
    reach = distances(play.scenario, kingdom.capital, lambda p: provinces[p].owner in friends)
    return [goal for goal in goals if goal not in reach]


def _found(play: Play, kingdom: Kingdom) -> None:
    kingdom.imperial = True
    troops = [
        troop
        for key in play.scenario.realms[kingdom.code].troop_types
        if play.scenario.troop_types[key].imperial
        for troop in recruit(play.world, kingdom.code, key, play.tuning.realm.imperial_troops)
    ]
    kingdom.pool += troops
    play.tell(kingdom.code, EmpireFounded(troops=tally(troops)))
    play.proclaim(EmpireProclaimed(kingdom=kingdom.code))


def _lose(play: Play, kingdom: Kingdom, lacking: list[ProvinceId]) -> None:
    kingdom.imperial = False
    types = play.scenario.troop_types
    troops = [troop for troop in troops_of(play.world, kingdom) if types[troop.type].imperial]
    discharge(play.world, kingdom, troops)
    play.tell(kingdom.code, EmpireLost(goals=tuple(lacking), troops=tally(troops)))
