"""Loyalty drifts towards a level that national integrity sets."""

from engine.realm.economy.yields import rulership
from engine.realm.play import Play
from engine.world.army_facts import garrison
from engine.world.state.province import Province


def drift_loyalty(play: Play, province: Province) -> None:
    numbers = play.tuning.realm
    pull = numbers.loyalty_drift_in_peace if play.date.peace else numbers.loyalty_drift
    people = play.scenario.peoples.get(province.owner)
    level = _level(play, province) + (people.loyalty if people else 0)
    gap = min(100, max(0, level)) - province.loyalty
    step = round(gap * pull) or (gap > 0) - (gap < 0)
    province.loyalty += step


def _level(play: Play, province: Province) -> int:
    numbers, home = play.tuning.realm, play.scenario.lands[province.id].home
    governed = numbers.loyalty_a_ruler * rulership(play.world, province.ruler)
    if province.owner == home:
        return numbers.loyalty_home + governed
    troops = len(garrison(play.world, play.scenario, province.id).troops)
    return (
        (numbers.loyalty_foreign if home in play.world.kingdoms else numbers.loyalty_unclaimed)
        + governed
        + numbers.loyalty_a_troop * min(troops, numbers.loyalty_troops)
        + min(play.date.turn - province.held_since, numbers.loyalty_habit)
    )
