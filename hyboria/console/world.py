"""The world's tables in the admin, for a GM who may see a game's secrets."""

from collections import Counter
from typing import Any, ClassVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.utils import lookup_field
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse

from engine.world.terms import ProvinceId, kingdom_of
from games.access import games_managed_by, games_open_to, games_shared_by
from games.models import User
from hyboria.console import world_forms
from hyboria.console.current_game import LAST_OPENED, GameFilter, enter_game
from hyboria.console.world_forms import RowForm
from hyboria.console.world_names import army_name, power_name
from kingdoms.models import Army, Character, Kingdom, Province
from kingdoms.reporting.search import search_words
from kingdoms.storage import scenario_of
from kingdoms.storage.world import ABILITIES
from turns.world_editing.edit import apply_edit


class RowAdmin(admin.ModelAdmin[Any]):
    """Rows are changed here, but only the rules add or remove them."""

    form: type[RowForm]
    search_fields = ("pk",)  # it only brings the box: see `get_search_results`
    list_filter = (GameFilter,)
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    actions = None
    identity: tuple[str, ...]
    editable: tuple[str, ...]
    searched: tuple[str, ...]
    courtier = ""  # the column, if any, that holds a character's code
    named: ClassVar[dict[str, str]] = {}  # for each column of codes, the method that names them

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
        rows = super().get_queryset(request).filter(game__in=games_open_to(request.user))
        rows = rows.select_related("game__setting")
        if not self.courtier:
            return rows
        holder = Character.objects.filter(game=OuterRef("game"), code=OuterRef(self.courtier))
        return cast(QuerySet[Any], rows.annotate(courtier_name=Subquery(holder.values("name"))))

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        if row is not None:
            row.shown_as = self.heading(row)
        return row

    def heading(self, row: Any) -> str:
        """What headings and messages call a row."""
        return str(lookup_field(self.identity[0], row, self)[2])

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Most names are in the scenario and in no column, so one game's rows are read through."""
        if not (words := search_words(search_term).split()):
            return queryset, False
        found = [row.pk for row in queryset if self._shows(row, words)]
        return queryset.filter(pk__in=found), False

    def _shows(self, row: Any, words: list[str]) -> bool:
        cells = (lookup_field(column, row, self)[2] for column in self.searched)
        text = search_words(" ".join(str(cell) for cell in cells if cell))
        return all(word in (text.split() if word.isdecimal() else text) for word in words)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would let an address filter on any column of a related row, the seed too."""
        return lookup == GameFilter.parameter_name

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return ("game", *self.identity, *self.named.values())

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        main = ("game", *self.identity, *self.editable)
        if not self.has_change_permission(request, obj):
            return ((None, {"fields": (*(self.named.get(name, name) for name in main), "rest")}),)
        warning = "Saving is logged, and every player is told that the world was edited."
        optional = tuple(self.form.optional_values(obj))
        return (
            (None, {"fields": (*main, *self.form.lifted, "turn"), "description": warning}),
            *([("This world’s own rules", {"fields": optional})] if optional else ()),
            ("Other details", {"fields": ("rest",), "classes": ["collapse"]}),
        )

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        kwargs["fields"] = (*self.editable, "rest")  # the form itself adds those with no column
        if not self.has_change_permission(request, obj):
            kwargs["form"] = forms.ModelForm
        return super().get_form(request, obj, change, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        hidden = games_managed_by(request.user).filter(pk__in=games_shared_by(request.user))
        if names := ", ".join(map(str, hidden)):
            messages.warning(request, f"Hidden, because you play there with other people: {names}.")
        page = super().changelist_view(request, extra_context)
        context = (page.context_data if isinstance(page, TemplateResponse) else None) or {}
        for spec in context["cl"].filter_specs if "cl" in context else ():
            if spec.game_id:
                enter_game(request, spec.game_id, context["available_apps"])
        return page

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        enter_game(request, context["original"].game_id, context["available_apps"])
        return super().render_change_form(request, context, *args, **kw)

    def save_model(self, request: HttpRequest, obj: Any, form: RowForm, change: bool) -> None:
        obj.was_edited = form.edit.after.world != form.edit.before.world
        if obj.was_edited:
            apply_edit(form.edit, cast(User, request.user), form.details())

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        return super().log_change(request, obj, message) if obj.was_edited else None

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if obj.was_edited:
            return super().response_change(request, obj)
        messages.warning(request, f"Nothing was changed: {obj} is as it was.")
        return self.response_post_save_change(request, obj)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> HttpResponseRedirect:
        request.session[LAST_OPENED] = obj.game_id
        return super().response_post_save_change(request, obj)


def _place(row: Any, province: int) -> str:
    return scenario_of(row.game).place(ProvinceId(province))


def _courtier(row: Any, code: str) -> str | None:
    return f"{row.courtier_name} ({code})" if code else None


@admin.register(Kingdom)
class KingdomAdmin(RowAdmin):
    form = world_forms.KingdomForm
    list_display = ("kingdom", "seat_of_power", "treasury", "crowned", "game")
    searched = ("kingdom", "seat_of_power", "crowned")
    ordering = ("-game_id", "code")
    identity = ("kingdom",)
    editable = ("capital", "treasury", "monarch")
    courtier = "monarch"
    named = {"capital": "seat_of_power", "monarch": "crowned"}

    @admin.display(ordering="code")
    def kingdom(self, row: Kingdom) -> str:
        return power_name(scenario_of(row.game), row.code)

    @admin.display(description="capital")
    def seat_of_power(self, row: Kingdom) -> str:
        return _place(row, row.capital)

    @admin.display(description="monarch")
    def crowned(self, row: Kingdom) -> str | None:
        return _courtier(row, row.monarch)


@admin.register(Province)
class ProvinceAdmin(RowAdmin):
    form = world_forms.ProvinceForm
    list_display = ("province", "held_by", "ruled_by", "loyalty", "game")
    searched = ("province", "held_by", "ruled_by")
    ordering = ("-game_id", "number")
    identity = ("province",)
    editable = ("owner", "ruler", "loyalty")
    courtier = "ruler"
    named = {"owner": "held_by", "ruler": "ruled_by"}

    @admin.display(ordering="number")
    def province(self, row: Province) -> str:
        return _place(row, row.number)

    @admin.display(description="owner", ordering="owner")
    def held_by(self, row: Province) -> str:
        return power_name(scenario_of(row.game), row.owner)

    @admin.display(description="ruler", ordering="ruler")
    def ruled_by(self, row: Province) -> str | None:
        return _courtier(row, row.ruler)


@admin.register(Character)
class CharacterAdmin(RowAdmin):
    form = world_forms.CharacterForm
    list_display = ("code", "name", "court", "calling", "years", "place", "army", "game")
    searched = ("code", "name", "court", "calling", "place", "army")
    ordering = ("-game_id", "code")
    identity = ("code", "court")
    editable = ("name", "calling", "gender", "age", "province", "army", "wounds", *ABILITIES)
    named = {"province": "place"}

    @admin.display(description="kingdom")
    def court(self, row: Any) -> str:
        return power_name(scenario_of(row.game), kingdom_of(row.code))

    @admin.display(description="age", ordering="age")
    def years(self, row: Character) -> int:
        return int(row.age)

    @admin.display(description="province", ordering="province")
    def place(self, row: Character) -> str:
        return _place(row, row.province)


@admin.register(Army)
class ArmyAdmin(RowAdmin):
    form = world_forms.ArmyForm
    list_display = ("__str__", "name", "power", "place", "status", "strength", "game")
    searched = ("code", "name", "power", "place", "status")
    ordering = ("-game_id", "kingdom", "code")
    identity = ("power", "code")
    editable = ("name", "province", "status")
    named = {"province": "place", "troops": "muster"}

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        main, *others = super().get_fieldsets(request, obj)
        troops = ["muster"]
        if self.has_change_permission(request, obj):
            troops = list(world_forms.troop_fields(obj, scenario_of(obj.game)))
        return (main, ("Troops", {"fields": troops}), *others)

    def heading(self, row: Army) -> str:
        return f"{army_name(row.code, row.name)}, {self.power(row)}"

    @admin.display(description="kingdom", ordering="kingdom")
    def power(self, row: Army) -> str:
        return power_name(scenario_of(row.game), row.kingdom)

    @admin.display(description="province", ordering="province")
    def place(self, row: Army) -> str:
        return _place(row, row.province)

    @admin.display(description="troops")
    def strength(self, row: Army) -> int:
        return len(row.troops)

    @admin.display(description="troops")
    def muster(self, row: Army) -> str:
        types = scenario_of(row.game).troop_types
        counts = Counter(types[troop[1]].name for troop in row.troops)
        return ", ".join(f"{count} {name}" for name, count in counts.items()) or "None"
