from collections import Counter

import pytest
from msgspec.structs import replace

from engine.forecast import forecast
from engine.orders.sheet.review import review
from engine.world.state.kingdom import Account
from engine.world.terms import Abilities, Rating, Spell, is_officer
from tests.support.court import imprison, staged
from tests.support.tunings import TUNING
from tests.support.warfare import FOOT, KNIGHTS, SELLSWORDS, Campaign
from tests.support.written import read_orders


def foreseen(table, text):
    context = table.context("WEST")
    review(context, read_orders(text))
    return forecast(context)


def test_the_forecast_is_close_to_what_the_turn_brings(table):
    orders = "1 Troops type 3 Raised \n Intent to Invade 5 \n Good Gift to SOUT \n IA-1 M P 1"
    expected = foreseen(table, orders)
    assert {Account.RAISING, Account.PREPARATIONS, Account.GIFTS} < expected.lines.keys()
    treasury = table.play(WEST=orders)["WEST"].view.treasury
    assert expected.after == pytest.approx(treasury.talents, abs=6)
    assert expected.rating is treasury.rating


def test_a_blank_invasion_form_is_forecast_to_be_paid_off(table):
    table.play(WEST="Intent to Invade 5")
    assert foreseen(table, "").lines[Account.PAYING_OFF] == -table.tuning.war.invasion_pay_off
    assert Account.PAYING_OFF not in foreseen(table, "Invasion of 5: Armies IA-1").lines


def come_true(table, text, within=2):
    """Play a sheet with officers as they are presumed, and hold each line to its forecast."""
    for who in table.world.characters():
        if is_officer(who.id):
            who.abilities = Abilities.all(Rating.ADEQUATE)
    assert not table.review("WEST", text).refused
    expected, booked = foreseen(table, text), Counter()
    for entry in table.play(WEST=text)["WEST"].view.treasury.ledger:
        booked[Account.TRADE if entry.account is Account.TARIFFS else entry.account] += entry.amount
    assert expected.lines == pytest.approx(booked, abs=within)
    return expected


def test_conscripts_crowd_the_capital_on_the_turn_they_are_called():
    war, orders = Campaign(), "C T 2 \n C T 3 \n C T 4"
    for province in (2, 3, 4):
        war.muster("WEST", f"PA-{province}", {FOOT: 25})
    warning = war.cautions("WEST", orders)
    expected = come_true(war, orders)
    assert expected.lines[Account.ENCAMPMENT] < -900
    assert f"{expected.quartered[1]} troops will be quartered" in warning


def test_a_few_conscripts_draw_no_warning_of_crowding():
    war = Campaign()
    assert "steep" not in war.cautions("WEST", "C T 3")
    come_true(war, "C T 3")


@pytest.mark.parametrize(
    "orders",
    [
        "Change Status IA-1",
        "IA-1 Move to Province 3",
        "12 Troops type 3 Detached from IA-1",
        "Troops type 6 Disbanded from IA-2",
        "\n".join(f"{troop} Join PA-{2 + troop % 3}" for troop in range(1, 41)),
    ],
    ids=["status", "march", "detach", "disband", "assign"],
)
def test_troops_are_paid_where_and_as_the_sheet_leaves_them(orders):
    war = Campaign()
    war.muster("WEST", "IA-1", {KNIGHTS: 30})
    war.muster("WEST", "IA-2", {SELLSWORDS: 12})
    war.world.kingdoms["WEST"].pool = war.troops("WEST", {FOOT: 40})
    come_true(war, orders)


def test_invaders_camp_together_in_the_province_that_they_take():
    war, orders = Campaign(), "Invasion of 5: Armies IA-1 IA-2"
    for army in ("IA-1", "IA-2"):
        war.muster("WEST", army, {FOOT: 30}, at=2)
    war.world.kingdoms["WEST"].treasury = 5000
    war.empty("EAST", "IA-1", "IA-2", "PA-5")
    war.prepare(WEST="Intent to Invade 5")
    assert "camp of 60 troops" in war.notes("WEST", orders)
    assert come_true(war, orders).quartered[5] == 60


def test_an_invasion_that_a_treaty_forbids_is_not_paid_off():
    war = Campaign().prepare(WEST="Intent to Invade 5")
    war.world.kingdoms["WEST"].sworn = ["EAST"]
    assert Account.PAYING_OFF not in come_true(war, "").lines


def test_an_allys_army_adds_to_the_encampment():
    war = Campaign()
    alone = foreseen(war, "").lines[Account.ENCAMPMENT]
    war.muster("SOUT", "IA-1", {FOOT: 30}, at=war.army("WEST", "IA-1").province)
    assert come_true(war, "").lines[Account.ENCAMPMENT] < alone


def test_rule_blessings_appointments_and_ransoms_raise_the_taxes():
    table = staged().seasons("peace-years", peace_years=22)
    imprison(table, "WEST-1", by="EAST")
    idle = foreseen(table, "").lines[Account.TAX]
    orders = "Good Ransom WEST-1 \n WEST-1 A R \n WEST-CHA A R \n WEST-4 Bless 2"
    assert come_true(table, orders, within=25).lines[Account.TAX] > idle + 200


def test_only_the_troops_that_the_treasury_can_pay_for_are_counted(table):
    table.world.kingdoms["WEST"].treasury = 0
    assert Account.RAISING not in foreseen(table, "2 Troops type 3 Raised").lines


@pytest.mark.parametrize("years", [2, 11, 30])
def test_a_peace_ends_within_the_range_shown_whatever_its_length(years):
    table, orders = staged().seasons("peace-years", peace_years=years), "WEST-CHA Actively Rule"
    expected = foreseen(table, orders)
    assert expected == foreseen(staged(peace=True), orders)
    assert expected.low < expected.after < expected.high
    assert "how long is secret" in expected.unknowns[0]
    assert expected.low <= table.play(WEST=orders)["WEST"].view.treasury.talents <= expected.high


def test_tribute_is_counted_but_is_not_likely_if_the_envoy_is_poor(table):
    orders = "WEST-1 Negotiate Peace with EAST \n Full Tribute to EAST"
    table.gift("WEST-1", diplomacy=Rating.POOR)
    expected = foreseen(table, orders)
    assert expected.likely == expected.after - expected.lines[Account.TRIBUTE] > expected.after
    table.tuning = replace(table.tuning, realm=replace(table.tuning.realm, peace_difficulty=-99))
    expected = come_true(table, orders)
    assert expected.likely == expected.after


def test_the_last_possible_war_season_prepares_invasions_for_nothing():
    table = staged().seasons("peace-years", *["spring"] * 8, "peace-years")
    for _ in range(7):
        table.play()
    assert Account.PREPARATIONS in foreseen(table, "Intent to Invade 5").lines
    table.play()
    assert Account.PREPARATIONS not in come_true(table, "Intent to Invade 5").lines


def test_a_peace_that_was_foretold_is_forecast_at_its_true_length():
    table = staged().seasons("peace-years", "spring", "peace-years", peace_years=5)
    table.gift("WEST-4", Spell.PROPHECY)
    table.play(WEST="WEST-4 Prophesy World")
    table.play()
    assert come_true(table, "", within=15).peace_years == 5


@pytest.mark.parametrize("volunteers", [0, 4])
def test_only_the_troops_who_will_come_are_counted(volunteers):
    war = Campaign()
    war.world.kingdoms["WEST"].volunteers = volunteers
    price = war.context("WEST").troop_type(1).price
    expected = come_true(war, "12 Troops type 1 Raised")
    assert expected.lines[Account.RAISING] == -(2 + volunteers) * price


def test_a_captor_who_has_yet_to_name_a_price_is_among_the_unknowns():
    table = staged(escape=0)
    imprison(table, "WEST-4", by="EAST")
    assert "higher price" in str(foreseen(table, "Good Ransom WEST-4").unknowns)
    table.play()
    assert "higher price" not in str(foreseen(table, "Good Ransom WEST-4").unknowns)


def test_a_ransom_on_the_road_is_counted():
    table = staged()
    imprison(table, "EAST-3", by="WEST")
    table.play(EAST="Good Ransom EAST-3")
    assert come_true(table, "").lines[Account.RANSOMS] == TUNING.court.ransoms[Rating.GOOD]


def test_a_treaty_that_is_supposed_waives_the_pay_off_too():
    war = Campaign().prepare(WEST="Intent to Raid 5")
    assert Account.PAYING_OFF in foreseen(war, "").lines
    assert Account.PAYING_OFF not in foreseen(war, "WEST-1 Negotiate Peace with EAST").lines
