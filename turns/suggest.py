"""“Suggest orders”: the council fills the blank lines of a player's sheet."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from games.access import seat_or_404
from games.models import Seat
from games.refusal import Refusal
from kingdoms.models import Guide
from orders.paper import command_key
from orders.writing import OpenSheet, sheet_for_orders, write_orders
from turns.rules.rulers import counsel


@require_POST
@login_required
def suggest_orders(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    number = request.POST.get("turn", "")
    if not number.isdecimal() or len(number) > 9:
        raise BadRequest("The request must name its turn.")
    try:
        written = take_counsel(seat, int(number))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        if written:
            messages.success(
                request,
                f"Your council has written {written} order{pluralize(written)}, with its reasons. "
                "Change any that you dislike, or undo them all.",
            )
        else:
            messages.info(request, "Your council has nothing to add to this sheet.")
    return redirect("orders:sheet", game_id)


def begin_guiding(seat: Seat) -> None:
    """Fill in a new game's first sheet, and show its player the way to a first conquest."""
    Guide.objects.create(seat=seat)
    take_counsel(seat, 1)


def take_counsel(seat: Seat, number: int) -> int:
    """Write the council's orders as one step that can be undone, and say how many there are.

    It changes no line that is written, so it can work on the latest sheet, whichever tab saved it.
    Raises `Refusal`.
    """
    sheet = sheet_for_orders(seat, number)
    reasons = dict(counsel(sheet.desk(), sheet.paper.orders, _begun(sheet)))
    written = write_orders(
        sheet.paper, reasons, label="suggested orders", reasons=reasons, blanks_only=True
    )
    if written:
        sheet.save()
    return len(written)


def _begun(sheet: OpenSheet) -> list[str]:
    """Those on whose lines something is typed, if only half an order."""
    view = sheet.view
    troops = (f"troop {number}" for number in range(1, len(view.forces.pool) + 1))
    subjects = (*view.court.characters, *view.forces.armies, *troops)
    return [subject for subject in subjects if command_key(subject) in sheet.paper.entries]
