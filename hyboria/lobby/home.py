"""The home page, and “Play now”."""

from datetime import timedelta
from functools import cache

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from engine.scenarios import default_scenario
from engine.world.terms import KingdomCode
from games.accounts.guests import sign_in_guest
from games.accounts.limits import Limit
from games.models import HandIn, Seat, Turn, User
from kingdoms.atlas import excerpt
from kingdoms.reporting.maps import shipped_land
from kingdoms.views.gallery import gallery_entries
from kingdoms.views.solo_options import SoloOptionsForm, options_offered
from turns.starting import start_solo_game
from turns.suggest import begin_guiding

SOLO_GAMES = Limit("new solo games", 12, timedelta(hours=1), each_guest=True)
GUESTS_GAMES = Limit("further solo games for the guests at one address", 60, timedelta(hours=1))
FEATURED = 4


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    scenario = default_scenario()
    # One kingdom for each way of playing, the largest that has it first among its ways.
    by_size = sorted(gallery_entries().values(), key=lambda each: each.provinces)
    by_way = {each.realm.ways[0]: each for each in by_size if each.realm.ways}
    context = {
        **_choice(request, scenario.recommended),
        "scenario": scenario,
        "map": _world(),
        "featured": [by_way[way] for way in sorted(by_way)][::2][:FEATURED],
        "seats": seats_of(request.user) if request.user.is_authenticated else (),
    }
    return render(request, "lobby/home.html", context)


def play(request: HttpRequest) -> HttpResponse:
    """A POST starts a solo game. A GET, as after signing up, only asks."""
    posted = request.method == "POST"
    asked = (request.POST if posted else request.GET).get("kingdom", "")
    code = KingdomCode(asked.strip().upper() or default_scenario().recommended)
    if code not in gallery_entries():
        fault = "That kingdom cannot be played. Choose one from the list."
        return _refuse(request, default_scenario().recommended, fault)
    if not posted:
        return render(request, "lobby/play.html", _choice(request, code))
    options = SoloOptionsForm(request.POST)
    if not options.is_valid():
        return _refuse(request, code, options.faults)
    if not (request.user.is_authenticated or settings.HYBORIA_GUESTS):
        sign_in_page = "account_signup" if settings.HYBORIA_SIGNUP else "account_login"
        sent = {name: request.POST[name] for name in options.fields if name in request.POST}
        again = reverse("lobby:play", query={"kingdom": code, **sent})
        return redirect_to_login(again, sign_in_page)
    if request.user.is_authenticated and request.user.is_guest:
        GUESTS_GAMES.spend(request)
    player = sign_in_guest(request)
    SOLO_GAMES.spend(request)
    game = start_solo_game(player, code, **options.cleaned_data)
    begin_guiding(game.seats.get(kingdom=code))
    return redirect("kingdoms:report", game.pk)


def seats_of(player: User) -> QuerySet[Seat]:
    """A player's seats, newest first, each with its game's `number`, `deadline` and `ready`."""
    latest = Turn.objects.filter(game=OuterRef("game")).order_by("-number")
    ready = HandIn.objects.filter(seat=OuterRef("pk"), ready=True)
    return (
        player.seats.select_related("game")
        .annotate(
            number=Subquery(latest.values("number")[:1]),
            deadline=Subquery(latest.values("deadline")[:1]),
            ready=Exists(ready.exclude(turn__state=Turn.State.DONE)),
        )
        .order_by("-game_id")
    )


def _refuse(request: HttpRequest, chosen: KingdomCode, fault: str) -> HttpResponse:
    context = {**_choice(request, chosen), "fault": fault}
    return render(request, "lobby/play.html", context, status=400)


def _choice(request: HttpRequest, chosen: KingdomCode) -> dict[str, object]:
    return {
        "options": options_offered(request),
        "gallery_entries": gallery_entries().values(),
        "chosen": gallery_entries()[chosen].realm,
        "recommended": default_scenario().recommended,
    }


@cache
def _world() -> str:
    return excerpt(shipped_land(), ())
