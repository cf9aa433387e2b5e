"""Labels as data, from which atlas-labels.js sets them.

The land file holds those with which a game begins, and a page only what differs. Most of a
subject's pieces recur at every scale, so they are listed once, and named by letters from "A".
"""

from collections.abc import Mapping
from typing import NamedTuple

from kingdoms.atlas.chart import Chart
from kingdoms.atlas.labels import Label, Placed, Subject
from kingdoms.atlas.lettering import Piece, Symbol, Words

WrittenPiece = tuple[str, str, float, float]  # CSS classes, text, size, width
# Pixels east and south of a province's middle, or of the map's corner for a power, and then each
# row's letters. It is empty where there is no label.
Setting = tuple[int | str, ...]
UNCHANGED = 0


class Lettered(NamedTuple):
    """One subject's label at every scale."""

    pieces: list[WrittenPiece]
    settings: list[Setting | int]


def lettered(chart: Chart, placed: Placed) -> dict[Subject, Lettered]:
    """Every label in full, as the land file holds them."""
    written = {}
    for subject in sorted({subject for each in placed.values() for subject in each}, key=str):
        pieces, settings = written[subject] = Lettered([], [])
        settings += (_setting(chart, placed[scale].get(subject), scale, pieces) for scale in placed)
    return written


def relettered(
    chart: Chart, placed: Placed, first: Placed, written: Mapping[Subject, Lettered]
) -> dict[Subject, Lettered]:
    """Only the pieces and settings that the land file lacks, given its labels in both forms."""
    changes: dict[Subject, Lettered] = {}
    for index, (scale, now) in enumerate(placed.items()):
        then = first[scale]
        for subject in now.keys() | then.keys():
            if (label := now.get(subject)) == then.get(subject):
                continue
            known, before = written.get(subject) or Lettered([], [()] * len(placed))
            blank: Setting | int = UNCHANGED if known else ()
            added, settings = changes.get(subject) or Lettered([], [blank] * len(placed))
            pieces = known + added
            if (setting := _setting(chart, label, scale, pieces)) != before[index]:
                settings[index] = setting
                changes[subject] = Lettered(pieces[len(known) :], settings)
    return {subject: changes[subject] for subject in sorted(changes, key=str)}


def _setting(
    chart: Chart, label: Label | None, scale: float, pieces: list[WrittenPiece]
) -> Setting:
    """Adds to the pieces any that are new."""
    if label is None:
        return ()
    rows = []
    for row in label.block.rows:
        letters = ""
        for written in map(_written, row):
            if written not in pieces:
                pieces.append(written)
            letters += chr(ord("A") + pieces.index(written))
        rows.append(letters)
    x, y = (0, 0) if isinstance(label.subject, str) else chart.hearts[label.subject][:2]
    return (round(label.spot[0] - x * scale), round(label.spot[1] - y * scale), *rows)


def _written(piece: Piece) -> WrittenPiece:
    if isinstance(piece, Words):
        return piece.kind, piece.text, piece.size, piece.width
    text = "" if isinstance(piece, Symbol) else piece.text
    return piece.classes, text, piece.height, piece.width
