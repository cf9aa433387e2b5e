"""The compass rose and the title, where the drawing leaves room for them."""

from kingdoms.atlas.geometry import Box, Point
from kingdoms.atlas.lettering import Words
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element, element

ROSE = 330  # its radius, in the drawing's units
TITLE_SIZE = 150
TITLE_WIDTH = 2100
FULL_SIZE = 8000  # the width of sheet below which the ornaments shrink with it
HAIRLINE = {"vector_effect": "non-scaling-stroke"}


def ornament_boxes(scene: Scene) -> list[Box]:
    """What labels must keep clear of."""
    chart, boxes, scale = scene.chart, [], _scale(scene)
    if chart.compass:
        boxes.append(Box.round(*chart.compass, 2 * ROSE * scale, 2 * ROSE * scale))
    if chart.title:
        width, height = _title(scene).width + 320, TITLE_SIZE * 2.8
        boxes.append(Box.round(*chart.title, width * scale, height * scale))
    return boxes


def cartouche(scene: Scene) -> list[Element]:
    """The scenario's name on a plaque. The letters take the CSS `color`."""
    if (at := scene.chart.title) is None:
        return []
    title = _title(scene)

    def plaque(margin: int) -> Element:
        box = Box.round(*at, title.width + 120 + 2 * margin, TITLE_SIZE + 2 * margin)
        across, down, notch = box.width - 80, box.height - 80, "a40 40 0 0 0"
        shape = (
            f"M{box.left + 40:.0f} {box.top:.0f}h{across:.0f}{notch} 40 40v{down:.0f}"
            f"{notch}-40 40h-{across:.0f}{notch}-40-40v-{down:.0f}{notch} 40-40z"
        )
        return element("path", d=shape, **HAIRLINE)

    letters = element("g", "", title.draw(*at), fill="currentColor", stroke="none")
    return _shrunk(scene, at, [plaque(100), plaque(76), letters])


def rose(scene: Scene) -> list[Element]:
    """The compass rose. The dark half of each point takes the CSS `color`."""
    if (at := scene.chart.compass) is None:
        return []
    radii = (round(ROSE * share) for share in (0.72, 0.66, 0.36))
    parts = [element("circle", r=radius, fill="none", **HAIRLINE) for radius in radii]
    for turns, length, waist in (
        (range(225, 3600, 450), 0.6, 22),
        (range(450, 3600, 900), 0.78, 34),
        (range(0, 3600, 900), 1, 44),
    ):
        for tenths in turns:
            turn = f"rotate({tenths / 10})"
            for fill, side in (("currentColor", waist), ("inherit", -waist)):
                point = f"M0 0L{side} -{waist}L0 -{round(ROSE * length)}z"
                parts.append(element("path", d=point, fill=fill, transform=turn, **HAIRLINE))
    return _shrunk(scene, at, [element("g", "", *parts, transform=f"translate({at[0]} {at[1]})")])


def _scale(scene: Scene) -> float:
    return min(1.0, scene.chart.frame.width / FULL_SIZE)


def _shrunk(scene: Scene, about: Point, parts: list[Element]) -> list[Element]:
    if (scale := _scale(scene)) == 1:
        return parts
    x, y = (round(along * (1 - scale)) for along in about)
    return [element("g", "", *parts, transform=f"translate({x} {y}) scale({scale:.3f})")]


def _title(scene: Scene) -> Words:
    words = Words.set(scene.scenario.name.upper(), "", TITLE_SIZE, 0.16)
    shrink = min(1, TITLE_WIDTH / words.width)
    return words._replace(size=words.size * shrink, width=words.width * shrink)
