"""The command sheet's page, the requests that its script makes, and the receipt."""

from dataclasses import asdict
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST, require_safe

from engine.catalogue.orders import order_kinds
from games.access import ruler_of, seat_or_404
from games.locking import TurnNotOpen
from games.models import Seat, Turn
from games.refusal import Refusal
from kingdoms.atlas import overlay_of
from kingdoms.reporting.maps import whole_map
from kingdoms.storage import NoReport, scenario_of, view_of
from kingdoms.views.reports import world_map
from orders.models import Sheet
from orders.page.blank_fields import blank_fields
from orders.page.commands import CommandLine
from orders.page.form_values import read_values, typed_in
from orders.page.layout import Layout
from orders.page.merging import ClashError
from orders.page.receipt import receipt
from orders.page.saving import as_seen, save_edit, seal
from orders.page.widgets import finder_options
from orders.retrying import on_latest_sheet
from orders.sheets import StaleSheet
from orders.table.page import table_context, table_state
from orders.writing import OpenSheet

PANELS = ("summary", "hand-in", "history", "guide")


@require_GET
@never_cache
@login_required
def sheet(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    if seat.game.is_finished or seat.fallen:
        return redirect("orders:receipt", game_id, seat.game.current_turn().number)
    layout = Layout(OpenSheet(seat), request.GET.get("offer", ""))
    return render(request, "orders/sheet.html", _editing_context(layout))


@require_safe
@never_cache
@login_required
def war_table(request: HttpRequest, game_id: int) -> HttpResponse:
    """The map with the sheet beside it, or the plain map for a seat that gives no more orders."""
    seat = seat_or_404(request, game_id)
    if seat.game.is_finished or seat.fallen:
        return world_map(request, game_id)
    layout = Layout(OpenSheet(seat), request.GET.get("offer", ""))
    context = _editing_context(layout) | table_context(layout)
    return render(request, "orders/table/table.html", context)


@require_POST
@login_required
def later_lines(request: HttpRequest, game_id: int) -> HttpResponse:
    """The `sections` that the war table opens. They are drawn from its `seen`, like the rest."""
    seat, post = seat_or_404(request, game_id), request.POST
    try:
        layout = as_seen(OpenSheet(seat, _number(post, "turn")), post.get("seen", ""))
    except (Turn.DoesNotExist, NoReport, BadSignature):
        raise BadRequest("That is not a sheet of yours.") from None
    wanted = [name for name in layout.sections if name in post.get("sections", "").split()]
    return JsonResponse({"sections": layout.keys_of(wanted), "lines": layout.drawn(wanted)})


def _editing_context(layout: Layout) -> dict[str, Any]:
    return _context(layout) | {
        "ruler": ruler_of(layout.sheet.seat),
        "seen": seal(layout.sheet, layout.sheet.working),
        "blank_fields": blank_fields(layout.checker),
    }


@require_POST
def save(request: HttpRequest, game_id: int) -> HttpResponse:
    """Make one edit, and answer with whatever the page must draw afresh.

    An edit that was not made is answered with `unsaved`, which says whether it may be tried again.
    A page that is `leaving` once the edit is made, as after Ready, is sent nothing to draw.
    """
    if not request.user.is_authenticated:
        return _unsaved("signed-out", "You have been signed out, so your changes are not saved.")
    seat, post = seat_or_404(request, game_id), request.POST
    number, revision = _number(post, "turn"), _number(post, "revision")
    try:
        saved = on_latest_sheet(seat, number, lambda latest: save_edit(latest, post, revision))
    except TurnNotOpen as refusal:
        return _unsaved("late", str(refusal))
    except StaleSheet:
        return _unsaved("offline", "The sheet is busy with other saves. Trying again:")
    except ClashError as error:
        clashes = [asdict(clash) for clash in error.clashes]
        return JsonResponse({"unsaved": "clash", "message": str(error), "clashes": clashes})
    except Refusal as refusal:
        drawing = _redrawn(request, Layout(OpenSheet(seat, number)))
        return JsonResponse({"unsaved": "refused", "message": str(refusal), **drawing})
    if "leaving" in post:
        return JsonResponse({"revision": saved.sheet.revision})
    about = {"said": saved.said, "own": saved.own}
    return JsonResponse(about | _redrawn(request, Layout(saved.sheet)))


def _redrawn(request: HttpRequest, layout: Layout) -> dict[str, Any]:
    """Without the lines that the page has as `known`, or the sections that it leaves to `later`."""
    known, edited = request.POST.get("known", "").split(), request.POST.get("line")
    shown = [name for name in layout.sections if name not in request.POST.get("later", "").split()]
    lines, context = (line for name in shown for line in layout.sections[name]), _context(layout)
    context["csrf_token"] = get_token(request)
    at_table = context["at_table"] = "table" in request.GET
    names = (*PANELS, "table/purse") if at_table else PANELS
    panels = [render_to_string(f"orders/{name}.html", context) for name in names]
    return {
        "revision": layout.sheet.revision,
        "seen": seal(layout.sheet, layout.sheet.working),
        "sections": layout.keys_of(shown),
        "lines": {
            line.key: line.html()
            for line in lines
            if line.key == edited or line.signature not in known
        },
        "panels": [*panels, layout.menu()],
        **({"table": table_state(layout)} if at_table else {}),
    }


def _unsaved(why: str, message: str) -> JsonResponse:
    return JsonResponse({"unsaved": why, "message": message})


def _number(post: QueryDict, name: str) -> int:
    try:
        return int(post.get(name, ""))
    except ValueError:
        raise BadRequest(f"The request must name its {name}.") from None


@require_GET
@never_cache
@login_required
def choices(request: HttpRequest, game_id: int) -> HttpResponse:
    """The legal values of one `field` of a line, whose form is the rest of the query."""
    layout, query = Layout(OpenSheet(seat_or_404(request, game_id))), request.GET
    kind, name = order_kinds().get(query.get("kind", "")), query.get("field", "")
    if kind is None or name not in kind.fields():
        raise BadRequest("There is no such field.")
    typed = typed_in(query, *kind.fields())
    known = read_values(layout.checker.context, kind, typed)[0]
    line = layout.lines.get(query.get("line", ""))
    if isinstance(line, CommandLine) and issubclass(kind, line.base):
        known |= line.given
    return JsonResponse({"options": finder_options(layout.checker, kind, name, known)})


@require_GET
@never_cache
@login_required
def picking_map(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    scenario, view = scenario_of(seat.game), view_of(seat.game, seat.kingdom)
    return HttpResponse(whole_map(seat.game, overlay_of(view, scenario)))


@require_GET
@never_cache
@login_required
def past_sheet(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    """A sheet as it was understood: the receipt for the open turn, and the record of an earlier."""
    seat = seat_or_404(request, game_id)
    try:
        written = OpenSheet(seat, number)
    except (Turn.DoesNotExist, NoReport):
        raise Http404("There is no sheet for that turn.") from None
    is_open = written.turn.is_open and not seat.game.is_finished and not seat.fallen
    if not is_open and not written.revision:
        written.working.entries.clear()
    layout = Layout(written)
    context = {
        "receipt": receipt(layout.checker),
        "is_open": is_open,
        "turns": _turns_written(seat),
    }
    return render(request, "orders/receipt.html", _context(layout) | context)


def _turns_written(seat: Seat) -> list[int]:
    sheets = Sheet.objects.filter(turn__game=seat.game_id, kingdom=seat.kingdom)
    return sorted(sheets.values_list("turn__number", flat=True))


def _context(layout: Layout) -> dict[str, Any]:
    written = layout.sheet
    return {
        "layout": layout,
        "sheet": written,
        "seat": written.seat,
        "game": written.seat.game,
        "game_id": written.seat.game_id,
        "turn": written.turn,
        "view": written.view,
    }
