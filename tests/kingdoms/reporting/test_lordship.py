"""What a report says of vassals, rank, the crown, the temple and the mages."""

import pytest

from engine.scenarios import load_scenario
from engine.scenarios.loading import SHIPPED
from engine.world.great_spells import GreatSpell
from engine.world.ranks import Rank
from kingdoms.atlas import overlay_of
from kingdoms.atlas.colours import colour_kingdoms
from kingdoms.playback.steps import turn_on_map
from kingdoms.reporting.decisions import decisions_of
from kingdoms.reporting.document import compose
from kingdoms.reporting.text import as_text
from tests.support.lordship import Lordship

OTHERS = ("faith", "booty", "bounties", "dragon", "black_magic")


@pytest.fixture
def contest():
    return Lordship(*OTHERS, calendar={"peace": False, "standings_every": 1})


def text_of(context):
    return " ".join(as_text(compose(context)).split())


def test_a_new_vassal_is_told_first_of_all_that_it_plays_on_and_how_to_get_free(contest, read):
    contest.set_renown("WEST", notoriety=50)
    context = read(contest, reader="EAST", EAST="Submit to WEST")

    first = decisions_of(context)[0]
    assert first.grave
    assert "you play on" in first.text
    assert "To get free, give the order Rebel" in text_of(context)
    assert "Homage from Eastmark to Westmark." in [s.caption for s in turn_on_map(context).steps]
    assert "you play on" not in decisions_of(read(contest, reader="EAST"))[0].text


def test_a_lord_reads_of_its_vassals_its_next_rank_and_the_claims(contest, read):
    text = text_of(read(contest.serve("WEST", "EAST")))

    assert "Rank: Knight; Vassals: 1" in text
    assert "We are served by one vassal" in text
    assert "To rise to Baron we need 1 more vassal." in text
    assert "The next rank: Baron, with 20% more force" in text
    assert "As the last one free We still need: 3 more vassals; Nearest to it: We are" in text
    assert "Eastmark (under Westmark) 1 Vassal (castle 1)" in text
    assert not [word for word in ("Imperial goal", " par ", "ictory rating") if word in text]


def test_a_rival_who_is_near_the_crown_is_a_grave_matter(contest, read):
    contest.serve("EAST", "HILL").set_renown("EAST", rank=Rank.KNIGHT)
    contest.world.castles[6] = contest.tuning.crown.citadel - 1

    (near,) = [each for each in decisions_of(read(contest)) if "The crown is near" in each.text]
    assert (near.grave, near.place) == (True, "province-6")
    assert f"a main castle of class {contest.tuning.crown.citadel}" in near.text


def test_the_crowned_stands_first_though_it_is_not_the_most_notorious(contest, read):
    contest.world.castles[1] = contest.tuning.crown.citadel
    text = text_of(read(contest.set_renown("EAST", notoriety=500)))

    assert "The crown has gone to you, for a castle that no other can match." in text
    assert text.index("1 (ours, crowned) Westmark") < text.index("2 Eastmark 50")


def test_the_temple_and_the_mages_say_what_is_expected_and_what_is_ready(contest, read):
    coven = contest.world.covens["WEST"]
    coven.level, coven.spells = 5, (GreatSpell.SCREEN, GreatSpell.NAUGHT)
    text = text_of(read(contest, WEST="Donate 12"))

    assert "The priests expect 12 talents" in text
    assert "Our mages are ready to cast Screen." in text
    assert "Ready: Too little blood" in text


def test_the_map_shows_where_the_dragon_came_down_for_one_turn(read):
    contest = Lordship(*OTHERS, dragon={"first_turn": 1})
    context = read(contest, reader="HILL", WEST="Bid 5 for the Dragon on 7")

    assert overlay_of(context.view, contest.scenario).dragon == 7
    assert any("The dragon comes down" in step.caption for step in turn_on_map(context).steps)
    assert overlay_of(read(contest).view, contest.scenario).dragon is None


def test_a_game_without_these_rules_has_none_of_their_parts(table, read):
    anchors = {part.anchor for part in compose(read(table)).parts}
    assert anchors.isdisjoint({"lordship", "temple", "mages", "mischief"})


def test_overlords_differ_in_colour_from_each_other_and_from_their_vassals():
    scenario = load_scenario(SHIPPED / "ork")
    owners = {key: land.home for key, land in scenario.lands.items()}
    first = colour_kingdoms(scenario, owners)
    one, twin, vassal = [code for code in first if first[code] == 0][:3]
    other = next(code for code in first if first[code] == 1)

    colours = colour_kingdoms(scenario, owners, {vassal: one, other: twin})

    assert colours[one] not in (colours[twin], colours[vassal])
