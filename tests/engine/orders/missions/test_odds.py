"""The odds that a sheet shows are the odds that the dice give."""

import re
from pathlib import Path

import pytest

from engine.catalogue.tables import TABLES
from engine.notation.canonical import read_order
from engine.orders.magic.dispelling import dispel
from engine.orders.missions.adventures import wander_off
from engine.orders.missions.guards import station_protectors
from engine.orders.missions.steps import guard_and_rescue, other_missions
from engine.orders.missions.strikes import strike
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.terms import Abilities, Rating
from tests.support.court import imprison, staged
from tests.support.tunings import TUNING, retuned

TRIALS = 300
MANUAL = Path(__file__).parents[4] / "docs" / "manual"


def trials(text, rating, **numbers):
    """The odds shown; the share that succeed; the share who are killed or caught."""
    table, order = staged(**numbers), read_order(text)
    table.world.character(order.character).abilities = Abilities.all(rating)
    table.world.character("EAST-4").abilities = Abilities.all(Rating.ADEQUATE)
    imprison(table, "WEST-4", by="EAST")
    return order.odds(table.context("WEST")), *shares(table, order)


def shares(table, order, tries=TRIALS):
    won = lost = 0
    for seed in range(tries):
        play = Play(table.world.copy(), table.scenario, table.tuning, f"trial {seed}")
        turn_orders = TurnOrders(play)
        given = turn_orders.add("WEST", order)
        for step in (wander_off, guard_and_rescue, dispel, strike):
            step(play, turn_orders)
        station_protectors(play)
        other_missions(play, turn_orders)
        won += given.outcome().carried_out
        after = play.world.character(order.character)
        lost += after is None or after.captivity is not None
    return won / tries, lost / tries


@pytest.mark.parametrize("order", ["S C EAST", "F U 5", "P 6 K EAST-4", "P 6 R WEST-4"])
def test_excellent_succeeds_two_times_in_three_and_poor_is_mostly_lost(order):
    shown, won, lost = trials(f"WEST-6 {order}", Rating.EXCELLENT, dangerous=9)
    assert shown == pytest.approx(0.70, abs=0.005)
    assert won == pytest.approx(shown, abs=0.08)
    assert lost < 0.1
    assert trials(f"WEST-6 {order}", Rating.POOR, dangerous=9)[2] > 0.5


def test_the_odds_of_an_adventure_allow_for_every_adventure():
    shown, won, _ = trials("WEST-6 A", Rating.GOOD)
    assert won == pytest.approx(shown, abs=0.08)


def test_a_hero_wanders_off_about_one_turn_in_ten():
    _, obeyed, _ = trials("WEST-3 C K", Rating.GOOD, wanderlust=TUNING.court.wanderlust)
    assert obeyed == pytest.approx(0.9, abs=0.05)


def test_odds_take_an_officer_as_adequate_and_know_that_a_king_is_guarded():
    context = staged(dangerous=9).context("WEST")
    assert read_order("WEST-CHA S C EAST").odds(context) == pytest.approx(0.24, abs=0.005)
    king, commoner = (read_order(f"WEST-6 P 6 A EAST-{n}").odds(context) for n in (1, 4))
    assert king < commoner
    assert read_order("WEST-6 C K").odds(context) is None


@pytest.mark.parametrize(
    ("order", "warning"),
    [
        ("WEST-5 A", "may well be killed or caught"),
        ("WEST-1 S C EAST", "is your monarch"),
        ("WEST-6 P 5 A EAST-1", "was last heard of in"),
        ("WEST-6 P 5 K EAST-9", "Spy on the court of EAST first"),
        ("WEST-6 P 9 A SOUT-1", "serves your ally"),
        ("WEST-6 F U 9", "is your ally's"),
        ("WEST-3 P P 4", "None of your other characters"),
    ],
)
def test_an_unwise_mission_draws_a_warning(order, warning):
    (warnings,) = staged().review("WEST", order).warnings.values()
    assert warning in " ".join(warnings)


def test_long_odds_name_a_better_agent_only_if_one_could_go():
    table = staged(long_odds=1)
    for character in table.world.courts["WEST"].values():
        character.abilities = Abilities(intrigue=Rating.POOR)
    table.world.character("WEST-6").abilities = Abilities(intrigue=Rating.SUPERIOR)

    def advice(agent):
        (warnings,) = table.review("WEST", f"{agent} S C EAST").warnings.values()
        return warnings[0].partition("caught. ")[2]

    nobody = "Nobody who could go instead is known to be better at it."
    odds = read_order("WEST-6 S C EAST").roll(table.context("WEST"))
    assert advice("WEST-6") == nobody
    best = table.world.character("WEST-6").named
    assert advice("WEST-5") == f"{best} would have {odds:.0%} at best."
    imprison(table, "WEST-6", by="EAST")
    assert advice("WEST-5") == nobody


def test_the_manual_prints_every_table_and_only_numbers_that_exist():
    chapters = ("characters", "missions", "magic")
    text = "".join((MANUAL / f"{name}.md").read_text("utf-8") for name in chapters)
    assert sorted(re.findall(r"{{ table:(\S+) }}", text)) == sorted(TABLES)
    assert all(hasattr(TUNING.court, name) for name in re.findall(r"tuning:court\.(\w+)", text))
    odds = TABLES["mission-odds"](retuned({"court.dangerous": 9}))
    assert odds.rows[1][1:] == ["11%", "24%", "45%", "70%", "86%"]
    for table in (make(TUNING) for make in TABLES.values()):
        assert {len(row) for row in table.rows} == {len(table.header)}


@pytest.mark.parametrize(("target", "helps"), [("EAST-5", True), ("EAST-2", False)])
def test_magic_helps_a_kidnapper_only_against_a_target_who_has_some(target, helps):
    def seized(magic):
        table = staged()
        table.gift("WEST-6", magic=magic)
        where = table.world.character(target).province
        return shares(table, read_order(f"WEST-6 P {where} K {target}"), 60)[0]

    assert (seized(Rating.SUPERIOR) > seized(Rating.NONE)) is helps


def test_a_greater_wizard_is_the_harder_to_dispel():
    def dispelled(magic):
        table = staged()
        table.gift("EAST-5", magic=magic)
        return shares(table, read_order("WEST-5 P 6 D EAST-5"), 30)[0]

    assert dispelled(Rating.SUPERIOR) < dispelled(Rating.POOR)
