import pytest

from engine.events.forces import TroopsTurnedBack
from engine.world.state.kingdom import Account
from tests.support.tunings import TUNING
from tests.support.warfare import FOOT, GALLEYS, OUTRIDERS, PIKES, SELLSWORDS, Campaign

FULL = TUNING.war.army_limit


def with_a_pool(counts):
    war = Campaign()
    pool = war.world.kingdoms["WEST"].pool = war.troops("WEST", counts)
    return war, list(pool)


def test_troops_join_an_army_wherever_it_has_marched():
    war, pool = with_a_pool({FOOT: 2})
    war.play(WEST="1 Join IA-1\n2 Join IA-1\nIA-1 Move to Province 10")
    assert war.army("WEST", "IA-1").troops[-2:] == pool
    assert "two troops of Western Footmen" in war.story("WEST")


def test_troops_without_orders_join_the_capital_and_ships_the_nearest_seazone():
    war, (footman, galley) = with_a_pool({FOOT: 1, GALLEYS: 1})
    war.play()
    assert footman in war.army("WEST", "PA-1").troops
    assert galley in war.army("WEST", "SN-21").troops
    assert "Having no other orders" in war.story("WEST")


def test_those_for_whom_the_capital_has_no_room_wait_in_the_pool():
    war, pool = with_a_pool({FOOT: 3})
    war.muster("WEST", "PA-1", {FOOT: FULL - 1})
    war.play()
    assert war.world.kingdoms["WEST"].pool[:2] == pool[1:]


def _far_from_home():
    war, pool = with_a_pool({PIKES: 1, OUTRIDERS: 1})
    for province in (5, 6, 13, 14):
        war.world.provinces[province].owner = "WEST"
    war.muster("WEST", "IA-1", at=14)
    return war, *pool


def test_each_troop_marches_at_its_own_speed():
    war, pikes, riders = _far_from_home()
    assert "will take 2 turns" in war.notes("WEST", "1 Join IA-1")
    war.play(WEST="1 Join IA-1\n2 Join IA-1")
    assert riders in war.army("WEST", "IA-1").troops
    assert [(m.troop, m.province) for m in war.views["WEST"].forces.marching] == [(pikes, 13)]
    war.play()
    assert pikes in war.army("WEST", "IA-1").troops


def test_a_troop_that_finds_its_army_full_turns_back():
    war, pikes, _ = _far_from_home()
    war.play(WEST="1 Join IA-1")
    war.muster("WEST", "IA-1", {FOOT: 30})
    war.play()
    assert pikes in war.world.kingdoms["WEST"].pool
    assert war.events("WEST", TroopsTurnedBack)
    assert "turned back" in war.story("WEST")


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        ("1 Join IN-1", "Ships carry no land troops"),
        ("3 Join IA-1", "send it to a navy"),
        ("1 Join IA-2\n2 Join IA-2", f"IA-2 is full at {FULL}"),
        ("1 Join IA-1", "No friendly way"),
        ("7 Troops type 1 Detached from PA-2", "has only 3"),
        ("1 Troops type 5 Detached from PA-2", "has no"),
        ("1 Troops type 1 Detached from IA-1", "No friendly way"),
        ("Troops type 1 Disbanded from PA-2", "Only mercenaries"),
        ("Conscript Troops 4", "no troops of its own"),
    ],
)
def test_an_impossible_assignment_is_refused(orders, reason):
    war, _ = with_a_pool({FOOT: 2, GALLEYS: 1})
    war.world.provinces[13].owner = "WEST"
    war.muster("WEST", "IA-1", at=13)
    war.muster("WEST", "IA-2", {FOOT: FULL - 1})
    assert reason in war.empty("WEST", "PA-4").refusal("WEST", orders)


def test_conscripts_wait_at_the_capital_for_next_turn():
    war = Campaign()
    garrison = list(war.army("WEST", "PA-2").troops)
    assert "will have no garrison" in war.cautions("WEST", "Conscript Troops 2")
    war.play(WEST="Conscript Troops 2")
    assert list(war.views["WEST"].forces.pool) == garrison


def test_the_greenest_troops_are_detached():
    war = Campaign()
    green, old = war.troops("WEST", {FOOT: 2})
    veteran = type(old)(old.id, old.type, 3)
    war.army("WEST", "IA-1").troops = [veteran, green]
    war.play(WEST="1 1 D IA-1")
    assert (war.army("WEST", "IA-1").troops, war.world.kingdoms["WEST"].pool) == (
        [veteran],
        [green],
    )


@pytest.mark.parametrize("season", ["spring", "peace-years"])
def test_disbanded_mercenaries_draw_that_turns_pay(season):
    kept, dismissed = Campaign().seasons(season), Campaign().seasons(season)
    for war, orders in ((kept, ""), (dismissed, "Troops type 6 Disbanded from IA-1")):
        war.muster("WEST", "IA-1", {SELLSWORDS: 3})
        war.play(WEST=orders)
    assert not dismissed.army("WEST", "IA-1").troops
    paid = dismissed.booked("WEST", Account.UPKEEP)
    assert paid == pytest.approx(kept.booked("WEST", Account.UPKEEP), abs=1)
