"""Making offers, and what comes of each kind of answer."""

import pytest
from msgspec.structs import replace

from engine.events.bargains import OfferAnswered, OfferLapsed, OfferReceived, RulerSpoke
from engine.events.diplomacy import AllianceFormed
from engine.orders.diplomacy.acquaintance import known_courts
from engine.turn import Submission
from engine.world.bargains import Answer, Bargain, GiftPledge, TrucePledge, Verdict
from engine.world.speech import Regard, Remark, RemarkKind
from engine.world.terms import Rating
from tests.support.bargains import agree, states
from tests.support.court import imprison
from tests.support.written import read_orders

TRUCE = "Offer EAST: truce for 3 turns"
DEARER = Bargain(
    proposer="EAST", court="WEST", gives=(TrucePledge(3),), asks=(GiftPledge(Rating.GOOD),)
)
THREAT = Remark(to="WEST", kind=next(iter(RemarkKind)), regard=Regard.COLD)


def sheet(text="", **more):
    return Submission(orders=tuple(read_orders(text)), **more)


@pytest.mark.parametrize(
    ("written", "why"),
    [
        ("Offer EAST", "Say what you offer"),
        ("Offer WEST: alliance", "your own"),
        ("Offer VALE: truce for 2 turns", "no dealings with"),
        ("Offer SOUT: alliance", "already allied"),
        ("Offer EAST: truce for 13 turns", "from 1 to 12 turns"),
        ("Offer EAST: truce for 2 turns in return for truce for 3 turns", "one length"),
        ("Offer EAST: Poor gift, Good gift", "same thing twice"),
        ("Offer EAST: alliance, Poor gift, truce for 1 turn, war on HILL by turn 6", "3 pledges"),
        ("Offer EAST: war on EAST by turn 6", "third kingdom"),
        ("Offer EAST: nothing in return for war on WEST by turn 6", "third kingdom"),
        ("Offer EAST: war on HILL by turn 3", "from 4 to 14"),
        ("Offer EAST: keep out of 1 for 2 turns", "their own land"),
        ("Offer EAST: keep out of 999 for 2 turns", "999"),
        ("Offer EAST: release EAST-2", "no prisoner of yours"),
        ("Offer EAST: nothing in return for release WEST-2", "not one of your people in the hands"),
        ("Intent to Ally HILL\nOffer EAST: alliance", "1 alliance in a war season"),
        ("Accept Offer from EAST", "No offer from"),
    ],
)
def test_an_offer_that_makes_no_sense_is_refused_with_the_reason(table, written, why):
    assert why in table.refusal("WEST", written)


def test_a_sheet_holds_only_so_many_offers(table):
    table.tuning = replace(table.tuning, bargains=replace(table.tuning.bargains, offers=1))
    assert "1 offer a turn" in table.refusal("WEST", f"{TRUCE}\nOffer SOUT: Poor gift")


def test_a_far_minor_court_becomes_known_by_holding_a_captive(table):
    assert "VALE" not in known_courts(table.context("WEST"))
    imprison(table, "WEST-2", by="VALE")
    assert not table.review("WEST", "Offer VALE: Poor gift in return for release WEST-2").refused


def test_a_person_has_one_turn_to_accept(table):
    (received,) = table.play(WEST=TRUCE)["EAST"].events_of(OfferReceived)
    assert table.views["EAST"].dealings.offer_from("WEST").bargain == received.bargain

    (answered,) = table.play(EAST="Accept Offer from WEST")["WEST"].events_of(OfferAnswered)

    assert answered.answer.verdict is Verdict.YES
    both = {"WEST truce": "open", "EAST truce": "open"}
    assert states(table, "WEST") == states(table, "EAST") == both
    assert not table.views["EAST"].dealings.waiting


def test_a_refusal_is_told_and_promises_nothing(table):
    table.play(WEST=TRUCE)
    (answered,) = table.play(EAST="Refuse Offer from WEST")["WEST"].events_of(OfferAnswered)
    assert answered.answer == Answer(to="WEST", verdict=Verdict.NO)
    assert not states(table, "WEST")


def test_an_offer_with_no_answer_lapses(table):
    table.play(WEST=TRUCE)
    assert table.play()["WEST"].events_of(OfferLapsed)
    assert "No offer from" in table.refusal("EAST", "Accept Offer from WEST")


def test_a_counter_offer_takes_the_place_of_the_rulers_own_and_can_be_accepted(table):
    counter = Answer(to="WEST", verdict=Verdict.COUNTER, counter=DEARER, regard=Regard.WARM)
    east = sheet("Offer WEST: nothing in return for Superior gift", answers=(counter,))

    reports = table.play_sheets({"WEST": sheet(TRUCE), "EAST": east})

    assert reports["WEST"].events_of(OfferAnswered)[0].answer == counter
    assert not reports["EAST"].outcome_of("Offer").carried_out
    dealings = table.views["WEST"].dealings
    assert [offer.bargain for offer in dealings.waiting] == [DEARER]
    assert dealings.record("EAST").regard is Regard.WARM
    table.play(WEST="Accept Offer from EAST\nGood Gift to EAST")
    assert states(table, "EAST")["WEST gift"] == "kept"


def test_an_answer_to_an_offer_that_was_never_made_is_not_relayed(table):
    east = sheet(answers=(Answer(to="WEST", verdict=Verdict.YES),))
    assert not table.play_sheets({"EAST": east})["WEST"].events_of(OfferAnswered)


def test_a_remark_is_relayed_and_remembered_on_both_sides(table):
    reports = table.play_sheets({"EAST": sheet(remarks=(THREAT,))})
    assert reports["WEST"].events_of(RulerSpoke) == [RulerSpoke(kingdom="EAST", remark=THREAT)]
    assert not reports["SOUT"].events_of(RulerSpoke)
    assert table.views["WEST"].dealings.record("EAST").regard is Regard.COLD
    assert table.views["EAST"].dealings.record("WEST").we_said == {THREAT.kind: 2}


def test_a_court_hears_only_the_weightiest_remarks_of_a_turn(table):
    greeting = Remark(to="WEST", kind=RemarkKind.GREETING, province=5)
    said = {"EAST": greeting, "HILL": greeting, "SOUT": greeting, "VALE": THREAT}

    reports = table.play_sheets({code: sheet(remarks=(each,)) for code, each in said.items()})

    assert [e.kingdom for e in reports["WEST"].events_of(RulerSpoke)] == ["VALE", "EAST", "HILL"]
    assert not table.views["SOUT"].dealings.record("WEST").we_said


@pytest.mark.parametrize(
    "turns",
    [
        [{"WEST": "Offer EAST: alliance, Poor gift"}, {"EAST": "Accept Offer from WEST"}],
        [{"WEST": "Offer EAST: alliance"}, {"EAST": "Intent to Ally WEST"}],
        [{"WEST": "Offer EAST: alliance"}, {"EAST": "Accept Offer from WEST\nIntent to Ally WEST"}],
        [{"WEST": "Offer EAST: alliance", "EAST": "Intent to Ally WEST"}],
        [{"WEST": "Offer EAST: alliance", "EAST": "Offer WEST: alliance"}],
    ],
)
def test_an_alliance_needs_offering_only_once(table, turns):
    for written in turns:
        reports = table.play(**written)
    for one, other in (("WEST", "EAST"), ("EAST", "WEST")):
        assert reports[one].events_of(AllianceFormed) == [AllianceFormed(kingdom=other)]
        assert not reports[one].view.dealings.waiting


def test_a_rulers_yes_makes_the_alliance_on_the_turn_it_is_offered(table):
    assert "EAST" in agree(table, "alliance")["WEST"].view.relations.allies


def test_an_intent_to_ally_accepts_no_other_terms(table):
    table.play(WEST="Offer EAST: alliance in return for Superior gift")
    table.play(EAST="Intent to Ally WEST")
    assert not states(table, "EAST")
    assert "WEST" not in table.views["EAST"].relations.allies


def test_a_no_contact_game_has_no_offers_and_its_rulers_are_silent(table):
    table.tuning = table.tuning.without_contact()
    assert "no contact" in table.refusal("WEST", TRUCE)
    reports = table.play_sheets({"WEST": sheet(TRUCE), "EAST": sheet(remarks=(THREAT,))})
    assert not reports["EAST"].events_of(OfferReceived)
    assert not reports["WEST"].events_of(RulerSpoke)


def test_a_stand_ins_intent_to_ally_accepts_no_offer(table):
    table.play(WEST="Offer EAST: alliance")
    east = sheet(by_caretaker=tuple(read_orders("Intent to Ally WEST")))
    assert table.play_sheets({"EAST": east})["WEST"].events_of(OfferLapsed)


def test_a_present_that_is_only_promised_is_pointed_out(table):
    present = "Offer EAST: Good gift"
    ((warning,),) = table.review("WEST", present).warnings.values()
    assert "order “Good Gift to EAST”" in warning
    assert not table.review("WEST", f"{present}\nGood Gift to EAST").warnings
