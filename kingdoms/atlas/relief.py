"""The little mountains, trees and dunes that show a province's terrain."""

from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

from engine.world.scenario import Land
from engine.world.terms import ProvinceId, Terrain
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.svg import Element, element

ACROSS, DOWN = 74, 56  # between marks, in the drawing's units
REEDS = "m-18 6h36m-26 7h16m-8-7v-17m-5 17-6-13m16 13 6-13"
# Each terrain's marks, drawn from their centres, and how many of every ten spots have one.
MARKS = {
    Terrain.MOUNTAINS: (
        (
            "m-36 18 20-24 5 2 11-24 15 25 5-1 16 22m-36-46-3 17 7 11-3 15m8-25 6 22m4-13 6 14",
            "m-38 16 18-28 12 15m-5-7 17-26 30 46m-30-46-2 20 7 22m2-26 9 25m-41-25 1 20",
        ),
        10,
    ),
    Terrain.HILLS: (
        ("m-26 8q24-36 50 0m-15-11 3 9m-9-12 2 9", "m-30 4q16-26 34-2m-12 10q20-28 38 0"),
        7,
    ),
    Terrain.FOREST: (
        (
            "m0 18v-11m0 0c-18 2-18-14-9-16 0-15 18-15 18 0 9 2 9 18-9 16",
            "m-14 14v-9m0 0c-15 0-13-24 0-24s15 24 0 24m27 17v-9m0 0c-14 0-12-22 0-22s14 22 0 22",
        ),
        10,
    ),
    Terrain.DESERT: (("m-24 4q14-2 24-13 6 10 22 13", "m-14 0h2m12-7h2m10 9h2m-14 7h2"), 7),
    Terrain.STEPPE: (("m0 6v-13m-6 13-4-9m16 9 4-9",), 4),
    Terrain.TUNDRA: (("m-18 0h14m8 0h8m-16 9h18",), 4),
    Terrain.OASIS: (
        ("m-2 18q5-14 2-28-12-6-18 5m18-5q-6-12-15-9m15 9q6-12 15-9m-15 9q12-6 18 5",),
        4,
    ),
    Terrain.MARSH: ((REEDS,), 7),
    Terrain.BOG: ((REEDS,), 6),
    Terrain.SWAMP: ((REEDS,), 9),
    Terrain.UNDER_DARK: (
        (
            "m-24-14h48m-42 0 6 18 6-18m6 0 8 30 8-30",
            "m-24 16h48m-40 0 7-30 7 30m5 0 5-16 5 16",
            "m-4 16v-14m8 14v-14m-20 0q16-28 32 0z",
        ),
        6,
    ),
}


def relief(chart: Chart, land: Land) -> list[Element]:
    """The marks depend on which terrain is the main one, but not on the shares, a secret."""
    lesser = sorted(terrain for terrain in land.terrains if not terrain.is_fort)
    terrains = [land.main_terrain] * len(lesser) + lesser
    marks = defaultdict(list)
    for x, y, chance in _spots(chart, land.id) if terrains else ():
        terrain = terrains[chance % 101 % len(terrains)]
        shapes, in_ten = MARKS.get(terrain, ((), 0))
        if chance % 103 % 10 < in_ten:
            marks[terrain].append(f"M{x} {y}{shapes[chance % 107 % len(shapes)]}")
    return [element("path", kind.value, d="".join(drawn)) for kind, drawn in marks.items()]


def key_to_marks(*, under_dark: bool = False) -> list[tuple[Terrain, str, str]]:
    """Each distinct mark: a terrain that has it, its shape, and all that it stands for."""
    meanings = defaultdict(list)
    for terrain, (shapes, _) in MARKS.items():
        if under_dark or terrain is not Terrain.UNDER_DARK:
            meanings[shapes[0]].append(terrain)
    return [
        (terrains[0], shape, ", ".join(terrain.label for terrain in terrains))
        for shape, terrains in meanings.items()
    ]


def _spots(chart: Chart, province: ProvinceId) -> Iterator[tuple[int, int, int]]:
    """The points of an uneven grid that lie well inside a province, each with a random number."""
    box, heart = chart.bounds([province]), chart.hearts[province]
    for row in range(int(box.top // DOWN), int(box.bottom // DOWN) + 1):
        for column in range(int(box.left // ACROSS), int(box.right // ACROSS) + 1):
            chance = crc32(f"{column} {row}".encode())
            x = column * ACROSS + row % 2 * ACROSS // 2 + chance % 29 - 14
            y = row * DOWN + chance % 19 - 9
            reach = ((-22, 10), (22, 10), (0, -16))
            under_name = abs(x - heart.x) < 56 and abs(y - heart.y) < 36
            if not under_name and all(chart.at(x + dx, y + dy) == province for dx, dy in reach):
                yield x, y, chance
