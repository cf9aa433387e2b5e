"""What a scripted kingdom has promised, with what it is accepting on this sheet."""

from msgspec.structs import replace

from benchmarks.strategies.script import ScriptDraft
from engine.orders.diplomacy.keeping import promises_on_accepting
from engine.orders.diplomacy.offers import AcceptOffer
from engine.orders.sheet.promises import forbids
from engine.view import View
from engine.world.bargains import Promise
from engine.world.terms import ProvinceId


def owed(draft: ScriptDraft) -> list[Promise]:
    dealings = draft.view.dealings
    promises = dealings.owed_by(draft.view.kingdom)
    for order in draft.context.given(AcceptOffer):
        if offer := dealings.offer_from(order.kingdom):
            promises += promises_on_accepting(draft.context, offer)
    return promises


def would_break_word(draft: ScriptDraft, province: ProvinceId, *, at_once: bool = False) -> bool:
    """Whether we have promised not to attack it on the next turn, or else on this."""
    turn = draft.situation.turn + (not at_once)
    return any(forbids(draft.context, promise, province, turn) for promise in owed(draft))


def without_promises(view: View) -> View:
    """The View of a kingdom that has forgotten its own promises, and remembers the others'."""
    theirs = tuple(promise for promise in view.dealings.promises if promise.by != view.kingdom)
    return replace(view, dealings=replace(view.dealings, promises=theirs))
