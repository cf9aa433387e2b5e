"""What the templates that play turns are given."""

from collections.abc import Sequence

from django.urls import reverse
from msgspec import to_builtins

from engine.view import View
from engine.world.terms import ProvinceId
from games.models import Seat
from kingdoms.atlas import Overlay, overlay_of
from kingdoms.atlas.chart import Chart
from kingdoms.playback.steps import TurnOnMap, turn_on_map
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.maps import land_of, whole_map

STILL_SHAPE = 3 / 2  # as in playback.css
STILL_MARGIN = 1.2
STILL_CLOSEST = 2.5  # times the size at which the whole world fits


def playback_context(
    seat: Seat, context: ReportContext, *, shown_in: str = ""
) -> dict[str, object]:
    """For templates/kingdoms/playback.html, the map that plays this report's turn.

    For a reader who does not hold the seat, `shown_in` is the namespace of the report's addresses.
    """
    view, turn = context.view, turn_on_map(context)
    # No armies or news: the marks tell the turn, and the page stays light.
    overlay = Overlay(
        kingdom=view.kingdom,
        owners=view.conquered,
        capitals=view.capitals,
        overlords=view.overlords,
        turn=turn.turn,
        castles=view.castles,
        buildings=view.buildings,
        projects=view.projects,
        dragon=view.dragon.seen_in,
        team_mates=view.team_mates,
        goals=() if turn.turn else context.realm.goals,
        focus=turn.frame,
    )
    values = {
        "map": whole_map(seat.game, overlay, bare=True),
        "still_view": _still_view(land_of(seat.game).file.chart, turn.frame),
        "in_report": True,
    }
    return {"playback": values | _values(seat, turn, shown_in=shown_in)}


def past_map_context(seat: Seat, context: ReportContext, view: View) -> dict[str, object]:
    """For the same template, with all that the kingdom knew and the atlas's own controls."""
    overlay = overlay_of(view, context.writer.scenario, context.last)
    values = _values(seat, turn_on_map(context))
    return {"playback": values | {"map": whole_map(seat.game, overlay)}}


def _still_view(chart: Chart, provinces: Sequence[ProvinceId]) -> str:
    """CSS variables that crop the whole map to some provinces, in print and without a script."""
    subject, world = chart.bounds(provinces), chart.frame
    wanted = max(subject.width, subject.height * STILL_SHAPE) * STILL_MARGIN
    width = min(max(wanted, world.width / STILL_CLOSEST), world.width)
    left, top = (
        min(max(middle - span / 2, 0), max(extent - span, 0)) / extent
        for middle, span, extent in zip(
            subject.centre, (width, width / STILL_SHAPE), (world.width, world.height), strict=True
        )
    )
    return f"--zoom:{world.width / width:.3f};--left:{left:.2%};--top:{top:.2%}"


def _values(seat: Seat, turn: TurnOnMap, *, shown_in: str = "") -> dict[str, object]:
    """A turn's addresses are given for turn 0, and the script puts in the number."""
    game = seat.game_id
    if shown_in:
        steps = reverse(f"{shown_in}:turn_steps", args=[game, seat.kingdom, 0])
        report = reverse(f"{shown_in}:report", args=[game, seat.kingdom, 0])
    else:
        steps = reverse("kingdoms:turn_steps", args=[game, 0])
        report = reverse("kingdoms:report", args=[game, 0])
    history = reverse("kingdoms:history", args=[game])
    labels = reverse("kingdoms:turn_labels", args=[game, 0])
    addresses = {"history": history, "labels": labels, "steps": steps, "report": report}
    return {"summary": turn.summary, "data": {"turn": to_builtins(turn), "addresses": addresses}}
