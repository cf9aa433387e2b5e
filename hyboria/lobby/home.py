"""The home page, and “Play now”."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from engine.world.terms import KingdomCode
from games.accounts.guests import sign_in_guest
from games.accounts.limits import Limit
from games.models import HandIn, Seat, Turn, User
from games.wording import say
from kingdoms.views.gallery import gallery_of
from kingdoms.views.solo_options import SoloOptionsForm, options_offered
from kingdoms.worlds import ListedWorld, default_world
from turns.starting import files_of, start_solo_game
from turns.suggest import begin_guiding

SOLO_GAMES = Limit("new solo games", 12, timedelta(hours=1), each_guest=True)
GUESTS_GAMES = Limit("further solo games for the guests at one address", 60, timedelta(hours=1))
FEATURED = 4


@require_safe
def home(request: HttpRequest, world: ListedWorld | None = None) -> HttpResponse:
    world = world or default_world()
    scenario, gallery = world.scenario, gallery_of(world)
    # One kingdom for each way of playing, the largest that has it first among its ways.
    by_size = sorted(gallery.entries.values(), key=lambda each: each.provinces)
    by_way = {each.realm.ways[0]: each for each in by_size if each.realm.ways}
    featured = [by_way[way] for way in sorted(by_way)][::2][:FEATURED]
    # A world with few ways of playing fills the row with others.
    featured += [each for each in by_size if each not in featured][: FEATURED - len(featured)]
    context = {
        **_choice(request, world, scenario.recommended),
        "map": gallery.world_map,
        "featured": featured,
        "seats": seats_of(request.user) if request.user.is_authenticated else (),
    }
    return render(request, "lobby/home.html", context)


def play(request: HttpRequest, world: ListedWorld | None = None) -> HttpResponse:
    """A POST starts a solo game. A GET, as after signing up, only asks."""
    world = world or default_world()
    posted = request.method == "POST"
    asked = (request.POST if posted else request.GET).get("kingdom", "")
    code = KingdomCode(asked.strip().upper() or world.scenario.recommended)
    if code not in gallery_of(world).entries:
        fault = say("That kingdom cannot be played. Choose one from the list.")
        return _refuse(request, world, world.scenario.recommended, fault)
    if not posted:
        return render(request, "lobby/play.html", _choice(request, world, code))
    options = SoloOptionsForm(request.POST)
    if not options.is_valid():
        return _refuse(request, world, code, options.faults)
    if must_sign_in(request):
        sent = {name: request.POST[name] for name in options.fields if name in request.POST}
        return sign_in_first(f"{world.url('lobby:play')}?{urlencode({'kingdom': code, **sent})}")
    return begin_alone(request, code, scenario=files_of(world), **options.cleaned_data)


def must_sign_in(request: HttpRequest) -> bool:
    return not (request.user.is_authenticated or settings.HYBORIA_GUESTS)


def sign_in_first(way_back: str) -> HttpResponse:
    page = "account_signup" if settings.HYBORIA_SIGNUP else "account_login"
    return redirect_to_login(way_back, page)


def begin_alone(request: HttpRequest, code: KingdomCode, **options: Any) -> HttpResponse:
    """Start the visitor's solo game, as a new guest if need be."""
    if request.user.is_authenticated and request.user.is_guest:
        GUESTS_GAMES.spend(request)
    player = sign_in_guest(request)
    SOLO_GAMES.spend(request)
    game = start_solo_game(player, code, **options)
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


def _refuse(
    request: HttpRequest, world: ListedWorld, chosen: KingdomCode, fault: str
) -> HttpResponse:
    context = {**_choice(request, world, chosen), "fault": fault}
    return render(request, "lobby/play.html", context, status=400)


def _choice(request: HttpRequest, world: ListedWorld, chosen: KingdomCode) -> dict[str, object]:
    entries = gallery_of(world).entries
    return {
        "world": world,
        "scenario": world.scenario,
        "options": options_offered(request, world.scenario.tuning),
        "play_url": world.url("lobby:play"),
        "gallery_url": world.url("kingdoms:gallery"),
        "gallery_entries": entries.values(),
        "chosen": entries[chosen].realm,
        "recommended": world.scenario.recommended,
    }
