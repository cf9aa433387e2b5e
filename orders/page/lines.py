"""The lines of a sheet, ready to be drawn. What is costly is worked out only if one is drawn."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, ClassVar

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from engine.catalogue.orders import order_kinds
from engine.orders.attempt import Attempt
from engine.orders.sheet.order import CheckStage, Order
from games.wording import Wording, active_words, say
from orders.page.checker import SheetChecker
from orders.page.form_values import required, typed_of
from orders.page.widgets import Widget, options_html, sentence, widgets_for
from orders.working_sheet import SheetEntry, Typed, digest


@dataclass(frozen=True)
class LineRemark:
    tone: str  # error, warning or info
    text: str


def percent(chance: float | None) -> str:
    """Odds as they are shown: never rounded to a certainty."""
    return "" if chance is None else f"{chance and min(max(chance, 0.01), 0.99):.0%}"


@lru_cache(maxsize=512)  # characters of like gifts have the same menu
def _menu(kinds: tuple[type[Order], ...], chosen: str, words: Wording | None) -> SafeString:
    """The active `words` are given only so that each world has its own entries."""
    groups = (
        (sentence(family.label), options_html(((k.kind(), say(k.title)) for k in group), chosen))
        for family, group in groupby(kinds, key=lambda kind: kind.family)
    )
    return format_html_join("", '<optgroup label="{}">{}</optgroup>', groups)


@dataclass
class SheetLine:
    template: ClassVar[str]
    has_help: ClassVar[bool] = False  # which opens on request, and holds the adviser's reason
    checker: SheetChecker
    key: str

    @cached_property
    def entry(self) -> SheetEntry:
        return self.checker.sheet.working.entries.get(self.key) or SheetEntry()

    @property
    def is_written(self) -> bool:
        return self.key in self.checker.sheet.working.entries

    @cached_property
    def kind(self) -> type[Order] | None:
        if self.entry.order:
            return type(self.entry.order)
        drafted = order_kinds().get(self.entry.draft.kind) if self.entry.draft else None
        return drafted or self.sole_kind

    @cached_property
    def typed(self) -> Typed:
        if self.entry.order:
            return typed_of(self.entry.order)
        return self.entry.draft.typed if self.entry.draft else {}

    @property
    def given(self) -> dict[str, Any]:
        """The fields that the line itself supplies."""
        return {}

    @property
    def stands_for(self) -> list[str]:
        """The keys of other lines whose orders it shows, and which are therefore not drawn."""
        return []

    @cached_property
    def sole_kind(self) -> type[Order] | None:
        """Where there is only one command to give, the line goes straight to its fields."""
        return None

    @property
    def is_sole(self) -> bool:
        return self.sole_kind is not None

    @property
    def tag(self) -> str:
        return self.kind.kind() if self.kind else ""

    @property
    def title(self) -> str:
        return say(self.kind.title) if self.kind else ""

    @property
    def name(self) -> str:
        return self.title

    @property
    def idle(self) -> str:
        """What is still to be decided, if the line is blank and should not be."""
        return ""

    @property
    def has_idlers(self) -> bool:
        """Whether "all without orders" includes it."""
        return bool(self.idle)

    @cached_property
    def notes(self) -> list[LineRemark]:
        order, draft, verdict = self.entry.order, self.entry.draft, self.checker.verdict
        if order and order in verdict.refused:
            return [LineRemark("error", verdict.refused[order])]
        if order:
            return [
                *(LineRemark("warning", text) for text in verdict.warnings.get(order, ())),
                *(LineRemark("info", text) for text in verdict.notes.get(order, ())),
            ]
        if draft and draft.problem:
            return [LineRemark("error", draft.problem)]
        return []

    @property
    def trouble(self) -> LineRemark | None:
        """Its first error or warning."""
        return next((each for each in self.notes if each.tone != "info"), None)

    @property
    def state(self) -> str:
        if self.trouble:
            return self.trouble.tone
        if self.entry.order:
            return "done"
        return "unfinished" if self.entry.draft else "idle" if self.idle else "blank"

    @cached_property
    def odds(self) -> str:
        order = self.entry.order
        if not isinstance(order, Attempt) or order in self.checker.verdict.refused:
            return ""
        return percent(order.odds(self.checker.context))

    @cached_property
    def unknowns(self) -> list[str]:
        order = self.entry.order
        if self.odds and isinstance(order, Attempt):
            return list(order.unknowns(self.checker.context))
        return []

    @property
    def question(self) -> str:
        asking = self.entry.draft and self.entry.draft.unconfirmed
        return say(self.kind.confirm) if asking and self.kind else ""

    @property
    def reason(self) -> str:
        """Why an adviser wrote the order."""
        return self.entry.reason

    @property
    def gist(self) -> str:
        return say(self.kind.help(self.checker.context.tuning)[0]) if self.kind else ""

    @property
    def manual(self) -> str:
        game_id = self.checker.sheet.seat.game_id
        return reverse("manual:order", args=[game_id, self.tag]) if self.kind else ""

    @cached_property
    def widgets(self) -> list[Widget]:
        return widgets_for(self.checker, self.kind, self.typed, self.given) if self.kind else []

    @cached_property
    def signature(self) -> str:
        """Changes whenever the line would be drawn differently from the same View."""
        return digest(self.key, self.entry, self.notes, self.odds, self.unknowns, self.basis())

    def basis(self) -> object:
        """What the drawing depends on, besides what is written on the line."""
        return self.checker.basis(self.kind.stage if self.kind else CheckStage.COMMAND)

    def html(self) -> SafeString:
        context = {"line": self, "game_id": self.checker.sheet.seat.game_id}
        return render_to_string(f"orders/lines/{self.template}.html", context)

    @cached_property
    def kinds(self) -> list[type[Order]]:
        """The commands that may be given on the line."""
        return []

    def commands(self) -> SafeString:
        """The options of its menu, under their families."""
        chosen = [self.kind] if self.kind and self.kind not in self.kinds else []
        return _menu((*chosen, *self.kinds), self.tag, active_words())


@dataclass
class DeclarationLine(SheetLine):
    """A declaration, or a prompt for one: a line half filled in."""

    template = "declaration"
    has_help = True
    prompt: str = ""
    prompted: type[Order] | None = None
    preset: Typed = field(default_factory=dict)

    @cached_property
    def kind(self) -> type[Order] | None:
        return super().kind or self.prompted

    def basis(self) -> object:
        return self.prompt, self.widgets

    @property
    def is_complete(self) -> bool:
        """A prompt that leaves nothing to fill in needs a button instead."""
        return self.kind is not None and required(self.kind) <= self.preset.keys()

    @cached_property
    def widgets(self) -> list[Widget]:
        typed = self.typed if self.is_written else self.preset
        return widgets_for(self.checker, self.kind, typed, {}) if self.kind else []


@dataclass
class StrayLine(SheetLine):
    """A written command or war form that has no line: a second one, or a misdirected one."""

    template = "stray"
