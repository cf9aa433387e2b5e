"""The sheet and the map remind a ruler whose troops fear the light to attack by night."""

import dataclasses

import pytest
from msgspec.structs import replace

from engine.world.traits import TraitEffects
from orders.page.layout import Layout
from orders.table.province import ProvincePanel
from orders.writing import OpenSheet
from tests.support.games import game_files, seat, start, write
from tests.support.sheets import come_to_battle, prepare_invasion

INVASION = "Invasion of 5: Armies IA-1"
REMINDER = "Your troops fear the light, and will fight for Thornfield (5) by day."


def game_of(*, fear=25, night=True):
    files = game_files()
    effects = TraitEffects(fear_of_light=fear)
    types = {key: replace(t, effects=effects) for key, t in files.scenario.troop_types.items()}
    scenario = replace(files.scenario, troop_types=types)
    tuning = replace(files.tuning, rules=replace(files.tuning.rules, night=night))
    return start(scenario=dataclasses.replace(files, scenario=scenario, tuning=tuning))


def layout(game, orders, kingdom="WEST"):
    write(game, kingdom, orders, ready=False)
    return Layout(OpenSheet(seat(game, kingdom)))


def reminders(game, orders, kingdom="WEST"):
    points = layout(game, orders, kingdom).open_points
    return [point.text for point in points if point.name == "Attack by night:"]


def test_an_invasion_by_day_is_undecided_until_the_order_is_given(db):
    game = game_of()
    prepare_invasion(game)
    assert reminders(game, "") == []
    assert reminders(game, INVASION) == [REMINDER]
    acts = ProvincePanel(layout(game, INVASION), 5).finder.acts
    (night,) = (act for act in acts if act.name == "attack-by-night")
    assert night.choices[0].words == "Your troops fear the light"
    assert reminders(game, f"{INVASION}\nAttack 5 by Night") == []


def test_only_the_attacker_is_reminded_on_the_turn_of_a_set_piece(db):
    game = game_of()
    come_to_battle(game)
    assert (reminders(game, ""), reminders(game, "", "EAST")) == ([REMINDER], [])


@pytest.mark.parametrize("world", [{"fear": 0}, {"night": False}])
def test_nothing_is_said_without_the_fear_or_the_rule(db, world):
    game = game_of(**world)
    prepare_invasion(game)
    assert reminders(game, INVASION) == []
