"""The same seed and orders must give the same game, or `verify` calls honest games false."""

import builtins
import inspect

import pytest

from kingdoms.rules.dice import Dice
from kingdoms.rules.events.battles import BattleFought
from kingdoms.rules.tuning import Tuning
from kingdoms.scenarios import default_scenario
from tests.support import replays
from turns.rules.game import RULES_RELEASES, RULES_VERSION
from turns.rules.simulation.playing import play_out

RENEW = "If that is meant, raise RULES_VERSION if it was released, and run scripts/freeze-replays."


@pytest.mark.parametrize("name", replays.GAMES)
def test_a_frozen_game_replays_exactly(name):
    game = replays.read(name)
    assert game.rules_version == RULES_VERSION, "Run scripts/freeze-replays."
    plays = list(replays.replayed(game))

    assert replays.first_difference(game, plays) is None, f"The rules have changed. {RENEW}"
    if name == "full-map":
        reports = (report for played in plays for report in played.reports.values())
        fought = {each.record.engagement for r in reports for each in r.events_of(BattleFought)}
        assert {"set-piece", "open-field"} <= fought


def test_renaming_one_dice_key_is_noticed(monkeypatch):
    seed = Dice.__init__
    monkeypatch.setattr(
        Dice,
        "__init__",
        lambda dice, *keys: seed(dice, *(k + "s" if k == "adventure" else k for k in keys)),
    )
    assert "world" in replays.first_difference(replays.read("small-rulers"))


def test_no_dice_key_is_renamed_however_seldom_it_is_rolled():
    assert {"luck", "rebellion spreads"} <= replays.dice_keys()
    assert not replays.lost_dice_keys(), f"The rules have changed. {RENEW}"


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
    steps = list(play_out(default_scenario(), Tuning(), "floats", 6))
    steps += replays.replayed(replays.read("small-chance"))
    assert steps[-1].world.ending
    assert [each for each in callers if "site-packages" not in each] == []
