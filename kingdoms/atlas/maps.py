"""The three maps that pages show. Each lays the turn's layers among the land file's parts."""

from collections.abc import Iterable, Mapping
from math import ceil, log

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from msgspec.structs import replace

from battles.narration.wording import joined
from engine.world.state.vassals import vassals_of
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.buildings import key_to_buildings, road_lines
from kingdoms.atlas.cards import Card, cards
from kingdoms.atlas.colours import HUES
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.label_script import Lettered, relettered
from kingdoms.atlas.labels import Labeller, Placed, Subject
from kingdoms.atlas.land import THUMBNAIL_TOLERANCE, LandLink
from kingdoms.atlas.lettering import SYMBOLS
from kingdoms.atlas.overlay import Overlay
from kingdoms.atlas.relief import key_to_marks
from kingdoms.atlas.scene import Scene
from kingdoms.atlas.svg import Element, element, markup
from kingdoms.atlas.turn_layers import BorrowedLayers, TurnLayers, label_layer
from kingdoms.atlas.under_dark import STEPS_DOWN, has_under_dark

MARGIN = 150  # round what a map is about, in the drawing's units
STILL_SCALE = 0.12  # of the labels for print and for a browser without scripts
EXCERPT_WIDTH = 480  # pixels for which its labels are set; it is legible from 340 to 680
EXCERPT_SHAPE = 3 / 2
EXCERPT_LEAST = 1500  # units across
EXCERPT_STEP = 1.15  # between the widths it may have: excerpts of one width share their work
FEW = 3  # so many provinces or fewer are outlined in an excerpt
RELIEF_TOLERANCE = 4  # on a coarser map the terrain marks would be specks


def atlas(land: LandLink, overlay: Overlay | None = None, *, bare: bool = False) -> SafeString:
    """The whole map, with its controls, layers and province cards. One to a page.

    It opens on the overlay's focus, or on the province named by `#province-142` in the address.
    docs/map.md lists the events by which other scripts work with it. A bare one fills its
    container, which must have a height, and folds its layers, key and search into buttons.
    """
    scene = land.scene(overlay or Overlay())
    frame, focus = scene.chart.frame, scene.overlay.focus
    labels = Labeller(scene, frame).place_at_every_scale()
    still = [each for key, each in labels[STILL_SCALE].items() if not bare or isinstance(key, str)]
    picture = [*_ground(land, BorrowedLayers(scene, land)), label_layer(still, STILL_SCALE)]
    context = {
        "map": _picture(scene, frame, f"Map of {scene.scenario.name}", "whole", picture),
        "lights": _lights(frame),
        "bare": bare,
        "overlay": scene.overlay,
        "symbols": SYMBOLS,
        "has_vassals": scene.scenario.tuning.rules.vassals,
        "dominions": _dominions(scene),
        "built": key_to_buildings(works=bool(scene.overlay.projects)),
        "marks": key_to_marks(under_dark=has_under_dark(scene.scenario)),
        "stair": STEPS_DOWN if has_under_dark(scene.scenario) else "",
        "data": {
            "focus": scene.chart.bounds(focus) if focus else None,
            "land": land.address,
            "reader": scene.overlay.kingdom,
            "mates": scene.overlay.team_mates,
            "powers": _powers(land, scene),
            **({"overlords": scene.overlay.overlords} if scene.overlay.overlords else {}),
            "changes": {
                province: _card_changes(land.file.cards[province], card)
                for province, card in cards(scene, land.file.geography).items()
                if card != land.file.cards[province]
            },
            "labels": _label_changes(land, labels),
        },
    }
    return render_to_string("atlas/atlas.html", context)


def labels_of(land: LandLink, overlay: Overlay) -> dict[str, object]:
    """The whole map's labels and roads for another overlay, as `atlas:labels` takes them."""
    scene = land.scene(overlay)
    labels = Labeller(scene, scene.chart.frame).place_at_every_scale()
    return {
        "labels": _label_changes(land, labels),
        "roads": road_lines(scene.scenario, scene.chart, overlay.buildings, scene.chart.hearts),
    }


def excerpt(
    land: LandLink, provinces: Iterable[ProvinceId], overlay: Overlay | None = None
) -> SafeString:
    """A still picture, three wide by two high, of some provinces and the country round them.

    With no provinces it shows the whole world. It leaves out trade routes, needs no script, and
    may stand beside others on a page.
    """
    focus = tuple(provinces)
    scene = land.scene(replace(overlay or Overlay(), focus=focus, routes=()))
    scenario = scene.scenario
    window = _window(scene.chart.bounds(focus or scenario.lands), scene.chart.frame)
    scale = round(EXCERPT_WIDTH / window.width, 5)
    layers = TurnLayers(scene, window, tolerance=round(0.5 / scale))
    names = ", ".join(scenario.lands[province].name for province in focus) or scenario.name
    picture = [
        *_ground(land, layers),
        element("path", "picked", d=layers.outline(focus if len(focus) <= FEW else ())),
        label_layer(Labeller(scene, window).place(scale), scale),
    ]
    return _picture(scene, window, f"Map of {names}", "excerpt", picture)


def locator(land: LandLink, kingdom: KingdomCode) -> SafeString:
    """A thumbnail of the world with one kingdom's homeland picked out. Light enough for a list."""
    scene = land.scene(Overlay())
    chart, picture = scene.chart, [land.part("world"), land.part("frontiers")]
    if home := scene.by_owner(scene.dry).get(kingdom):
        box = chart.bounds(home)
        x, y = box.centre
        radius = max(box.width, box.height) * 0.6 + chart.frame.width / 45
        if radius < chart.frame.width / 14:
            picture.append(element("circle", "ring", cx=x, cy=y, r=radius))
        picture.append(element("path", "home", d=chart.outline(home, THUMBNAIL_TOLERANCE)))
    title = f"Where to find {scene.scenario.power(kingdom).name}"
    return _picture(scene, chart.frame, title, "locator", picture)


def _ground(land: LandLink, turn: TurnLayers) -> list[Element]:
    """Everything under the labels, from the bottom up."""
    relief = land.parts("relief") if turn.tolerance <= RELIEF_TOLERANCE else []
    deep = has_under_dark(land.file.scenario)
    return [
        *([land.part("rock")] if deep else []),
        *map(land.part, ("links", "seas", "shallows", "sea-borders", "islets")),
        element("g", "lands", *land.parts("lands")),
        turn.owners(),
        element("g", "relief", *relief),
        *map(land.part, ("rivers", "borders", "coast")),
        *turn.marks(),
        *([land.part("stairs")] if deep else []),
        *map(land.part, ("rose", "cartouche")),
    ]


def _lights(frame: Box) -> SafeString:
    """What the script draws on provinces. It lies apart, so that the land is not painted again."""
    parts = [element("g", "shapes"), element("g", "barred")]
    parts += [element("path", "lit"), element("path", "picked")]
    view = f"0 0 {frame.width:.0f} {frame.height:.0f}"
    return markup(element("svg", "map atlas-lights", *parts, viewBox=view, aria_hidden="true"))


def _powers(land: LandLink, scene: Scene) -> dict[KingdomCode, tuple[str, int]]:
    """Each kingdom's rank and colour. One that has fallen has the colour with which it began."""
    colours = land.file.colours | scene.colours
    return {code: (scene.rank(code), colour) for code, colour in colours.items()}


def _dominions(scene: Scene) -> list[tuple[int, str, str]]:
    """For the key: each overlord's hue and name and its vassals' names, the greatest first."""
    overlords, power = scene.overlay.overlords, scene.scenario.power
    served = {code: vassals_of(overlords, code) for code in sorted({*overlords.values()})}
    return [
        (
            scene.colours.get(code, 0) % HUES,
            power(code).name,
            joined([power(each).name for each in vassals]),
        )
        for code, vassals in sorted(served.items(), key=lambda each: -len(each[1]))
    ]


def _label_changes(land: LandLink, labels: Placed) -> dict[Subject, Lettered]:
    return relettered(land.file.chart, labels, land.file.placed, land.file.labels)


def _card_changes(opening: Card, now: Card) -> dict[str, object]:
    """What the script must change in one of the land file's cards."""
    before: Mapping[str, object] = opening
    changes = {key: value for key, value in now.items() if value != before[key]}
    if "facts" in changes:
        facts = now["facts"].items()
        changes["facts"] = {key: text for key, text in facts if text != opening["facts"][key]}
    return changes


def _window(subject: Box, frame: Box) -> Box:
    """A box of the excerpt's shape round its subject, kept inside the frame where it fits."""
    wanted = max(subject.width + 2 * MARGIN, (subject.height + 2 * MARGIN) * EXCERPT_SHAPE)
    steps = max(0, ceil(log(wanted / EXCERPT_LEAST, EXCERPT_STEP)))
    width = min(EXCERPT_LEAST * EXCERPT_STEP**steps, max(frame.width, frame.height * EXCERPT_SHAPE))
    height = width / EXCERPT_SHAPE
    x, y = (
        extent / 2 if span > extent else min(max(middle, span / 2), extent - span / 2)
        for middle, span, extent in zip(subject.centre, (width, height), frame[2:], strict=True)
    )
    return Box.round(x, y, width, height)


def _picture(scene: Scene, window: Box, title: str, kind: str, parts: list[Element]) -> SafeString:
    classes = f"map {kind}" + (" schematic" if scene.chart.schematic else "")
    view = f"{window.left:.0f} {window.top:.0f} {window.width:.0f} {window.height:.0f}"
    return markup(element("svg", classes, *parts, viewBox=view, role="img", aria_label=title))
