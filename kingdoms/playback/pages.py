"""What the templates that play turns are given."""

from games.models import Seat
from kingdoms.atlas import overlay_of
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.maps import map_round


def playback_context(seat: Seat, context: ReportContext) -> dict[str, object]:
    """For templates/kingdoms/playback.html, the map that plays this report's turn."""
    overlay = overlay_of(context.view, context.writer.scenario, context.last)
    shown = (*overlay.focus, *(() if context.report.turn else overlay.goals))
    return {"playback": {"map": map_round(seat.game, shown, overlay)}}
