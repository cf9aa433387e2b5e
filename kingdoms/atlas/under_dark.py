"""The panel of rock in which the under-dark is drawn, and the stairs that lead down to it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.world.scenario import Land, Scenario
from engine.world.terms import ProvinceId
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.lettering import Words
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element, element

# Lengths are in the drawing's units.
OVERLAP = 160  # of rock behind the sea, whose edge is uneven
CAPTION_DROP, CAPTION_SIZE = 150, 84
CAPTION = "THE UNDER-DARK"
TAG_WIDTH, TAG_HEIGHT, NUMBER_SIZE = 152, 58, 42
TAG_DROP = 0.72  # of the way from a province's middle to its edge
STEPS_DOWN = "m-15-14h10v9h10v9h10v10h-30z"
STEPS_UP = "m15-14h-10v9h-10v9h-10v10h30z"


class StairTag(NamedTuple):
    """One end of a way down. atlas-stairs.js reads the fields in this order."""

    province: ProvinceId
    beyond: ProvinceId  # at the other end
    deep: bool  # this end is in the under-dark
    box: Box


def has_under_dark(scenario: Scenario) -> bool:
    return any(land.beneath for land in scenario.lands.values())


def ways_of(scenario: Scenario, land: Land) -> tuple[ProvinceId, ...]:
    """The provinces above one of the under-dark, or below one of the surface."""
    return land.beneath or tuple(e.id for e in scenario.lands.values() if land.id in e.beneath)


def way_facts(scenario: Scenario, land: Land) -> list[tuple[str, str]]:
    """What lies above or below a province, under its heading. Empty if nothing does."""
    ways = ", ".join(map(scenario.place, ways_of(scenario, land)))
    return [("Above" if land.beneath else "Below", ways)] if ways else []


def rock(scene: Scene) -> list[Element]:
    """The letters take the CSS `color`."""
    chart = scene.chart
    if chart.rock is None:
        return []
    top, frame = chart.rock - OVERLAP, chart.frame
    caption = Words.set(CAPTION, "", CAPTION_SIZE, 0.3)
    letters = caption.draw(frame.centre[0], chart.rock + CAPTION_DROP)
    return [
        element("rect", y=top, width=frame.width, height=frame.height - top),
        element("g", "", letters, fill="currentColor"),
    ]


def stair_tags(scene: Scene) -> Iterator[StairTag]:
    """One at each end of every way down."""
    for land in scene.scenario.lands.values() if has_under_dark(scene.scenario) else ():
        ways, heart = ways_of(scene.scenario, land), scene.chart.hearts[land.id]
        for place, beyond in enumerate(ways):
            x = round(heart.x + (place - (len(ways) - 1) / 2) * TAG_WIDTH)
            y = round(heart.y + heart.radius * TAG_DROP)
            box = Box.round(x, y, TAG_WIDTH, TAG_HEIGHT)
            yield StairTag(land.id, beyond, bool(land.beneath), box)


def stairs(scene: Scene) -> Iterator[Element]:
    """Each tag, with the number of the province at its other end."""
    for _, beyond, deep, box in stair_tags(scene):
        x, y = map(round, box.centre)
        steps = f"M{x - 50} {y}{STEPS_UP if deep else STEPS_DOWN}"
        number = element("text", text=str(beyond), x=x + 18, y=y + 15, font_size=NUMBER_SIZE)
        yield element("rect", x=box.left, y=box.top, width=box.width, height=box.height, rx=10)
        yield element("g", "", element("path", d=steps), number, fill="currentColor")
