import gzip
import json
import re
from itertools import combinations
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest

from engine.scenarios import load_drawing, load_scenario
from kingdoms.atlas import ArmyMark, LandFile, LandLink, Overlay, atlas, excerpt, locator
from kingdoms.atlas.drawing import chart_of

ROOT = Path(__file__).parents[3]
MARCHES = ROOT / "tests" / "scenarios" / "marches"


def facts(land, html, province):
    changes = json.loads(re.search(r"<script[^>]*>(.*)</script>", html)[1])["changes"]
    cards = json.loads(ElementTree.fromstring(land.file.svg).find("*[@id='cards']").text)
    return cards[str(province)]["facts"] | changes.get(str(province), {}).get("facts", {})


def marches_with(drawing):
    return LandLink(LandFile(load_scenario(MARCHES), drawing), "/land.svg")


def test_the_land_and_the_assets_that_a_browser_keeps_come_to_under_200_kb(land):
    assets = [file.read_bytes() for file in (ROOT / "static").glob("*/atlas*")]
    assert len(land.file.gzipped) + sum(len(gzip.compress(each, 6)) for each in assets) < 200_000


def test_a_page_carries_little_even_with_an_army_in_every_province(land, war):
    assert len(gzip.compress(atlas(land).encode(), 6)) < 8_000
    assert len(gzip.compress(atlas(land, war).encode(), 6)) < 25_000


def test_a_card_tells_what_the_kingdom_knows(land):
    army = ArmyMark(province=141, kingdom="STYG", troops=22, exact=False, seen=3)
    overlay = Overlay(kingdom="SHEM", owners={142: "SHEM"}, armies=(army,), surveyed={136})
    html = atlas(land, overlay)
    assert facts(land, html, 141)["Forces"] == "About 22 Stygian troops, seen on turn 3"
    assert facts(land, html, 142)["Homeland"] == "Stygia"
    assert facts(land, html, 136)["Terrain"] == "Open 60%, river 20%, fort A 20%"
    assert facts(land, html, 142)["Terrain"] == "River, fort A, marsh, open"


def test_an_excerpt_is_light_and_shows_only_the_country_round_about(land, war):
    picture = excerpt(land, [142], war)
    names = list(ElementTree.fromstring(picture).itertext())
    assert {"Khemi", "Luxur", "Asgalun"} <= set(names)
    assert "Tarantia" not in names
    assert len(gzip.compress(picture.encode())) < 15_000


def test_a_gallery_of_locators_is_light(age, land):
    codes = [code for code, realm in age.realms.items() if realm.playable]
    pictures = [locator(land, code) for code in codes]
    homes = {ElementTree.fromstring(each).find("*[@class='home']").get("d") for each in pictures}
    assert len(homes) == 36
    assert len(gzip.compress("".join(pictures).encode())) < 8_000


def test_a_scenario_with_only_neighbours_gets_a_diagram():
    marches, drawing = load_scenario(MARCHES), load_drawing(MARCHES)
    hearts = chart_of(marches, drawing).hearts
    for one, other in combinations(marches.lands.values(), 2):
        apart = dist(hearts[one.id][:2], hearts[other.id][:2])
        assert apart > hearts[one.id].radius + hearts[other.id].radius
        assert (apart < 560) == (other.id in one.neighbours)
    assert LandFile(marches, drawing).svg.count(b"data-province=") == len(marches.lands)


@pytest.mark.parametrize("spoilt", [b"", b"[]", b'{"size": "large"}'])
def test_a_spoilt_drawing_gives_way_to_the_diagram(spoilt):
    assert "schematic" in atlas(marches_with(spoilt))


def test_the_drawing_of_another_world_gives_way_to_the_diagram(drawing):
    assert "schematic" in atlas(marches_with(drawing))
