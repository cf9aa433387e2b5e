"""The pieces that reports and dossiers are made of. Each string has come from a `ProseWriter`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import ClassVar

from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from engine.view.standing import Milestone
from engine.world.terms import Rating

CLOSING = {"th": "</th>", "td": "</td>"}


@dataclass(frozen=True)
class Cell:
    """A value that sorts by something other than its text, or has a look of its own."""

    text: str
    sort: float | str = ""
    look: str = ""  # CSS classes
    aside: str = ""  # said after it, in small type

    def __str__(self) -> str:
        if not self.aside:
            return self.text
        coded = self.text.endswith(")")
        return f"{self.text}, {self.aside}" if coded else f"{self.text} ({self.aside})"

    @property
    def html(self) -> str:
        return _cell_html(self.text, self.look, self.aside)


# Typed, since a safe string equals the same text unmarked. Most cells recur, in a table and after.
@lru_cache(maxsize=4096, typed=True)
def _cell_html(text: str, look: str, aside: str) -> str:
    if look:
        text = format_html('<span class="{}">{}</span>', look, text)
    return format_html("{} <small>{}</small>", text, aside) if aside else conditional_escape(text)


@lru_cache(maxsize=4096, typed=True)
def _cell_tag(name: str, label: str, figures: bool, sort: float | str) -> str:
    """The opening tag. A `th` heads its row, and needs no label."""
    of_data = {"data-label": label, "class": "num" if figures else ""}
    attributes = {"scope": "row"} if name == "th" else of_data
    given = [each for each in (*attributes.items(), ("data-sort", sort)) if each[1] != ""]
    return format_html("<{}{}>", name, format_html_join("", ' {}="{}"', given))


Value = Cell | str | int


def cell(value: Value) -> Cell:
    if isinstance(value, int):
        return Cell(f"{value:,}".replace("-", "−"), value)
    return value if isinstance(value, Cell) else Cell(value)


@cache
def rated(rating: Rating) -> Cell:
    return Cell(rating.name.capitalize(), int(rating), f"grade grade-{int(rating)}")


@dataclass(frozen=True)
class Prose:
    template: ClassVar[str] = "kingdoms/blocks/prose.html"
    text: str
    anchor: str = ""
    also: tuple[str, ...] = ()  # the anchors of other events that it tells


@dataclass(frozen=True)
class Subheading:
    template: ClassVar[str] = "kingdoms/blocks/heading.html"
    text: str


@dataclass(frozen=True)
class Battle:
    """An event told in a sentence or two, and then the account of its battle."""

    template: ClassVar[str] = "kingdoms/blocks/battle.html"
    text: str
    account: str
    anchor: str
    landmark: str = ""  # the anchor by which the map leads to it

    @property
    def brief(self) -> str:
        """The account's HTML as far as the summary of its fold, which is left open."""
        return mark_safe("".join(self.account.partition("</summary>")[:2]))


@dataclass(frozen=True)
class Points:
    template: ClassVar[str] = "kingdoms/blocks/points.html"
    items: Sequence[str]


@dataclass(frozen=True)
class Facts:
    """Those with nothing to say are left out."""

    template: ClassVar[str] = "kingdoms/blocks/facts.html"
    values: dict[str, Value]

    @property
    def pairs(self) -> list[tuple[str, Cell]]:
        return [(name, cell(value)) for name, value in self.values.items() if value != ""]


@dataclass(frozen=True)
class ReportTable:
    """Every row has the same headings. A column that is empty throughout is left out."""

    template: ClassVar[str] = "kingdoms/blocks/table.html"
    caption: str
    rows: Sequence[dict[str, Value]]
    stack: bool = False  # on a phone each row is a card, where otherwise the table scrolls
    labelled: bool = True  # a row that stands alone repeats the headings
    snug: bool = False  # narrow enough for a phone, if its cells may wrap
    own_row: int | None = None  # the reader's, from 1

    @cached_property
    def columns(self) -> dict[str, bool]:
        """Each heading, and whether it stands over figures."""
        return {
            heading: any(isinstance(row[heading], int) for row in self.rows)
            for heading in (self.rows[0] if self.rows else ())
            if any(row[heading] != "" for row in self.rows)
        }

    @property
    def html_rows(self) -> list[str]:
        """The cells of each row, which are too many for a template to loop over."""
        columns = [
            (heading, "td" if place else "th", heading if self.labelled else "", figures)
            for place, (heading, figures) in enumerate(self.columns.items())
        ]
        rows: list[str] = []
        for row in self.rows:
            parts: list[str] = []
            for heading, name, label, figures in columns:
                shown = cell(row[heading])
                parts += _cell_tag(name, label, figures, shown.sort), shown.html, CLOSING[name]
            rows.append(mark_safe("".join(parts)))
        return rows


@dataclass(frozen=True)
class Bar:
    label: str
    amount: int
    figure: str
    look: str = ""


@dataclass(frozen=True)
class Bars:
    """A bar graph, on the scale of its own longest bar."""

    template: ClassVar[str] = "kingdoms/blocks/bars.html"
    caption: str
    bars: Sequence[Bar]

    @property
    def scaled(self) -> list[tuple[Bar, int]]:
        """Each bar with its length in percent."""
        longest = max((abs(bar.amount) for bar in self.bars), default=0) or 1
        return [(bar, round(100 * abs(bar.amount) / longest)) for bar in self.bars]


@dataclass(frozen=True)
class Graphs:
    """A kingdom's fortunes over the turns. Text leaves them out."""

    template: ClassVar[str] = "kingdoms/blocks/graphs.html"
    history: Sequence[Milestone]
    score: str = "Rating"  # or "Notoriety"


@dataclass(frozen=True)
class SideBySide:
    template: ClassVar[str] = "kingdoms/blocks/side_by_side.html"
    blocks: Sequence["Block"]


Block = Prose | Subheading | Battle | Points | Facts | ReportTable | Bars | Graphs | SideBySide


@dataclass(frozen=True)
class Part:
    anchor: str
    title: str
    blocks: Sequence[Block]
    speaker: str = ""
    gist: str = ""  # one line, shown while it is folded
    roll: bool = False  # it gives the state of the realm, and not the news
