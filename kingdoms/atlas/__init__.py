"""The atlas: a world's map as SVG, for any page. docs/map.md explains its parts.

    context["map"] = atlas(land_of(game), overlay_of(view, scenario, last_view))

The land is a file that the browser keeps, and a page carries only what the overlay adds to it.
Each map is safe HTML. The page includes "atlas/head.html", for the stylesheet and the script.
"""

from kingdoms.atlas.known import overlay_of
from kingdoms.atlas.land import LandFile, LandLink
from kingdoms.atlas.maps import atlas, excerpt, labels_of, locator
from kingdoms.atlas.marks import Mark, MarkKind, MarkTone
from kingdoms.atlas.overlay import ArmyMark, Change, Overlay

__all__ = [
    "ArmyMark",
    "Change",
    "LandFile",
    "LandLink",
    "Mark",
    "MarkKind",
    "MarkTone",
    "Overlay",
    "atlas",
    "excerpt",
    "labels_of",
    "locator",
    "overlay_of",
]
