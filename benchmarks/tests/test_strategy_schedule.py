"""Which games the benchmark of strategies plays on the full map. None is played here."""

from collections import Counter

import pytest

from benchmarks.strategies.catalogue import MIXED
from benchmarks.strategies.schedule import BenchmarkPlan
from engine.scenarios import default_scenario
from engine.world.scenario import Measure


@pytest.fixture(scope="module")
def plan():
    return BenchmarkPlan(default_scenario())


def seats_of(plan, strategy):
    seats = ((game.seed, seat) for game in plan.matchups() for seat in game.seats)
    return [(seed, seat.kingdom) for seed, seat in seats if seat.strategy == strategy]


@pytest.mark.parametrize("strategy", [*MIXED, "fed", "idle", "faithful", "faithless"])
def test_every_strategy_has_sixty_different_pairs(plan, strategy):
    seats = seats_of(plan, strategy)

    assert len(seats) == len(set(seats)) == 60


def test_scripts_hold_about_a_third_of_the_thrones_and_every_game_has_its_baseline(plan):
    games = plan.matchups()

    for game in (each for each in games if each.seats or each.promoted):
        assert len({seat.kingdom for seat in game.seats}) == len(game.seats) <= 13
        baseline = plan.baseline(game)
        assert baseline in games
        assert (baseline.seed, baseline.level) == (game.seed, game.level)
        assert not baseline.seats + baseline.promoted
    assert len(games) < 110


def test_a_strategy_is_given_only_to_kingdoms_that_it_suits(plan):
    realms = plan.scenario.realms

    assert all(Measure.BATTLES in realms[code].victory for _, code in seats_of(plan, "bully"))
    assert seats_of(plan, "faithful") == seats_of(plan, "faithless")


def test_each_kingdom_is_raised_a_level_once_with_a_quarter_of_the_thrones(plan):
    games = [game for game in plan.matchups() if game.promoted]
    raised = Counter((game.level, *each) for game in games for each in game.promoted)

    assert {len(game.promoted) for game in games} == {9}
    assert {(lower, higher) for lower, _, higher in raised} == {
        ("easy", "normal"),
        ("normal", "hard"),
    }
    assert len(raised) == raised.total() == 2 * 36


def test_the_idle_part_alone_plays_no_game_beyond_turn_thirty():
    games = BenchmarkPlan(default_scenario(), ["idle"]).matchups()

    assert {game.turns for game in games} == {30}
