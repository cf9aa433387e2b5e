"""Saving one edit from a page, which may have been open while the sheet was changed elsewhere.

A page holds a signed copy of the sheet that it shows, and posts it as `seen`. Each edit is
made on that copy, and the difference is merged into the saved one as a step that can be undone.
So every kind of edit acts on what its sender saw, and none needs to know of other tabs.

A page that has drawn an edit's effect for itself says so in `shows`, and is given the seal of what
it now shows, for the edits that it has made since.
"""

from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from itertools import islice

from django.core.signing import BadSignature, Signer
from django.http import QueryDict

from games.access import ruler_of
from games.refusal import Refusal
from orders.history import Direction
from orders.page.edits import SheetEdit
from orders.page.form_values import typed_in, typed_of
from orders.page.layout import Layout
from orders.page.merging import ClashChoice, Merge
from orders.working_sheet import STANDS, SheetEntry, UnfinishedOrder, WorkingSheet, stands
from orders.writing import OpenSheet

SALT = "orders.seen"
READINESS = {"ready": True, "unready": False}
FILLS_BLANKS = "repeat"  # it overwrites nothing, so it can work on the latest sheet
UNTYPABLE = "\0"
MOST_NAMED = 8  # changed lines that a message lists


@dataclass(frozen=True)
class Saved:
    sheet: OpenSheet
    said: str = ""
    own: str = ""  # the page's sheet with this edit and no other, for the edits made behind it


def seal(sheet: OpenSheet, working: WorkingSheet) -> str:
    return _signer(sheet).sign_object(working.to_plain(), compress=True)


def _signer(sheet: OpenSheet) -> Signer:
    """A seal serves one ruler and one turn. A turn that is discarded and comes again is new."""
    return Signer(salt=f"{SALT}:{ruler_of(sheet.seat)}:{sheet.turn.pk}")


def save_edit(sheet: OpenSheet, post: QueryDict, revision: int) -> Saved:
    """Raises `ClashError`, `Refusal`, and `BadRequest` for what no page would ask."""
    action, name = post.get("do", "write"), _text(post, "edit").replace(" ", "-")
    working, said = sheet.working, ""
    repeated = name in working.made
    seen, alone = _seen(sheet, post, revision)
    mine = seen.copy()
    if action in READINESS:
        if READINESS[action] and not repeated:
            _require_seen(sheet, seen)
    elif action in list(Direction):
        if "shows" in post:
            with suppress(Refusal):
                SheetEdit(_laid_out(sheet, mine), post).make(_text(post, "shows"))
        said = "" if repeated else _reverse(sheet, Direction(action), post, mine)
    else:
        if action == FILLS_BLANKS:
            seen, mine = working, working.copy()
        mine.history.undo = [*working.history.undo]  # for an edit that takes back an earlier one
        layout = _laid_out(sheet, mine)
        label, said = SheetEdit(layout, post).make(action)
        if not repeated:
            base = _before_typing(seen, mine, _text(post, "line"), _text(post, "typed_in"))
            merge = Merge(layout, base, mine, working, _answers(post), alone=alone)
            working.rewrite(label, merge.changes(clearing=action == "clear"), _text(post, "step"))
        if ClashChoice.THEIRS in post:
            said = "Where the two differed, what was saved is kept."
    own = seal(sheet, mine) if "shows" in post else ""
    if repeated:
        return Saved(sheet, own=own)
    working.made.add(name)
    sheet.save(ready=READINESS.get(action))
    return Saved(sheet, said, own)


def as_seen(sheet: OpenSheet, sealed: str) -> Layout:
    """The sheet as the page that holds this seal shows it. Raises `BadSignature`."""
    return _laid_out(sheet, WorkingSheet.from_plain(_signer(sheet).unsign_object(sealed)))


def _laid_out(sheet: OpenSheet, working: WorkingSheet) -> Layout:
    """The layout that the sheet would have with these contents."""
    other = copy(sheet)
    other.view, other.working = sheet.view, working
    return Layout(other)


def _seen(sheet: OpenSheet, post: QueryDict, revision: int) -> tuple[WorkingSheet, bool]:
    """What the sender saw, and whether every save since then was its own.

    One who cannot show what it saw, and may be behind, is taken to have seen nothing.
    """
    alone, sealed = revision == sheet.revision, post.get("seen", "")
    if alone and not sealed:
        return sheet.working, True
    try:
        return WorkingSheet.from_plain(_signer(sheet).unsign_object(sealed)), alone
    except BadSignature:
        return WorkingSheet(), False


def _before_typing(seen: WorkingSheet, mine: WorkingSheet, key: str, field: str) -> WorkingSheet:
    """Typing in a field counts as changing it, even where more letters name the same thing."""
    entry = seen.entries.get(key)
    if not (field and entry and entry == mine.entries.get(key)):
        return seen
    draft = (
        UnfinishedOrder(entry.order.kind(), typed_of(entry.order)) if entry.order else entry.draft
    )
    assert draft is not None
    tick = {STANDS: ["on"]} if stands(entry, seen.standing.get(key)) else {}
    base = seen.copy()
    base.write(
        key,
        SheetEntry(draft=UnfinishedOrder(draft.kind, draft.typed | tick | {field: [UNTYPABLE]})),
    )
    return base


def _require_seen(sheet: OpenSheet, seen: WorkingSheet) -> None:
    """Nobody hands in orders that they have not been shown."""
    changed = set(seen.orders) ^ set(sheet.working.orders)
    if not changed:
        return
    names = {
        line.name: None
        for layout in (_laid_out(sheet, sheet.working), _laid_out(sheet, seen))
        for line in (*layout.lines.values(), *layout.troops.values())
        if line.entry.order in changed
    }
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    raise Refusal(
        "The sheet was changed elsewhere, so it has not been handed in. Look over "
        f"{', '.join(islice(names, MOST_NAMED))}{more}, and press the button again."
    )


def _reverse(sheet: OpenSheet, direction: Direction, post: QueryDict, shown: WorkingSheet) -> str:
    """Undo or redo the step that the button named, whatever has been done since."""
    working, name, done = sheet.working, _text(post, "step"), f"{direction}ne"
    step = working.history.find(direction, name)
    if step is None:
        if earlier := working.history.find(direction.opposite, name):
            return f"Already {done}: {earlier.label}."
        if name and shown.contents == working.contents:
            return f"That changed nothing, so there is nothing to {direction}."
        raise Refusal(
            f"That can no longer be {done}, since the sheet has changed."
            if name
            else f"There is nothing to {direction}."
        )
    left, found = working.around(direction, step)
    changes = Merge(Layout(sheet), left, found, working, _answers(post)).changes()
    working.reverse(direction, step, changes)
    but = ", but for what you chose to keep" if ClashChoice.THEIRS in post else ""
    return f"{done.capitalize()}: {step.label}{but}."


def _answers(post: QueryDict) -> dict[str, ClashChoice]:
    return {name: choice for choice in ClashChoice for name in post.get(choice, "").split()}


def _text(post: QueryDict, name: str) -> str:
    return "".join(typed_in(post, name).get(name, ())[:1])
