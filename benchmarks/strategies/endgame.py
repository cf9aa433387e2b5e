"""Tactics for a player who knows how the last turn is rated, and that there is no turn after it."""

from benchmarks.strategies.invading import invade
from benchmarks.strategies.money import recruit
from benchmarks.strategies.promises import without_promises
from benchmarks.strategies.script import ScriptDraft, Tactic
from benchmarks.strategies.war import is_capped
from engine.orders.diplomacy.treaties import Tribute
from engine.orders.forces.raising import Raise
from engine.orders.payments.gifts import Gift
from engine.orders.sheet.order import Order
from engine.rulers.court import seats
from engine.rulers.war import defence
from engine.view import View
from engine.world.scenario import Measure
from engine.world.terms import ProvinceId

LAST_ODDS = 1.0
RIGHTFUL = 3  # times as much as another, that a home province or a goal is worth
SAVING_TURNS = 5  # before the earliest end; wealth is a mean over a game's last turns


def _is_late(draft: ScriptDraft) -> bool:
    return draft.situation.turn >= draft.context.tuning.calendar.ice_age[0] - SAVING_TURNS


def _is_late_spending(draft: ScriptDraft, order: Order) -> bool:
    if not (_is_late(draft) and isinstance(order, Raise | Gift | Tribute)):
        return False
    return is_capped(draft, Measure.WEALTH) or not draft.situation.aggressors


def _spend_what_does_not_count(draft: ScriptDraft) -> None:
    if _is_late(draft) and is_capped(draft, Measure.WEALTH):
        recruit(draft, fill_armies=True, best_troops=True)


def _grab_land(draft: ScriptDraft) -> None:
    def worth(province: ProvinceId) -> float:
        rightful = draft.situation.is_home(province) or province in draft.context.realm.goals
        return RIGHTFUL if rightful else 1

    if draft.view.omens:
        invade(draft, worth, LAST_ODDS, with_guards=True, faithless=True)


def _unbound_at_last(view: View) -> View:
    return without_promises(view) if view.omens else view


PLAY_TO_THE_CAP = Tactic(_spend_what_does_not_count, seats.fill, _is_late_spending)
LAST_GRAB = Tactic(_grab_land, defence.post_guards, shows=_unbound_at_last)
