"""The world's tables in the admin, for a GM who may see a game's secrets."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from games.access import games_managed_by, games_open_to, games_shared_by
from games.models import Game, User
from hyboria.console.world_forms import ArmyForm, RowForm
from kingdoms.models import Army, Character, Kingdom, Province
from kingdoms.rules.terms import ProvinceId
from kingdoms.storage import scenario_of
from kingdoms.storage.world import ABILITIES
from turns.editing import apply_edit

GAMES_OFFERED = 20  # the latest; any other's console leads to its own rows


class GameFilter(admin.SimpleListFilter):
    """One game at a time: the one that is asked for, or else the latest."""

    title = "game"
    parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        games = games_open_to(request.user).exclude(status=Game.Status.FORMING)
        asked = super().value() or ""
        chosen = games.filter(pk=int(asked)) if asked.isdecimal() else ()
        offered = dict.fromkeys([*chosen, *games[:GAMES_OFFERED]])
        return [(str(game.pk), f"{game} ({game.pk})") for game in offered]

    def value(self) -> str:
        return super().value() or next((game for game, _ in self.lookup_choices), "")

    def choices(self, changelist: Any) -> Iterator[Any]:
        return islice(super().choices(changelist), 1, None)  # without "All"

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        game = self.value()
        return queryset.filter(game=int(game)) if game.isdecimal() else queryset.none()


class RowAdmin(admin.ModelAdmin[Any]):
    """Rows are changed here, but only the rules add or remove them."""

    form = RowForm
    list_filter = (GameFilter,)
    list_select_related = ("game__setting",)
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = None
    identity: tuple[str, ...]
    editable: tuple[str, ...]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff and not (obj and obj.game.is_finished)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(game__in=games_open_to(request.user))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would let an address filter on any column of a related row, the seed too."""
        return lookup == GameFilter.parameter_name

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("game", *self.identity)

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        main = ("game", *self.identity, *self.editable)
        if not self.has_change_permission(request, obj):
            return ((None, {"fields": (*main, "rest")}),)
        warning = "Saving is logged, and every player is told that the world was edited."
        return (
            (None, {"fields": (*main, "turn"), "description": warning}),
            ("Other details", {"fields": ("rest",), "classes": ["collapse"]}),
        )

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        if not self.has_change_permission(request, obj):
            kwargs["form"] = forms.ModelForm
        return super().get_form(request, obj, change, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        hidden = games_managed_by(request.user).filter(pk__in=games_shared_by(request.user))
        if names := ", ".join(map(str, hidden)):
            messages.warning(request, f"Hidden, because you play there with other people: {names}.")
        return super().changelist_view(request, extra_context)

    def save_model(self, request: HttpRequest, obj: Any, form: RowForm, change: bool) -> None:
        if form.edit.after.world != form.edit.before.world:
            apply_edit(form.edit, cast(User, request.user), form.details())


def _place(row: Any, province: int) -> str:
    return scenario_of(row.game).place(ProvinceId(province))


@admin.register(Kingdom)
class KingdomAdmin(RowAdmin):
    list_display = ("code", "name", "seat_of_power", "treasury", "monarch", "game")
    search_fields = ("code",)
    ordering = ("-game_id", "code")
    identity = ("code", "name")
    editable = ("capital", "treasury", "monarch")

    def name(self, row: Any) -> str:
        return scenario_of(row.game).realms[row.code].name

    @admin.display(description="capital")
    def seat_of_power(self, row: Kingdom) -> str:
        return _place(row, row.capital)


@admin.register(Province)
class ProvinceAdmin(RowAdmin):
    list_display = ("province", "owner", "ruler", "loyalty", "game")
    search_fields = ("=number", "owner")
    ordering = ("-game_id", "number")
    identity = ("province",)
    editable = ("owner", "ruler", "loyalty")

    @admin.display(ordering="number")
    def province(self, row: Province) -> str:
        return _place(row, row.number)


@admin.register(Character)
class CharacterAdmin(RowAdmin):
    list_display = ("code", "name", "calling", "years", "place", "army", "game")
    search_fields = ("code", "name")
    ordering = ("-game_id", "code")
    identity = ("code",)
    editable = ("name", "calling", "gender", "age", "province", "army", "wounds", *ABILITIES)

    @admin.display(description="age", ordering="age")
    def years(self, row: Character) -> int:
        return int(row.age)

    @admin.display(description="province", ordering="province")
    def place(self, row: Character) -> str:
        return _place(row, row.province)


@admin.register(Army)
class ArmyAdmin(RowAdmin):
    form = ArmyForm
    list_display = ("__str__", "name", "place", "status", "strength", "game")
    search_fields = ("kingdom", "code", "name")
    ordering = ("-game_id", "kingdom", "code")
    identity = ("kingdom", "code")
    editable = ("name", "province", "status", "troops")

    @admin.display(description="province", ordering="province")
    def place(self, row: Army) -> str:
        return _place(row, row.province)

    @admin.display(description="troops")
    def strength(self, row: Army) -> int:
        return len(row.troops)
