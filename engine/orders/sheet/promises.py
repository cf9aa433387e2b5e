"""Warnings for the attacks that would break a kingdom's word."""

from collections.abc import Iterable

from engine.orders.sheet.context import SheetContext
from engine.world.bargains import KeepOutPledge, Promise, TrucePledge, promises_in
from engine.world.terms import ProvinceId


def forbids(context: SheetContext, promise: Promise, province: ProvinceId, turn: int) -> bool:
    """Whether an invasion or a raid of a province on some turn would break a promise."""
    if not promise.struck <= turn <= promise.due:
        return False
    if isinstance(promise.pledge, KeepOutPledge):
        return province == promise.pledge.province
    return isinstance(promise.pledge, TrucePledge) and context.owner(province) == promise.to


def offered_promises(context: SheetContext) -> list[Promise]:
    """What the kingdom will have promised, if last turn's offers are accepted on this one."""
    view = context.view
    return [
        promise
        for offer in view.dealings.made
        for promise in promises_in(offer, view.today.turn, context.tuning.bargains)
        if promise.by == view.kingdom
    ]


def breaks_our_word(context: SheetContext, province: ProvinceId, *, ahead: int = 0) -> str | None:
    """The warning for an attack on this turn, or so many turns ahead."""
    turn = context.view.today.turn + ahead

    def first(promises: Iterable[Promise]) -> Promise | None:
        return next((each for each in promises if forbids(context, each, province, turn)), None)

    attack = f"An attack on {context.place(province)}{' next turn' * ahead}"
    if promise := first(context.view.dealings.owed_by(context.view.kingdom)):
        return (
            f"{attack} breaks your promise to {context.name(promise.to)} {_restraint(promise)} "
            f"until the end of turn {promise.due}."
        )
    if promise := first(offered_promises(context)):
        return (
            f"You have offered {context.name(promise.to)} {_restraint(promise)}. {attack} breaks "
            "your word if the offer is accepted this turn."
        )
    return None


def _restraint(promise: Promise) -> str:
    return "to keep a truce" if isinstance(promise.pledge, TrucePledge) else "to keep out of it"
