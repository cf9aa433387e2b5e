"""The measures of whole games, on records that are made up to sit at each target's edge."""

import pytest

from engine.rulers.levels import Level
from engine.simulation.measures import findings
from engine.simulation.record import GameStatistics, KingdomResult
from engine.simulation.share import Share
from tests.support.tabletop import marches

PLAYERS = ("WEST", "EAST", "SOUT", "HILL")


def kingdom(provinces=4, **facts):
    return KingdomResult(100, provinces, **facts)


def game(*kingdoms, turns=50, winner="WEST", **counts):
    results = dict(zip(PLAYERS, kingdoms or [kingdom()], strict=False))
    return GameStatistics(
        seed=1,
        turns=turns,
        winner=winner,
        peaces=[4, 22],
        characters=(9, 9),
        kingdoms=results,
        **counts,
    )


def found(words, games, level=Level.HARD, **options):
    rows = findings(marches(), games, level, **options)
    (row,) = [each for each in rows if words in each.measure]
    return row.value, row.verdict


def test_set_pieces_are_the_median_kingdoms_in_fifty_turns():
    fighters = [kingdom(set_pieces=count) for count in (0, 8, 40)]

    assert found("set pieces", [game(*fighters, turns=40)]) == (10, "met")
    assert found("set pieces", [game(*fighters, turns=50)]) == (8, "missed")


def test_each_treasury_is_set_against_its_own_beginning():
    purses = [kingdom(treasuries=pair) for pair in ((1000, 100), (100, 150), (10, 900))]

    assert found("Median treasury", [game(*purses)]) == (1.5, "met")


def test_neither_an_exile_nor_a_debtor_hides_a_hoard():
    exile, debtor = kingdom(0, treasuries=(100, 0)), kingdom(treasuries=(-5, 300))
    thrifty, hoarder = kingdom(treasuries=(100, 100)), kingdom(treasuries=(100, 160))

    assert found("Median treasury", [game(exile, debtor, thrifty, hoarder)]) == (1.6, "missed")


def test_a_great_fall_is_from_eight_provinces_or_more_to_half_or_less():
    fallen = game(kingdom(4, peak=8), kingdom(0, peak=9), kingdom(10, peak=20))
    shaken = game(kingdom(5, peak=9), kingdom(0, peak=7), kingdom(4, peak=8))

    assert found("Great falls", [fallen]) == (3, "met")
    assert found("Great falls", [fallen, shaken]) == (2, "missed")


@pytest.mark.parametrize("words", ["set pieces", "Median treasury", "Great falls"])
def test_a_target_for_hard_rulers_is_only_shown_at_another_level(words):
    games = [game(kingdom(4, peak=8, set_pieces=3, treasuries=(1, 9)))]

    value, verdict = found(words, games)

    assert verdict == "missed"
    assert found(words, games, Level.NORMAL) == (value, "hard-only")
    assert found(words, games, short=True) == (value, "full-game-only")


def test_a_win_is_earned_by_an_empire_or_by_twice_the_first_land():
    emperor, doubled = game(kingdom(3, was_empire=True)), game(kingdom(8))
    once_doubled = game(kingdom(7, peak=12), kingdom(30, was_empire=True))

    assert found("Winners with", [emperor, doubled] * 4 + [once_doubled] * 2) == (80, "met")
    assert found("Winners with", [emperor] * 7 + [once_doubled] * 3) == (70, "missed")
    assert found("Winners with", [emperor]) == (100, "too-few")


def test_the_commonest_command_is_a_share_of_commands_and_not_of_all_orders():
    given = {"actively-rule": 40, "adventure": 30, "move-army": 30, "intent-to-raid": 900}

    assert found("command, all", [game(order_kinds=given)]) == (40, "missed")


def test_the_minor_kingdoms_do_not_hide_what_the_player_kingdoms_are_always_doing():
    everyone = {"actively-rule": 30, "adventure": 35, "move-army": 35}
    games = [game(order_kinds=everyone, player_order_kinds={"actively-rule": 30, "adventure": 20})]

    assert found("command, all", games) == (35, "met")
    assert found("command, player", games) == (60, "missed")


def test_joining_an_army_is_one_command_for_characters_and_troops():
    given = {"join": 20, "assign-troop": 20, "adventure": 30, "move-army": 30}

    assert found("command, all", [game(order_kinds=given)]) == (40, "missed")


def test_every_change_of_owner_counts_in_a_province_that_changes_four_times():
    restless = game(owner_changes={1: 6, 2: 3, 3: 3, 4: 3, 5: 3, 6: 2})
    calmer = game(owner_changes={1: 4, 2: 3, 3: 3, 4: 3, 5: 3})

    assert found("taken 4+", [restless]) == (30, "missed")
    assert found("taken 4+", [calmer]) == (25, "met")


@pytest.mark.parametrize(
    ("taken", "verdict"), [(24, "missed"), (25, "met"), (60, "met"), (61, "missed")]
)
def test_rulers_may_take_neither_too_few_fair_offers_nor_too_many(taken, verdict):
    assert found("Like-for-like", [game(fair_offers=Share(taken, 100))]) == (taken, verdict)


def test_calls_to_arms_are_counted_over_all_the_games_together():
    few, many = game(calls_to_arms=Share(4, 4)), game(calls_to_arms=Share(24, 36))

    assert found("calls to arms", [few]) == (100, "too-few")
    assert found("calls to arms", [few, many]) == (70, "missed")


def test_the_best_kingdom_may_win_one_short_game_in_five():
    everyone = [kingdom()] * len(PLAYERS)
    games = [game(*everyone, winner=code) for code in PLAYERS * 25]

    full, short = (
        {each.measure: each for each in findings(marches(), games, short=short)}
        for short in (False, True)
    )

    assert full["Games won by the best kingdom"].target == "at most 15%"
    assert short["Games won by the best kingdom"].target == "at most 20%"
    assert short["Games won by the best kingdom"].verdict == "missed"
    assert short["Different winners"].verdict == "full-game-only"
