"""Saving one edit from a page, which may have been open while the sheet was changed elsewhere.

A page holds, sealed, the paper that it shows, and posts that with each edit as `seen`. The edit is
made on that paper, and the difference is merged into the saved one as a step that can be undone.
So every kind of edit acts on what its sender saw, and none needs to know of other tabs.
"""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from itertools import islice

from django.core.signing import BadSignature, Signer
from django.http import QueryDict

from games.refusal import Refusal
from orders.history import Direction
from orders.page.edits import Edit
from orders.page.layout import Layout
from orders.page.merging import Choice, Merge
from orders.page.reading import typed_in
from orders.paper import Paper
from orders.writing import OpenSheet

SALT = "orders.seen"
READINESS = {"ready": True, "unready": False}
FILLS_BLANKS = "repeat"  # it overwrites nothing, so it can work on the latest sheet
MOST_NAMED = 8  # changed lines that a message lists


@dataclass(frozen=True)
class Saved:
    sheet: OpenSheet
    said: str = ""
    own: str = ""  # the page's paper with this edit and no other, for the edits made behind it


def seal(paper: Paper) -> str:
    return Signer(salt=SALT).sign_object(paper.to_plain(), compress=True)


def save_edit(sheet: OpenSheet, post: QueryDict, revision: int) -> Saved:
    """Raises `ClashError`, `Refusal`, and `BadRequest` for what no page would ask."""
    action, name = post.get("do", "write"), _text(post, "edit")
    paper, said, own = sheet.paper, "", ""
    repeated = bool(name) and name == paper.last_edit  # its answer was lost on the way
    if action in READINESS:
        if READINESS[action] and not repeated:
            _require_seen(sheet, _seen(sheet, post, revision))
    elif action in list(Direction):
        said = "" if repeated else _reverse(sheet, Direction(action), post)
    else:
        base = paper if action == FILLS_BLANKS else _seen(sheet, post, revision)
        layout = _laid_out(sheet, mine := base.copy())
        label, said = Edit(layout, post).make()
        own = seal(mine) if action == "write" else ""
        if not repeated:
            merge = Merge(layout, base, mine, paper, _answers(post))
            paper.rewrite(label, merge.changes(clearing=action == "clear"), _text(post, "step"))
        if Choice.THEIRS in post:
            said = "Where the two differed, what was saved is kept."
    if not repeated:
        paper.last_edit = name
        sheet.save(ready=READINESS.get(action))
    return Saved(sheet, said, own)


def _laid_out(sheet: OpenSheet, paper: Paper) -> Layout:
    """The sheet as it would be with another paper."""
    other = copy(sheet)
    other.paper = paper
    return Layout(other)


def _seen(sheet: OpenSheet, post: QueryDict, revision: int) -> Paper:
    """A sender who cannot show what it saw, and is behind, is taken to have seen nothing."""
    with suppress(BadSignature):
        return Paper.from_plain(Signer(salt=SALT).unsign_object(post.get("seen", "")))
    return sheet.paper if revision == sheet.revision else Paper()


def _require_seen(sheet: OpenSheet, seen: Paper) -> None:
    """Nobody hands in orders that they have not been shown."""
    changed = set(seen.orders) ^ set(sheet.paper.orders)
    if not changed:
        return
    names = {
        line.name: None
        for paper in (sheet.paper, seen)
        for line in _laid_out(sheet, paper).lines.values()
        if line.entry.order in changed
    }
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    raise Refusal(
        "The sheet was changed elsewhere, so it has not been handed in. Look over "
        f"{', '.join(islice(names, MOST_NAMED))}{more}, and press the button again."
    )


def _reverse(sheet: OpenSheet, direction: Direction, post: QueryDict) -> str:
    """Undo or redo the step that the button named, whatever has been done since."""
    paper, name, done = sheet.paper, _text(post, "step"), f"{direction}ne"
    step = paper.history.find(direction, name)
    if step is None:
        if earlier := paper.history.find(direction.opposite, name):
            return f"Already {done}: {earlier.label}."
        raise Refusal(
            f"That can no longer be {done}, since the sheet has changed."
            if name
            else f"There is nothing to {direction}."
        )
    left, found = paper.around(direction, step)
    changes = Merge(Layout(sheet), left, found, paper, _answers(post)).changes()
    paper.reverse(direction, step, changes)
    but = ", but for what you chose to keep" if Choice.THEIRS in post else ""
    return f"{done.capitalize()}: {step.label}{but}."


def _answers(post: QueryDict) -> dict[str, Choice]:
    return {name: choice for choice in Choice for name in post.get(choice, "").split()}


def _text(post: QueryDict, name: str) -> str:
    return "".join(typed_in(post, name).get(name, ())[:1])
