"""Lays out the words and symbols of one label. Every length here is in pixels.

A line of text is told its width (SVG's textLength), so it fills the same box in any font.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kingdoms.atlas.svg import Element, element

LEADING = 1.12
GAP = 2
# Widths in ems, near those of the site's serif faces.
WIDTHS = {" ',.-": 0.26, "ijlI": 0.3, "frt": 0.35, "sJ": 0.41, "acez": 0.46, "wmMW": 0.82}
CLOSE_SET = ("place", "seat", "water")
SYMBOL_SIZE = 13
SYMBOLS = {
    "capital": "m0-6.5 1.8 4.1 4.5.4-3.4 3 1 4.4-3.9-2.3-3.9 2.3 1-4.4-3.4-3 4.5-.4z",
    "fort": "m-4 4.5 1-5-1.5-1v-3h2v1.5h1.5v-1.5h2v1.5h1.5v-1.5h2v3l-1.5 1 1 5z",
    "goal": "m-4.5 6v-12h1.5v.5h9l-3 3.2 3 3.3h-9v5z",
    "ship": "m-6 2h12q-1 4-4 4h-4q-3 0-4-4zm2-1.5q2-3 0-6h7q3 3 1 6z",
    "dragon": (
        "m0-4 1 3q2-4 5.5-5-1 4 0 7.5-2.5-1-3 1l-2.5-1"
        "-1 5-1-5-2.5 1q-.5-2-3-1 1-3.5 0-7.5 3.5 1 5.5 5z"
    ),
    "town": "m-3.5 4v-4.5l3.5-3.5 3.5 3.5v4.5z",
    "large-town": "m-6 4.5v-4l2.5-2.5 2 2v-2l3.5-3.5 3.5 3.5v6.5z",
    "city": "m-7 5v-4.5l2.5-2.5 2.5 2.5v-3.5l2-4 2 4v3.5l2.5-2.5 2.5 2.5v4.5z",
    "large-city": "m-8.5 5v-4l2-2.5 2 2.5v-4l1.75-4 1.75 4v3h2v-3l1.75-4 1.75 4v4l2-2.5 2 2.5v4z",
    "huge-city": (
        "m-10.5 5.5v-4l2-2.5 1.5 2v-3.5l1.75-3.5 1.75 3.5v2.5h1.5v-3.5l2-4 2 4"
        "v3.5h1.5v-2.5l1.75-3.5 1.75 3.5v3.5l1.5-2 2 2.5v4z"
    ),
    "built-fort": "m-5 5v-10h2.4v2h1.4v-2h2.4v2h1.4v-2h2.4v10h-3.5v-3.5h-3v3.5z",
    "ruin": "m-5.5 5v-9l2 1.5 1-1v6h1.5v-3l2.5 1.5v1.5h1.5v-4l2.5-1.5v8z",
    "works": "m0-6 5.5 5.5-2 2-2-2-5.5 5.5-1.5-1.5 5.5-5.5-2-2z",
    "change": "m0-6.5 6.5 6.5-6.5 6.5-6.5-6.5zm-.9 3v4.3h1.8v-4.3zm0 5.3v1.8h1.8v-1.8z",
}


class Words(NamedTuple):
    text: str
    kind: str
    size: float
    width: float

    @classmethod
    def set(cls, text: str, kind: str, size: float, spacing: float = 0) -> "Words":
        return cls(text, kind, size, round(size * (_ems(text) + spacing * (len(text) - 1))))

    @property
    def height(self) -> float:
        return self.size * LEADING

    def draw(self, x: float, y: float) -> Element:
        baseline = round(y + self.size * 0.3)
        place = {"x": x, "y": baseline, "font_size": self.size, "textLength": self.width}
        # In a wider font than was reckoned with, close-set letters would run into each other.
        fit = {"lengthAdjust": "spacingAndGlyphs"} if self.kind in CLOSE_SET else {}
        return element("text", self.kind, text=self.text, **place, **fit)


class Symbol(NamedTuple):
    kind: str
    width: float = SYMBOL_SIZE
    height: float = SYMBOL_SIZE
    hue: int | None = None

    @property
    def classes(self) -> str:
        return f"symbol {self.kind}" + ("" if self.hue is None else f" hue-{self.hue}")

    def draw(self, x: float, y: float) -> Element:
        return element("path", self.classes, d=f"M{x:g} {y:g}{SYMBOLS[self.kind]}")


class TroopBadge(NamedTuple):
    """A count of troops: square if they are the reader's own, round if they are foreign."""

    text: str
    own: bool
    height: float = 14

    @property
    def width(self) -> float:
        return 8 + 6 * len(self.text)

    @property
    def classes(self) -> str:
        return "army own" if self.own else "army"

    def draw(self, x: float, y: float) -> Element:
        corner = {"x": x - self.width / 2, "y": y - self.height / 2, "rx": 1 if self.own else 7}
        return element(
            "g",
            self.classes,
            element("rect", width=self.width, height=self.height, **corner),
            Words(self.text, "", 10, self.width - 8).draw(x, y + 0.5),
        )


Piece = Words | Symbol | TroopBadge


class TextBlock(NamedTuple):
    """Rows of pieces, each centred under the last."""

    rows: tuple[tuple[Piece, ...], ...]
    width: float
    height: float

    @classmethod
    def of(cls, rows: Sequence[Sequence[Piece]]) -> "TextBlock":
        filled = tuple(tuple(row) for row in rows if row)
        return cls(filled, max(map(_width, filled), default=0), sum(map(_height, filled)))

    def draw(self, x: float, y: float) -> list[Element]:
        drawn = []
        top = y - self.height / 2
        for row in self.rows:
            left = x - _width(row) / 2
            for piece in row:
                drawn.append(
                    piece.draw(round(left + piece.width / 2), round(top + _height(row) / 2))
                )
                left += piece.width + GAP
            top += _height(row)
        return drawn


@lru_cache(maxsize=2048)
def in_two_lines(name: str) -> tuple[str, ...]:
    """A name broken as evenly as its spaces allow."""
    breaks = [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == " "]
    return min(breaks, key=lambda lines: max(map(_ems, lines))) if breaks else (name,)


def roman(number: int) -> str:
    """A castle's class, which must not be taken for a province's number or a count of troops."""
    units = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
    return "X" * (number // 10) + units[number % 10]


def _width(row: Sequence[Piece]) -> float:
    return sum(piece.width for piece in row) + GAP * (len(row) - 1)


def _height(row: Sequence[Piece]) -> float:
    return max(piece.height for piece in row)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(
        next(
            (width for letters, width in WIDTHS.items() if letter in letters),
            0.67 if letter.isupper() else 0.51,
        )
        for letter in text
    )
