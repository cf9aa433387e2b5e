"""The quick form of benchmarks/ruler.py, on the small scenario."""

from functools import cache

import pytest

from engine import Game
from engine.catalogue.orders import kinds_in_play
from engine.simulation.measures import unused_kinds
from engine.simulation.record import record_game
from engine.world.dice import Dice
from tests.support.players import WEAK_PLAYERS, by_chance, final_ratings, played_turns
from tests.support.random_sheets import random_sheet
from tests.support.tabletop import marches

PLAYERS = ("WEST", "EAST", "SOUT", "HILL")
TURNS = 15


def recorded(seed, players=None):
    return record_game(marches(), seed, played_turns(Game(marches(), seed), players=players))


@cache
def ruled():
    return final_ratings(Game(marches(), "first"), {}, TURNS)


def test_in_whole_games_the_ruler_conquers_and_has_no_order_refused():
    games = [recorded(seed) for seed in ("first", "second")]

    assert [game.refusals for game in games] == [[], []]
    assert all(game.winner and game.conquests for game in games)
    # Five small courts know few of the spells, so this world cannot show them all.
    assert len(unused_kinds(marches(), games)) < len(kinds_in_play(marches().tuning)) / 3


def test_chance_gives_legal_orders_of_nearly_every_kind():
    games = [recorded(seed, dict.fromkeys(PLAYERS, by_chance)) for seed in ("first", "second")]

    assert [game.refusals for game in games] == [[], []]
    assert len(unused_kinds(marches(), games)) < len(kinds_in_play(marches().tuning)) / 6


def test_chance_gives_up_the_throne_only_if_it_is_allowed_to(table):
    def kinds(**options):
        sheets = (random_sheet(table.context("WEST"), Dice(n), **options) for n in range(20))
        return {order.kind() for sheet in sheets for order in sheet}

    assert "go-into-exile" in kinds(may_abdicate=True) - kinds()


@pytest.mark.parametrize("weak_player", WEAK_PLAYERS)
def test_the_ruler_does_better_than_a_weak_player(weak_player):
    def rating_under_it(code):
        return final_ratings(Game(marches(), "first"), {code: WEAK_PLAYERS[weak_player]}, TURNS)[
            code
        ]

    pairs = [(ruled()[code], rating_under_it(code)) for code in PLAYERS]

    assert sum(ruler > other for ruler, other in pairs) > len(pairs) / 2
    assert sum(ruler for ruler, _ in pairs) > 1.25 * sum(other for _, other in pairs)
