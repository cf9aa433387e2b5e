"""Tunings at the bounds that `scenario check` allows, and games played by them."""

from random import Random

import msgspec
from msgspec.structs import replace

from battles.templatetags.battle_story import battle_story
from engine import Game
from engine.advisers import counsel
from engine.events.orders import OrderStatus, Outcome
from engine.forecast import forecast
from engine.orders.sheet.review import review
from engine.orders.war.forms import BattleOrders
from engine.rulers.levels import Level
from engine.scenarios.faults import FileSpot, ScenarioError
from engine.scenarios.tuning import overlaid, read_tuning
from engine.scenarios.tuning_bounds import TURN_MONTHS, bounds_of
from engine.war.trial_plan import try_plan
from engine.world.dice import Dice
from engine.world.tuning import Tuning
from tests.support.any_battle import any_battle
from tests.support.battlefield import fight
from tests.support.prose import narrate
from tests.support.random_sheets import random_sheet
from tests.support.tabletop import marches


def numbers(table=None, path=()):
    """Each number or list of the usual tuning, with its path."""
    for key, value in (table or msgspec.to_builtins(Tuning())).items():
        if isinstance(value, dict):
            yield from numbers(value, (*path, key))
        else:
            yield (*path, key), value


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


def checked(data):
    """The tuning, or None if the check refuses it."""
    spot = FileSpot([], "tuning.toml")
    try:
        tuning = read_tuning(data, spot)
    except ScenarioError:
        return None
    return None if spot.faults else tuning


def odd_numbers(dice, share):
    """The data of a tuning.toml in which about this share of all numbers are at a bound."""
    data, may_end_at_once = {}, dice.chance(0.1)  # such a game tries little else
    for path, usual in dice.shuffled(numbers()):
        if path[-1] in ("ice_age", "domination_from") and not may_end_at_once:
            continue
        if dice.chance(0.3 if isinstance(usual, bool) else share):
            change = nested(path, _extreme(dice, path, usual))
            # Only the calendar and these two tables have numbers that must agree with others.
            whole = path[0] in ("calendar", "bargains") or (path[0] == "war" and len(path) == 2)
            if checked(overlaid({path[0]: data.get(path[0], {})}, change) if whole else change):
                data = overlaid(data, change)
    return data


def _extreme(dice, path, usual):
    if isinstance(usual, bool):
        return not usual
    if path[-1] == "turn_months":
        return dice.pick(TURN_MONTHS)
    ends = bounds_of(".".join(path), tuple(usual) if isinstance(usual, list | tuple) else usual)
    if not isinstance(usual, list | tuple):
        return dice.pick(ends)
    mixed = [dice.pick(ends) for _ in usual]
    return dice.pick([mixed, sorted(mixed), [dice.pick(ends)] * len(usual)])


def play_by(tuning, seed, turns, scenario=None):
    """Yields each turn of a game in which WEST plays at random and the computer rules the rest."""
    dice = Dice(seed, "odd")
    scenario = replace(scenario or marches(), tuning=tuning)
    levels = {code: dice.pick(list(Level)) for code in scenario.realms}
    game = Game(scenario, seed, levels=levels)
    while not game.over and game.turn <= turns:
        orders = random_sheet(game.context("WEST"), dice.split(game.turn))
        _look_at_the_sheet(game.context("WEST"), orders, dice)
        counsel(game.context("EAST"))
        turn = game.resolve(game.sheets({"WEST": orders}))
        for report in turn.played.reports.values():
            refused = [e for e in report.events_of(Outcome) if e.status is OrderStatus.REFUSED]
            assert not refused
        for event in turn.played.reports["WEST"].events:
            narrate(event, scenario, "WEST", plain=True, tuning=tuning)
        yield game, turn


def _look_at_the_sheet(context, orders, dice):
    """All that the sheet's page works out: warnings, odds, the forecast and “Try it”."""
    for order in review(context, orders, warn=True).accepted:
        if hasattr(order, "odds"):
            order.odds(context)
        if isinstance(order, BattleOrders):
            try_plan(context, order, 2, dice)
    forecast(context)


def fight_by(tuning, seed, battles):
    """Battles of every kind, on any ground and with any spells, each told and drawn."""
    chance = Random(seed)
    for _ in range(battles):
        record = fight(*any_battle(chance), tuning=tuning).record
        assert battle_story(record, marches(), tuning, chance.choice(["WEST", "EAST", None]))
