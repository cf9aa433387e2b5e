"""Real games on the small scenario, under all the rules of a contest for the crown.

In `crown_game` it is turn 2, and EAST has become WEST's vassal. Both have players.
"""

import dataclasses
from contextlib import contextmanager
from functools import cache

import pytest
from msgspec.structs import replace

from engine.world.ranks import Rank
from engine.world.state.renown import Renown
from engine.world.state.vassals import Fealty
from engine.world.tuning.rules import OptionalRule
from kingdoms.storage.world import load_world, save_world
from tests.support.games import game_files, run, start, write
from tests.support.sheets import spare_the_courts


@cache
def crown_files():
    files = game_files()
    rules = replace(files.tuning.rules, **{rule.name.lower(): True for rule in OptionalRule})
    calendar = replace(files.tuning.calendar, peace=False, turn_months=12, standings_every=1)
    tuning = replace(files.tuning, rules=rules, calendar=calendar)
    realms = {
        code: replace(each, goals=(), victory={}) for code, each in files.scenario.realms.items()
    }
    scenario = replace(files.scenario, realms=realms, tuning=tuning)
    return dataclasses.replace(files, scenario=scenario, tuning=tuning)


@contextmanager
def next_turn(game, **written):
    """Change the world, and then WEST and EAST play a turn on these orders or none."""
    stored = load_world(game)
    yield (world := stored.copy())
    save_world(game, world, stored=stored)
    for code in ("WEST", "EAST"):
        write(game, code, written.get(code, ""))
    run(game)


def serve(world, overlord, *vassals):
    for code in vassals:
        world.fealties[code] = Fealty(overlord=overlord, since=world.turn)
        world.renown[code] = Renown(rank=Rank.VASSAL)


def start_crown_game(**options):
    game = start(scenario=crown_files(), listed=True, **options)
    spare_the_courts(game)
    with next_turn(game) as world:
        serve(world, "WEST", "EAST")
    return game


@pytest.fixture
def crown_game(db):
    return start_crown_game()
