"""Promises are kept and broken by ordinary orders, and the sheet says which would do which."""

import pytest

from engine.advisers import caretake
from engine.events.bargains import PromiseBroken, PromiseSettled
from engine.orders.diplomacy.keeping import orders_to_keep
from engine.orders.diplomacy.offers import orders_against, orders_to_accept
from engine.orders.diplomacy.reminders import reminders
from engine.orders.sheet.review import review
from engine.world.terms import Season
from tests.support.bargains import agree, states
from tests.support.court import doom, imprison, staged
from tests.support.warfare import FOOT, Campaign
from tests.support.written import read_orders

RAID = "Raid 1 on 5: Army PA-2"


@pytest.fixture
def war():
    war = Campaign()
    war.muster("WEST", "PA-2", {FOOT: 4})
    return war


def with_sheet(table, kingdom, text=""):
    context = table.context(kingdom)
    assert not review(context, read_orders(text)).refused
    return context


def warnings(table, kingdom, text):
    return " ".join(w for each in table.review(kingdom, text).warnings.values() for w in each)


def test_a_truce_that_runs_its_time_is_kept_and_told_of_once(table):
    agree(table, "truce for 2 turns")
    table.play()
    assert states(table, "WEST")["EAST truce"] == "open"
    (told,) = table.play()["WEST"].events_of(PromiseSettled)
    record = table.views["WEST"].dealings.record("EAST")
    assert (told.promise.state, record.kept, record.we_kept) == ("kept", 1, 1)


def test_a_raid_breaks_a_truce_and_frees_the_other_side_from_the_bargain(war):
    agree(war, "truce for 4 turns in return for war on HILL by turn 9", WEST="Intent to Raid 5")
    assert "breaks your promise" in warnings(war, "WEST", RAID)
    assert "next turn breaks your promise" in warnings(war, "WEST", "Intent to Invade 7")

    (breach,) = war.play(WEST=RAID)["EAST"].events_of(PromiseBroken)

    assert (breach.province, breach.ours) == (5, False)
    after = {"WEST truce": "broken", "EAST truce": "released", "EAST war": "released"}
    assert states(war, "EAST") == states(war, "WEST") == after
    assert war.views["EAST"].dealings.record("WEST").broken == 1
    assert "promise" not in warnings(war, "EAST", "Intent to Invade 2")


@pytest.mark.parametrize("terms", ["truce for 2 turns", "keep out of 5 for 2 turns"])
def test_an_attack_breaks_a_promise_that_is_accepted_on_the_same_turn(war, terms):
    war.prepare(WEST="Intent to Raid 5")
    assert "against what you would promise" in warnings(war, "WEST", f"Offer EAST: {terms}\n{RAID}")
    agree(war, terms, WEST=RAID)
    record = war.views["EAST"].dealings.record("WEST")
    assert (record.broken, war.views["EAST"].dealings.owed_by("EAST")) == (1, [])


def test_an_attack_that_a_person_saw_before_accepting_breaks_nothing(war):
    war.prepare(WEST="Intent to Raid 5")
    war.play(WEST=f"Offer EAST: truce for 2 turns\n{RAID}")
    war.play(EAST="Accept Offer from WEST")
    assert states(war, "EAST")["WEST truce"] == "open"


def test_the_caretaker_calls_off_an_attack_on_a_court_to_which_the_sheet_offers_a_truce(war):
    war.prepare(WEST="Intent to Raid 5")
    (form,) = caretake(war.context("WEST"), read_orders("Offer EAST: truce for 2 turns"))
    (otherwise,) = caretake(war.context("WEST"), [])
    assert (form.cancel, otherwise.cancel) == (True, False)


def test_whoever_offers_a_truce_is_held_to_it_on_the_turn_it_is_accepted(war):
    war.prepare(WEST="Offer EAST: truce for 2 turns\nIntent to Raid 5")
    assert "if the offer is accepted" in warnings(war, "WEST", RAID)
    war.play(WEST=RAID, EAST="Accept Offer from WEST")
    assert states(war, "EAST")["WEST truce"] == "broken"


def test_a_truce_for_peace_years_alone_earns_no_credit(table):
    table.seasons(Season.WINTER, Season.PEACE)
    agree(table, "truce for 1 turn")
    table.play()
    assert states(table, "EAST")["WEST truce"] == "moot"


def test_keeping_out_concerns_one_province(war):
    agree(war, "keep out of 7 for 4 turns", WEST="Intent to Raid 5")
    assert "promise" not in warnings(war, "WEST", RAID)
    war.muster("WEST", "PA-4", {FOOT: 4})
    war.play(WEST=f"{RAID}\nIntent to Raid 7")
    assert states(war, "EAST") == {"WEST keep-out": "open"}
    war.play(WEST="Raid 1 on 7: Army PA-4")
    assert states(war, "EAST") == {"WEST keep-out": "broken"}


@pytest.mark.parametrize(
    ("written", "state"),
    [
        ("Good Gift to EAST", "kept"),
        ("Superior Gift to EAST", "kept"),
        ("Poor Gift to EAST", "broken"),
        ("Good Gift to SOUT", "broken"),
        ("", "broken"),
    ],
)
def test_a_gift_is_due_on_the_next_turn(table, written, state):
    agree(table, "Good gift")
    warned = reminders(with_sheet(table, "WEST", written))
    assert ["this turn" in each for each in warned] == [True] * (state == "broken")
    table.play(WEST=written)
    assert states(table, "EAST") == {"WEST gift": state}


@pytest.mark.parametrize(
    ("percent", "advice", "written", "state"),
    [
        (1, "your treasury is too low", "Superior Gift to EAST", "broken"),
        (10, "order “Excellent Gift to EAST”", "Good Gift to EAST", "broken"),
        (10, "order “Excellent Gift to EAST”", "Excellent Gift to EAST", "kept"),
        (16, "order “Good Gift to EAST”", "Good Gift to EAST", "kept"),
    ],
)
def test_a_share_of_an_emptied_treasury_keeps_no_promise(table, percent, advice, written, state):
    agree(table, "Good gift")
    table.world.kingdoms["WEST"].treasury = table.views["WEST"].treasury.norm * percent // 100
    assert advice in reminders(with_sheet(table, "WEST"))[0]
    assert bool(reminders(with_sheet(table, "WEST", written))) == (state == "broken")
    table.play(WEST=written)
    assert states(table, "EAST") == states(table, "WEST") == {"WEST gift": state}


def test_the_sheet_warns_of_promising_more_gifts_than_can_be_sent(table):
    two = "Offer EAST: Good gift, alliance\nOffer HILL: Good gift, truce for 2 turns"
    assert "only one gift a turn" in warnings(table, "WEST", two)
    assert not warnings(table, "WEST", f"{two}\nGood Gift to EAST")


def test_two_gifts_owed_to_one_court_are_not_both_taken_to_be_in_hand(table):
    table.play(EAST="Offer WEST: nothing in return for Poor gift")
    agree(table, "Good gift", WEST="Accept Offer from EAST")
    (left,) = reminders(with_sheet(table, "WEST", "Good Gift to EAST"))
    assert "only one gift a turn" in left


def test_one_gift_keeps_one_promise(table):
    agree(table, "Good gift")
    agree(table, "Good gift", WEST="Good Gift to EAST")
    assert [each.state for each in table.views["EAST"].dealings.promises] == ["kept", "open"]


@pytest.mark.parametrize(
    ("written", "state"),
    [
        ({"EAST": "Set Ransom None for WEST-2"}, "kept"),
        ({"WEST": "Good Ransom WEST-2"}, "moot"),
        ({}, "broken"),
    ],
)
def test_a_release_is_kept_by_asking_no_ransom(written, state):
    table = staged()
    imprison(table, "WEST-2", by="EAST")
    table.world.kingdoms["WEST"].treasury = 10_000
    agree(table, "nothing in return for release WEST-2")
    table.play(**written)
    assert states(table, "WEST") == states(table, "EAST") == {"EAST release": state}


def test_a_captives_death_leaves_nothing_to_keep():
    table = staged()
    imprison(table, "WEST-2", by="EAST")
    agree(table, "nothing in return for release WEST-2")
    doom(table, "WEST-2")
    table.play()
    assert states(table, "WEST") == {"EAST release": "moot"}


def test_renouncing_a_bargained_alliance_is_a_breach_only_for_a_time(table):
    agree(table, "alliance")
    assert "breaks your promise" in warnings(table, "WEST", "Intent to Break Alliance with EAST")
    table.play(WEST="Intent to Break Alliance with EAST")
    assert states(table, "EAST") == {"WEST alliance": "broken", "EAST alliance": "released"}

    agree(table, "alliance", court="HILL")
    for _ in range(table.tuning.bargains.alliance_turns):
        table.play()
    assert not table.play(WEST="Intent to Break Alliance with HILL")["HILL"].events_of(
        PromiseBroken
    )
    assert table.views["HILL"].dealings.record("WEST").kept == 1


def test_the_orders_that_keep_a_promise_of_war_lead_to_its_keeping(war):
    agree(war, "war on EAST by turn 4", court="SOUT")
    context = war.context("WEST")
    assert "prepare a raid or invasion now" in reminders(context)[0]
    (intent,) = orders_to_keep(context, context.view.dealings.owed_by("WEST"))
    assert str(intent) == "Intent to Raid 5"
    war.play(WEST=str(intent))
    assert "makes no such attack" in reminders(war.context("WEST"))[0]
    assert not reminders(with_sheet(war, "WEST", RAID))
    war.play(WEST=RAID)
    assert states(war, "WEST") == {"WEST war": "kept"}


def test_a_war_that_falls_due_in_peace_years_waits_for_the_war_season(war):
    war.seasons(Season.FALL, Season.WINTER, Season.PEACE)
    agree(war, "war on EAST by turn 4", court="SOUT")
    war.play()
    war.play()
    assert states(war, "WEST") == {"WEST war": "open"}
    war.play()
    assert states(war, "WEST") == {"WEST war": "broken"}


def test_nobody_owes_war_on_a_kingdom_that_has_fallen(war):
    agree(war, "war on VALE by turn 6")
    war.world.kingdoms["VALE"].exiled = True
    war.play()
    assert states(war, "EAST") == {"WEST war": "moot"}


def test_accepting_writes_the_orders_that_keep_our_side(war):
    imprison(war, "EAST-2", by="WEST")
    war.prepare(
        WEST="Intent to Raid 5\nIntent to Invade 7",
        EAST="Offer WEST: truce for 3 turns in return for Good gift, release EAST-2",
    )
    context = with_sheet(war, "WEST", f"{RAID}\nIntent to Raid 7")
    assert [str(each) for each in orders_against(context, "EAST")] == [RAID, "Intent to Raid 7"]
    assert "goes against" in warnings(war, "WEST", f"{RAID}\nAccept Offer from EAST")
    assert len(reminders(with_sheet(war, "WEST", "Accept Offer from EAST"))) == 2

    written = [str(order) for order in orders_to_accept(context, "EAST")]

    assert sorted(written) == [
        "Accept Offer from EAST",
        "Good Gift to EAST",
        "Invasion of 7: Cancel",
        "Raid 1 on 5: Cancel",
        "Set Ransom None for EAST-2",
    ]
    war.play(WEST="\n".join(written))
    kept = {"WEST gift": "kept", "WEST release": "kept"}
    assert states(war, "EAST") == {"WEST truce": "open", "EAST truce": "open", **kept}


def test_old_promises_are_dropped_and_the_record_stays(table):
    agree(table, "Poor gift", WEST="Poor Gift to EAST")
    for _ in range(table.tuning.bargains.remembered):
        table.play()
    assert not states(table, "EAST")
    assert table.views["EAST"].dealings.record("WEST").kept == 1
