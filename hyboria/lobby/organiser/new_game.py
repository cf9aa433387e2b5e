"""The short form with which any account opens a game."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from battles.narration.wording import capital
from engine.scenarios import HYBORIA
from engine.scenarios.making import MOST_PLAYERS
from engine.world.scenario import Scenario
from games.models import Game, User
from games.models.game import MOST_TEAMS, GameLength
from games.organiser.clock import terms_to_suit
from games.refusal import Refusal
from games.wording import say, say_lazily
from hyboria.console.fields import LevelField
from hyboria.lobby.organiser import fields
from hyboria.lobby.organiser.opening import bar_to_opening, fault_of_size, kingdoms_for, open_game
from kingdoms.lengths import lengths_of, offer_lengths
from kingdoms.worlds import default_world, worlds
from turns.neighbourhood import neighbourhood
from turns.new_worlds import WorldRecipe, draw_world, new_world_seed
from turns.starting import ALWAYS_PUBLIC, NO_HOUSE_RULE, GameFiles, files_of, ice_age_options

# Choosing a world fetches its lengths and kingdoms.
FOLLOW_THE_WORLD = {
    "hx-get": reverse_lazy("lobby:friends"),
    "hx-include": "#id_length",
    "hx-select-oob": "#id_length,#id_heart,#secret-standings,#house-rule",
    "hx-swap": "none",
}


def _playable(world: Scenario) -> dict[str, str]:
    names = {code: capital(realm.name) for code, realm in world.realms.items() if realm.playable}
    return dict(sorted(names.items(), key=lambda each: each[1].removeprefix("The ")))


class OpenGameForm(forms.Form):
    """All but the name and the size may be left out, and then take their first choice."""

    IN_LINKS = ("world", "length", "new_world", "players", "world_seed")
    RARE = (
        "listed",
        "least_share",
        "allotment",
        "heart",
        "world_seed",
        "secret_standings",
        "starts_at",
    )

    name = fields.name_field()
    world = forms.TypedChoiceField(
        choices=lambda: [(key, world.scenario.name) for key, world in worlds().items()],
        widget=forms.Select(FOLLOW_THE_WORLD),
        required=False,
        empty_value=HYBORIA.name,
    )
    new_world = forms.BooleanField(
        label="A new world",
        required=False,
        help_text=(
            "A map is drawn for your number of players, with that world’s peoples. All start "
            "equal, so it is the fair choice for a small group. You can draw it again."
        ),
    )
    players = forms.IntegerField(
        min_value=2, initial=4, help_text="Yourself included. The computer rules the rest."
    )
    teams = forms.TypedChoiceField(
        choices=[
            (0, "None: each for themselves"),
            (1, "All against the computer"),
            *((n, f"{n} teams") for n in range(2, MOST_TEAMS + 1)),
        ],
        coerce=int,
        required=False,
        empty_value=0,  # type: ignore[arg-type]  # the stubs allow only text
    )
    interval = fields.PaceField(
        initial=timedelta(days=2), help_text="A turn also runs as soon as all are ready."
    )
    length = forms.TypedChoiceField(
        choices=GameLength.choices, required=False, empty_value=GameLength.SHORT
    )
    level = LevelField()
    contact = fields.contact_field()
    anonymous = forms.BooleanField(
        required=False,
        help_text=say_lazily("Kingdoms are drawn by lot, and nobody is named until the end."),
    )

    listed = fields.listed_field()
    least_share = fields.LeastShareField()
    allotment = forms.TypedChoiceField(
        label=say_lazily("Who gets which kingdom"),
        choices=Game.Allotment.choices,
        required=False,
        empty_value=Game.Allotment.PICK,
    )
    heart = forms.ChoiceField(
        label="Gathered around",
        error_messages={"invalid_choice": say_lazily("Choose one of this world’s kingdoms.")},
        required=False,
        help_text=say_lazily("This kingdom and its nearest neighbours are offered."),
    )
    world_seed = fields.world_seed_field()
    secret_standings = Game._meta.get_field("secret_standings").formfield()
    building = Game._meta.get_field("building").formfield()
    starts_at = fields.StartDateField()

    def __init__(self, data: Any = None, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        self.listed_world = worlds().get(self["world"].value()) or default_world()
        scenario = self.listed_world.scenario
        offer_lengths(self, reversed(lengths_of(scenario.tuning).items()))
        hearts = [("", "The middle of things"), *_playable(scenario).items()]
        cast(forms.ChoiceField, self.fields["heart"]).choices = hearts
        self.fields["level"].help_text = ""
        self.fields["starts_at"].help_text = fields.start_date_help()

    def set_pace(self, interval: timedelta | None) -> None:
        """A program may choose a pace that is not on the list."""
        field = cast(fields.PaceField, self.fields["interval"])
        field.offer(interval)
        self.data = {**self.data, "interval": field.prepare_value(interval)}

    @property
    def rare(self) -> list[forms.BoundField]:
        return [self[name] for name in self.RARE]

    @property
    def shows_secrecy(self) -> bool:
        """A world with ranks has no secret standings. A stray tick is shown, with its error."""
        field = self["secret_standings"]
        return not self.listed_world.scenario.tuning.rules.ranks or bool(field.errors)

    @property
    def shows_building(self) -> bool:
        """Likewise for the house rule."""
        return self.listed_world.scenario.tuning.offers_building or bool(self["building"].errors)

    @property
    def unfolded(self) -> bool:
        """Whether there is a fault among the rarer fields, or a seed."""
        return bool(self["world_seed"].value()) or any(field.errors for field in self.rare)

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        size, teams = chosen.get("players"), chosen.get("teams", 0)
        new = chosen.get("new_world")
        room = MOST_PLAYERS if new else len(_playable(self.listed_world.scenario))
        if new and chosen.get("heart"):
            self.add_error(
                "heart", say("A new world has kingdoms of its own. Leave this as it was.")
            )
        if chosen.get("world_seed") and not new:
            self.add_error("world_seed", "Only a new world has a seed. Ask for one, or clear this.")
        if chosen.get("secret_standings") and self.listed_world.scenario.tuning.rules.ranks:
            self.add_error("secret_standings", ALWAYS_PUBLIC)
        if chosen.get("building") and self.listed_world.scenario.tuning.rules.ranks:
            self.add_error("building", NO_HOUSE_RULE)
        if size and "world" in chosen and (fault := fault_of_size(size, teams, room)):
            self.add_error("players", fault)
        return chosen

    def save(self, organiser: User) -> Game:
        """Raises `Refusal`."""
        chosen = self.cleaned_data
        plain = ("name", "teams", "level", "contact", "anonymous", "listed", "least_share")
        game = Game(
            **{
                name: chosen[name] for name in (*plain, "secret_standings", "building", "starts_at")
            },
            # Whoever came second would see which kingdom the organiser had picked.
            allotment=Game.Allotment.DRAW if chosen["anonymous"] else chosen["allotment"],
            # An organiser's own zone might give them away.
            time_zone="UTC" if chosen["anonymous"] else organiser.time_zone or "UTC",
            run_when_ready=True,
            **terms_to_suit(chosen["interval"]),
            **ice_age_options(chosen["length"], self.listed_world.scenario.tuning),
        )
        game_files = self._game_files(organiser)
        heart = chosen["heart"] or game_files.scenario.recommended
        kingdoms = neighbourhood(game_files.scenario, heart, chosen["players"])
        return open_game(game, game_files, kingdoms, organiser)

    def _game_files(self, organiser: User) -> GameFiles:
        chosen = self.cleaned_data
        if not chosen["new_world"]:
            return files_of(self.listed_world)
        if bar := bar_to_opening(organiser):  # or the drawing would be for nothing
            raise Refusal(bar)
        kingdoms = kingdoms_for(chosen["players"], chosen["teams"])
        seed = chosen["world_seed"] or new_world_seed()
        return draw_world(WorldRecipe(self.listed_world, kingdoms, seed), organiser)


@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest and settings.HYBORIA_GAMES_EACH:
        messages.info(request, "To open a game for others, first keep your account.")
        return redirect_to_login(request.get_full_path(), "keep_account")
    asked = {name: request.GET[name] for name in OpenGameForm.IN_LINKS if name in request.GET}
    form = OpenGameForm(request.POST if request.method == "POST" else None, asked)
    if form.is_valid():
        try:
            game = form.save(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The game is open. Join it, and pass on its invitation.")
            return redirect("lobby:game", game.pk)
    context = {
        "form": form,
        "bar": None if form.is_bound else bar_to_opening(user),
        "organised": user.games_organised.filter(finished_at=None),
    }
    return render(request, "organiser/new_game.html", context)
