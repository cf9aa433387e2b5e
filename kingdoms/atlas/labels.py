"""Places names and symbols so that none touches another.

They are placed afresh for each of a few scales. Between two of these they grow with the map, so
what is clear at one scale is clear at every zoom.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.world.state.buildings import NO_BUILDINGS
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.buildings import symbols_of
from kingdoms.atlas.colours import HUES
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.label_positions import (
    NAMES_FROM,
    NUMBERS_FROM,
    SEAS_FROM,
    SYMBOLS_FROM,
    LabelPosition,
    Spot,
    power_positions,
    province_positions,
)
from kingdoms.atlas.lettering import Piece, Symbol, TextBlock, TroopBadge, Words, roman
from kingdoms.atlas.ornaments import ornament_boxes
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element
from kingdoms.atlas.under_dark import stair_tags

SCALES = (0.034, 0.052, 0.08, 0.12, 0.18, 0.26, 0.38, 0.56)  # pixels to a unit of the drawing
CLEARANCE = 2  # pixels
STRIP = 32  # pixels: the height of the bands by which taken space is looked up

Subject = ProvinceId | KingdomCode


class Label(NamedTuple):
    subject: Subject
    block: TextBlock
    spot: Spot  # its middle, in pixels

    def draw(self) -> list[Element]:
        return self.block.draw(*self.spot)


Placed = dict[float, dict[Subject, Label]]  # by scale


class Labeller:
    """Labels a part of a map, at any scale."""

    def __init__(self, scene: Scene, window: Box) -> None:
        self.scene, self.window = scene, window
        self.provinces = sorted(scene.chart.within(window), key=self._precedence)
        self.works = {project.province for project in scene.overlay.projects}
        self.names = {province: self._name(province) for province in self.provinces}
        self.symbols = {province: list(self._symbols(province)) for province in self.provinces}
        self.stair_tags = list(stair_tags(scene))
        self.urgent = frozenset(filter(self._is_urgent, self.provinces))
        self.powers = scene.by_owner(filter(self._is_land_in_sight, self.provinces))

    def place_at_every_scale(self) -> Placed:
        return {scale: {each.subject: each for each in self.place(scale)} for scale in SCALES}

    def place(self, scale: float) -> list[Label]:
        """Whatever has no room is left out."""
        scene, space = self.scene, _FreeSpace(self.window.scaled(scale))
        for box in ornament_boxes(scene):
            space.take(*box.scaled(scale))
        for box in scene.chart.islet_boxes if scale >= SEAS_FROM else ():
            space.take(*box.scaled(scale))
        for tag in self.stair_tags if scale >= SEAS_FROM else ():  # further off, none is legible
            space.take(*tag.box.scaled(scale))
        # Far off there is room only for large kingdoms; closer in, small ones choose first.
        far_off = scale < SYMBOLS_FROM
        ranked = sorted(self.powers, key=lambda code: len(self.powers[code]), reverse=far_off)
        ranked.sort(key=lambda code: code != scene.overlay.kingdom)
        # The closer the map, the more provinces are served before the kingdoms' names.
        early, late = list[ProvinceId](), list[ProvinceId]()
        for province in () if far_off else self.provinces:
            first = scale >= NUMBERS_FROM or (scale >= SEAS_FROM and province in self.urgent)
            (early if first else late).append(province)
        for provinces, major in ((early, True), (late, False)):
            for province in provinces:
                space.put(province, self._province_positions(province, scale))
            for code in ranked:
                if (scene.rank(code) == "major") is major:
                    space.put(code, self._power_positions(code, scale))
        return space.labels

    def _precedence(self, province: ProvinceId) -> tuple[bool, bool, bool, int]:
        """What the reader is looking for goes first, then what has least room to move."""
        scene = self.scene
        return (
            province not in scene.overlay.focus,
            province not in scene.armies and province not in scene.changed,
            province not in scene.seats,
            scene.chart.hearts[province].radius,
        )

    def _is_urgent(self, province: ProvinceId) -> bool:
        scene = self.scene
        watched = province in scene.armies or province in scene.changed
        watched |= province == scene.overlay.dragon
        great = province in scene.seats and scene.rank(scene.owners[province]) == "major"
        return watched or great or province in scene.overlay.goals

    def _is_land_in_sight(self, province: ProvinceId) -> bool:
        x, y, _ = self.scene.chart.hearts[province]
        return not self.scene.scenario.lands[province].sea and self.window.holds(Box(x, y, x, y))

    def _name(self, province: ProvinceId) -> tuple[str, str]:
        """With the kind of type in which it is set."""
        land = self.scene.scenario.lands[province]
        seat = province in self.scene.seats
        return land.name, "water" if land.sea else "seat" if seat else "place"

    def _province_positions(self, province: ProvinceId, scale: float) -> Iterable[LabelPosition]:
        name, kind = self.names[province]
        symbols = [symbol for symbol, least in self.symbols[province] if scale >= least]
        return province_positions(self.scene.chart, scale, province, name, kind, *symbols)

    def _power_positions(self, code: KingdomCode, scale: float) -> Iterable[LabelPosition]:
        scene, held = self.scene, tuple(sorted(self.powers[code]))
        name = scene.scenario.power(code).name
        overlord = scene.overlay.overlords.get(code)
        under = f"under {scene.scenario.power(overlord).name}" if overlord else ""
        return power_positions(scene.chart, scale, held, name, scene.rank(code), under)

    def _symbols(self, province: ProvinceId) -> Iterator[tuple[Piece, float]]:
        """Each with the least scale at which it is shown."""
        scene = self.scene
        land, owner = scene.scenario.lands[province], scene.owners[province]
        castle = scene.overlay.castles.get(province, 0)
        # The class goes before its star or tower: "I" beside the number 46 would read as 146.
        if castle > 1 or (castle and province in scene.seats):
            least = SEAS_FROM if province in scene.seats else NAMES_FROM
            yield Words.set(roman(castle), "seat", 10), least
        if province in scene.seats:
            yield Symbol("capital"), SEAS_FROM if scene.rank(owner) == "major" else NAMES_FROM
        if land.sea and owner in scene.colours:
            yield Symbol("ship", hue=scene.colours[owner] % HUES), NAMES_FROM
        if castle and province not in scene.seats:
            yield Symbol("fort", width=10), NAMES_FROM
        elif not castle and any(terrain.is_fort for terrain in land.terrains):
            yield Symbol("fort", width=10), NUMBERS_FROM
        built = scene.overlay.buildings.get(province, NO_BUILDINGS)
        for symbol in symbols_of(built, works=province in self.works):
            yield symbol, SEAS_FROM
        if province in scene.overlay.goals:
            yield Symbol("goal"), SYMBOLS_FROM
        if province == scene.overlay.dragon:
            yield Symbol("dragon"), SYMBOLS_FROM
        if province in scene.changed:
            yield Symbol("change"), SYMBOLS_FROM
        for own in (True, False) if (present := scene.armies.get(province, ())) else ():
            armies = [army for army in present if (army.kingdom == scene.overlay.kingdom) == own]
            if troops := sum(army.troops for army in armies):
                doubt = "" if all(army.exact for army in armies) else "?"
                yield TroopBadge(f"{troops}{doubt}", own), SYMBOLS_FROM


Edges = tuple[float, float, float, float]  # a Box, without the cost of making thousands


class _FreeSpace:
    """The room that is left on a map. Every length is in pixels."""

    def __init__(self, window: Box) -> None:
        self.window = window
        self.labels: list[Label] = []
        self.strips: dict[int, list[Edges]] = defaultdict(list)  # what is taken, north to south

    def put(self, subject: Subject, positions: Iterable[LabelPosition]) -> None:
        """Places a label in the first of its positions that has a spot free."""
        west, north, east, south = self.window
        last: Edges = (0, 0, 0, 0)  # what was last in the way, as it likely is again
        for position in positions:
            block = position.block
            across, down = block.width / 2 + CLEARANCE, block.height / 2 + CLEARANCE
            for spot in position.spots:
                x, y = spot
                left, top, right, bottom = x - across, y - down, x + across, y + down
                if left < last[2] and last[0] < right and top < last[3] and last[1] < bottom:
                    continue
                if not (west <= left and right <= east and north <= top and bottom <= south):
                    continue
                if obstacle := self._obstacle(left, top, right, bottom):
                    last = obstacle
                    continue
                self.take(left, top, right, bottom)
                self.labels.append(Label(subject, block, spot))
                return

    def take(self, left: float, top: float, right: float, bottom: float) -> None:
        edges = left, top, right, bottom
        for strip in range(int(top // STRIP), int(bottom // STRIP) + 1):
            self.strips[strip].append(edges)

    def _obstacle(self, left: float, top: float, right: float, bottom: float) -> Edges | None:
        for strip in range(int(top // STRIP), int(bottom // STRIP) + 1):
            for west, north, east, south in self.strips[strip]:
                if left < east and west < right and top < south and north < bottom:
                    return west, north, east, south
        return None
