"""The under-dark of a new world: wild caverns, of which one lies beneath each homeland."""

import json
from math import ceil

from msgspec.structs import replace

from engine.scenarios.cartography.sheet import draw_source
from engine.scenarios.cartography.source import Cavern, Point
from engine.scenarios.making.geography import Geography, Tract
from engine.scenarios.making.settling import Settlement
from engine.world.dice import Dice
from engine.world.terms import Climate, ProvinceId, Terrain

# Lengths are in the units of a map's source.
CELL_WIDTH, CELL_HEIGHT = 13, 9.5
HEADROOM, FOOTING = 9, 5  # of rock above the cavern, and at its sides and foot
WILD_WAYS = 2  # caverns beneath wild land


def dig_caverns(
    geography: Geography, settlement: Settlement, dice: Dice
) -> tuple[Geography, list[ProvinceId]]:
    """The map with its under-dark, and the new provinces. Raises `MapError`."""
    wild = dice.shuffled([each for area in settlement.areas for each in area])[:WILD_WAYS]
    above = [*(homeland[-1] for homeland in settlement.players), *wild]
    above.sort(key=lambda each: geography.tracts[each].at)
    width, top = geography.source.size
    rows = ceil(len(above) / ((width - 2 * FOOTING) // CELL_WIDTH))
    columns = ceil(len(above) / rows)
    left, roof = (width - columns * CELL_WIDTH) / 2, top + HEADROOM

    def spot(across: float, down: float) -> Point:
        x, y = left + across * CELL_WIDTH, roof + down * CELL_HEIGHT
        return round(x + dice.uniform(-1, 1), 1), round(y + dice.uniform(-1, 1), 1)

    ids = [ProvinceId(max(geography.tracts) + n) for n in range(1, len(above) + 1)]
    places = {each: spot(n // rows + 0.5, n % rows + 0.5) for n, each in enumerate(ids)}
    along, down = [n / 2 for n in range(1, 2 * columns)], [n / 2 for n in range(1, 2 * rows)]
    outline = (
        *(spot(each, 0) for each in along),
        *(spot(columns, each) for each in down),
        *(spot(each, rows) for each in reversed(along)),
        *(spot(0, each) for each in reversed(down)),
    )
    source = replace(
        geography.source,
        size=(width, ceil(roof + rows * CELL_HEIGHT + FOOTING)),
        cavern=Cavern(top, outline),
        places=geography.source.places | {int(each): at for each, at in places.items()},
    )
    drawing = draw_source(source, frozenset(e.id for e in geography.tracts.values() if e.sea))
    neighbours = json.loads(drawing)["neighbours"]
    caverns = {
        each: Tract(
            id=each,
            at=places[each],
            sea=False,
            terrains={Terrain.UNDER_DARK: 100},
            climate=Climate.TEMPERATE,
            neighbours=tuple(neighbours[str(each)]),
            beneath=(over,),
        )
        for each, over in zip(ids, above, strict=True)
    }
    return Geography(source, drawing, geography.tracts | caverns), ids
