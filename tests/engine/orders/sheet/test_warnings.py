"""An unwise order is warned of, and the same order is not where it is wise."""

import pytest

from engine.realm.court.skill import Grade
from engine.world.terms import Rating, Spell
from tests.support.court import imprison, staged
from tests.support.tunings import TUNING
from tests.support.warfare import FOOT, Campaign

WAR = TUNING.war


def warnings(table, orders):
    verdict = table.review("WEST", orders)
    assert not verdict.refused
    return " ".join(message for each in verdict.warnings.values() for message in each)


@pytest.mark.parametrize(
    ("unwise", "wise", "warning"),
    [
        ("WEST-4 Bless 5", "WEST-4 Bless 9", "this will enrich it"),
        ("WEST-4 Curse 2", "WEST-4 Curse 5", "is your own, and this will harm it"),
        ("WEST-5 C R 2", "WEST-5 C R 10", "seldom makes a difference"),
        ("WEST-5 C S 10", "WEST-5 C R 8", "is your ally's, and this will harm it"),
        ("WEST-4 B 2\nWEST-5 B 2", "WEST-4 B 2\nWEST-5 B 3", "only the stronger will count"),
        ("WEST-3 N P EAST", "WEST-1 N P EAST", "is no diplomat"),
        ("WEST-1 B A EAST HILL", "WEST-1 N P HILL", "You know of no alliance"),
        ("WEST-2 A R", "WEST-4 A R", "has no rulership"),
        ("WEST-6 R P 3", "WEST-4 R P 3", "will obey only if freed"),
        ("Superior R WEST-6", "Good R WEST-6", "will keep all that you offer"),
        ("Set Piece in 21", "Set Piece in 2", "at sea is fought as open field"),
        ("Ambush in 2\nC T 2", "Ambush in 2", "needs two troops or more"),
        ("I R 5\nC T 2", "I R 5", "No force that could raid"),
    ],
)
def test_the_sheet_warns_of_an_unwise_order_only(table, unwise, wise, warning):
    table.gift("WEST-5", Spell.BLESS, Spell.SUNBANE)
    table.gift("WEST-2", rulership=Rating.NONE)
    imprison(table, "WEST-6", by="EAST")
    assert warning in warnings(table, unwise)
    assert warnings(table, wise) == ""


@pytest.mark.parametrize(
    ("errand", "orders", "warning"),
    [
        ("S 5 T", "WEST-6 S 5 T", "already know the terrain"),
        ("S 5 T", "Invasion of 5: Armies IA-1; Terrain FO", "found no forest"),
        ("S C EAST", "WEST-5 P 6 D EAST-1", "reported to have no magic"),
        ("P 6 A EAST-4", "WEST-6 P 6 K EAST-4", "was reported dead"),
    ],
)
def test_the_sheet_warns_of_what_an_agent_has_found_out(errand, orders, warning):
    ignorant, informed = staged(Grade.TRIUMPH), staged(Grade.TRIUMPH)
    ignorant.play(WEST="I I 5")
    informed.play(WEST=f"I I 5\nWEST-6 {errand}")
    assert warning in warnings(informed, orders)
    assert warning not in warnings(ignorant, orders)


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        (
            "Invasion of 5: Armies IA-1 PA-2",
            f"room for {WAR.army_limit} of these {WAR.army_limit + 4}",
        ),
        ("WEST-2 S C HILL", "will leave IA-1, and take no part"),
        ("Rains Spell for WEST-5", "will let go of Force March"),
    ],
)
def test_the_sheet_warns_of_what_a_campaign_will_lose(orders, warning):
    war = Campaign().prepare(WEST="I I 5\nI R 5\nWEST-5 Join IA-1\nF M S WEST-5")
    war.muster("WEST", "IA-1", {FOOT: WAR.army_limit - WAR.raid.limit + 3})
    war.muster("WEST", "PA-2", {FOOT: WAR.raid.limit + 1})
    assert warning in warnings(war, orders)
