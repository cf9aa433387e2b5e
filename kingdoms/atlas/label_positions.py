"""The possible layouts of each label, and where each could lie if there were no other labels.

None of this depends on the other labels, and little on the reader or the turn, so it is worked out
once and kept: a new map has only to choose. Every length is in pixels.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, product
from math import hypot, sqrt

from engine.world.terms import ProvinceId
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.lettering import Piece, TextBlock, Words, in_two_lines

# In pixels to a unit of the drawing.
NOTE_SIZE = 10  # pixels
SYMBOLS_FROM = 0.08
SEAS_FROM = 0.12
NAMES_FROM = 0.18
NUMBERS_FROM = 0.26

BESIDE = 12  # from the middle of a kingdom too small for its name: clear of its star
OVERHANG = 2.2  # how many times wider than its kingdom a name may be, seen from far off
NUDGES = sorted(product(range(-3, 4), repeat=2), key=lambda step: hypot(step[0] * 1.2, step[1]))
SNUG = 15  # how many of the nudges are worth trying for a perfect fit
PROBES = ((0.47, 0), (-0.47, 0), (0.25, 0.4), (-0.25, -0.4), (-0.25, 0.4), (0.25, -0.4))
# For each rank of power: the least and greatest type, and the space between its letters in ems.
TYPE = {"major": (9, 22, 0.14), "minor": (8, 13, 0.08), "area": (10, 15, 0.12)}

Spot = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Scaled:
    """A chart at one scale."""

    chart: Chart
    scale: float

    def heart(self, province: ProvinceId) -> Spot:
        heart = self.chart.hearts[province]
        return heart.x * self.scale, heart.y * self.scale

    def radius(self, province: ProvinceId) -> float:
        return self.chart.hearts[province].radius * self.scale

    def at(self, x: float, y: float) -> ProvinceId:
        return self.chart.at(x / self.scale, y / self.scale)

    def covers(self, provinces: Container[ProvinceId], spot: Spot, block: TextBlock) -> bool:
        """Whether a block there would lie on these provinces and no others."""
        (x, y), at, scale = spot, self.chart.at, self.scale
        for across, down in PROBES:
            probe = at((x + across * block.width) / scale, (y + down * block.height) / scale)
            if probe not in provinces:
                return False
        return True


@dataclass(frozen=True)
class ProvincePosition:
    """One layout of a province's label."""

    scaled: Scaled
    province: ProvinceId
    block: TextBlock

    @property
    def spots(self) -> Iterator[Spot]:
        """Most labels take their best spot, so the others are sought only at need."""
        yield from self._best
        yield from self._others

    @cached_property
    def _best(self) -> list[Spot]:
        return list(islice(self._search(), 1))

    @cached_property
    def _others(self) -> list[Spot]:
        return list(dict.fromkeys(self._search()))[1:]

    def _search(self) -> Iterator[Spot]:
        """The province's middle is best, unless the name would spill over from there."""
        scaled, province = self.scaled, self.province
        (x, y), step = scaled.heart(province), scaled.radius(province) / 3.4
        for across, down in NUDGES[:SNUG]:
            if scaled.covers((province,), spot := (x + across * step, y + down * step), self.block):
                yield spot
        for across, down in NUDGES:
            if scaled.at(*(spot := (x + across * step, y + down * step))) == province:
                yield spot


@dataclass(frozen=True)
class PowerPosition:
    """One layout of a power's name: inside its borders or, as a last resort, overhanging them."""

    scaled: Scaled
    provinces: tuple[ProvinceId, ...]
    block: TextBlock
    overhanging: bool = False

    @cached_property
    def spots(self) -> list[Spot]:
        scaled, block, held = self.scaled, self.block, frozenset(self.provinces)
        spots = _all_over(scaled, self.provinces)
        if not self.overhanging:
            return [spot for spot in spots if scaled.covers(held, spot, block)]
        # Only where it will not seem to be another's.
        on_it = [spot for spot in spots if scaled.at(*spot) in held]
        if scaled.scale < SEAS_FROM:
            breadth = scaled.chart.bounds(held).width * scaled.scale
            return on_it if block.width < breadth * OVERHANG else []
        x, y = spots[0]
        return on_it + [(x, y + side * (block.height / 2 + BESIDE)) for side in (-1, 1)]


LabelPosition = ProvincePosition | PowerPosition


@lru_cache(maxsize=8192)  # an atlas asks for some two thousand
def province_positions(
    chart: Chart, scale: float, province: ProvinceId, name: str, kind: str, *symbols: Piece
) -> tuple[LabelPosition, ...]:
    """Its fullest label, and then smaller ones. The kind is "water", "seat" or "place"."""
    scaled, head, blocks = Scaled(chart, scale), list(symbols), []
    if scale >= (SEAS_FROM if kind == "water" else NAMES_FROM):
        size, spacing = 10.5 if scale < NUMBERS_FROM else 12, 0 if kind == "place" else 0.04
        if scale >= NUMBERS_FROM:
            head.append(Words.set(str(province), "number", 9.5, 0.05))
        fits = Words.set(name, kind, size, spacing).width <= scaled.radius(province) * 1.9
        for lines in _breaks(name) if fits else [in_two_lines(name)]:
            blocks.append(
                TextBlock.of([head, *([Words.set(n, kind, size, spacing)] for n in lines)])
            )
    if head:
        blocks.append(TextBlock.of([head]))
    return tuple(ProvincePosition(scaled, province, block) for block in blocks)


@lru_cache(maxsize=2048)  # an atlas asks for some five hundred
def power_positions(
    chart: Chart,
    scale: float,
    provinces: tuple[ProvinceId, ...],
    name: str,
    rank: str,
    under: str = "",
) -> tuple[LabelPosition, ...]:
    """The largest first. Only a player's kingdom may overhang its borders.

    `under` is a line in small type beneath the name, which is left out if it has no room.
    """
    scaled, (least, greatest, spacing) = Scaled(chart, scale), TYPE[rank]
    name = name.removeprefix("the ")
    name = name if rank == "area" else name.upper()
    breadth = sqrt(sum(chart.hearts[province].radius ** 2 for province in provinces)) * scale
    largest = max(least, min(greatest, round(4 + breadth / 4.5)))
    note = [Words.set(under, "seat", NOTE_SIZE)] if under else []
    blocks = [
        TextBlock.of([*([Words.set(line, f"power {rank}", size, spacing)] for line in lines), note])
        for size in sorted({*range(largest, least, -2), least}, reverse=True)
        for lines in _breaks(name)
    ]
    positions = [PowerPosition(scaled, provinces, block) for block in blocks]
    if rank == "major":
        positions.append(PowerPosition(scaled, provinces, blocks[-1], overhanging=True))
    bare = power_positions(chart, scale, provinces, name, rank) if under else ()
    return (*positions, *bare)


def _breaks(name: str) -> list[tuple[str, ...]]:
    """A name on one line and, if it has a space, on two."""
    return list(dict.fromkeys([(name,), in_two_lines(name)]))


@lru_cache(maxsize=32)
def _all_over(scaled: Scaled, provinces: Sequence[ProvinceId]) -> list[Spot]:
    """Points all over a power's land, those nearest to the middle of it first."""
    hearts = [scaled.heart(province) for province in provinces]
    middle_x, middle_y = (sum(along) / len(hearts) for along in zip(*hearts, strict=True))
    spots = [(middle_x, middle_y)]
    for province, (x, y) in zip(provinces, hearts, strict=True):
        step = scaled.radius(province) / 2.4
        spots += [(x + dx * step, y + dy * step) for dx, dy in NUDGES if dx % 2 == 0]
    return sorted(spots, key=lambda spot: hypot(spot[0] - middle_x, spot[1] - middle_y))
