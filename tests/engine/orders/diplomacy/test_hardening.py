from msgspec.structs import replace

from engine.notation.canonical import read_order
from engine.world.terms import Season
from tests.support.tabletop import Tabletop

SURE, HOPELESS = -100, 100
PLEA = "EAST-1 Negotiate Peace with WEST"


def make(table, **numbers):
    table.tuning = replace(table.tuning, realm=replace(table.tuning.realm, **numbers))
    return table


def hardness(table, **orders):
    return table.play(**orders)["EAST"].view.relations.hardened.get("WEST", 0)


def warnings(table, orders):
    found = table.review("EAST", orders).warnings
    return {order.character: " ".join(messages) for order, messages in found.items()}


def test_each_refusal_hardens_a_court_and_it_softens_when_left_alone(table):
    make(table, peace_difficulty=HOPELESS, hardened_by_refusal=2, hardened_at_most=5)

    assert [hardness(table, EAST=PLEA) for _ in range(3)] == [2, 4, 5]
    assert [hardness(table) for _ in range(5)] == [4, 3, 2, 1, 0]


def test_a_treaty_hardens_a_court_until_some_turns_after_it_lapses(table):
    make(table, peace_difficulty=SURE, hardened_by_treaty=4)
    table.seasons(Season.SPRING, Season.SUMMER, Season.PEACE, Season.SPRING)

    assert [hardness(table, EAST=PLEA), hardness(table), hardness(table)] == [4, 4, 3]


def test_only_the_two_kingdoms_know_of_it(table):
    reports = make(table, peace_difficulty=HOPELESS).play(EAST=PLEA)

    assert reports["WEST"].view.relations.pleaders == ("EAST",)
    assert [code for code, each in reports.items() if each.view.relations.hardened] == ["EAST"]
    assert [code for code, each in reports.items() if each.view.relations.pleaders] == ["WEST"]


def test_a_hardened_court_refuses_an_envoy_whom_it_would_have_heeded():
    def signs(points):
        table = make(Tabletop().seasons(), peace_difficulty=SURE)
        table.world.kingdoms["WEST"].hardened = {"EAST": points, "HILL": 1000}
        return table.play(EAST=PLEA)["EAST"].outcome_of("EAST-1").carried_out

    assert signs(1)
    assert not signs(1000)


def test_the_sheet_lowers_the_odds_and_warns_of_a_hardened_court(table):
    fresh = read_order(PLEA).odds(table.context("EAST"))
    assert not warnings(table, PLEA)

    table.world.kingdoms["WEST"].hardened["EAST"] = 8

    assert read_order(PLEA).odds(table.context("EAST")) < fresh / 2
    assert "by 8" in warnings(table, PLEA)["EAST-1"]


def test_tribute_is_advised_only_while_more_could_be_sent(table):
    table.world.kingdoms["WEST"].hardened["EAST"] = 12

    def advice(tribute=""):
        return warnings(table, f"{PLEA} \n {tribute}")["EAST-1"].rpartition("soften")[2]

    assert advice() == ", or send tribute."
    assert advice("Half Tribute to WEST") == ", or send a full tribute."
    assert advice("Full Tribute to WEST") == "."
    table.world.kingdoms["EAST"].treasury = 0
    assert advice() == "."


def test_a_second_envoy_is_warned_of_and_hardens_nobody(table):
    both = f"{PLEA} \n EAST-3 Negotiate Peace with WEST"
    found = warnings(table, both)
    assert "wasted" in found["EAST-3"]
    assert "EAST-1" not in found

    make(table, peace_difficulty=HOPELESS, hardened_by_refusal=2)
    assert hardness(table, EAST=both) == 2
