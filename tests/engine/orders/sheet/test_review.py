from engine.catalogue.orders import decode_orders, encode_orders
from engine.notation.canonical import read_order
from engine.orders.court.rule import ActivelyRule
from tests.support.choices import choices
from tests.support.tabletop import why
from tests.support.written import read_orders

FORMS = """
Defence of 1: Terrain HI; Battle Set Piece; Ambush
Raid 1 on 5: Army PA-2; Commander WEST-3; Trade Routes; Battle Open Field
Invasion of 5: Armies IA-1 PA-2; Commander WEST-2; Patrols 2 of type 1, 1 of type 2; Decline Battle
Invasion of 7: Cancel
Battle in 5: Lines 1 2 - / 3 - 4; Assign WEST-2 to 3; Posts Left Flank Commander WEST-2
Battle in 7: Spells WEST-5 casts Missile Shield; Disengage Centre; When Round 2; Losses Total
"""


def test_an_illegal_order_is_refused_and_the_rest_of_the_sheet_stands(table):
    report = table.play(WEST="WEST-1 A R \n EAST-1 A R")["WEST"]
    assert report.outcome_of("WEST-1").carried_out
    reason = why(report.outcome_of("EAST-1"))
    assert reason == "Radomir (EAST-1) is not a living member of your court."


def test_two_orders_for_one_slot_are_both_refused(table):
    verdict = table.review("WEST", "Defence of 1: Ambush \n Defence of 1: Hidden Movement")
    assert not verdict.accepted
    assert all("keep one of the two" in reason for reason in verdict.refused.values())


def test_an_order_written_twice_counts_once(table):
    verdict = table.review("WEST", "WEST-1 A R \n west-1 actively rule")
    assert verdict.accepted == [ActivelyRule(character="WEST-1")]
    assert not verdict.refused


def test_the_legal_choices_are_the_kingdoms_own(table):
    assert choices(table.context("WEST"), ActivelyRule, "character") == list(
        table.world.courts["WEST"]
    )


def test_war_forms_print_as_they_were_written():
    for line in FORMS.strip().splitlines():
        assert str(read_order(line)) == line


def test_orders_survive_being_stored():
    orders = read_orders(FORMS)
    assert decode_orders(encode_orders(orders)) == orders
