"""The adviser who builds what will pay for itself, and sacks what cannot be kept."""

from collections.abc import Iterator
from math import fsum
from statistics import fmean
from typing import NamedTuple

from engine.optional.building.sacking import Sack, within_grasp
from engine.optional.building.settlements import by_size, loot_of, road_trade
from engine.optional.building.works import (
    Build,
    BuildCity,
    BuildFort,
    BuildRoad,
    built_in,
    has_room,
    terms_of,
)
from engine.realm.economy.yields import base_wealth
from engine.rulers.draft import SheetDraft, adviser_of
from engine.world.roads import roads_beside
from engine.world.scenario import Measure
from engine.world.state.buildings import Structure
from engine.world.terms import ProvinceId
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule

A_SIZE = 1200  # talents that a step of size is worth, to a kingdom rated on nothing but cities
DANGER = 3  # of `Situation.dangers`: an invasion is foreseen, or a host stands on the border
EXPOSED, THREATENED = 0.85, 0.4  # the chance of keeping a border province, and one in danger
DOOMED = 0.15  # and a conquest that has been lost before, or is in danger already
GREED = 0.1  # less that a conquest's buildings are valued, for each point of love of raiding
MARCHING = 1.0  # talents a turn, that the speed of a road is worth for each road that it joins
A_FORT = 5.0  # talents a turn, that a fort is worth for each step of size, and the land, behind it
AT_WAR = 0.3  # of the spare money, that goes to builders while invaders are about
FORTS_A_TURN, ROADS_A_TURN = 1, 2


class Investment(NamedTuple):
    """Work that could be ordered, with what it should bring in talents beyond its cost."""

    gain: float
    order: Build
    reason: str


@adviser_of(OptionalRule.BUILDING)
def build(draft: SheetDraft) -> None:
    """Settlers are scarcer than money, so they go where each thousand gains the most."""
    context, situation = draft.context, draft.situation
    if not situation.whim("builders").chance(situation.craft.attention):
        return
    purse = (draft.budget.spare - draft.budget.reserve) * (AT_WAR if situation.invaders else 1)
    cities = sorted(
        _cities(draft), key=lambda v: -v.gain / max(1, terms_of(context, v.order).people)
    )
    forts, roads = (sorted(each(draft), key=lambda v: -v.gain) for each in (_forts, _roads))
    for gain, order, reason in (*cities, *forts[:FORTS_A_TURN], *roads[:ROADS_A_TURN]):
        cost = terms_of(context, order).talents
        if gain > 0 and cost <= purse and draft.offer(order, reason):
            purse -= cost


@adviser_of(OptionalRule.BUILDING)
def sack(draft: SheetDraft) -> None:
    context, situation = draft.context, draft.situation
    for province in within_grasp(context):
        built = built_in(context, province)
        slippery = province in draft.view.intel.losses or _in_danger(draft, province)
        rate = by_size(context.tuning.building.tax, built.size)
        tax = base_wealth(context.scenario, context.tuning, province) * rate
        worth = tax * _seasons_a_turn(context.tuning) * _turns_left(draft)
        worth += built.size * A_SIZE * situation.cares_for(Measure.CITIES)
        worth += built.fort * context.tuning.building.fort_cost
        worth *= (DOOMED if slippery else 1) * (1 - GREED * situation.temperament.raiding)
        if loot_of(context.tuning, built) > worth:
            why = (
                "We may not hold it for long" if slippery else "The loot is worth more than its tax"
            )
            draft.offer(Sack(province=province), why)


def _cities(draft: SheetDraft) -> Iterator[Investment]:
    context, numbers = draft.context, draft.context.tuning.building
    rated = A_SIZE * draft.situation.cares_for(Measure.CITIES)
    for order, turns in _possible(draft, BuildCity):
        province, size = order.province, built_in(context, order.province).size
        now, then = by_size(numbers.tax, size), by_size(numbers.tax, size + 1)
        more = draft.view.provinces[province].tax * (then - now) / (1 + now)
        upkeep = by_size(numbers.upkeep, size + 1) - by_size(numbers.upkeep, size)
        earned = (more * _seasons_a_turn(context.tuning) - upkeep) * turns
        cost = terms_of(context, order).talents
        reason = "Its tax will repay the cost" if earned > cost else "It counts for our rating"
        yield Investment((earned + rated) * _safety(draft, province) - cost, order, reason)


def _forts(draft: SheetDraft) -> Iterator[Investment]:
    """On a border with an enemy, or wherever an attack is feared."""
    context, situation = draft.context, draft.situation
    enemies = {*situation.fronts, *situation.threats}
    for order, turns in _possible(draft, BuildFort):
        province = order.province
        facing = any(context.owner(p) in enemies for p in situation.frontier.get(province, ()))
        if facing or _in_danger(draft, province):
            stake = 1 + built_in(context, province).size + (province == draft.view.capital)
            gain = (
                A_FORT * stake * turns * _safety(draft, province) - terms_of(context, order).talents
            )
            yield Investment(gain, order, "It lies on a dangerous border")


def _roads(draft: SheetDraft) -> Iterator[Investment]:
    """They spread from the capital, whose own is built in hope of those to come."""
    context, view = draft.context, draft.view
    scenario, tuning = context.scenario, context.tuning
    begun = [each.province for each in view.projects if each.structure is Structure.ROAD]
    for order, turns in _possible(draft, BuildRoad):
        province = order.province
        neighbours = scenario.lands[province].neighbours
        joined = [
            *roads_beside(scenario, view.buildings, province),
            *(p for p in neighbours if p in begun),
        ]
        if not joined and province == view.capital:
            joined = [p for p in neighbours if p in draft.situation.land]
        trade = road_trade(scenario, tuning, province, len(joined))
        trade += fsum(road_trade(scenario, tuning, p, 1) for p in joined if p in view.provinces) / 2
        worth = (trade * _seasons_a_turn(tuning) + MARCHING * len(joined)) * turns
        gain = worth * _safety(draft, province) - terms_of(context, order).talents
        yield Investment(gain, order, "It will bring trade, and speed our armies")


def _possible(draft: SheetDraft, kind: type[Build]) -> Iterator[tuple[Build, float]]:
    """Each order of a kind that has room and time, with the turns for which it would serve."""
    context = draft.context
    sacked = {each.province for each in context.given(Sack)}
    for province in draft.situation.land:
        order = kind(province=province)
        if province not in sacked and not has_room(context, order):
            turns = _turns_left(draft) - terms_of(context, order).turns
            if turns >= 0:
                yield order, turns


def _turns_left(draft: SheetDraft) -> float:
    """Counting this one, to the middle of what remains of the Ice Age's range."""
    (earliest, latest), turn = draft.context.tuning.calendar.ice_age, draft.situation.turn
    return (max(earliest, turn) + latest) / 2 - turn + 1


def _seasons_a_turn(tuning: Tuning) -> float:
    """The war seasons' tax that a turn brings on average, with harvests and peace years."""
    calendar, realm = tuning.calendar, tuning.realm
    at_war = 1 + realm.harvest * min(1, calendar.turn_months / 12)
    if not calendar.peace:
        return at_war
    seasons = fmean(calendar.war_seasons)
    return (at_war * seasons + realm.peace_tax + realm.peace_harvest) / (seasons + 1)


def _safety(draft: SheetDraft, province: ProvinceId) -> float:
    situation = draft.situation
    if province in draft.view.wars.battles:
        return 0
    if _in_danger(draft, province):
        return THREATENED
    return EXPOSED if province in situation.frontier else 1


def _in_danger(draft: SheetDraft, province: ProvinceId) -> bool:
    return draft.situation.dangers.get(province, 0) >= DANGER
