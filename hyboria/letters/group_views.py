"""Choosing a group of kingdoms, and the letters that pass within one."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.access import seat_or_404
from games.letters.groups import JOINER
from games.refusal import Refusal
from games.wording import say
from hyboria.letters.inbox import inbox_of
from hyboria.letters.views import letters_page, private, thread_page


@require_safe
@login_required
@private
def choose(request: HttpRequest, game_id: int) -> HttpResponse:
    """`?allies` ticks the ruler's allies. Nothing is sent from here."""
    inbox = inbox_of(seat_or_404(request, game_id))
    bars = {seat: inbox.bar_to(seat) for seat in inbox.others if seat.pk in inbox.rulers}
    asked = inbox.ties.allies if "allies" in request.GET else request.GET.getlist("to")
    ticked = [seat for seat, bar in bars.items() if seat.kingdom in asked and not bar]
    enclose, error = request.GET.get("enclose", ""), ""
    if "chosen" in request.GET:
        query = f"?{urlencode({'enclose': enclose})}" if enclose else ""
        if barred := [bar for seat, bar in bars.items() if seat.kingdom in asked and bar]:
            error = " ".join(dict.fromkeys(barred))
        elif not ticked:
            error = say("Tick the kingdoms that should get the letter.")
        elif len(ticked) == 1:
            pair = reverse("games:correspondence", args=[game_id, ticked[0].kingdom])
            return redirect(pair + query)
        else:
            team = inbox.team
            whole = team and {*ticked} == {*team.others} & bars.keys()
            group = team if team and whole else inbox.group_of(seat.kingdom for seat in ticked)
            return redirect(reverse("games:group", args=[game_id, group.slug]) + query)
    return letters_page(
        request, inbox, "choose", bars=bars, ticked=ticked, enclose=enclose, error=error
    )


@login_required
@private
def thread(request: HttpRequest, game_id: int, kingdoms: str) -> HttpResponse:
    inbox = inbox_of(seat_or_404(request, game_id))
    try:
        group = inbox.group_of(kingdoms.split(JOINER))
    except Refusal as refusal:
        raise Http404(str(refusal)) from refusal
    return thread_page(
        request,
        inbox,
        group,
        group=group,
        readers=inbox.readers_in(group),
        left_out=[(seat, bar) for seat in group.others if (bar := inbox.bar_to(seat))],
        secret_allies=inbox.secret_allies_in(group),
    )
