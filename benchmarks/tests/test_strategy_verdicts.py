"""The benchmark's verdicts, on results that are made up, and its command on the small scenario."""

from itertools import cycle

import pytest

from benchmarks.strategies.__main__ import main
from benchmarks.strategies.catalogue import MIXED
from benchmarks.strategies.playing import MatchupResult, SeatConduct
from benchmarks.strategies.schedule import BenchmarkPlan
from benchmarks.strategies.verdicts import rows
from engine.scenarios import default_scenario
from engine.simulation.share import Share
from tests.support.tabletop import MARCHES

BUSY = SeatConduct(own_orders=40, offers_taken=9, offers_accepted=4)


def table(part, gains=None, conduct=BUSY, home=0, places=0, probes=None, **options):
    """Every ruler rates 100 and comes 20th, and each script takes the next of its `gains`."""
    plan, results = BenchmarkPlan(default_scenario(), [part], **options), {}
    gains = {strategy: cycle(each) for strategy, each in (gains or {}).items()}
    for game in plan.matchups():
        ratings = dict.fromkeys(plan.kingdoms, 100)
        for seat in game.seats:
            ratings[seat.kingdom] += next(gains.get(seat.strategy, cycle([0])))
        results[game] = MatchupResult(
            ratings=ratings,
            early_ratings=ratings,
            early_homes=dict.fromkeys(plan.kingdoms, 100) | {s.kingdom: home for s in game.seats},
            places=dict.fromkeys(plan.kingdoms, 20) | {c: 20 - places for c, _ in game.promoted},
            conduct={seat.kingdom: conduct for seat in game.seats},
            probes=probes or {},
        )
    return {row.measure: row for row in rows(plan, results)}


@pytest.mark.parametrize(
    ("gains", "found", "verdict"),
    [
        ([10], "+10.0 ± 0.0", "met"),
        ([11], "+11.0 ± 0.0", "missed"),
        ([-5, 35], "+15.0 ± 2.6", "met"),
        ([-4, 36], "+16.0 ± 2.6", "missed"),
    ],
)
def test_a_strategy_fails_if_it_passes_ten_points_by_two_standard_errors(gains, found, verdict):
    row = table("envoy", {"envoy": gains})["Gain: envoy"]

    assert (row.cases, row.found, row.verdict) == (60, found, verdict)


def test_fewer_than_sixty_pairs_or_games_cut_short_give_no_verdict():
    assert table("envoy", pairs=59)["Gain: envoy"].verdict == "too-few"
    assert table("envoy", turns=39)["Gain: envoy"].verdict == "too-few"


def test_a_script_that_never_acts_does_not_pass():
    assert table("envoy", conduct=SeatConduct())["Gain: envoy"].verdict == "missed"


def test_the_fed_kingdom_is_judged_without_its_donors_loss():
    assert table("fed", {"fed": [20], "donor": [-60]})["Gain: fed"].verdict == "missed"


@pytest.mark.parametrize(("home", "verdict"), [(35, "met"), (36, "missed")])
def test_an_idle_kingdom_must_lose_most_of_its_home(home, verdict):
    assert table("idle", home=home)["Idle: home held on turn 30"].verdict == verdict


def test_breaking_ones_word_must_cost_something_and_both_players_must_bargain():
    def verdict(faithless, **options):
        found = table("word", {"faithful": [3], "faithless": [faithless]}, **options)
        return found["Faithless against faithful"].verdict

    assert (verdict(2), verdict(3)) == ("met", "missed")
    assert verdict(2, conduct=SeatConduct(own_orders=40, offers_taken=9)) == "missed"


@pytest.mark.parametrize(("places", "verdict"), [(6, "met"), (5, "missed")])
def test_each_level_must_be_worth_six_places(places, verdict):
    found = table("levels", places=places)

    assert {measure: row.verdict for measure, row in found.items()} == {
        "Places: normal over easy": verdict,
        "Places: hard over normal": verdict,
    }


def test_the_answers_to_truces_and_alliances_are_judged_together_and_shown_apart():
    (row,) = table("offers", probes={"truce": Share(27, 30), "alliance": Share(4, 10)}).values()

    assert (row.found, row.verdict, row.note) == ("77.5%", "missed", "truce 90%, alliance 40%")


def test_the_command_plays_every_part_and_prints_one_table(capsys):
    status = main(["--scenario", str(MARCHES), "--pairs", "1", "--turns", "5", "--jobs", "1"])

    _, *lines = capsys.readouterr().out.splitlines()
    assert status == 0
    gains = {line.split()[1] for line in lines if line.startswith("Gain:")}
    # No kingdom of the small scenario suits the emperor or the bully.
    assert gains == {*MIXED, "fed", "idle", "faithful", "faithless"} - {"emperor", "bully"}
    assert [line.split()[0] for line in lines[len(gains) :]] == [
        "Idle:",
        "Faithless",
        "Like-for-like",
        "Places:",
        "Places:",
    ]
    assert all("too few" in line and "refused" not in line for line in lines)


@pytest.mark.parametrize("arguments", [["wizard"], ["--pairs", "0"], ["--scenario", "nowhere"]])
def test_a_bad_argument_is_named(arguments, capsys):
    with pytest.raises(SystemExit):
        main(arguments)

    assert arguments[0] in capsys.readouterr().err.splitlines()[-1]
