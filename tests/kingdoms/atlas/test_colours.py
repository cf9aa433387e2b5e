import re
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import pytest

from engine.scenarios import load_scenario
from engine.scenarios.files import write_folder
from engine.scenarios.loading import scenario_folder
from engine.scenarios.making import make_world
from kingdoms.atlas import Overlay, excerpt
from kingdoms.atlas.colours import HUES, colour_kingdoms, overlord_hues

STYLESHEET = Path(__file__).parents[3] / "static" / "css" / "atlas.css"
# Linear RGB as each kind of eye sees it, at full severity (Machado, Oliveira and Fernandes, 2009).
EYES = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))  # white is 1, 1, 1
GROUNDS = {"light": "efe7ce", "dark": "312b1e"}
RIBBON = 0.7  # the opacity of a wash and its ribbon together


def times(matrix, vector):
    return [max(0, sum(a * b for a, b in zip(row, vector, strict=True))) for row in matrix]


def seen(hue, ground, eye):
    """A ribbon's colour in CIELAB."""
    pairs = zip(bytes.fromhex(hue), bytes.fromhex(ground), strict=True)
    linear = [((top * RIBBON + under * (1 - RIBBON)) / 255) ** 2.2 for top, under in pairs]
    x, y, z = (part ** (1 / 3) for part in times(TO_XYZ, times(eye, linear)))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def twins(age, owners):
    colours = colour_kingdoms(age, owners)
    return [
        (owners[land.id], owners[other])
        for land in age.lands.values()
        for other in land.neighbours
        if owners[land.id] != owners[other]
        and colours.get(owners[land.id], "none") == colours.get(owners[other])
    ]


@pytest.mark.parametrize("eye", EYES)
@pytest.mark.parametrize("theme", GROUNDS)
def test_every_eye_can_tell_the_hues_apart(eye, theme):
    hues = re.findall(r"--hue-\d: #(\w{6})", STYLESHEET.read_text())
    assert len(hues) == HUES
    looks = {hue: seen(hue, GROUNDS[theme], EYES[eye]) for hue in hues}
    # A difference of about 2 is just noticeable.
    assert [(a, b) for a, b in combinations(hues, 2) if dist(looks[a], looks[b]) < 12] == []


def test_neighbours_never_share_a_colour_through_a_long_war(age):
    dice, owners = Random(7), Overlay().all_owners(age)
    assert max(colour_kingdoms(age, owners).values()) < HUES
    for _ in range(30):
        assert twins(age, owners) == []
        for land in dice.sample(list(age.lands.values()), 25):
            owners[land.id] = owners[dice.choice(land.neighbours)]


def test_a_conquest_recolours_only_the_smaller_of_two_twins(age):
    owners = Overlay().all_owners(age)
    before = colour_kingdoms(age, owners)
    twin = next(code for code in before if before[code] == before["KHIT"] and code != "KHIT")
    after = colour_kingdoms(age, owners | {80: twin})
    assert [code for code in before if before[code] != after[code]] == [twin]


def test_when_the_hues_run_out_kingdoms_are_hatched(age, land):
    dice, nine = Random(1), list(age.realms)[:9]
    owners = {province: dice.choice(nine) for province in age.lands}
    assert twins(age, owners) == []
    assert excerpt(land, age.lands, Overlay(owners=owners)).count("<pattern") == 2


@pytest.mark.parametrize(("players", "seed"), [(4, "fzgnk6tp"), (7, "1"), (9, "1")])
def test_a_few_players_share_no_hue_while_one_is_spare(tmp_path, players, seed):
    write_folder(tmp_path, make_world(players, seed))
    world = load_scenario(tmp_path)
    owners = Overlay().all_owners(world)
    colours = colour_kingdoms(world, owners)
    worn = {colours[code] for code, realm in world.realms.items() if realm.playable}
    assert len(worn) == min(players, HUES)
    assert twins(world, owners) == []


def test_an_overlord_keeps_its_hue_while_others_rise_and_fall():
    world = load_scenario(scenario_folder("ork"))
    dice, owners, codes = Random(3), Overlay().all_owners(world), sorted(world.realms)
    overlords, hues, crowded = dict(zip(codes[:10], codes[10:], strict=True)), {}, False
    for _ in range(60):
        lord, vassal = dice.sample(codes, 2)
        overlords = {k: v for k, v in overlords.items() if k != lord and v != vassal}
        overlords[vassal] = lord
        before, hues = hues, overlord_hues(world, owners, overlords, hues)
        colours, lords = colour_kingdoms(world, owners, overlords, hues), set(overlords.values())
        crowded |= len(lords) > HUES

        assert all(colours[code] == hue for code, hue in before.items() if code in lords)
        assert len({colours[code] for code in hues}) == min(len(lords), HUES)
    assert crowded
