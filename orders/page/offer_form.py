"""The line on which an offer is composed: a court, and a row of menus for each pledge.

A row's first menu posts a whole pledge, in its written form. The second posts its measure: how
long, by when or how large. So a pledge keeps its measure when its target is changed.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, groupby, zip_longest
from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from msgspec.structs import replace

from battles.narration.wording import counted
from engine.orders.diplomacy.acquaintance import known_courts
from engine.orders.diplomacy.offers import Offer
from engine.orders.diplomacy.pledges import PLEDGE, war_dates
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import KINGDOM, LEVEL, PROVINCE
from engine.world.bargains import GiftPledge, KeepOutPledge, Pledge, ReleasePledge, WarPledge
from engine.world.terms import KingdomCode
from orders.page.checker import SheetChecker
from orders.page.form_values import entry_from, read_values, typed_in
from orders.page.lines import DeclarationLine
from orders.page.pledge_choices import by_name, cost_of, neighbours_of, pledges_for
from orders.page.widgets import Option, options_html, sentence
from orders.working_sheet import LOOSE, SheetEntry, UnfinishedOrder

SIDES = {"gives": "You give", "asks": "You ask"}
MEASURES = {"turns": "how long", "by": "by when", "level": "how large"}  # by a pledge's field
GROUPS: dict[type[Pledge], str] = {WarPledge: "War", KeepOutPledge: "Keeping out"}


class PledgeRow(NamedTuple):
    choices: SafeString
    measure: str = ""  # what its second menu asks, if it has one
    measures: str = ""
    long: bool = False  # it names a place, and on a phone needs the whole width


def _measure_of(pledge: Pledge) -> str:
    return next((name for name in pledge.__struct_fields__ if name in MEASURES), "")


def _measures(context: SheetContext, name: str) -> dict[str, tuple[Any, str]]:
    """Each value of a measure with its label, by what its menu posts."""
    labels: dict[Any, str] = {}
    if name == "turns":
        lengths = range(1, context.tuning.bargains.longest + 1)
        labels = {turns: sentence(counted(turns, "turn")) for turns in lengths}
    elif name == "by":
        labels = {turn: f"By turn {turn}" for turn in war_dates(context)}
    elif name == "level":
        labels = {level: LEVEL.label(context, level) for level in LEVEL.options(context)}
    return {f"{name} {int(value)}": (value, label) for value, label in labels.items()}


def offer_from(context: SheetContext, post: QueryDict) -> SheetEntry:
    """The offer that a line has posted. Until it pledges something it is only a draft."""
    typed = typed_in(post, *Offer.fields())
    for side in SIDES:
        measures = typed_in(post, f"{side}_measure").get(f"{side}_measure", [])
        rows = zip_longest(typed.get(side, []), measures, fillvalue="")
        typed[side] = [_measured(context, text, measure) for text, measure in rows if text]
    if any(typed[side] for side in SIDES):
        return entry_from(context, Offer, typed)
    problems = read_values(context, Offer, typed)[1]
    return SheetEntry(draft=UnfinishedOrder(Offer.kind(), typed, " ".join(problems)))


def _measured(context: SheetContext, text: str, measure: str) -> str:
    """What cannot be read is left as it is, for the line to complain of."""
    for pledge in read_values(context, Offer, {"gives": [text]})[0].get("gives", ()):
        name = _measure_of(pledge)
        if chosen := _measures(context, name).get(measure):
            return str(replace(pledge, **{name: chosen[0]}))
    return text


def subject_in_words(context: SheetContext, pledge: Pledge) -> str:
    """A pledge without its measure."""
    match pledge:
        case WarPledge():
            return f"War on {KINGDOM.label(context, pledge.kingdom)}"
        case KeepOutPledge():
            return f"Keep out of {PROVINCE.label(context, pledge.province)}"
        case ReleasePledge():
            return f"Release {context.who(pledge.captive)}"
        case GiftPledge():
            return "A gift"
    return f"{'An' if pledge.kind()[0] in 'aeiou' else 'A'} {pledge.kind()}"


def grouped(groups: list[tuple[str, list[Option]]], chosen: str) -> SafeString:
    """Options under their headings. Those with no heading stand by themselves."""
    drawn = ((heading, options_html(options, chosen)) for heading, options in groups if options)
    parts = (
        format_html('<optgroup label="{}">{}</optgroup>', heading, html) if heading else html
        for heading, html in drawn
    )
    return format_html_join("", "{}", ((part,) for part in parts))


def pledge_groups(listed: list[tuple[str, Pledge]]) -> list[tuple[str, list[Option]]]:
    """Labelled pledges as a menu's options, under their headings."""
    return [
        (heading, [(PLEDGE.write(each), label) for label, each in group])
        for heading, group in groupby(listed, key=lambda pair: GROUPS.get(type(pair[1]), ""))
    ]


@dataclass
class OfferLine(DeclarationLine):
    template = "offer"
    has_help = True

    @property
    def context(self) -> SheetContext:
        return self.checker.context

    @cached_property
    def values(self) -> dict[str, Any]:
        return read_values(self.context, Offer, self.typed if self.is_written else self.preset)[0]

    @property
    def court(self) -> KingdomCode | None:
        code: KingdomCode | None = self.values.get("kingdom")
        foreign = code in self.context.scenario.realms and code != self.context.view.kingdom
        return code if foreign else None

    @property
    def name(self) -> str:
        if (
            self.is_written
            and self.court in self.context.team_mates
            and not self.values.get("gives")
        ):
            return f"Request to {self.context.name(self.court)}"
        if self.is_written and self.court:
            return f"Offer to {self.context.name(self.court)}"
        return Offer.title

    def basis(self) -> object:
        return self.preset, self.addressed

    @cached_property
    def addressed(self) -> list[KingdomCode]:
        """The courts that other lines have offers for. Each takes one a turn."""
        offers = (each for each in self.checker.sheet.working.orders if isinstance(each, Offer))
        return [offer.kingdom for offer in offers if offer.kingdom != self.court]

    def courts(self) -> SafeString:
        context, view = self.context, self.context.view
        open_to_us = filter(context.may_bargain, known_courts(context))
        listed = {*open_to_us, *filter(None, [self.court])} - {*self.addressed}
        mates = listed & {*context.team_mates}
        allies = listed & {*view.relations.allies}
        near = listed & {*neighbours_of(context, view.kingdom)} - allies
        groups = {
            "Team-mates": mates,
            "Allies": allies - mates,
            "Neighbours": near,
            "Farther off": listed - allies - near,
        }
        options: list[tuple[str, list[Option]]] = [
            (heading, [(code, sentence(context.name(code))) for code in by_name(context, codes)])
            for heading, codes in groups.items()
        ]
        return grouped([("", [("", "Choose…")]), *options], self.court or "")

    @property
    def regard(self) -> str:
        record = self.context.view.dealings.record(self.court) if self.court else None
        if not (record and record.regard):
            return ""
        return f"Its regard for you was {record.regard.label} on turn {record.regard_turn}."

    @property
    def cost(self) -> str:
        return cost_of(self.context, self.values.get("gives", ()))

    def sides(self) -> Iterator[tuple[str, str, list[PledgeRow]]]:
        """Each side's field, its heading, and its rows. The last row is blank if there is room."""
        we, they = self.context.view.kingdom, self.court
        for side, heading in SIDES.items():
            made: tuple[Pledge, ...] = self.values.get(side, ())
            by, to = (we, they) if side == "gives" else (they, we)
            choices = pledges_for(self.context, by, to) if by and to else []
            mutual = (each for name in SIDES for each in self.values.get(name, ()) if each.mutual)
            taken = {subject_in_words(self.context, each) for each in (*made, *mutual)}
            rows = [self._row(pledge, choices, taken) for pledge in made]
            if choices and len(made) < self.context.tuning.bargains.pledges:
                rows.append(self._row(None, choices, taken, "Add more…" if made else "Nothing"))
            if rows:
                yield side, heading, rows

    def _row(
        self, pledge: Pledge | None, choices: list[Pledge], taken: set[str], blank: str = ""
    ) -> PledgeRow:
        context = self.context
        menu = {subject_in_words(context, each): each for each in choices}
        own = {subject_in_words(context, pledge): pledge} if pledge else {}
        listed = [(s, each) for s, each in (menu | own).items() if s in own or s not in taken]
        groups = pledge_groups(listed)
        html = grouped([("", [("", blank or "Leave this out")]), *groups], str(pledge or ""))
        if not (pledge and (name := _measure_of(pledge))):
            return PledgeRow(html)
        value = int(getattr(pledge, name))
        options = {posted: label for posted, (_, label) in _measures(context, name).items()}
        options.setdefault(f"{name} {value}", str(value))  # out of range, as it came in writing
        measures = options_html(options.items(), f"{name} {value}")
        return PledgeRow(html, MEASURES[name], measures, type(pledge) in GROUPS)


def offer_lines(checker: SheetChecker, court: str = "") -> list[OfferLine]:
    """Those that are written on, and a blank one for as long as another offer can be made."""
    entries, rules = checker.sheet.working.entries, checker.context.tuning.bargains
    if not checker.context.may_bargain():
        return []
    lines = [
        OfferLine(checker, key)
        for key, entry in entries.items()
        if isinstance(entry.order, Offer) or (entry.draft and entry.draft.kind == Offer.kind())
    ]
    room = rules.offers * rules.allowed + len(checker.context.team_mates)
    if len(lines) < room and all(line.entry.order for line in lines):
        key = next(key for n in count(1) if (key := f"{LOOSE}offer{n}") not in entries)
        free = court in known_courts(checker.context) and all(each.court != court for each in lines)
        lines.append(OfferLine(checker, key, "", Offer, {"kingdom": [court]} if free else {}))
    return lines
