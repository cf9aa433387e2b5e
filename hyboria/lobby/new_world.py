"""A new world to play alone: its map, its kingdoms, and the start of a game on it.

Its address is its recipe, so nothing is stored until a game begins, each tab keeps its own world,
and the Back button brings back the one before.
"""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from engine.scenarios.making import FEWEST_PLAYERS, MOST_PLAYERS
from engine.world.terms import KingdomCode
from games.accounts.limits import LimitReachedError
from games.models.game import GameLength
from games.refusal import Refusal
from games.wording import say
from hyboria.lobby.home import begin_alone, must_sign_in, sign_in_first
from hyboria.lobby.organiser.fields import world_seed_field
from kingdoms.atlas import LandLink, atlas
from kingdoms.page_cache import cached
from kingdoms.reporting.maps import drawn_land
from kingdoms.views.gallery import Gallery, exhibit_page
from kingdoms.views.land import serve_land
from kingdoms.views.solo_options import SoloOptionsForm, options_offered
from kingdoms.worlds import ListedWorld, default_world
from turns.new_worlds import WorldRecipe, draw_world, new_world_seed

USUAL_SIZE = 6
SIZES = f"Give a number from {FEWEST_PLAYERS} to {MOST_PLAYERS}."


class NewWorldForm(forms.Form):
    players = forms.IntegerField(
        min_value=FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        initial=USUAL_SIZE,
        help_text="Yourself included. The computer rules the rest.",
        error_messages=dict.fromkeys(("required", "invalid", "min_value", "max_value"), SIZES),
    )
    world_seed = world_seed_field()


@require_safe
def choose_size(request: HttpRequest, world: ListedWorld | None = None) -> HttpResponse:
    world = world or default_world()
    form = NewWorldForm(request.GET if "players" in request.GET else None)
    if form.is_valid():
        seed = form.cleaned_data["world_seed"] or new_world_seed()
        return redirect(world.url("lobby:drawn_world", form.cleaned_data["players"], seed))
    return _form_page(request, world, form)


def _form_page(
    request: HttpRequest, world: ListedWorld, form: NewWorldForm, refusal: str = ""
) -> HttpResponse:
    context = {"form": form, "world": world, "refusal": refusal}
    status = 400 if refusal or form.errors else 200
    return render(request, "lobby/new_world.html", context, status=status)


class DrawnWorld:
    def __init__(self, request: HttpRequest, recipe: WorldRecipe) -> None:
        self.request, self.recipe = request, recipe
        self.files = draw_world(recipe, request)
        self.gallery = Gallery(
            self.files.scenario, lambda: self.land, lambda code: self.url("drawn_kingdom", code)
        )

    def url(self, name: str = "drawn_world", *args: str) -> str:
        peoples, kingdoms, seed = self.recipe
        return peoples.url(f"lobby:{name}", kingdoms, seed, *args)

    @cached_property
    def land(self) -> LandLink:
        file = drawn_land(self.files.scenario, self.files.drawing)
        return LandLink(file, self.url("drawn_land", file.digest))

    @property
    def ways_to_play(self) -> dict[str, object]:
        return {
            "options": options_offered(self.request, self.files.tuning, GameLength.SHORT),
            "play_url": self.url(),
            "gallery_url": f"{self.url()}#kingdoms",
        }


def of_drawn_world(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hand a view the world that its address names. Only those who could play may have it drawn."""

    @wraps(view)
    def with_world(
        request: HttpRequest, size: int, seed: str, world: ListedWorld | None = None, **rest: Any
    ) -> HttpResponse:
        world = world or default_world()
        form = NewWorldForm({"players": size, "world_seed": seed})
        if not form.is_valid():
            raise Http404("There is no such world.")
        if must_sign_in(request):
            return sign_in_first(request.path)
        try:
            drawn = DrawnWorld(request, WorldRecipe(world, size, seed))
        except LimitReachedError:
            raise
        except Refusal as refusal:
            return _form_page(request, world, form, str(refusal))
        return view(request, drawn, **rest)

    return with_world


@of_drawn_world
def drawn_world(request: HttpRequest, drawn: DrawnWorld) -> HttpResponse:
    """A POST starts the game."""
    scenario, entries, fault = drawn.files.scenario, drawn.gallery.entries, ""
    if request.method == "POST":
        code = KingdomCode(request.POST.get("kingdom", "").strip().upper() or scenario.recommended)
        options = SoloOptionsForm(request.POST)
        if code in entries and options.is_valid():
            return begin_alone(request, code, scenario=drawn.files, **options.cleaned_data)
        fault = options.faults or say("That kingdom cannot be played. Choose one from the list.")
    peoples, size, seed = drawn.recipe
    same = {"world": peoples.key, "new_world": "on", "players": size, "world_seed": seed}
    context = {
        **drawn.ways_to_play,
        "fault": fault,
        "sizes": (FEWEST_PLAYERS, MOST_PLAYERS),
        "recipe": drawn.recipe,
        "scenario": scenario,
        "atlas": cached("new-atlas", drawn.land.address, lambda: atlas(drawn.land)),
        "gallery_entries": entries.values(),
        "chosen": entries[scenario.recommended].realm,
        "friends_url": reverse("lobby:friends", query=same),
    }
    return render(request, "lobby/drawn_world.html", context, status=400 if fault else 200)


@require_safe
@of_drawn_world
def drawn_kingdom(request: HttpRequest, drawn: DrawnWorld, code: str) -> HttpResponse:
    return exhibit_page(request, drawn.gallery, code, **drawn.ways_to_play)


@require_safe
@of_drawn_world
def land(request: HttpRequest, drawn: DrawnWorld, digest: str) -> HttpResponse:
    return serve_land(request, drawn.land.file, digest, private=True)
