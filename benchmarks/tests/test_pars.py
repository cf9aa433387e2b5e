import shutil
from statistics import fmean

from benchmarks import pars
from engine.scenarios import load_scenario
from engine.simulation.record import KingdomResult
from engine.world.scenario import Measure
from engine.world.tuning import Tuning
from tests.support.tabletop import MARCHES, marches


def games(gain, falls=0):
    """Ten endings for the West, each a little better than the last, and some defeats."""
    steady = {Measure.HOME: 100, Measure.IMPERIAL: 20 * gain}
    endings = [
        KingdomResult(
            0, 4, {**steady, Measure.LAND: gain * (6 + n), Measure.WEALTH: gain * (200 + 20 * n)}
        )
        for n in range(10)
    ]
    fallen = KingdomResult(0, 0, dict.fromkeys(Measure, 0))
    return pars.Sample(endings + [fallen] * falls, Tuning())


def test_a_kingdom_that_achieves_more_is_asked_for_more_and_rates_no_higher():
    scenario, west = marches(), marches().realms["WEST"]
    modest, great = (pars.fit(scenario, west, games(gain)) for gain in (1, 3))

    assert great[Measure.LAND] > 2 * len(scenario.homelands["WEST"])
    assert great[Measure.LAND] > modest[Measure.LAND] > len(scenario.homelands["WEST"])
    before = fmean(pars.ratings(scenario, west, modest, games(1)))
    assert fmean(pars.ratings(scenario, west, modest, games(3))) > before + 40
    assert abs(fmean(pars.ratings(scenario, west, great, games(3))) - before) < 10


def test_a_kingdom_that_often_falls_is_asked_for_no_less():
    scenario, west = marches(), marches().realms["WEST"]

    assert pars.fit(scenario, west, games(2, falls=10)) == pars.fit(scenario, west, games(2))


def test_pars_are_raised_for_a_kingdom_that_does_better_at_another_level():
    scenario, west = marches(), marches().realms["WEST"]
    alone = pars.fit(scenario, west, games(2))

    assert pars.fit(scenario, west, games(2), games(1)) == alone
    assert pars.fit(scenario, west, games(2), games(3))[Measure.LAND] > alone[Measure.LAND]


def test_a_kingdoms_chance_is_how_often_its_games_beat_all_the_others():
    chances = pars.chances({"WEST": [10, 30], "EAST": [20, 20], "HILL": [0, 40]})

    assert chances == {"WEST": 0.25, "EAST": 0.25, "HILL": 0.5}


def test_written_pars_load_again_with_their_weights(tmp_path):
    folder = shutil.copytree(MARCHES, tmp_path / "marches")

    pars.write(folder / "kingdoms" / "WEST.toml", {Measure.LAND: 17})

    aim = load_scenario(folder).realms["WEST"].victory[Measure.LAND]
    assert (aim.par, aim.weight) == (17, marches().realms["WEST"].victory[Measure.LAND].weight)
