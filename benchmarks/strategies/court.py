"""Tactics for a kingdom's characters: treaties, courtships, adventures and kidnapping."""

from typing import Any

from benchmarks.strategies.script import ScriptDraft, Tactic, any_of
from engine.orders.attempt import Attempt
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.influence import AvoidInfluence
from engine.orders.diplomacy.treaties import NegotiatePeace
from engine.orders.missions.heroism import Adventure
from engine.orders.missions.intrigue import Kidnap, SpyOnCourt
from engine.orders.payments.ransom import SetRansom
from engine.rulers.court import seats
from engine.world.terms import KingdomCode, Rating, is_officer, kingdom_of

# The least odds at which each errand is run.
TREATY_ODDS, SHUNNING_ODDS, PLOT_ODDS, QUEST_ODDS = 0.15, 0.3, 0.5, 0.4
OFFICER_QUEST_ODDS = 0.15  # an officer is replaced at once, and for nothing
COVETOUS = 3  # times its might, that a neighbour who wants our land is feared
FRESH_SIGHTING = 3  # turns
FIRST_PRICE = 4  # turns for which a prisoner's ransom is the highest


def send_best(draft: ScriptDraft, kind: type[Attempt], least: float, **fields: Any) -> bool:
    """Give an errand to the free character with the best odds, if those are good enough."""
    orders = [kind(character=who.id, **fields) for who in draft.free_courtiers() if not who.army]
    odds = {
        order: order.odds(draft.context) or 0
        for order in orders
        if not (order.dangerous and order.character == draft.view.court.monarch)
    }
    best = max(odds, key=odds.__getitem__, default=None)
    return best is not None and odds[best] >= least and draft.insist(best)


def victims(draft: ScriptDraft) -> list[KingdomCode]:
    """The kingdoms that we are invading, or are preparing to."""
    wars = draft.view.wars
    besieged = [battle.province for battle in wars.battles.values() if battle.attacking]
    owners = map(draft.context.owner, (*draft.targets, *wars.invasions, *besieged))
    return [code for code in dict.fromkeys(owners) if code in draft.context.scenario.realms]


def _great_neighbours(draft: ScriptDraft) -> list[KingdomCode]:
    """The player kingdoms on our borders that we are leaving in peace."""
    realms, attacked = draft.context.scenario.realms, victims(draft)
    return [c for c in draft.situation.neighbours if realms[c].playable and c not in attacked]


def _force_treaties(draft: ScriptDraft) -> None:
    situation = draft.situation

    def menace(code: KingdomCode) -> float:
        return situation.might(code) * (COVETOUS if situation.covets_our_land(code) else 1)

    for code in sorted(_great_neighbours(draft), key=menace, reverse=True):
        if code not in draft.view.relations.bound:
            send_best(draft, NegotiatePeace, TREATY_ODDS, kingdom=code)


def _shun_victims(draft: ScriptDraft) -> None:
    for code in victims(draft):
        if code not in draft.view.relations.shunned:
            send_best(draft, AvoidInfluence, SHUNNING_ODDS, kingdom=code)


def _court_everyone(draft: ScriptDraft) -> None:
    """Suitors first, and then each in its turn, but none who holds what we must have."""
    context, situation = draft.context, draft.situation
    barred = {context.owner(p) for p in (*context.realm.goals, *situation.lost_homes)}
    courts = [code for code in _great_neighbours(draft) if code not in barred]
    suitors = [code for code in courts if code in draft.view.relations.suitors]
    start = situation.turn % max(1, len(courts))
    for code in (*suitors, *courts[start:], *courts[:start]):
        draft.insist(IntentToAlly(kingdom=code))


def _all_adventure(draft: ScriptDraft) -> None:
    for who in draft.free_courtiers():
        quest = Adventure(character=who.id)
        least = OFFICER_QUEST_ODDS if is_officer(who.id) else QUEST_ODDS
        spared = who.army or who.id == draft.view.court.monarch
        if not spared and (quest.odds(draft.context) or 0) >= least:
            draft.insist(quest)


def _kidnap(draft: ScriptDraft) -> None:
    view, turn = draft.view, draft.situation.turn
    for key, seen in view.intel.characters.items():
        mark, court = seen.fact, kingdom_of(key)
        at_large = mark.province and not mark.dead and key not in view.court.prisoners
        saleable = court in draft.context.scenario.realms and not is_officer(key)
        fair_game = court not in view.relations.allies and turn - seen.turn <= FRESH_SIGHTING
        if at_large and saleable and fair_game:
            send_best(draft, Kidnap, PLOT_ODDS, target=key, province=mark.province)
    if near := draft.situation.neighbours:
        send_best(draft, SpyOnCourt, PLOT_ODDS, kingdom=near[turn % len(near)])


def _ask_dear_ransoms(draft: ScriptDraft) -> None:
    for key, prisoner in draft.view.court.prisoners.items():
        newly_taken = draft.situation.turn - prisoner.since < FIRST_PRICE
        level = Rating.EXCELLENT if newly_taken else Rating.GOOD
        if prisoner.demand != level:
            draft.insist(SetRansom(prisoner=key, level=level))


FORCE_TREATIES = Tactic(_force_treaties, seats.fill)
SHUN_VICTIMS = Tactic(_shun_victims, seats.fill)
COURT_EVERYONE = Tactic(_court_everyone, overrules=any_of(IntentToAlly))
ALL_ADVENTURE = Tactic(_all_adventure, seats.fill)
KIDNAP = Tactic(_kidnap, seats.fill)
DEAR_RANSOMS = Tactic(_ask_dear_ransoms, overrules=any_of(SetRansom))
