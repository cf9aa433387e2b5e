"""Computer rulers answer once every sheet has closed, and only in their own right."""

import pytest

from engine import turn
from engine.events.bargains import OfferAnswered, OfferLapsed
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.rulers.bargaining import RulerResponse
from engine.turn import Submission, complete_sheets
from tests.support.written import read_orders

PRESENT = "Offer EAST: Good gift"


def completed(table, away=(), **written):
    players = {
        code: text if text is None else Submission(orders=tuple(read_orders(text)))
        for code, text in written.items()
    }
    return complete_sheets(table.scenario, table.tuning, table.views, players, away=away)


def test_a_computer_ruler_answers_in_the_same_turns_report(table):
    sheets = completed(table, WEST=PRESENT)
    (answered,) = table.play_sheets(sheets)["WEST"].events_of(OfferAnswered)
    assert answered.answer in sheets["EAST"].answers


def test_a_ruler_is_shown_only_the_legal_overtures_that_are_addressed_to_it(table, monkeypatch):
    shown = {}

    def listen(context, sheet, offers, suitors, level):
        shown[context.view.kingdom] = [*map(str, (p for o in offers for p in o.gives)), *suitors]
        return RulerResponse()

    monkeypatch.setattr(turn, "respond", listen)
    west = f"{PRESENT}\nOffer HILL: truce for 99 turns\nIntent to Ally HILL\nIntent to Raid 5"
    completed(table, WEST=west, SOUT="", VALE="")
    assert "Good gift" in shown["EAST"]
    assert "WEST" not in shown["EAST"]
    assert "WEST" in shown["HILL"]
    assert not {"Good gift", "truce for 99 turns"} & {*shown["HILL"]}
    assert shown.keys() == {"EAST", "HILL"}


@pytest.mark.parametrize("contact", [True, False])
def test_a_willing_ruler_meets_an_intent_to_ally_at_once(table, monkeypatch, contact):
    def willing(context, sheet, offers, suitors, level):
        return RulerResponse(intents=tuple(IntentToAlly(kingdom=code) for code in suitors))

    monkeypatch.setattr(turn, "respond", willing)
    monkeypatch.setattr(turn, "rule", lambda context, level: [])
    table.tuning = table.tuning if contact else table.tuning.without_contact()
    report = table.play_sheets(completed(table, WEST="Intent to Ally EAST"))["WEST"]
    assert "EAST" in report.view.relations.allies


@pytest.mark.parametrize("away", [(), ("EAST",)])
def test_an_offer_to_an_absent_person_lapses_as_if_it_had_been_ignored(table, away):
    first = completed(table, away, WEST=PRESENT, EAST=None)
    assert not table.play_sheets(first)["WEST"].events_of(OfferAnswered)
    second = completed(table, away, WEST="", EAST=None)
    lapsed = table.play_sheets(second)["WEST"].events_of(OfferLapsed)

    assert [each.bargain.court for each in lapsed if each.ours] == ["EAST"]
    for sheet in (first["EAST"], second["EAST"]):
        assert not (sheet.answers or sheet.remarks)
        assert not [order for order in sheet.by_caretaker if "offer" in order.kind()]


def test_rulers_say_nothing_in_a_no_contact_game(table):
    table.tuning = table.tuning.without_contact()
    for _ in range(3):
        sheets = completed(table, WEST=f"{PRESENT}\nIntent to Ally EAST")
        assert not [sheet for sheet in sheets.values() if sheet.answers or sheet.remarks]
        table.play_sheets(sheets)
        assert not [view for view in table.views.values() if view.dealings.waiting]
