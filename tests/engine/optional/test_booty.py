"""Raids for gold and for slaves."""

from engine.world.state.kingdom import Account
from engine.world.state.spoils import Spoils
from tests.support.tabletop import why
from tests.support.temple import DarkLands
from tests.support.warfare import FOOT

RAID = "Raid 1 on 5: Army PA-2"


def ready(**tables):
    """Five troops are about to raid Thornfield, which has no guards."""
    game = DarkLands(**tables).prepare(WEST="Intent to Raid 5").empty("EAST", "PA-5")
    game.muster("WEST", "PA-2", {FOOT: 5})
    return game.fund(EAST=1000)


def test_a_raid_is_for_gold_unless_the_sheet_says_otherwise():
    game = ready()
    game.play(WEST=RAID)
    assert game.booked("WEST", Account.PLUNDER) == -game.booked("EAST", Account.PLUNDER) == 50
    assert game.views["WEST"].spoils == Spoils(gold_raids=1)
    assert "poorer by 50 talents" in game.story("EAST")


def test_a_slave_raid_takes_people_and_slaves_and_spares_the_treasury():
    game = ready(booty={"dwindling": 0})
    game.world.spoils["EAST"].slaves = 100
    game.play(WEST=f"{RAID}\nTake Slaves in 5")
    assert game.views["WEST"].spoils == Spoils(slaves=20 + 20, slave_raids=1)
    assert game.world.spoils["EAST"].slaves == 80
    assert game.booked("EAST", Account.PLUNDER) == 0
    assert game.booked("WEST", Account.LOOT) > 0


def test_a_raid_on_wild_land_counts():
    game = DarkLands().prepare(EAST="Intent to Raid 13").empty("WILD", "PA-13")
    game.play(EAST="Raid 1 on 13: Army PA-6")
    assert game.world.spoils["EAST"].gold_raids == 1


def test_slaves_need_a_raid_that_brings_something_home():
    game = ready()
    assert "No army of yours raids" in game.refusal("WEST", "Take Slaves in 5")
    game.world.provinces[5].held_since = game.world.turn  # so the raid lapses
    report = game.play(WEST=f"{RAID}\nTake Slaves in 5")["WEST"]
    assert why(report.outcome_of("Take")).startswith("No raiders brought anything home")
    assert game.world.spoils["WEST"] == Spoils()


def test_slaves_are_sold_or_else_work_and_dwindle():
    game = DarkLands()
    assert "no slaves" in game.refusal("WEST", "Sell 1 Slaves")
    game.world.spoils["WEST"].slaves = 130
    assert "only 130 slaves" in game.refusal("WEST", "Sell 131 Slaves")
    game.play(WEST="Sell 30 Slaves")
    assert game.booked("WEST", Account.SLAVES) == 2 * 30 + 30
    assert game.world.spoils["WEST"].slaves == 90


def test_slaves_that_are_sold_pay_for_a_castle_on_the_same_turn():
    game = DarkLands().serve("WEST", "EAST", "HILL").fund(WEST=10)
    game.world.spoils["WEST"].slaves = 100
    assert "costs 70 talents" in game.refusal("WEST", "Raise Castle in 1")
    game.play(WEST="Raise Castle in 1\nSell 100 Slaves")
    assert game.world.castles[1] == 2
