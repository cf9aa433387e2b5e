"""The list of games, the form that makes one, and each game's console."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.forms import ModelForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone

from games.access import games_managed_by, may_see_secrets
from games.gm_actions import change_options, delete_game
from games.models import Game, Turn, User
from games.refusal import Refusal
from games.submissions.changes import lock_forms, with_stale_check
from hyboria.addresses import full_address
from hyboria.console import game_forms
from hyboria.console.act import ActForm, GameConsole
from hyboria.console.current_game import enter_game
from hyboria.console.fields import PlayerField
from hyboria.console.overview import ACTS, overview
from kingdoms.storage.setting import in_words_of
from kingdoms.worlds import worlds
from turns.starting import form_game
from turns.team_dealing import set_teams

SUGGESTED_NAMES = 2000


class StatusFilter(admin.ChoicesFieldListFilter):
    def choices(self, changelist: Any) -> Iterator[Any]:
        hidden = Game.Status.IMPORTING.label
        return (each for each in super().choices(changelist) if each["display"] != hidden)


@admin.register(Game)
class GameAdmin(admin.ModelAdmin[Game]):
    list_display = ("name", "status", "turn", "deadline", "trouble", "solo")
    list_filter = (("status", StatusFilter), "solo")
    search_fields = ("name",)
    actions = None

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return request.user.is_staff

    def has_delete_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        if obj is None or obj.status == Game.Status.FORMING:
            return request.user.is_staff
        return request.user.is_superuser and (obj.solo or obj.is_finished)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """The admin would otherwise list every row of the game."""
        return [f"{game}, with all its turns and reports" for game in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Game) -> None:
        delete_game(obj, cast(User, request.user))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        current = Turn.objects.filter(game=OuterRef("pk")).order_by("-number")[:1]
        return games_managed_by(request.user).annotate(
            turn_number=Subquery(current.values("number")),
            turn_deadline=Subquery(current.values("deadline")),
            turn_failures=Subquery(current.values("failures")),
        )

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would let an address filter on any column, and so spell out the seed."""
        return lookup in ("status__exact", "solo__exact")

    @admin.display(ordering="turn_number")
    def turn(self, game: Any) -> Any:
        return game.turn_number

    @admin.display(ordering="turn_deadline")
    def deadline(self, game: Any) -> Any:
        return game.turn_deadline if game.status == Game.Status.RUNNING else None

    def trouble(self, game: Any) -> str:
        return "The turn has failed" if game.turn_failures and not game.is_finished else ""

    def get_form(
        self, request: HttpRequest, obj: Game | None = None, change: bool = False, **kwargs: Any
    ) -> type[ModelForm[Game]]:
        host = request.user.is_superuser
        return game_forms.NewGameForm if host else game_forms.UploadOnlyGameForm

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """The admin would fill the form from the address, with text where a span is expected."""
        return {}

    def get_fieldsets(self, request: HttpRequest, obj: Game | None = None) -> Any:
        scenario = [name for name in self.get_form(request).base_fields if "scenario" in name]
        world = ["world"] if len(worlds()) > 1 else []
        more = (*game_forms.COMPANY, *game_forms.FIXED_AT_THE_START)
        return (
            (None, {"fields": ("name", "level", *world, *scenario)}),
            ("Teams", {"fields": ("teams", "team_size")}),
            ("Deadlines", {"fields": game_forms.PACE}),
            ("More options", {"fields": more, "classes": ["collapse"]}),
        )

    def save_model(self, request: HttpRequest, obj: Game, form: Any, change: bool) -> None:
        form_game(obj, form.game_files, [cast(User, request.user)])
        if obj.teams:
            set_teams(obj, form.dealt_teams())

    def response_add(
        self, request: HttpRequest, obj: Game, post_url_continue: str | None = None
    ) -> HttpResponse:
        return redirect("admin:games_game_act", obj.pk, "seats")

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("<int:pk>/options/", guard(self.options_view), name="games_game_options"),
            path("<int:pk>/do/<slug:slug>/", guard(self.act_view), name="games_game_act"),
            *super().get_urls(),
        ]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        console = self._context(request, object_id)
        context = overview(console) | {
            "may_delete": self.has_delete_permission(request, console.game),
            "invitation": full_address(request, "lobby:invitation", console.game.invitation),
        }
        return self._page(request, console, "game", console.game.name, context)

    def act_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        console = self._context(request, pk)
        if slug not in ACTS:
            raise Http404
        act = ACTS[slug]
        if not act.is_permitted(console):
            raise PermissionDenied("A GM who plays in a game cannot do this in it.")
        if not act.applies(console):
            messages.error(request, f"“{act.title}” cannot be done as the game now stands.")
            return _to_console(console)
        with timezone.override(console.game.time_zone):
            form = with_stale_check(act)(console, request.POST or None, request.GET.dict())
            valid = form.is_valid()
        if valid:
            try:
                with in_words_of(console.game):  # for the lines of the log, which players read
                    messages.success(request, form.perform())
                return _to_console(console)
            except Refusal as refusal:
                if not form.visible_fields():
                    messages.error(request, str(refusal))
                    return _to_console(console)
                form.add_error(None, str(refusal))
        context = {"form": form, "act": form, "button": act.title, "subtitle": console.turn}
        return self._page(request, console, "act", act.title, context | {"names": _usernames(form)})

    def options_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        console = self._context(request, pk)
        if console.turn and not console.sees_secrets:
            raise PermissionDenied("A GM who plays in a game cannot change its options.")
        with transaction.atomic() if request.POST else nullcontext():
            if request.POST:
                lock_forms()
            with timezone.override(console.game.time_zone):
                options = with_stale_check(game_forms.OptionsForm)
                form = options(request.POST or None, instance=Game.objects.get(pk=pk))
                changed = form.changed_data if form.is_valid() else None
            if changed is not None:
                try:
                    if changes := {name: form.cleaned_data[name] for name in changed}:
                        change_options(console.game, changes, console.gm)
                    messages.success(request, "The options are saved.")
                    return _to_console(console)
                except Refusal as refusal:
                    form.add_error(None, str(refusal))
        return self._page(request, console, "act", "Options", {"form": form, "button": "Save"})

    def _context(self, request: HttpRequest, pk: int | str) -> GameConsole:
        game = self.get_object(request, str(pk))
        if game is None:
            raise Http404("You are not a GM of this game.")
        gm = cast(User, request.user)
        return GameConsole(
            game, gm, game.turns.order_by("number").last(), may_see_secrets(gm, game)
        )

    def _page(
        self,
        request: HttpRequest,
        console: GameConsole,
        template: str,
        title: str,
        context: dict[str, Any],
    ) -> HttpResponse:
        frame = {"console": console, "game": console.game, "turn": console.turn, "opts": self.opts}
        context = self.admin_site.each_context(request) | frame | {"title": title} | context
        if console.turn and console.sees_secrets:
            enter_game(request, console.game.pk, context["available_apps"])
        with timezone.override(console.game.time_zone):
            return render(request, f"admin/console/{template}.html", context)


def _to_console(console: GameConsole) -> HttpResponseRedirect:
    return redirect("admin:games_game_change", console.game.pk)


def _usernames(form: ActForm) -> list[str]:
    """For the browser to suggest, if the form asks for any."""
    if not any(isinstance(field, PlayerField) for field in form.fields.values()):
        return []
    people = User.objects.filter(is_active=True, is_guest=False).order_by("username")
    return list(people.values_list("username", flat=True)[:SUGGESTED_NAMES])
