"""Tactics for a kingdom's armies: whom to invade, whom to raid, and how to lie in wait."""

from benchmarks.strategies.invading import invade
from benchmarks.strategies.promises import would_break_word
from benchmarks.strategies.script import ScriptDraft, Tactic, any_of
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.sheet.order import Order
from engine.orders.war.defence import StandingOrder
from engine.orders.war.forms import DefenceOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.rulers.war import campaigns, defence, raids
from engine.world.paths import distances
from engine.world.scenario import Measure
from engine.world.terms import BattleChoice, ProvinceId

BOLD_ODDS, SAFE_ODDS = 1.2, 2.0
ROAD = 4  # provinces: how far off a goal still draws an army towards it
GOAL, ON_THE_ROAD = 4, 1  # what each is worth to one who puts goals first
LEAST_RAIDERS = 3  # troops


def is_capped(draft: ScriptDraft, measure: Measure) -> bool:
    """Whether more of a measure would add nothing to the rating."""
    standing = draft.view.standing
    if measure not in standing.pars:
        return True
    ceiling = draft.context.tuning.realm.par_ceiling
    return standing.measures[measure] >= ceiling * standing.pars[measure]


def _is_an_attack(draft: ScriptDraft, order: Order) -> bool:
    # A navy takes a seazone by sailing into it.
    sails = isinstance(order, MoveArmy) and not draft.context.is_friendly(order.province)
    return sails or isinstance(order, IntentToInvade | IntentToRaid)


def _war_for_every_army(draft: ScriptDraft) -> None:
    lands = draft.context.scenario.lands
    invade(draft, lambda province: 1 + lands[province].wealth, BOLD_ODDS)


def _goals_first(draft: ScriptDraft) -> None:
    context, held = draft.context, draft.view.provinces
    if not draft.situation.cares_for(Measure.IMPERIAL):
        return
    worth: dict[ProvinceId, int] = {}
    goals = [goal for goal in context.realm.goals if goal not in held]
    for goal in goals:
        road = distances(context.scenario, goal, bool, ROAD)
        nearest = min((road[province] for province in held if province in road), default=0)
        worth |= {province: ON_THE_ROAD for province, steps in road.items() if steps < nearest}
    worth |= dict.fromkeys(goals, GOAL)
    invade(draft, lambda province: worth.get(province, 0), BOLD_ODDS)


def _farm_battles(draft: ScriptDraft) -> None:
    """A victory over a handful counts like any other, so each army takes the feeblest in reach."""
    if not is_capped(draft, Measure.BATTLES):
        invade(draft, lambda province: 1 / draft.situation.defence_of(province), SAFE_ODDS)


def _raid_everything(draft: ScriptDraft) -> None:
    """Every home garrison raids its richest neighbour, sparing only the player kingdoms."""
    context, situation = draft.context, draft.situation
    lands, realms = context.scenario.lands, context.scenario.realms

    def is_prey(province: ProvinceId) -> bool:
        realm = realms.get(context.owner(province))
        spared = lands[province].sea or province in draft.targets or (realm and realm.playable)
        return not spared and not would_break_word(draft, province)

    for force in draft.free_forces():
        fit = not force.kind.is_imperial and len(force.troops) >= LEAST_RAIDERS
        if fit and situation.is_home(force.province):
            prey = filter(is_prey, situation.frontier.get(force.province, ()))
            for province in sorted(prey, key=lambda each: -lands[each].wealth):
                if draft.insist(IntentToRaid(province=province)):
                    draft.engage(force.id)
                    break


def _ambush_everywhere(draft: ScriptDraft) -> None:
    for province in draft.situation.land:
        standing = draft.view.provinces[province].defence
        if not standing.ambush:
            forts = (t for t in draft.context.scenario.lands[province].terrains if t.is_fort)
            ground = next(forts, standing.terrain)
            draft.insist(
                DefenceOrders(
                    province=province, terrain=ground, battle=BattleChoice.SET_PIECE, ambush=True
                )
            )


NO_WAR = Tactic(overrules=_is_an_attack)
WAR_FOR_EVERY_ARMY = Tactic(_war_for_every_army, defence.post_guards)
GOALS_FIRST = Tactic(_goals_first, campaigns.plan)
FARM_BATTLES = Tactic(_farm_battles, campaigns.plan)
RAID_EVERYTHING = Tactic(_raid_everything, raids.plan, any_of(IntentToRaid))
AMBUSH_EVERYWHERE = Tactic(_ambush_everywhere, overrules=any_of(DefenceOrders, StandingOrder))
