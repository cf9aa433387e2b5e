"""The one-press edits: answering an offer, keeping one's word, sharing, and calling an ally.

Each may write several lines. They work on a copy of the sheet, so they are undone as one step.
"""

from dataclasses import replace
from typing import TypeVar

from battles.narration.wording import joined
from engine.advisers import caretake
from engine.orders.diplomacy.offers import AcceptOffer, RefuseOffer
from engine.orders.diplomacy.sharing import ShareIntelligence, StopSharing
from engine.orders.sheet.order import Order
from engine.orders.war.forms.attack import Attack
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.bargains import WarPledge
from games.refusal import Refusal
from games.wording import say
from orders.page.bargain_lines import (
    AllyLine,
    ButtonLine,
    PledgesLine,
    PromisesLine,
    ReplyLine,
    TeamMateLine,
    named,
)
from orders.page.checker import SheetChecker
from orders.page.edit_result import EditResult
from orders.page.team_requests import asking, offer_to
from orders.working_sheet import SheetEntry, WorkingSheet
from orders.writing import write_orders

INTENTS = IntentToInvade, IntentToRaid

L = TypeVar("L", bound=ButtonLine)


def accept(line: ReplyLine) -> EditResult:
    _put(line, AcceptOffer(kingdom=line.court))
    line = _afresh(line)
    _require_legal(line.checker, AcceptOffer(kingdom=line.court))
    said = [f"You accept the offer from {line.court_name}.", *_keep(line)]
    return EditResult(_accepting(line), "\n".join(said))


def refuse(line: ReplyLine) -> EditResult:
    """What was written to keep the bargain goes with the acceptance, and what it ousted returns."""
    working, label = line.checker.sheet.working, f"refusing the offer from {line.court_name}"
    written = line.written
    ousted = working.displaced(_accepting(line), since=label) if line.is_accepted or written else {}
    _take_off(line, written)
    _put(line, RefuseOffer(kingdom=line.court))
    back = []
    for key, entry in ousted.items():
        order = entry.order if entry.reason != line.keeping_reason else None
        if order and not line.shows(order) and _has_room(working, key, order):
            working.write(key, entry)
            back.append(order)
    said = [
        f"You refuse the offer from {line.court_name}.",
        *_listed(line, "Taken off", written),
        *_listed(line, "Put back", back),
    ]
    return EditResult(label, "\n".join(said))


def _accepting(line: ReplyLine) -> str:
    return f"accepting the offer from {line.court_name}"


def _has_room(working: WorkingSheet, key: str, order: Order) -> bool:
    """Whatever the player has written since comes first."""
    return key not in working.entries and all(each.slot != order.slot for each in working.orders)


def keep_word(line: PromisesLine) -> EditResult:
    said = "\n".join(_keep(line)) or "This sheet already keeps your word."
    return EditResult(f"keeping your word to {line.court_name}", said)


def share(line: AllyLine, *, wanted: bool) -> EditResult:
    order = (ShareIntelligence if wanted else StopSharing)(kingdom=line.court)
    _put(line, None if wanted == line.was_sharing else order)
    will = "will share what you see" if wanted else "will share nothing"
    return EditResult(
        f"{'sharing' if wanted else 'not sharing'} with {line.court_name}",
        f"You {will} with {line.court_name}.",
    )


def call_to_arms(line: AllyLine, enemy: str) -> EditResult:
    """It is an offer that asks for a war. One that the ally is already to get keeps its terms."""
    war = next((each for each in line.wars if each.kingdom == enemy), None)
    if war is None:
        raise Refusal(say("Choose one of the kingdoms that border {}.").format(line.court_name))
    working = line.checker.sheet.working
    offer = asking(offer_to(working.orders, line.court), war)
    asked = [each for each in offer.asks if isinstance(each, WarPledge) and each.kingdom == enemy]
    label = f"calling {line.court_name} to arms"
    write_orders(working, [offer], label=label)
    _require_legal(SheetChecker(line.checker.sheet), offer)
    return EditResult(
        label,
        f"Your offer to {line.court_name} asks for war on {line.context.name(war.kingdom)} by turn "
        f"{asked[0].by}. You can change its terms there.",
    )


def request(line: TeamMateLine, wanted: str) -> EditResult:
    """It joins whatever the team-mate is already to be asked."""
    pledge = next((each for each in line.requests if str(each) == wanted), None)
    if pledge is None:
        raise Refusal(f"Choose what to ask of {line.court_name} from the menu.")
    working, label = line.checker.sheet.working, f"a request to {line.court_name}"
    offer = asking(offer_to(working.orders, line.court), pledge)
    write_orders(working, [offer], label=label)
    _require_legal(SheetChecker(line.checker.sheet), offer)
    return EditResult(
        label, f"Your request to {line.court_name} is on the sheet. You can change its terms there."
    )


def _keep(line: PledgesLine) -> list[str]:
    """Write what keeps the line's promises. Returns what was done and what is left, in words."""
    against = line.in_the_way()
    _take_off(line, against)
    line = _afresh(line)
    attacks = _attacks(line)
    keeping = [
        *attacks,
        *(each for each in line.keeping() if not (attacks and isinstance(each, INTENTS))),
    ]
    reasons = dict.fromkeys(keeping, line.keeping_reason)
    write_orders(line.checker.sheet.working, keeping, label="", reasons=reasons)
    line = _afresh(line)
    verdict = line.checker.verdict
    return [
        *_listed(line, "Written", keeping),
        *_listed(line, "Taken off", against),
        *(text for each in keeping for text in verdict.warnings.get(each, ())),
        *(text for each in keeping for text in verdict.notes.get(each, ())),
        *(each.text for each in line.remarks if each.tone != "done"),
    ]


def _attacks(line: PledgesLine) -> list[Order]:
    """One prepared attack on each promised enemy, with the troops that the caretaker would send."""
    if not (targets := line.unlaunched()):
        return []
    forms = caretake(line.checker.sheet.context(), line.checker.verdict.accepted)
    launched = (form for form in forms if isinstance(form, Attack) and form.force)
    by_enemy = {line.context.owner(f.province): f for f in launched if f.province in targets}
    return list(by_enemy.values())


def _afresh(line: L) -> L:
    """The same line, checked against the sheet as it now stands."""
    return replace(line, checker=SheetChecker(line.checker.sheet))


def _put(line: ButtonLine, order: Order | None) -> None:
    """On the line's own key, so that another tab's different answer clashes with this one."""
    working = line.checker.sheet.working
    if order and [working.order_on(key) for key in line.keys] == [order]:
        return
    for key in line.keys:
        working.write(key, None)
    working.write(line.key, SheetEntry(order) if order else None)


def _take_off(line: ButtonLine, orders: list[Order]) -> None:
    working = line.checker.sheet.working
    for key in [key for key, entry in working.entries.items() if entry.order in orders]:
        working.write(key, None)


def _require_legal(checker: SheetChecker, order: Order) -> None:
    if refusal := checker.verdict.refused.get(order):
        raise Refusal(refusal)


def _listed(line: ButtonLine, heading: str, orders: list[Order]) -> list[str]:
    quoted = [f"“{named(line.context, order)}”" for order in orders]
    return [f"{heading}: {joined(quoted)}."] if orders else []
