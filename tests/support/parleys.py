"""Putting offers to a computer ruler at a `Tabletop`, and giving it a past to judge by."""

from msgspec.structs import replace

from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.offers import Offer
from engine.rulers.bargaining import respond
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.turn import Submission
from engine.view.intel import Dated
from engine.view.published import PublishedPlace, PublishedStandings
from engine.world.facts import StrengthSeen
from tests.support.written import read_orders


def response(table, court, sheet="", level=Level.HARD, **written):
    """What a ruler with this sheet says to the offers and intents in the others' written orders."""
    orders = [(code, order) for code, text in written.items() for order in read_orders(text)]
    mine = [(code, order) for code, order in orders if getattr(order, "kingdom", None) == court]
    offers = [order.bargain(code) for code, order in mine if isinstance(order, Offer)]
    suitors = [code for code, order in mine if isinstance(order, IntentToAlly)]
    return respond(table.context(court), read_orders(sheet), offers, suitors, level)


def answer(table, proposer, offer, sheet=""):
    """The answer to one written offer."""
    (order,) = read_orders(offer)
    (said,) = response(table, order.kingdom, sheet, **{proposer: offer}).answers
    return said


def await_terms(table, proposer, offer):
    """Pass to a turn on which the ruler is in the mood to name its price for this offer."""
    for turn in range(table.world.turn, table.world.turn + 10):
        table.world.turn = turn
        if terms := answer(table, proposer, offer).counter:
            return terms
    raise AssertionError("The ruler never names a price.")


def parley(table, court, sheet="", **written):
    """Play a turn on which one ruler answers, and return what it said."""
    said = response(table, court, sheet, **written)
    sheets = {code: Submission(orders=tuple(read_orders(text))) for code, text in written.items()}
    orders = (*read_orders(sheet), *said.intents)
    sheets[court] = Submission(orders=orders, answers=said.answers, remarks=said.remarks)
    table.play_sheets(sheets)
    return said


def remember(table, kingdom, court, **record):
    """Write in a kingdom's record of a court: `kept=2`, `broken=1, last_breach=1`."""
    table.world.kingdoms[kingdom].dealings.note(court, **record)


def run_away(table, leader):
    """Publish standings with a runaway leader. Call it after any change to the world."""
    others = [code for code, realm in table.scenario.realms.items() if realm.playable]
    places = [PublishedPlace(code, 50, 4) for code in others if code != leader]
    published = PublishedStandings(
        turn=table.world.turn - 1, places=(PublishedPlace(leader, 140, 4), *places)
    )
    for code, view in table.views.items():
        table.views[code] = replace(view, standing=replace(view.standing, published=published))


def overshadow(table, kingdom, *, by):
    """Its spies report that a neighbour's armies are far greater than its own."""
    host = dict.fromkeys(Situation(table.context(kingdom)).field_armies(by), 90)
    seen = StrengthSeen(kingdom=by, troops=host)
    table.views[kingdom].intel.strengths[by] = Dated(seen, table.world.turn - 1, "test")
