import re
from datetime import timedelta

import pytest

from engine.notation.canonical import read_order
from engine.orders.sheet.review import fault
from engine.war import trial_plan
from engine.world.dice import Dice
from games.accounts.limits import Limit
from orders.page import trial_views
from orders.writing import OpenSheet
from tests.support.games import account, seat
from tests.support.sheets import Tab, come_to_battle, words


@pytest.fixture
def west(game):
    come_to_battle(game)
    return Tab(game, "WEST")


def try_it(tab, **form):
    return words(tab.client.post(tab.url("orders:try_plan", 5), form).text)


def test_each_commanders_proposal_is_a_legal_plan_and_better_than_a_silly_one(game, west):
    for kingdom in ("WEST", "EAST"):
        context = OpenSheet(seat(game, kingdom)).context()
        proposed = trial_plan.proposal(context, context.view.wars.battles[5])
        assert proposed.lines
        assert fault(context, proposed) is None
        silly = read_order("Battle in 5: Lines 1; Losses Light")
        good, bad = (trial_plan.try_plan(context, f, 30, Dice("test")) for f in (proposed, silly))
        assert good.enemy_losses > bad.enemy_losses


def test_trying_a_plan_gives_odds_and_saves_nothing(west):
    proposal = west.client.get(west.url("orders:proposal", 5)).json()
    assert re.search(r"You won ?\d+ of 100", try_it(west, **proposal))
    assert "Troop 1 stands in two places" in try_it(west, lines="1 1")
    assert west.orders == []


@pytest.mark.parametrize("kingdom", ["WEST", "EAST"])
@pytest.mark.parametrize("plan", ["Lines 1; Losses Light", "Losses Total"])
def test_the_trial_that_is_shown_ended_as_most_did(game, west, kingdom, plan):
    context = OpenSheet(seat(game, kingdom)).context()
    form = read_order(f"Battle in 5: {plan}")
    prospect, record = trial_plan.try_plan_with_example(context, form, 15, Dice("test"))
    assert (record.sides[record.victor].kingdom == kingdom) == (prospect.wins > 7)


def test_trials_are_rate_limited(west, monkeypatch):
    monkeypatch.setattr(trial_views, "TRIALS", Limit("trials", 1, timedelta(minutes=1)))
    assert "You won" in try_it(west)
    assert "The limit is 1 trials" in try_it(west)


def test_only_a_side_in_a_battle_may_try_it(west, client):
    assert west.client.get(west.url("orders:proposal", 7)).status_code == 404
    client.force_login(account("stranger"))
    assert client.get(west.url("orders:proposal", 5)).status_code == 404
    assert client.post(west.url("orders:try_plan", 5)).status_code == 404
