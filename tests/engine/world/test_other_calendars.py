"""Worlds with no peace years, or with turns of another length."""

import pytest
from msgspec.structs import replace

from engine import Game
from engine.catalogue.orders import order_kinds
from engine.events.diplomacy import TreatiesLapsed
from engine.events.orders import OrderStatus, Outcome
from engine.events.realm import StandingsPublished
from engine.forecast import forecast
from engine.world.calendar import draw_calendar
from engine.world.dice import Dice
from engine.world.state.kingdom import Account
from engine.world.terms import Rating, Spell
from tests.support.odd_tunings import checked
from tests.support.tabletop import Tabletop, marches


def world(**calendar):
    return replace(marches(), tuning=checked({"calendar": {"peace": False} | calendar}))


def table_in(**calendar):
    scenario = world(**calendar)
    return Tabletop(scenario=scenario, tuning=scenario.tuning)


@pytest.mark.parametrize(
    ("calendar", "dates"),
    [
        ({"turn_months": 12}, "year 100, year 101, year 102, year 103, year 104"),
        ({"turn_months": 60}, "year 100, year 105, year 110, year 115, year 120"),
        ({"turn_months": 6}, "spring 100, fall 100, spring 101, fall 101, spring 102"),
        ({}, "spring 100, summer 100, fall 100, winter 100, spring 101"),
        ({"turn_months": 1}, "spring 100, spring 100, spring 100, summer 100, summer 100"),
        (
            {"peace": True, "turn_months": 12, "war_seasons": [2, 2], "first_peace": [5, 5]},
            "peace-years 100, year 105, year 106, peace-years 107",
        ),
    ],
)
def test_the_dates(calendar, dates):
    drawn = draw_calendar(Dice(1), world(**calendar).tuning.calendar, 100)
    assert ", ".join(f"{each.season} {each.year}" for each in drawn.dates).startswith(dates)


def test_the_first_omen_is_the_first_however_short_the_game():
    numbers = world(ice_age=[2, 2], omens_ahead=[6, 6]).tuning.calendar
    assert draw_calendar(Dice(1), numbers, 100).omens_from == 1


def test_a_year_ages_the_court_and_has_a_harvest_that_the_forecast_counts_on():
    table = table_in(turn_months=12)
    age, ahead = table.world.character("WEST-1").age, forecast(table.context("WEST"))
    table.play()
    ledger = table.world.kingdoms["WEST"].ledger
    reaped = sum(entry.amount for entry in ledger if entry.account is Account.HARVEST)
    assert table.world.character("WEST-1").age == age + 1
    assert reaped > 0
    assert ahead.lines[Account.HARVEST] == pytest.approx(reaped, abs=3)
    assert not [each for each in ahead.unknowns if "peace" in each]


def test_long_turns_bury_the_old_and_bring_the_young():
    table = table_in(turn_months=120)
    first = set(table.world.courts["WEST"])
    for _ in range(9):
        table.play()
    assert table.world.kingdoms["WEST"].monarch not in first


def test_treaties_lapse_and_standings_come_every_so_many_turns():
    table, lapsed, published = table_in(treaties_every=3, standings_every=2), [], []
    for turn in range(1, 8):
        table.world.kingdoms["EAST"].sworn = ["WEST"]
        report = table.play()["WEST"]
        lapsed += [turn] * len(report.events_of(TreatiesLapsed))
        published += [turn] * len(report.events_of(StandingsPublished))
        assert "peace" not in table.story("WEST").replace("peacefully", "")
    assert (lapsed, published) == ([3, 6], [2, 4, 6])


def test_the_spells_of_peace_years_can_be_cast_on_any_turn():
    table = table_in()
    table.gift("WEST-1", Spell.PROPHECY, magic=Rating.SUPERIOR)
    table.gift("WEST-2", Spell.LONG_LIFE, magic=Rating.SUPERIOR)
    report = table.play(WEST="WEST-1 Prophesy World\nWEST-2 Cast Long Life on WEST-1")["WEST"]
    assert report.outcome_of("WEST-1").carried_out
    assert report.outcome_of("WEST-2").carried_out
    assert "the ice will end it" in table.story("WEST")
    assert "peace" not in table.story("WEST")


def test_no_order_s_help_tells_of_peace_years_or_seasons():
    tuning = world(turn_months=12).tuning
    said = " ".join(each for kind in order_kinds().values() for each in kind.help(tuning))
    assert not [words for words in ("peace years", "next peace", "season") if words in said]


def test_a_refusal_tells_of_no_peace():
    table = table_in()
    table.world.kingdoms["WEST"].sworn = ["EAST"]
    refusal = table.refusal("WEST", "Intent to Invade 5")
    assert refusal.endswith("forbids it until all treaties next lapse.")


@pytest.mark.parametrize(("level", "months"), [("easy", 6), ("normal", 3), ("hard", 12)])
def test_rulers_make_war_and_stay_solvent_with_no_peace(level, months):
    game = Game(world(turn_months=months, ice_age=[20, 20]), seed=3, level=level)
    in_debt = 0
    while not game.over:
        played = game.resolve(game.sheets()).played
        outcomes = [
            each for report in played.reports.values() for each in report.events_of(Outcome)
        ]
        assert not [each for each in outcomes if each.status is OrderStatus.REFUSED]
        in_debt += sum(kingdom.treasury < 0 for kingdom in played.world.kingdoms.values())
    lands = game.scenario.lands
    assert any(each.owner != lands[each.id].home for each in played.world.provinces.values())
    assert in_debt <= 5  # of a hundred turns of kingdoms
