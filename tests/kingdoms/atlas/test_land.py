"""The land file: what it holds, and what a page must add to it."""

import json
import re
import subprocess
import sys
from os import environ
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from kingdoms.atlas import LandFile, LandLink, Overlay, atlas, excerpt, locator
from kingdoms.atlas.labels import SCALES, Labeller

ROOT = Path(__file__).parents[3]
DIGEST = """
from engine.scenarios import HYBORIA, default_scenario, load_drawing
from kingdoms.atlas import LandFile
print(LandFile(default_scenario(), load_drawing(HYBORIA)).digest)
"""


@pytest.fixture(scope="module")
def parts(land):
    root = ElementTree.fromstring(land.file.svg)
    return {each.get("id"): each for each in root.iterfind(".//*[@id]")}


def altered(age, province, **fields):
    return replace(age, lands=age.lands | {province: replace(age.lands[province], **fields)})


def data_in(html):
    return json.loads(re.search(r"<script[^>]*>(.*)</script>", html)[1])


def test_neither_the_file_nor_the_public_atlas_tells_routes_or_terrain_shares(age, drawing, land):
    shares = dict(zip(age.lands[142].terrains, (70, 5, 15, 10), strict=True))
    other = LandFile(replace(altered(age, 142, terrains=shares), routes=()), drawing)
    assert (other.svg, other.digest) == (land.file.svg, land.file.digest)
    assert atlas(LandLink(other, land.address)) == atlas(land)


def test_a_name_in_a_scenario_stays_text_and_changes_the_digest(age, drawing, land, war):
    name = '</script><b x="&">'
    odd = LandLink(LandFile(altered(age, 1, name=name + "\x01"), drawing), land.address)
    assert odd.file.digest != land.file.digest
    root = ElementTree.fromstring(odd.file.svg)
    assert "</script><b" in root.find("*[@id='type']").text
    assert "<b x" not in atlas(odd, war)
    assert ElementTree.fromstring(excerpt(odd, [1])).get("aria-label") == f"Map of {name}\ufffd"


def test_every_process_gives_a_world_the_same_digest(land):
    env = environ | {"PYTHONHASHSEED": "1"}
    done = subprocess.run([sys.executable, "-c", DIGEST], capture_output=True, env=env, cwd=ROOT)
    assert done.stdout.decode().strip() == land.file.digest, done.stderr


def test_the_file_has_nothing_that_browsers_treat_differently_in_a_use(land):
    elements = list(ElementTree.fromstring(land.file.svg).iter())
    tags = {each.tag.partition("}")[2] for each in elements}
    assert tags == {"svg", "defs", "metadata", "g", "path", "circle", "text"}
    assert not [each for each in elements if "class" in each.attrib]
    assert b"url(" not in land.file.svg


def test_every_part_that_a_map_asks_for_is_in_the_file(age, land, parts, war):
    maps = atlas(land, war) + excerpt(land, [142], war) + locator(land, "SHEM")
    asked = set(re.findall(f'href="{land.address}#(.*?)"', maps))
    assert asked <= parts.keys()
    assert parts.keys() - asked <= {"cards", "type", *(f"p{each}" for each in age.lands)}


def test_as_a_game_begins_a_page_sends_no_label_of_its_own(land):
    assert data_in(atlas(land))["labels"] == {}


def test_the_file_and_the_page_together_give_each_label_once(land, parts, war):
    overlay = Overlay(kingdom="SHEM", owners={94: "KOTH"}, armies=war.armies[::9], goals=war.goals)
    opening, changes = json.loads(parts["type"].text), data_in(atlas(land, overlay))["labels"]
    labeller = Labeller(land.scene(overlay), land.file.chart.frame)
    for index, scale in enumerate(SCALES):
        placed = {str(label.subject): label for label in labeller.place(scale)}
        for subject in {*placed, *opening["labels"], *changes}:
            known, before = opening["labels"].get(subject, ([], []))
            added, now = changes.get(subject, ([], before))
            setting = before[index] if now[index] == 0 else now[index]
            assert bool(setting) == (subject in placed)
            if not setting:
                continue
            label, (east, south, *rows) = placed[subject], setting
            x, y, _ = land.file.chart.hearts.get(label.subject, (0, 0, 0))
            assert (x * scale + east, y * scale + south) == pytest.approx(label.spot, abs=0.51)
            given = [[(known + added)[ord(each) - 65][1::2] for each in row] for row in rows]
            assert given == [
                [[getattr(piece, "text", ""), piece.width] for piece in row]
                for row in label.block.rows
            ]
