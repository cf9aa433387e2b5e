from itertools import combinations, pairwise

import pytest

from kingdoms.atlas import Overlay, excerpt, label_positions
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.labels import CLEARANCE, SCALES, Labeller
from kingdoms.atlas.lettering import Symbol, TroopBadge, Words


def labels(land, overlay, scale):
    scene = land.scene(overlay)
    return Labeller(scene, scene.chart.frame).place(scale)


def words(label):
    pieces = (piece for row in label.block.rows for piece in row)
    return " ".join(piece.text for piece in pieces if isinstance(piece, Words))


@pytest.mark.parametrize("scale", SCALES)
def test_no_label_touches_another_even_with_an_army_in_every_province(land, war, scale):
    placed = labels(land, war, scale)
    assert len(placed) >= 20
    boxes = {
        subject: Box.round(*spot, block.width + CLEARANCE, block.height + CLEARANCE)
        for subject, block, spot in placed
    }
    assert not [(a, b) for a, b in combinations(boxes, 2) if boxes[a].meets(boxes[b])]


@pytest.mark.parametrize("scale", SCALES[-2:])
def test_close_up_every_province_shows_its_number_name_and_army(land, war, scale):
    placed = {label.subject: label for label in labels(land, war, scale)}
    for each in land.file.scenario.lands.values():
        assert words(placed[each.id]) == f"{each.id} {each.name}"
        assert isinstance(placed[each.id].block.rows[0][-2], TroopBadge)


def test_the_whole_world_on_a_desktop_names_every_player_kingdom(age, land):
    named = {label.subject for label in labels(land, Overlay(), 0.12)}
    assert [
        code for code, realm in age.realms.items() if realm.playable and code not in named
    ] == []


def test_a_conquered_kingdom_loses_its_name_and_its_star(land):
    placed = {label.subject: label for label in labels(land, Overlay(owners={94: "KOTH"}), 0.38)}
    assert "RAJA" not in placed
    assert Symbol("capital") in placed[98].block.rows[0]
    assert Symbol("capital") not in placed[94].block.rows[0]


def test_a_map_owes_nothing_to_those_drawn_before_it(land, war):
    """What is kept from one map for the next must not carry a kingdom's secrets with it."""
    for kept in (label_positions.province_positions, label_positions.power_positions):
        kept.cache_clear()
    first = excerpt(land, [142])
    assert "army" in excerpt(land, [142], war)
    assert excerpt(land, [142]) == first
    assert "army" not in first


@pytest.mark.parametrize(("castle", "symbols"), [(1, {"capital"}), (2, {"capital", "fort"})])
def test_a_castles_class_never_stands_beside_a_provinces_number(age, land, castle, symbols):
    castles = {key: castle for key, each in age.lands.items() if not each.sea}
    placed = labels(land, Overlay(castles=castles), SCALES[-1])
    pairs = [pair for label in placed for pair in pairwise(label.block.rows[0])]
    after = {then for first, then in pairs if getattr(first, "text", "") == "I" * castle}
    assert {piece.kind for piece in after} == symbols
