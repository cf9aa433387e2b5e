"""Bringing a change to a sheet that may have been changed elsewhere: a three-way merge.

`base` is the sheet that the player saw, `mine` is that sheet as the player changed it, and `theirs`
is the one that is saved. What only one side has changed is kept. Where both have changed one part
in different ways the player is asked, and nothing is saved until every clash is answered.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from engine.orders.sheet.order import Order
from games.wording import say
from orders.page.commands import CommandLine, ManyLine
from orders.page.layout import Layout
from orders.page.lines import DeclarationLine, SheetLine
from orders.page.parts import assemble, entry_in_words, kind_on, part_in_words, parts_of
from orders.page.troops import TroopTypeLine, shares_in_words
from orders.page.war_forms import FormLine
from orders.working_sheet import (
    LOOSE,
    PLAN,
    STANDING,
    STANDS,
    Contents,
    Formation,
    SheetEntry,
    WorkingSheet,
    digest,
    stands,
)

T = TypeVar("T")


class ClashChoice(StrEnum):
    THEIRS = "theirs"
    MINE = "mine"
    BOTH = "both"


@dataclass(frozen=True)
class Clash:
    name: str  # an answer gives it back. It changes with either value, so it fits no other clash.
    about: str
    theirs: str
    mine: str
    both: bool  # the two could stand on a line each


class ClashError(Exception):
    def __init__(self, clashes: list[Clash]) -> None:
        what = f"These {len(clashes)} were" if clashes[1:] else "This was"
        super().__init__(f"{what} changed meanwhile. Which should stand?")
        self.clashes = clashes


class _WholeLine(NamedTuple):
    """All that one line holds."""

    entry: SheetEntry | None
    standing: Order | bool  # whether the line is ticked, or else a standing command that waits

    @classmethod
    def on(cls, working: WorkingSheet, key: str) -> "_WholeLine":
        entry, standing = working.entries.get(key), working.standing.get(key)
        ticked = entry is not None and stands(entry, standing)
        return cls(_with_tick(entry, ticked=False), ticked or standing or False)

    def contents(self, key: str) -> Contents:
        entry = _with_tick(self.entry, ticked=self.standing is True)
        standing = entry.order if entry and self.standing is True else self.standing
        return {
            key: entry,
            STANDING + key: SheetEntry(standing) if isinstance(standing, Order) else None,
        }

    @property
    def meaning(self) -> "_WholeLine":
        """An adviser's reason is nobody's change."""
        return self._replace(entry=self.entry and replace(self.entry, reason=""))


def _with_tick(entry: SheetEntry | None, *, ticked: bool) -> SheetEntry | None:
    if not (entry and entry.draft):
        return entry
    typed = {name: texts for name, texts in entry.draft.typed.items() if name != STANDS}
    return SheetEntry(
        draft=replace(entry.draft, typed=typed | ({STANDS: ["on"]} if ticked else {}))
    )


@dataclass
class Merge:
    layout: Layout  # of any sheet of this turn
    base: WorkingSheet
    mine: WorkingSheet
    theirs: WorkingSheet
    answers: Mapping[str, ClashChoice]  # by the names of clashes
    alone: bool = False  # `theirs` differs from `base` only by the same page's earlier edits
    _clashes: list[Clash] = field(default_factory=list)
    _changes: dict[str, SheetEntry | Formation | None] = field(default_factory=dict)

    def changes(self, *, clearing: bool = False) -> Contents:
        """What to write on `theirs`. Raises `ClashError`.

        `clearing` is meant for the whole sheet, so it clashes with any line that is new.
        """
        base, mine, theirs = self.base.contents, self.mine.contents, self.theirs.contents
        changed = [key for key in {**base, **mine} if base.get(key) != mine.get(key)]
        lines = [key.removeprefix(STANDING) for key in changed if not key.startswith(PLAN)]
        homes = {key: self._home(key) for key in lines}
        counted = set[str]()
        for troops in self.layout.troop_types:
            both = troops.sent(self.mine) != troops.sent(self.base) != troops.sent(self.theirs)
            if both and not clearing:
                self._merge_troops(troops)
                counted.update(troops.stands_for)
        for key, home in homes.items():
            if key not in counted:
                self._merge_line(key, home)
        for key in self.theirs.entries if clearing else ():
            if key not in homes.values():
                saved = _WholeLine.on(self.theirs, key)
                self._ask_for_line(self._line(key), saved._replace(entry=None), saved)
        for key in changed:
            if key.startswith(PLAN):
                about = f"The saved plan “{key.removeprefix(PLAN)}”"
                plans = base.get(key), mine.get(key), theirs.get(key)
                self._changes[key] = self._pick(key, about, plans, self._plan_in_words)
        if self._clashes:
            raise ClashError(self._clashes)
        return self._changes

    def _home(self, key: str) -> str:
        """The line on which a declaration is now, since a mail writes every line anew."""
        order = self.base.order_on(key)
        if order and key.startswith(LOOSE) and key not in self.theirs.entries:
            for other, entry in self.theirs.entries.items():
                if (
                    other not in self.base.entries
                    and entry.order
                    and entry.order.slot == order.slot
                ):
                    return other
        return key

    def _line(self, key: str) -> SheetLine:
        line = self.layout.lines.get(key) or self.layout.troops.get(key)
        if isinstance(line, CommandLine | FormLine | ManyLine):
            return line
        return DeclarationLine(self.layout.checker, key)

    def _merge_troops(self, line: TroopTypeLine) -> None:
        """Troops of one type are merged by how many go to each army, whichever ones those are."""
        base, mine, theirs = map(line.shares_on, (self.base, self.mine, self.theirs))
        armies = list(theirs | mine)
        shares = +Counter({a: theirs[a] if mine[a] == base[a] else mine[a] for a in armies})
        disputed = any(base[a] != mine[a] != theirs[a] != base[a] for a in armies)
        if disputed or shares.total() > len(line.members):
            wanted = shares if shares.total() <= len(line.members) else mine
            saved, own = shares_in_words(theirs), shares_in_words(wanted)
            clash = Clash(digest(line.key, own, saved), line.name, saved, own, both=False)
            shares = wanted if self._answer(clash) is ClashChoice.MINE else theirs
        self._changes |= line.allot(self.theirs, shares)

    def _merge_line(self, key: str, home: str) -> None:
        base, mine = _WholeLine.on(self.base, key), _WholeLine.on(self.mine, key)
        theirs, line = _WholeLine.on(self.theirs, home), self._line(home)
        if theirs.meaning == base.meaning:
            self._changes |= mine.contents(home)
        elif mine.meaning in (base.meaning, theirs.meaning):
            return
        elif self._can_mix(line, base, mine, theirs):
            self._changes |= self._mixed(line, base, mine, theirs).contents(home)
        else:
            self._ask_for_line(line, mine, theirs)

    def _can_mix(
        self, line: SheetLine, base: _WholeLine, mine: _WholeLine, theirs: _WholeLine
    ) -> bool:
        """Whether the two sides are about one order, or one of them is about no order."""
        if any(side.entry == base.entry and side.standing is not True for side in (mine, theirs)):
            return True
        kind = kind_on(line, mine.entry)
        if not mine.entry or kind is not kind_on(line, theirs.entry) or (kind and kind.confirm):
            return False
        if theirs.entry and mine.entry.armies != theirs.entry.armies:
            return False
        # Two declarations that were begun on one prompt have nothing to do with each other.
        return base.entry is not None or not line.key.startswith(LOOSE)

    def _mixed(
        self, line: SheetLine, base: _WholeLine, mine: _WholeLine, theirs: _WholeLine
    ) -> _WholeLine:
        about, ticks = self._about(line), (base.standing, mine.standing, theirs.standing)
        standing = self._pick(
            STANDING + line.key,
            f"{about}: standing command",
            ticks,
            partial(self._standing_in_words, line),
        )
        if base.entry in (mine.entry, theirs.entry):
            return _WholeLine(theirs.entry if mine.entry == base.entry else mine.entry, standing)
        context, kind = self.layout.checker.context, kind_on(line, mine.entry)
        old = parts_of(context, line, base.entry) if kind_on(line, base.entry) is kind else {}
        own, saved = parts_of(context, line, mine.entry), parts_of(context, line, theirs.entry)
        parts = {}
        for part in saved | own:
            values = old.get(part), own.get(part), saved.get(part)
            words = partial(part_in_words, context, line, kind.fields() if kind else {}, part)
            parts[part] = self._pick((line.key, part), f"{about}: {part.title}", values, words)
        parts = {part: value for part, value in parts.items() if value is not None}
        if parts == {part: value for part, value in saved.items() if value is not None}:
            return _WholeLine(theirs.entry, standing)
        return _WholeLine(assemble(context, line, kind, parts), standing)

    def _pick(
        self, where: object, about: str, values: tuple[T, T, T], words: Callable[[T], str]
    ) -> T:
        base, mine, theirs = values
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        clash = Clash(digest(where, mine, theirs), about, words(theirs), words(mine), both=False)
        return mine if self._answer(clash) is ClashChoice.MINE else theirs

    def _ask_for_line(self, line: SheetLine, mine: _WholeLine, theirs: _WholeLine) -> None:
        def words(written: _WholeLine) -> str:
            text = entry_in_words(self.layout.checker.context, line, written.entry)
            if isinstance(written.standing, Order):
                return f"{text}; standing: {self._standing_in_words(line, written.standing)}"
            return f"{text}, standing" if written.standing and written.entry else text

        own, saved = (side.entry and side.entry.order for side in (mine, theirs))
        rivals = bool(own and saved and own.slot == saved.slot)
        both = line.key.startswith(LOOSE) and bool(mine.entry and theirs.entry) and not rivals
        name = digest(line.key, mine, theirs)
        choice = self._answer(Clash(name, self._about(line), words(theirs), words(mine), both))
        if choice is ClashChoice.MINE:
            self._changes |= mine.contents(line.key)
        elif choice is ClashChoice.BOTH and both:
            self._changes[LOOSE + digest(name, *self.theirs.entries)] = mine.entry

    def _answer(self, clash: Clash) -> ClashChoice | None:
        if self.alone:
            return ClashChoice.MINE
        if clash.name not in self.answers:
            self._clashes.append(clash)
        return self.answers.get(clash.name)

    def _about(self, line: SheetLine) -> str:
        if not isinstance(line, DeclarationLine):
            return line.name
        entries = (working.entries.get(line.key) for working in (self.theirs, self.mine, self.base))
        kinds = (kind_on(line, entry) for entry in entries)
        return next((say(kind.title) for kind in kinds if kind), "A declaration")

    def _standing_in_words(self, line: SheetLine, standing: Order | bool) -> str:
        if isinstance(standing, bool):
            return "ticked" if standing else "none"
        return entry_in_words(self.layout.checker.context, line, SheetEntry(standing))

    def _plan_in_words(self, plan: Any) -> str:
        if plan is None:
            return "forgotten"
        types = self.layout.sheet.scenario.troop_types
        lines = (", ".join(types[key].name if key else "gap" for key in row) for row in plan.lines)
        return f"{' / '.join(lines)}; {plan.loss_acceptance.label} losses"
