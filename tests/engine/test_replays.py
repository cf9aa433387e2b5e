"""The same seed and orders must give the same game, or `verify` calls honest games false."""

import builtins
import inspect
from functools import cache

import pytest

from engine import Game
from engine.catalogue.orders import order_kinds
from engine.events.battles import BattleFought
from engine.events.missions import IntruderAim
from engine.orders.diplomacy.embassy import Embassy
from engine.realm.play import Play
from engine.turn import RULES_RELEASES, RULES_VERSION
from tests.support import replays
from tests.support.players import played_turns
from tests.support.rolls import places_that_ask_for_dice

RENEW = "If that is meant, raise RULES_VERSION if it was released, and run scripts/freeze-replays."


@pytest.fixture(scope="module")
def turns_of():
    """Each game is replayed once for all these tests."""
    return cache(lambda name: list(replays.replayed(replays.read(name))))


@pytest.mark.parametrize("name", replays.GAMES)
def test_a_frozen_game_replays_exactly(name, turns_of):
    game = replays.read(name)
    assert game.rules_version == RULES_VERSION, "Run scripts/freeze-replays."

    difference = replays.first_difference(game, turns_of(name))
    assert difference is None, f"The rules have changed. {RENEW}"


def test_both_kinds_of_battle_are_fought_on_the_full_map(turns_of):
    reports = (report for turn in turns_of("full-map") for report in turn.played.reports.values())
    fought = {each.record.engagement for r in reports for each in r.events_of(BattleFought)}
    assert {"set-piece", "open-field"} <= fought


def test_the_frozen_games_make_every_roll_of_the_rules(turns_of):
    rolls = [turn.rolls for name in replays.GAMES for turn in turns_of(name)]
    advice = "Stage the missing roll in the game rare-rolls, and run scripts/freeze-replays."
    assert {place for each in rolls for place in each.places} == places_that_ask_for_dice(), advice

    # All embassies roll on one line, each for its own purpose, and so do all errands.
    embassies = {name for name, kind in order_kinds().items() if issubclass(kind, Embassy)}
    words = {word for each in rolls for keys in each.keys for word in keys}
    assert {*embassies, *map(str, IntruderAim)} - words == set(), advice


@pytest.mark.parametrize("purpose", ["luck", "disrupt-warpact", "dispel"])
@pytest.mark.parametrize(
    "change", [lambda key, *actors: (f"{key}s", *actors), lambda key, *actors: (key, *actors[1:])]
)
def test_another_key_or_actor_for_one_rare_roll_is_noticed(monkeypatch, purpose, change, turns_of):
    game = replays.read("rare-rolls")
    unchanged = replays.first_difference(game, turns_of("rare-rolls")) is None
    assert unchanged, f"The rules have changed. {RENEW}"
    dice = Play.dice
    monkeypatch.setattr(
        Play, "dice", lambda play, *keys: dice(play, *(change(*keys) if purpose in keys else keys))
    )
    assert "dice" in replays.first_difference(game)


def test_every_earlier_version_of_the_rules_names_its_release():
    assert set(range(1, RULES_VERSION)) <= RULES_RELEASES.keys()


def test_no_rule_or_ruler_adds_floats_with_sum(monkeypatch):
    """Its rounding changed in Python 3.12. That of `math.fsum` is the same everywhere."""
    plain, callers = sum, set()

    def watched(*arguments, **start):
        total = plain(*arguments, **start)
        if isinstance(total, float):
            caller = inspect.currentframe().f_back
            callers.add(f"{caller.f_code.co_filename}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    steps = list(played_turns(Game("hyboria", "floats"), 6))
    steps += replays.replayed(replays.read("small-chance"))
    assert steps[-1].played.world.ending
    assert [each for each in callers if "site-packages" not in each] == []
