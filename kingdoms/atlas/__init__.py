"""The atlas: a scenario's map as SVG, for any page.

    context["map"] = atlas(scenario, drawing, overlay_of(view, scenario, last_view))

`drawing` is the content of the scenario's map.json. Each function returns safe HTML. The page
includes "atlas/head.html" in its head block, for the stylesheet and the script.
"""

from kingdoms.atlas.known import overlay_of
from kingdoms.atlas.maps import atlas, excerpt, locator
from kingdoms.atlas.overlay import ArmyMark, Change, Overlay

__all__ = ["ArmyMark", "Change", "Overlay", "atlas", "excerpt", "locator", "overlay_of"]
