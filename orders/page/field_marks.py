"""Where on the field a battle plan's faults lie, and where its troops will close up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.events.reasons import Reason
from engine.events.reasons.battles import FirstLineEmpty, LineTooLong, MisplacedCommander
from engine.events.reasons.wording import sentence
from engine.orders.sheet.context import SheetContext
from engine.orders.war.forms import BattleOrders
from engine.orders.war.forms import battle as checks
from engine.world.battle_posts import may_hold
from engine.world.terms import Post

Cell = tuple[int, int]  # the line and the column, both from 0
Grid = Sequence[Sequence[int | None]]


@dataclass(frozen=True)
class FieldFault:
    tone: str  # error or warning
    text: str
    cells: frozenset[Cell]
    troops: frozenset[int] = frozenset()  # marked even when they are in reserve


def faults_on_the_field(
    context: SheetContext, form: BattleOrders, grid: Grid, refusal: Reason | None
) -> list[FieldFault]:
    """The order's own checks find each fault. This only says which places it concerns."""
    cells = {(d, c): troop for d, line in enumerate(grid) for c, troop in enumerate(line)}
    found = (
        [_refusal(context, form, cells, refusal)] if refusal else _warnings(context, form, cells)
    )
    return [fault for fault in found if fault.cells or fault.troops]


def _refusal(
    context: SheetContext, form: BattleOrders, cells: dict[Cell, int | None], reason: Reason
) -> FieldFault:
    who = getattr(reason, "who", None)
    troops = {troop for character, troop in form.places if who and character == who.id}
    if troop := getattr(reason, "troop", None):
        troops.add(troop)
    marked = {cell for cell, troop in cells.items() if troop in troops}
    if isinstance(reason, FirstLineEmpty | LineTooLong):
        line = reason.line - 1 if isinstance(reason, LineTooLong) else 0
        marked = {cell for cell in cells if cell[0] == line}
    elif isinstance(reason, MisplacedCommander) and not troops:
        marked = set(_fit_for(context, form, cells, reason.post))
    text = sentence(reason, context.scenario)
    return FieldFault("error", text, frozenset(marked), frozenset(troops))


def _fit_for(
    context: SheetContext, form: BattleOrders, cells: dict[Cell, int | None], post: Post
) -> Iterator[Cell]:
    """The places from which a post could be held, with the right troop there."""
    battle = context.view.wars.battles[form.province]
    sections = context.tuning.battle.columns(battle.terrain)
    kinds = {troop.type for troop in battle.troops}
    types = [context.scenario.troop_types[kind] for kind in kinds]
    for depth, column in cells:
        if any(may_hold(post, depth + 1, sections[column], kind) for kind in types):
            yield depth, column


def _warnings(
    context: SheetContext, form: BattleOrders, cells: dict[Cell, int | None]
) -> list[FieldFault]:
    sections = context.tuning.battle.columns(context.view.wars.battles[form.province].terrain)
    gaps = {cell for cell, troop in cells.items() if cell[0] == 0 and not troop}
    found = [(checks.gaps_in_the_front(context, form), gaps)]
    # Asked of one character or section at a time, a check shows which of them it means.
    for place in form.places:
        text = checks.commander_could_stand_back(context, replace(form, places=(place,)))
        found.append((text, {cell for cell, troop in cells.items() if troop == place[1]}))
    for section in form.disengage:
        text = checks.nobody_to_advance(context, replace(form, disengage=(section,)))
        found.append((text, {(1, n) for n, each in enumerate(sections) if each is section}))
    return [FieldFault("warning", text, frozenset(marked)) for text, marked in found if text]


def closing_up(grid: Grid) -> dict[Cell, Cell]:
    """Where each troop with an empty place before it will stand when the battle begins."""
    moves: dict[Cell, Cell] = {}
    for column, file in enumerate(zip(*grid, strict=True)):
        filled = [depth for depth, troop in enumerate(file) if troop]
        moves |= {(was, column): (now, column) for now, was in enumerate(filled) if was != now}
    return moves
