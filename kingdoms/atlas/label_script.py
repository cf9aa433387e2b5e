"""Labels as data, from which atlas-labels.js sets them.

The land file holds those with which a game begins, and a page only what differs. Most of a
subject's pieces recur at every scale, so they are listed once, and named by letters from "A".
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.atlas.chart import Chart
from kingdoms.atlas.labels import Label
from kingdoms.atlas.lettering import Piece, Symbol, Words

Subject = ProvinceId | KingdomCode
WrittenPiece = tuple[str, str, float, float]  # CSS classes, text, size, width
# Pixels east and south of a province's middle, or of the map's corner for a power, and then each
# row's letters. It is empty where there is no label.
Setting = tuple[int | str, ...]
UNCHANGED = 0


class Lettered(NamedTuple):
    """One subject's label at every scale."""

    pieces: list[WrittenPiece]
    settings: list[Setting | int]


def lettered(
    chart: Chart,
    labels: Mapping[float, Sequence[Label]],
    opening: Mapping[Subject, Lettered] | None = None,
) -> dict[Subject, Lettered]:
    """Given the land file's labels, only the pieces and settings that those lack."""
    opening = opening or {}
    placed = {scale: {label.subject: label for label in each} for scale, each in labels.items()}
    subjects = {*opening, *(subject for each in placed.values() for subject in each)}
    changes = {}
    for subject in sorted(subjects, key=str):
        known, before = opening.get(subject, Lettered([], [()] * len(labels)))
        pieces = list(known)
        now = [_setting(chart, each.get(subject), scale, pieces) for scale, each in placed.items()]
        if now != before:
            settings = [UNCHANGED if a == b else a for a, b in zip(now, before, strict=True)]
            changes[subject] = Lettered(pieces[len(known) :], settings if known else list(now))
    return changes


def _setting(
    chart: Chart, label: Label | None, scale: float, pieces: list[WrittenPiece]
) -> Setting:
    """Adds to the pieces any that are new."""
    if label is None:
        return ()

    def letter(piece: Piece) -> str:
        if (written := _written(piece)) not in pieces:
            pieces.append(written)
        return chr(ord("A") + pieces.index(written))

    x, y = (0, 0) if isinstance(label.subject, str) else chart.hearts[label.subject][:2]
    rows = ("".join(map(letter, row)) for row in label.block.rows)
    return (round(label.spot[0] - x * scale), round(label.spot[1] - y * scale), *rows)


def _written(piece: Piece) -> WrittenPiece:
    if isinstance(piece, Words):
        return piece.kind, piece.text, piece.size, piece.width
    text = "" if isinstance(piece, Symbol) else piece.text
    return piece.classes, text, piece.height, piece.width
