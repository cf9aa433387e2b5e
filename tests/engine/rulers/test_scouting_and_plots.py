import pytest
from msgspec.structs import replace

from engine.advisers import caretake, counsel
from engine.orders.attempt import Attempt
from engine.orders.sheet.review import review
from engine.rulers.court import assignments
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.view.intel import Dated
from engine.world.bargains import Promise, TrucePledge
from engine.world.facts import CharacterSeen, StrengthSeen
from engine.world.terms import Rating, Season
from tests.support.advisers import arm, warn, wrong


def errands(table, level=Level.HARD, targets=()):
    draft = SheetDraft(table.context("WEST"), Role.RULER, level=level)
    draft.targets += targets
    assignments.assign_errands(draft)
    return {advice.order.subject: str(advice.order) for advice in draft.final_advice()}


def count_armies(table, *kingdoms):
    for code in kingdoms:
        seen = Dated(StrengthSeen(kingdom=code, troops={}), table.world.turn - 1, "test")
        table.views["WEST"].intel.strengths[code] = seen


def sight(table, *keys):
    for who in map(table.world.character, keys):
        seen = CharacterSeen(
            person=who.person,
            province=who.province,
            calling=who.calling,
            abilities=who.abilities,
            spells=tuple(who.spells),
        )
        table.views["WEST"].intel.characters[who.id] = Dated(seen, table.world.turn - 1, "test")


def promise_a_truce(table, to):
    truce = Promise(
        by="WEST", to=to, pledge=TrucePledge(turns=5), proposer=to, offered=1, struck=1, due=6
    )
    table.world.kingdoms["WEST"].dealings.promises.append(truce)


@pytest.fixture
def spymaster(table):
    table.gift("WEST-6", intrigue=Rating.SUPERIOR, combat=Rating.EXCELLENT, diplomacy=Rating.GOOD)
    return table


def test_a_spy_counts_the_armies_of_a_neighbour_and_then_turns_to_staler_news(table):
    table.gift("WEST-6", intrigue=Rating.SUPERIOR, command=Rating.GOOD)
    assert errands(table)["WEST-6"] == "WEST-6 Spy Kingdom Military of EAST"

    count_armies(table, "EAST")

    assert "Military of EAST" not in errands(table)["WEST-6"]
    assert "Spy" in errands(table)["WEST-6"]


def test_a_province_that_we_mean_to_invade_is_looked_into(table):
    assert errands(table, targets=[7])["WEST-5"] == "WEST-5 Far Sight into 7"


def test_an_invaders_general_is_struck_before_its_priest(spymaster):
    wrong(spymaster, "WEST", by="EAST")
    count_armies(spymaster, "EAST")
    sight(spymaster, "EAST-2", "EAST-4")

    assert errands(spymaster)["WEST-6"].endswith(("Assassinate EAST-2", "Kidnap EAST-2"))


def test_a_court_at_war_with_us_is_searched_for_its_generals(spymaster):
    wrong(spymaster, "WEST", by="EAST")
    count_armies(spymaster, "EAST")

    assert errands(spymaster)["WEST-6"] == "WEST-6 Spy Court of EAST"


def test_unrest_is_stirred_in_a_lost_home_unless_we_have_promised_a_truce(spymaster):
    spymaster.world.provinces[4].owner = "EAST"
    assert errands(spymaster)["WEST-6"] == "WEST-6 Foment Unrest in 4"

    promise_a_truce(spymaster, "EAST")
    wrong(spymaster, "WEST", by="EAST")
    sight(spymaster, "EAST-2")

    harmful = ("Unrest", "Curse", "Assassinate", "Kidnap", "of EAST")
    assert not [order for order in errands(spymaster).values() if any(w in order for w in harmful)]


def test_a_plot_is_not_worth_any_price(spymaster):
    spymaster.world.provinces[4].owner = "EAST"
    court = replace(spymaster.tuning.court, unrest_price=500)
    spymaster.tuning = replace(spymaster.tuning, court=court)

    assert "Unrest" not in errands(spymaster)["WEST-6"]


def test_no_envoy_pleads_with_a_court_that_has_hardened(table):
    table.tuning = replace(table.tuning, court=replace(table.tuning.court, embassy_price=40))
    arm(table, "WEST", "IA-1", {1: 4})
    assert errands(table)["WEST-1"] == "WEST-1 Negotiate Peace with EAST"

    table.world.kingdoms["EAST"].hardened["WEST"] = 8

    assert not [order for order in errands(table).values() if "Negotiate" in order]


def test_each_level_scouts_more_than_the_one_below(table):
    table.gift("WEST-6", intrigue=Rating.SUPERIOR, command=Rating.GOOD)
    table.seasons(*[Season.SPRING] * 30)
    spied = dict.fromkeys(Level, 0)
    for turn in range(2, 30):
        table.world.turn = turn
        for level in Level:
            spied[level] += "Military of EAST" in errands(table, level).get("WEST-6", "")

    assert spied[Level.EASY] < spied[Level.NORMAL] < spied[Level.HARD]


@pytest.mark.parametrize("season", [Season.SPRING, Season.PEACE])
def test_the_councils_errands_draw_no_warning_and_the_caretakers_are_safe(spymaster, season):
    spymaster.seasons(season).world.provinces[4].owner = "EAST"
    warn(spymaster, "WEST", by="EAST", province=2)
    sight(spymaster, "EAST-2", "EAST-5")

    advised = [each.order for each in counsel(spymaster.context("WEST"))]
    warned = review(spymaster.context("WEST"), advised, warn=True).warnings
    kept = caretake(spymaster.context("WEST"), None)

    assert any(isinstance(order, Attempt) and order.dangerous for order in advised)
    assert not [order for order in warned if isinstance(order, Attempt)]
    assert not [order for order in kept if isinstance(order, Attempt) and order.dangerous]
