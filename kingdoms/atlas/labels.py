"""Places names and symbols so that none touches another.

They are placed afresh for each of a few scales. Between two of these they grow with the map, so
what is clear at one scale is clear at every zoom.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import chain, product
from math import hypot, sqrt
from typing import NamedTuple

from kingdoms.atlas.colours import HUES
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.lettering import Block, Counter, Piece, Symbol, Words, in_two_lines
from kingdoms.atlas.ornaments import ornament_boxes
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import element
from kingdoms.rules.terms import KingdomCode, ProvinceId

# In pixels to a unit of the drawing.
SCALES = (0.034, 0.052, 0.08, 0.12, 0.18, 0.26, 0.38, 0.56)
SYMBOLS_FROM = 0.08
SEAS_FROM = 0.12
NAMES_FROM = 0.18
NUMBERS_FROM = 0.26

CLEARANCE = 2  # pixels
BESIDE = 12  # pixels from the middle of a kingdom too small for its name: clear of its star
OVERHANG = 2.2  # how many times wider than its kingdom a name may be, seen from far off
BUCKET = 64  # pixels
NUDGES = sorted(product(range(-3, 4), repeat=2), key=lambda step: hypot(step[0] * 1.2, step[1]))
SNUG = 15  # how many of the nudges are worth trying for a perfect fit
PROBES = ((0.47, 0), (-0.47, 0), (0.25, 0.4), (-0.25, -0.4), (-0.25, 0.4), (0.25, -0.4))
# For each rank of power: the least and greatest type, and the space between its letters in ems.
TYPE = {"major": (9, 22, 0.14), "minor": (8, 13, 0.08), "area": (10, 15, 0.12)}

Spot = tuple[float, float]


class Label(NamedTuple):
    subject: ProvinceId | KingdomCode
    block: Block
    box: Box  # in pixels


def place_labels(scene: Scene, scale: float, window: Box) -> list[Label]:
    """The labels of a part of the map at one scale. Whatever has no room is left out."""
    sheet = _Sheet(scene, scale, window)
    provinces = sorted(scene.chart.within(window), key=sheet.precedence)
    powers = scene.by_owner(
        province
        for province in provinces
        if not scene.scenario.lands[province].sea and sheet.shows(province)
    )
    # Far off there is room only for the great; closer in, the small need first choice.
    ranked = sorted(powers, key=lambda code: len(powers[code]), reverse=scale < SYMBOLS_FROM)
    ranked.sort(key=lambda code: code != scene.overlay.kingdom)
    majors = [code for code in ranked if scene.rank(code) == "major"]
    # The closer the map, the more provinces are served before the kingdoms' names.
    early = [each for each in provinces if scale >= NUMBERS_FROM or sheet.is_pressing(each)]
    for province in early:
        sheet.name_province(province)
    for code in majors:
        sheet.name_power(code, powers[code])
    for province in provinces:
        if province not in early:
            sheet.name_province(province)
    for code in ranked:
        if code not in majors:
            sheet.name_power(code, powers[code])
    return sheet.labels


def draw_labels(scene: Scene, scale: float, window: Box) -> str:
    labels = place_labels(scene, scale, window)
    drawn = (element("g", "", label.block.draw(*label.box.centre)) for label in labels)
    return element("g", "labels", *drawn, transform=f"scale({1 / scale:.5f})", data_from=f"{scale}")


class _Sheet:
    def __init__(self, scene: Scene, scale: float, window: Box) -> None:
        self.scene = scene
        self.scale = scale
        self.window = window.scaled(scale)
        self.labels: list[Label] = []
        self.taken: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in ornament_boxes(scene):
            self._take(box.scaled(scale))
        for islet in scene.chart.islets if scale >= SEAS_FROM else ():
            self._take(Box.of(islet).scaled(scale))

    def shows(self, province: ProvinceId) -> bool:
        return self.window.holds(Box.round(*self._heart(province), 0, 0))

    def is_pressing(self, province: ProvinceId) -> bool:
        scene = self.scene
        watched = province in scene.armies or province in scene.changed
        great = province in scene.seats and scene.rank(scene.owners[province]) == "major"
        return self.scale >= SEAS_FROM and (watched or great or province in scene.overlay.goals)

    def precedence(self, province: ProvinceId) -> tuple[bool, bool, bool, int]:
        """What the reader is looking for goes first, then what has least room to move."""
        scene = self.scene
        return (
            province not in scene.overlay.focus,
            province not in scene.armies and province not in scene.changed,
            province not in scene.seats,
            scene.chart.hearts[province].radius,
        )

    def name_province(self, province: ProvinceId) -> None:
        x, y = self._heart(province)
        step = self.scene.chart.hearts[province].radius * self.scale / 3.4
        spots = [(x + across * step, y + down * step) for across, down in NUDGES]
        for block in self._province_blocks(province):
            # Its heart is the best place unless the name would spill over from there.
            snug = (spot for spot in spots[:SNUG] if self._covers((province,), spot, block))
            inside = (spot for spot in spots if self._province_at(*spot) == province)
            if block.rows and self._put(province, block, chain(snug, inside)):
                return

    def name_power(self, code: KingdomCode, provinces: Sequence[ProvinceId]) -> None:
        """As large as fits inside its borders. A player's kingdom may overhang them if it must."""
        spots = self._power_spots(provinces)
        held = frozenset(provinces)
        blocks = self._power_blocks(code, provinces)
        for block in blocks:
            inside = (spot for spot in spots if self._covers(held, spot, block))
            if self._put(code, block, inside):
                return
        if self.scene.rank(code) == "major":
            self._put(code, blocks[-1], self._overhanging(held, spots, blocks[-1]))

    def _overhanging(
        self, held: frozenset[ProvinceId], spots: list[Spot], block: Block
    ) -> list[Spot]:
        """Where a name too wide for its kingdom may go without seeming to be another's."""
        on_it = [spot for spot in spots if self._province_at(*spot) in held]
        if self.scale < SEAS_FROM:
            breadth = self.scene.chart.bounds(held).width * self.scale
            return on_it if block.width < breadth * OVERHANG else []
        x, y = spots[0]
        return on_it + [(x, y + side * (block.height / 2 + BESIDE)) for side in (-1, 1)]

    def _province_blocks(self, province: ProvinceId) -> Iterator[Block]:
        """Its fullest label, and then smaller ones."""
        land, scale = self.scene.scenario.lands[province], self.scale
        symbols = self._symbols(province) if scale >= SYMBOLS_FROM else []
        if scale >= (SEAS_FROM if land.sea else NAMES_FROM):
            kind = "water" if land.sea else "seat" if province in self.scene.seats else "place"
            size = 10.5 if scale < NUMBERS_FROM else 12
            room = self.scene.chart.hearts[province].radius * scale * 1.9
            number = [Words.set(str(province), "number", 9.5, 0.05)] * (scale >= NUMBERS_FROM)
            spacing = 0 if kind == "place" else 0.04
            whole = Words.set(land.name, kind, size, spacing)
            lines = in_two_lines(land.name) if whole.width > room else (land.name,)
            name = [[Words.set(line, kind, size, spacing)] for line in lines]
            yield Block([[*symbols, *number], *name])
            if len(lines) == 1 and " " in land.name:
                name = [[Words.set(line, kind, size, spacing)] for line in in_two_lines(land.name)]
                yield Block([[*symbols, *number], *name])
            symbols += number
        yield Block([symbols])

    def _symbols(self, province: ProvinceId) -> list[Piece]:
        scene = self.scene
        symbols: list[Piece] = []
        major = scene.rank(scene.owners[province]) == "major"
        terrains = scene.scenario.lands[province].terrains
        if province in scene.seats and self.scale >= (SEAS_FROM if major else NAMES_FROM):
            symbols.append(Symbol("capital"))
        colour = scene.colours.get(scene.owners[province])
        if scene.scenario.lands[province].sea and colour is not None and self.scale >= NAMES_FROM:
            symbols.append(Symbol("ship", hue=colour % HUES))
        if self.scale >= NUMBERS_FROM and any(terrain.is_fort for terrain in terrains):
            symbols.append(Symbol("fort", width=10))
        if province in scene.overlay.goals:
            symbols.append(Symbol("goal"))
        if province in scene.changed:
            symbols.append(Symbol("change"))
        return [*symbols, *self._counters(province)]

    def _counters(self, province: ProvinceId) -> Iterator[Counter]:
        present, reader = self.scene.armies.get(province, ()), self.scene.overlay.kingdom
        for own in (True, False):
            armies = [army for army in present if (army.kingdom == reader) == own]
            if troops := sum(army.troops for army in armies):
                yield Counter(f"{troops}{'' if all(army.exact for army in armies) else '?'}", own)

    def _power_blocks(self, code: KingdomCode, provinces: Sequence[ProvinceId]) -> list[Block]:
        rank = self.scene.rank(code)
        least, greatest, spacing = TYPE[rank]
        name = self.scene.scenario.power(code).name.removeprefix("the ")
        name = name if rank == "area" else name.upper()
        radii = (self.scene.chart.hearts[province].radius for province in provinces)
        breadth = sqrt(sum(radius**2 for radius in radii)) * self.scale
        largest = max(least, min(greatest, round(4 + breadth / 4.5)))
        sizes = sorted({*range(largest, least, -2), least}, reverse=True)
        return [
            Block([[Words.set(line, f"power {rank}", size, spacing)] for line in lines])
            for size in sizes
            for lines in dict.fromkeys([(name,), in_two_lines(name)])
        ]

    def _power_spots(self, provinces: Sequence[ProvinceId]) -> list[Spot]:
        """Points all over a power's land, those nearest to the middle of it first."""
        hearts = [self._heart(province) for province in provinces]
        middle_x, middle_y = (sum(along) / len(hearts) for along in zip(*hearts, strict=True))
        spots = [(middle_x, middle_y)]
        for province, (x, y) in zip(provinces, hearts, strict=True):
            step = self.scene.chart.hearts[province].radius * self.scale / 2.4
            spots += [(x + dx * step, y + dy * step) for dx, dy in NUDGES if dx % 2 == 0]
        return sorted(spots, key=lambda spot: hypot(spot[0] - middle_x, spot[1] - middle_y))

    def _covers(self, provinces: Container[ProvinceId], spot: Spot, block: Block) -> bool:
        """Whether a block there would lie on these provinces and no others."""
        x, y = spot
        return all(
            self._province_at(x + across * block.width, y + down * block.height) in provinces
            for across, down in PROBES
        )

    def _heart(self, province: ProvinceId) -> Spot:
        heart = self.scene.chart.hearts[province]
        return heart.x * self.scale, heart.y * self.scale

    def _province_at(self, x: float, y: float) -> ProvinceId:
        return self.scene.chart.at(x / self.scale, y / self.scale)

    def _put(self, subject: ProvinceId | KingdomCode, block: Block, spots: Iterable[Spot]) -> bool:
        for x, y in spots:
            box = Box.round(x, y, block.width + 2 * CLEARANCE, block.height + 2 * CLEARANCE)
            near = (other for bucket in _buckets(box) for other in self.taken[bucket])
            if self.window.holds(box) and not any(map(box.meets, near)):
                self._take(box)
                self.labels.append(Label(subject, block, box))
                return True
        return False

    def _take(self, box: Box) -> None:
        for bucket in _buckets(box):
            self.taken[bucket].append(box)


def _buckets(box: Box) -> Iterator[tuple[int, int]]:
    columns = range(int(box.left // BUCKET), int(box.right // BUCKET) + 1)
    return product(columns, range(int(box.top // BUCKET), int(box.bottom // BUCKET) + 1))
