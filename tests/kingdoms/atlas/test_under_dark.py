"""The under-dark is drawn in a panel of rock, and each way down is marked at both ends."""

from xml.etree import ElementTree

import pytest

from engine.scenarios import load_drawing
from engine.scenarios.loading import open_scenario, scenario_folder
from kingdoms.atlas import ArmyMark, LandFile, LandLink, Overlay, atlas
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.label_positions import SEAS_FROM
from kingdoms.atlas.labels import SCALES, Labeller
from kingdoms.atlas.under_dark import stair_tags


@pytest.fixture(scope="module")
def moros():
    return LandFile(open_scenario("moros"), load_drawing(scenario_folder("moros")))


def test_the_caverns_and_nothing_else_lie_in_the_rock(moros):
    in_rock = {each for each, heart in moros.chart.hearts.items() if heart.y > moros.chart.rock}
    assert in_rock == {land.id for land in moros.scenario.lands.values() if land.beneath}


def test_each_stair_bears_the_number_of_the_province_at_its_other_end(moros):
    numbers = ElementTree.fromstring(moros.svg).iterfind(".//*[@id='stairs']//{*}text")
    tags = {(moros.chart.at(float(e.get("x")), float(e.get("y"))), int(e.text)) for e in numbers}
    ways = {(land.id, above) for land in moros.scenario.lands.values() for above in land.beneath}
    assert tags == ways | {(above, below) for below, above in ways}


def test_a_card_names_what_lies_above_or_below(moros):
    facts = {card["name"]: card["facts"] for card in moros.cards.values()}
    assert facts["The Deep Forges"]["Above"].startswith("Ironstair")
    assert facts["Ironstair"]["Below"].startswith("The Deep Forges")


def test_only_a_world_with_an_under_dark_has_it_in_its_key(moros, land):
    assert "Stair to or from the under-dark" in atlas(LandLink(moros, "/land.svg"))
    assert "under-dark" not in atlas(land).lower()


@pytest.mark.parametrize("scale", [each for each in SCALES if each >= SEAS_FROM])
def test_no_label_covers_a_stair_and_no_army_gives_way_to_one(moros, scale):
    lands = moros.scenario.lands
    ends = {end for land in lands.values() for above in land.beneath for end in (land.id, above)}
    armies = tuple(ArmyMark(province=p, kingdom=lands[p].home, troops=12) for p in ends)
    scene = LandLink(moros, "/land.svg").scene(Overlay(armies=armies))
    placed = Labeller(scene, moros.chart.frame).place(scale)

    boxes = {each.subject: Box.round(*each.spot, *each.block[1:]) for each in placed}
    tags = [tag.box.scaled(scale) for tag in stair_tags(scene)]
    assert [subject for subject, box in boxes.items() if any(map(box.meets, tags))] == []
    assert ends <= boxes.keys()
