"""The control for each field of an order, chosen by what kind of value the field holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order
from engine.world.terms import kingdom_of
from games.wording import say
from kingdoms.atlas.cards import lordship_of
from orders.page.checker import SheetChecker
from orders.page.form_values import read_values, required
from orders.working_sheet import Typed

LONGEST_MENU = 60  # a longer list is searched by name, and loaded on demand

Option = tuple[str, str]  # the written value, and its label


@dataclass(frozen=True)
class Widget:
    name: str
    label: str
    control: str  # menu, finder, number, text or flag
    text: str = ""  # the written value, or for a finder its label
    options: list[Option] = field(default_factory=list, hash=False)
    on_map: bool = False
    hearsay: bool = False
    suffix: str = ""  # tells apart the controls that share a name

    def offering(self, options: Iterable[Option]) -> "Widget":
        return replace(self, options=list(options))

    @property
    def options_html(self) -> SafeString:
        return options_html(self.options, self.text)


def options_html(options: Iterable[Option], chosen: str) -> SafeString:
    return mark_safe("".join(_option(value, label, value == chosen) for value, label in options))


@lru_cache(maxsize=4096)  # a sheet has a thousand options, and most are on many lines
def _option(value: str, label: str, chosen: bool) -> SafeString:
    return format_html('<option value="{}"{}>{}</option>', value, " selected" * chosen, label)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def widgets_for(
    checker: SheetChecker, kind: type[Order], typed: Typed, given: dict[str, Any], without: str = ""
) -> list[Widget]:
    """A control for each field that the line itself does not supply."""
    known = read_values(checker.context, kind, typed)[0] | given
    legal = partial(checker.values, kind, known=known)
    return [
        _widget(checker.context, kind, name, known, next(iter(typed.get(name, ())), ""), legal)
        for name in kind.fields()
        if name not in given and name != without
    ]


def blank_widgets(context: SheetContext, kind: type[Order], without: str = "") -> list[Widget]:
    """Controls for any line. A menu offers all that its field can hold, legal there or not."""

    def possible(name: str) -> list[Any]:
        field = kind.fields()[name]
        return [value for value in field.options(context) if not field.fault(context, value)]

    return [
        _widget(context, kind, name, {}, "", possible) for name in kind.fields() if name != without
    ]


def _widget(
    context: SheetContext,
    kind: type[Order],
    name: str,
    known: dict[str, Any],
    text: str,
    choices: Callable[[str], list[Any]],
) -> Widget:
    values = kind.fields()[name]
    label = sentence(say(name.replace("_", " ")))
    if values.noun is Noun.FLAG:
        return Widget(name, label, "flag", text)
    if values.noun in (Noun.TEXT, Noun.LIST, Noun.PAIR):
        return Widget(name, label, "text", text)
    if values.noun is Noun.NUMBER and values.open_ended:
        return Widget(name, label, "number", text)
    if _is_searched(context, values):
        shown = values.label(context, known[name]) if name in known else text
        on_map = values.noun is Noun.PROVINCE
        return Widget(name, label, "finder", shown, on_map=on_map, hearsay=values.open_ended)
    offered = choices(name)
    if name in known and known[name] not in offered:
        offered.insert(0, known[name])
    options = [(values.write(value), sentence(values.label(context, value))) for value in offered]
    if name in required(kind):
        options.insert(0, ("", "Choose…" if offered else "None will do"))
    return Widget(name, label, "menu", values.write(known[name]) if name in known else "", options)


def _is_searched(context: SheetContext, values: Kind[Any]) -> bool:
    if values.open_ended or values.noun in (Noun.PROVINCE, Noun.KINGDOM):
        return True
    long = len(list(islice(values.options(context), LONGEST_MENU + 1))) > LONGEST_MENU
    return long and values.noun is Noun.CHARACTER


def finder_options(
    checker: SheetChecker, kind: type[Order], name: str, known: dict[str, Any]
) -> list[dict[str, str]]:
    """A finder's legal choices by name, own provinces and their neighbours first."""
    context, values = checker.context, kind.fields()[name]

    near = {
        each for held in context.view.provinces for each in context.scenario.lands[held].neighbours
    }

    def rank(value: Any) -> tuple[bool, bool, str]:
        return value not in context.view.provinces, value not in near, values.label(context, value)

    return [
        {
            "value": values.write(value),
            "label": values.label(context, value),
            "detail": sentence(_detail(context, values.noun, value)),
        }
        for value in sorted(checker.values(kind, name, known), key=rank)
    ]


def _detail(context: SheetContext, noun: Noun, value: Any) -> str:
    if noun is Noun.PROVINCE:
        owner = "yours" if value in context.view.provinces else context.name(context.owner(value))
        return f"{owner}, imperial goal" if value in context.realm.goals else owner
    if noun is Noun.KINGDOM:
        view = context.view
        bond = lordship_of(context.scenario, view.overlords, value, view.kingdom)
        return ", ".join(filter(None, ("ally" * (value in view.relations.allies), bond)))
    if noun is Noun.CHARACTER and (seen := context.view.intel.characters.get(value)):
        where = f" in {context.place(seen.fact.province)}" if seen.fact.province else ""
        return f"of {context.name(kingdom_of(value))}; heard of{where} on turn {seen.turn}"
    return ""
