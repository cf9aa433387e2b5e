"""What the war table's page is given beyond the sheet."""

from typing import Any

from kingdoms.atlas import overlay_of
from kingdoms.reporting.maps import whole_map
from orders.page.layout import Layout


def table_context(layout: Layout) -> dict[str, Any]:
    context = layout.checker.context
    overlay = overlay_of(context.view, context.scenario)
    return {"map": whole_map(layout.sheet.seat.game, overlay), "state": table_state(layout)}


def table_state(layout: Layout) -> dict[str, Any]:
    """All that the table's scripts draw. It is sent with the page, and with each redraw."""
    return {"marks": [], "points": [point.key for point in layout.open_points]}
