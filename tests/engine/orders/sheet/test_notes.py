"""A note says what follows from a deliberate order. A likely mistake is still a warning."""

import pytest

from engine.forecast import forecast, needless_crowds
from engine.orders.sheet.review import review
from engine.world.terms import Spell
from tests.support.warfare import FOOT, KNIGHTS, Campaign
from tests.support.written import read_orders


@pytest.mark.parametrize("form", ["Invasion of 5", "Raid 1 on 5"])
def test_an_attack_that_is_called_off_is_noted_and_one_left_blank_is_warned_of(form):
    war = Campaign().prepare(WEST="I I 5\nI R 5")

    assert "paid off" in war.notes("WEST", f"{form}: Cancel")
    assert not war.cautions("WEST", f"{form}: Cancel")
    assert "paid off" in war.cautions("WEST", form)
    assert not war.notes("WEST", form)


def test_a_large_garrison_is_told_how_many_will_raid():
    war = Campaign().prepare(WEST="I R 5")
    limit = war.tuning.war.raid.limit
    war.muster("WEST", "PA-2", {FOOT: limit + 1})

    assert f"only the {limit} most experienced" in war.notes("WEST", "Raid 1 on 5: Army PA-2")


def two_hosts():
    war = Campaign()
    war.muster("WEST", "IA-1", {FOOT: 25}, at=2)
    war.muster("WEST", "IA-2", {FOOT: 25}, at=1)
    return war


def crowds(war, orders):
    context = war.context("WEST")
    review(context, read_orders(orders))
    return list(needless_crowds(context, forecast(context)))


def test_a_crowd_is_warned_of_unless_it_is_massed_to_invade():
    war, march = two_hosts(), "IA-2 Move to Province 2"
    muster = f"{march}\nIntent to Invade 5"

    assert "at a steep cost" in war.cautions("WEST", march)
    assert crowds(war, march) == [2]
    assert "talents a season" in war.notes("WEST", muster)
    assert not war.cautions("WEST", muster)
    assert not crowds(war, muster)


def test_a_muster_is_warned_of_if_the_border_has_room_elsewhere():
    war = two_hosts()
    war.world.provinces[7].owner = "WEST"

    assert "at a steep cost" in war.cautions("WEST", "IA-2 Move to Province 2\nIntent to Invade 5")


def test_an_army_that_leaves_to_invade_makes_room_for_another():
    war = two_hosts().prepare(WEST="Intent to Invade 5")

    assert "steep" not in war.cautions("WEST", "IA-2 M P 2\nInvasion of 5: Armies IA-1")


@pytest.mark.parametrize(("troops", "advised"), [(FOOT, True), (KNIGHTS, False)])
def test_rain_is_not_urged_on_an_army_that_it_would_hinder(troops, advised):
    war = Campaign().prepare(WEST="Intent to Invade 5\nWEST-5 Join IA-1")
    war.muster("WEST", "IA-1", {troops: 12})
    war.world.courts["WEST"]["WEST-5"].spells = [Spell.RAINS]

    assert ("could prepare Rains" in war.cautions("WEST", "Invasion of 5: Armies IA-1")) == advised
