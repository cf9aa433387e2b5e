"""What a hard ruler of a great kingdom sees that the others do not."""

from dataclasses import replace

import pytest

from engine import Game
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.budget import Budget
from engine.rulers.court import captives, embassies
from engine.rulers.court.enemies import Enemies
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.rulers.situation import STIRRING
from engine.rulers.troop_targets import garrison_wanted
from engine.rulers.war.openings import opening
from engine.rulers.war.province_value import ProvinceValuer
from engine.scenarios import default_scenario
from engine.view.intel import Dated
from engine.world.facts import LandLost
from engine.world.scenario import Measure
from tests.support.advisers import arm, warn, wrong
from tests.support.warfare import FOOT


def judged(context, judge):
    """By the hard ruler, and by the same ruler with no statecraft."""
    shrewd, plain = (SheetDraft(context, Role.RULER, level=Level.HARD) for _ in range(2))
    plain.situation.craft = replace(plain.situation.craft, statecraft=False)
    return judge(shrewd), judge(plain)


def appeal_of_east(draft):
    return opening(draft.situation, "EAST", Obligations(draft.situation)).appeal


@pytest.fixture(scope="module")
def hyboria():
    return Game("hyboria", "1")


def rated_on(measure, *, is_rated=True):
    realms = default_scenario().realms.items()
    return next(
        c for c, realm in realms if realm.playable and (measure in realm.victory) == is_rated
    )


def test_it_makes_no_enemy_of_a_great_kingdom_without_a_cause(table):
    arm(table, "WEST", "IA-1", {FOOT: 30})

    shrewd, plain = judged(table.context("WEST"), appeal_of_east)

    assert shrewd < plain / 2


def test_it_is_as_keen_as_any_to_fall_on_the_absent_and_to_strike_back(table):
    table.world.turn = STIRRING
    assert len(set(judged(table.context("WEST"), appeal_of_east))) == 1

    wrong(table, "WEST", by="EAST")
    assert len(set(judged(table.context("WEST"), appeal_of_east))) == 1


def test_it_presses_for_a_goal_until_it_has_won_it_and_lost_it(table):
    context = table.context("WEST")
    goal = next(goal for goal in context.realm.goals if goal not in context.view.provinces)
    wrong(table, "WEST", by=context.owner(goal))

    def worth(draft):
        return ProvinceValuer(draft.situation).appraise(goal).worth

    shrewd, plain = judged(table.context("WEST"), worth)
    assert shrewd > 2 * plain

    table.views["WEST"].intel.losses[goal] = Dated(LandLost(province=goal), 0, "test")
    assert len(set(judged(table.context("WEST"), worth))) == 1


def test_it_meets_danger_with_a_treaty_and_not_with_a_greater_garrison(table):
    arm(table, "WEST", "IA-1", {FOOT: 1})
    capital = table.context("WEST").view.capital
    warn(table, "WEST", by="EAST", province=4)

    def treaty(draft):
        return max(errand.worth for errand in embassies.for_peace(draft, Enemies(draft)))

    def garrison(draft):
        draft.situation.dangers[capital] = 5
        return garrison_wanted(draft.situation, capital)

    shrewd, plain = judged(table.context("WEST"), treaty)
    assert shrewd > plain
    shrewd, plain = judged(table.context("WEST"), garrison)
    assert shrewd < plain


def test_it_keeps_a_greater_army_only_if_wealth_does_not_count(hyboria):
    def upkeep(draft):
        return Budget(draft.situation).bearable_upkeep

    shrewd, plain = judged(hyboria.context(rated_on(Measure.WEALTH, is_rated=False)), upkeep)
    assert shrewd > plain
    assert len(set(judged(hyboria.context(rated_on(Measure.WEALTH)), upkeep))) == 1


def test_it_prizes_those_who_will_live_to_be_counted_in_its_court(hyboria):
    def court(draft):
        draft.situation.turn = 50
        return max(captives.point_worth(draft, who) for who in draft.free_courtiers())

    shrewd, plain = judged(hyboria.context(rated_on(Measure.COURT)), court)
    assert shrewd > plain
    assert len(set(judged(hyboria.context(rated_on(Measure.COURT, is_rated=False)), court))) == 1
