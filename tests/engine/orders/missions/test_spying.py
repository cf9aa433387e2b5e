import msgspec
import pytest
from msgspec.structs import replace

from engine.events.spying import RumoursHeard
from engine.realm.court.skill import Grade
from engine.world.army_facts import tally
from engine.world.terms import Abilities, Rating
from tests.support.court import staged
from tests.support.tabletop import why
from tests.support.tunings import TUNING

SPYING = ["S K M EAST", "S K T EAST", "S C EAST", "S 5 M", "S 5 T", "W S"]


def learnt(order, grade, **others):
    table = staged(grade)
    report = table.play(WEST=f"WEST-6 {order}", **others)["WEST"]
    assert report.outcome_of("WEST-6").carried_out
    return table, report.view.intel


def test_a_triumph_over_a_kingdoms_military_finds_its_armies_and_its_plans():
    table, intel = learnt("Spy Kingdom Military of EAST", Grade.TRIUMPH, EAST="I I 2")
    army = table.world.armies["EAST"]["IA-1"]
    seen = {force.army: force for force in intel.forces[army.province].fact.forces}
    assert (seen["IA-1"].troops, seen["IA-1"].exact) == (tally(army.troops), True)
    assert intel.strengths["EAST"].source == "spies"
    assert "are preparing to invade" in table.story("WEST")
    assert [plan.fact.province for plan in intel.plans.values()] == [2]
    assert table.play()["WEST"].view.intel.plans == {}


def test_a_plain_success_gives_only_an_estimate():
    table, intel = learnt("S K M EAST", Grade.SUCCESS, EAST="I I 2")
    true = len(table.views["EAST"].forces.troops())
    assert sum(intel.strengths["EAST"].fact.troops.values()) == pytest.approx(true, rel=0.3)
    assert intel.plans == {}
    assert "has about " in table.story("WEST")


def test_what_a_spy_learnt_keeps_its_date_and_goes_stale():
    table, intel = learnt("Spy Kingdom Treasury of SOUT", Grade.SUCCESS)
    assert intel.alliances["SOUT"].fact.allies == ("WEST",)
    assert "is allied with Westmark" in table.story("WEST")
    table.world.kingdoms["SOUT"].treasury = 0
    later = table.play()["WEST"].view.intel.treasuries["SOUT"]
    assert (later.turn, later.fact.rating > Rating.POOR) == (2, True)


def test_a_court_spy_sees_some_of_the_court_or_all():
    _, intel = learnt("S C EAST", Grade.SUCCESS)
    assert (
        sum(each.source == "spies" for each in intel.characters.values())
        == TUNING.court.courtiers_seen
    )
    table, intel = learnt("Spy Court of EAST", Grade.TRIUMPH)
    assert intel.characters["EAST-5"].fact.abilities.magic is Rating.EXCELLENT
    chancellor = table.world.character("EAST-CHA")
    assert intel.characters["EAST-CHA"].fact.abilities == chancellor.abilities
    assert "Yarek (EAST-CHA), the Chancellor, is in" in table.story("WEST")
    assert "She knows Bless, Curse, Diplomacy and Prophecy." in table.story("WEST")


def test_a_province_spy_counts_troops_or_surveys_the_land():
    table, intel = learnt("Spy 5 Military", Grade.SUCCESS)
    assert "PA-5" in [force.army for force in intel.forces[5].fact.forces]
    table, intel = learnt("Spy 5 Terrain", Grade.SUCCESS)
    assert list(intel.surveys) == [5]
    assert "the Fur Road, carrying furs" in table.story("WEST")
    assert {5, 6, 7} <= set(learnt("S 5 T", Grade.TRIUMPH)[1].surveys)


def test_world_spying_brings_rumours_and_is_never_dangerous():
    table, _ = learnt("World Spying", Grade.TRIUMPH)
    (heard,) = table.reports["WEST"].events_of(RumoursHeard)
    assert len(list(heard.reveals())) == TUNING.court.rumours[1]
    assert "Fenna (WEST-6)" in table.story("WEST")
    outcome = staged(Grade.DISCOVERED).play(WEST="WEST-6 W S")["WEST"].outcome_of("WEST-6")
    assert "heard nothing" in why(outcome)


@pytest.mark.parametrize("order", SPYING)
def test_a_failed_spy_learns_nothing_and_is_not_noticed(order):
    table, idle = staged(Grade.FAILURE), staged(Grade.FAILURE).play()
    reports = table.play(WEST=f"WEST-6 {order}")
    assert not reports["WEST"].outcome_of("WEST-6").carried_out
    assert reports["WEST"].view.intel == idle["WEST"].view.intel
    assert reports["EAST"] == idle["EAST"]


def test_a_foreign_spy_learns_the_officers_abilities_and_their_own_kingdom_does_not():
    reports = []
    for rating in (Rating.POOR, Rating.SUPERIOR):
        table = staged(Grade.TRIUMPH)
        table.world.character("EAST-ADJ").abilities = Abilities.all(rating)
        played = table.play(WEST="WEST-6 S C EAST", EAST="EAST-ADJ W S")
        assert played["WEST"].view.intel.characters["EAST-ADJ"].fact.abilities.command is rating
        reports.append(msgspec.json.encode(played["EAST"]))
    assert reports[0] == reports[1]


def test_unrest_lowers_loyalty_and_hides_its_author():
    table, failed = staged(Grade.TRIUMPH), staged(Grade.FAILURE)
    for each in (table, failed):
        each.play(WEST="WEST-6 Foment Unrest in 5")
    assert table.world.provinces[5].loyalty < failed.world.provinces[5].loyalty - 10
    assert "riots" in table.story("WEST")
    assert "Rioters hold the market square" in table.story("EAST")
    assert "West" not in table.story("EAST")
    assert "nobody ready to listen" in failed.story("WEST")


def test_unrest_costs_a_province_part_of_its_yield_beside_its_loyalty():
    def productivity(grade):
        table = staged(grade, unrest_loyalty=(0, 0))
        table.play(WEST="WEST-6 Foment Unrest in 5")
        return table.world.provinces[5].productivity

    left = staged().tuning.court.unrest_output
    assert productivity(Grade.SUCCESS) == pytest.approx(left * productivity(Grade.FAILURE), abs=1)


def test_travellers_bring_more_news_of_neighbours(table):
    court = replace(table.tuning.court, nearby_rumour=10**6, world_spying=-100)
    table.tuning = replace(table.tuning, court=court)
    for _ in range(8):
        intel = table.play(HILL="HILL-1 World Spying")["HILL"].view.intel

    heard_of = {*intel.strengths, *intel.treasuries, *intel.alliances}
    assert heard_of
    assert heard_of <= intel.monarchs.keys() < table.world.kingdoms.keys() - {"HILL"}
