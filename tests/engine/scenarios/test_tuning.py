"""tuning.toml: what it may say, what is said of its faults, and that no tuning breaks a game."""

import pytest
from msgspec.structs import replace

from engine import Game
from engine.scenarios.tuning_bounds import bounds_of
from engine.world.dice import Dice
from engine.world.state.ending import Cause
from engine.world.terms import Calling, Terrain, TroopClass
from engine.world.tuning import Tuning
from tests.support.odd_tunings import checked, fight_by, nested, numbers, odd_numbers, play_by
from tests.support.other_rules import YEARS, write_format_2


def test_what_is_left_out_stays_as_usual(draft):
    text = """
    [War]
    "Army Limit" = 40.0
    raid.havoc = "0.2"
    [battle.classes."Heavy Cavalry"]
    charge = 300
    [battle.widths]
    forest = [0, 1, 1, 1, 0]
    [court]
    claims = { Wizard = 9 }
    best_ratings = [5]
    """
    tuning, usual = write_format_2(draft, tuning=text).load().tuning, Tuning()
    assert tuning.war == replace(usual.war, army_limit=40, raid=replace(usual.war.raid, havoc=0.2))
    knights = replace(usual.battle.classes[TroopClass.HEAVY_CAVALRY], charge=300)
    assert tuning.battle.classes == usual.battle.classes | {TroopClass.HEAVY_CAVALRY: knights}
    assert tuning.battle.widths == usual.battle.widths | {Terrain.FOREST: (0, 1, 1, 1, 0)}
    assert tuning.court.claims == usual.court.claims | {Calling.WIZARD: 9}
    assert (tuning.court.best_ratings, tuning.calendar) == ((5,), usual.calendar)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("war.army_limt = 9", 'war.army_limt: There is no such field. Did you mean "army_limit"?'),
        ("[calender]", 'calender: There is no such field. Did you mean "calendar"?'),
        ("army_limit = 40", "army_limit: There is no such field. Did you mean it for [war]?"),
        ("war = 3", "war: This is a table. Write [war], and its fields below."),
        ("war.army_limit = 40.5", "war.army_limit: Write a whole number here, not 40.5."),
        (
            "war.army_limit = 999",
            "war.army_limit: 999 is out of range. Give a number from 5 to 60.",
        ),
        ("war.in_time = 65", "war.in_time: 65 is out of range. Give a number from 0 to 1."),
        ("war.in_time = nan", "war.in_time: Write a number like 2 or 0.25 here, not nan."),
        ("war.in_time = inf", "war.in_time: Write a number like 2 or 0.25 here, not inf."),
        ("war.in_time = true", "war.in_time: Write a number like 2 or 0.25 here, not true."),
        ("war.in_time = 1979-05-27", "war.in_time: Write a number like 2 or 0.25 here"),
        ("war.plunder = 1\nwar.PLUNDER = 2", "war.PLUNDER: This is given twice. Remove one."),
        ("realm.tax = [1, 2]", "realm.tax: Write a list of 6 numbers here, like [1, 6, 9, 12,"),
        ("realm.tax = 4", "realm.tax: Write a list of 6 numbers here"),
        ("realm.rebels = [1, 'x']", 'realm.rebels[#2]: Write a whole number here, not "x".'),
        ("court.best_ratings = []", "court.best_ratings: Write a list of 1 to 20 numbers here"),
        ("calendar.ice_age = [9, 3]", "calendar.ice_age: Put these in order, the least first: [3,"),
        ("calendar.turn_months = 5", "calendar.turn_months: A turn must fit the year."),
        ("calendar.peace_years = [2, 9]", "calendar.mean_peace: A peace lasts 2 to 9 years, so"),
        ("calendar.peace = 0", "calendar.peace: Write true or false here, not 0."),
        ("battle.widths.OP = [0, 0, 0, 0, 0]", "battle.widths.OP: These are all 0."),
        ("battle.widths.DO = [1, 1, 1, 1, 1]", "battle.widths.DO: This table has no DO."),
        ("battle.classes.elves.charge = 1", 'battle.classes.elves: "elves" is not one of: light-'),
        ("realm.gift_shares = [0, 0, 1, 1, 1, 1]", "realm.gift_shares: No gift can be one part in"),
        ("war.invasion_least = 31", "war.army_limit: 30 is less than war.invasion_least"),
        ("rules.pirates = true", "rules.pirates: There is no such field. Choose from: adventures"),
    ],
)
def test_a_fault_is_named_by_file_and_field(draft, text, fault):
    (found,) = write_format_2(draft, tuning=text).faults()
    assert found.startswith(f"tuning.toml: {fault}")


def test_every_fault_is_named_once_in_one_run(draft):
    text = YEARS + "omens = 1\n[war]\nplunder = -1"
    faults = write_format_2(draft, tuning=text).faults()
    assert [fault.split(": ")[1] for fault in faults] == ["calendar.omens", "war.plunder"]


def test_the_armies_are_checked_by_the_scenarios_own_numbers(draft):
    write_format_2(draft, tuning="[war]\narmy_limit = 9\nfewest_armies = 1")
    faults = "\n".join(draft.faults())
    assert "Move some: the most is 9." in faults
    assert "is due 1 of these (one for every 3 provinces, and at least 1)" in faults


def test_every_usual_number_is_within_its_bounds():
    assert [
        path for path, usual in numbers() if checked(nested(path, _listed(usual))) != Tuning()
    ] == []


def _listed(value):
    return list(value) if isinstance(value, tuple) else value


def test_a_world_with_no_peace_has_its_own_usual_numbers_which_it_may_change():
    tuning = checked({"calendar": {"peace": False}, "realm": {"crown_dues": 7}})
    assert tuning.realm.tax == tuple(2 * each for each in Tuning().realm.tax)
    assert tuning.realm.crown_dues == 7
    data = {"calendar": {"peace": False, "turn_months": 12}}
    assert 4 * checked(data).realm.harvest == tuning.realm.harvest
    assert bounds_of("realm.tax", tuning.realm.tax) == bounds_of("realm.tax", Tuning().realm.tax)


def test_the_library_plays_by_the_scenarios_tuning(draft):
    text = "[realm]\ndomination_from = 3\ndomination_kingdoms = 1\ndomination_share = 0.2"
    game = Game(write_format_2(draft, tuning=text).folder)
    while not game.over:
        game.play()
    assert (game.turn, game.report("WEST")["view"]["ending"]["cause"]) == (4, Cause.DOMINATION)


@pytest.mark.parametrize("seed", range(8))
def test_no_tuning_that_passes_the_check_breaks_a_game(seed):
    """`benchmarks.tunings` plays as many more as you like."""
    tuning = checked(odd_numbers(Dice("odd", seed), share=(0.1, 0.4, 1)[seed % 3]))
    assert tuning.battle != Tuning().battle
    fight_by(tuning, seed, battles=10)
    turns = [turn for _, turn in play_by(tuning, seed, turns=5)]
    assert len(turns) == 5 or turns[-1].played.world.ending
