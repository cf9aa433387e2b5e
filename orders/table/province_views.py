"""The fragments that the war table fetches for a province."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from engine.world.terms import ProvinceId
from games.access import seat_or_404
from orders.page.checker import SheetChecker
from orders.page.layout import Layout
from orders.page.province_edits import plan_in
from orders.table.campaign_estimate import CampaignEstimate
from orders.table.province import ProvincePanel
from orders.writing import OpenSheet


@require_GET
@never_cache
@login_required
def province(request: HttpRequest, game_id: int, number: int) -> HttpResponse:
    """Its panel or, if the query is a campaign's form, only the estimate for those armies."""
    seat = seat_or_404(request, game_id)
    if seat.game.is_finished or seat.fallen:
        raise Http404("No more orders can be given.")
    sheet = OpenSheet(seat)
    if number not in sheet.scenario.lands:
        raise Http404("There is no such province.")
    if "kind" in request.GET:
        plan, armies = plan_in(SheetChecker(sheet), request.GET)
        if any(army not in plan.calls for army in armies):
            raise BadRequest("There is no such army.")
        context = {"campaign": CampaignEstimate(plan, armies)}
        return render(request, "orders/table/province-estimate.html", context)
    panel = ProvincePanel(Layout(sheet), ProvinceId(number))
    return render(request, "orders/table/province.html", {"panel": panel, "game_id": game_id})
