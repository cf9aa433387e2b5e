"""Dismissing the newcomer's guide."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.access import seat_or_404
from kingdoms.models import Guide

RETURNS = {"at_table": "orders:table", "on_sheet": "orders:sheet"}  # by the form's hidden field


@require_POST
@login_required
def dismiss(request: HttpRequest, game_id: int) -> HttpResponse:
    Guide.objects.filter(seat=seat_or_404(request, game_id)).delete()
    messages.info(request, "The guide is put away. The manual’s first chapter has the same steps.")
    pages = (page for field, page in RETURNS.items() if field in request.POST)
    return redirect(next(pages, "kingdoms:report"), game_id)
