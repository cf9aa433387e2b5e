"""What a sound battle looks like, measured over seeded series."""

import pytest

from battles.rules.combat import fight_open_field
from kingdoms.rules.state.battle_plan import BattlePlan
from kingdoms.rules.terms import LossAcceptance, Terrain
from tests.support.battlefield import MIXED, character, foe, host, series, win_rate


@pytest.mark.parametrize("army", [MIXED, "10 heavy-infantry"])
def test_between_equal_armies_the_defender_wins_a_little_more_often(army):
    assert 0.50 <= 1 - win_rate(host(army), foe(army), runs=700) <= 0.60


def test_three_to_two_wins_in_the_open_and_less_often_in_mountains_or_against_a_fort():
    larger, smaller = host("15 medium-infantry"), foe("10 medium-infantry", holds_fort=True)
    in_the_open = win_rate(larger, smaller, runs=250)
    assert in_the_open >= 0.80
    for terrain in (Terrain.MOUNTAINS, Terrain.FORT_A, Terrain.FORT_B):
        assert win_rate(larger, smaller, terrain, runs=250) < in_the_open - 0.05


def test_heavy_cavalry_does_worse_against_pikes_and_worse_in_forest():
    knights, foot = host("10 heavy-cavalry"), foe("10 medium-infantry")
    at_its_best = win_rate(knights, foot, runs=60)
    assert win_rate(knights, foe("10 pikemen"), runs=60) < at_its_best - 0.3
    assert win_rate(knights, foot, Terrain.FOREST, runs=60) < at_its_best - 0.3


def test_an_army_well_drawn_up_beats_the_same_troops_badly_drawn_up():
    well = BattlePlan(lines=((13, 15, 1, 2, 3, 4, 16, 14), (9, 10, 5, 6, 7, 8, 11, 12)))
    badly = BattlePlan(lines=((1, 9, 10, 13, 14, 11, 12, 2), (3, 5, 6, 15, 16, 7, 8, 4)))
    assert win_rate(host(MIXED, plan=well), foe(MIXED, plan=badly)) >= 0.65


@pytest.mark.parametrize("army", [MIXED, "12 medium-infantry"])
def test_a_superior_commander_beats_none(army):
    led = host(army, characters=[character("WEST-1", command=5)])
    assert win_rate(led, foe(army), runs=250) >= 0.60


def test_total_loss_acceptance_wins_more_often_than_light_and_loses_more_when_beaten():
    stronger = foe(f"{MIXED}, 8 heavy-infantry")
    wins, losses = {}, {}
    for level in (LossAcceptance.LIGHT, LossAcceptance.TOTAL):
        results = series(host(MIXED, loss_acceptance=level), stronger)
        defeats = [len(result.attacker.lost) for result in results if not result.attacker_won]
        wins[level], losses[level] = len(results) - len(defeats), sum(defeats) / len(defeats)
    assert wins[LossAcceptance.TOTAL] > wins[LossAcceptance.LIGHT]
    assert losses[LossAcceptance.TOTAL] > 2 * losses[LossAcceptance.LIGHT]


@pytest.mark.parametrize("advantage", [{"experience": 5}, {"morale": 1.5}])
def test_veterans_and_fanatics_beat_their_equals(advantage):
    assert win_rate(host("10 pikemen", **advantage), foe("10 pikemen"), runs=100) > 0.6


def test_light_ships_rule_the_shallows_and_heavy_ships_the_deep():
    light, heavy = host("11 light-ships"), foe("8 heavy-ships")
    assert win_rate(light, heavy, Terrain.SHALLOW_OCEAN, 60, kind=fight_open_field) > 0.6
    assert win_rate(light, heavy, Terrain.DEEP_OCEAN, 60, kind=fight_open_field) < 0.4
