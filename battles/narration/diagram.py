"""Where each troop's counter lies on the diagram of the field, round by round."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from battles.narration import wording
from battles.narration.narrator import Narrator
from engine.world.battle_record import BattleRecord, Engagement, Round, SidePosition
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode, TroopClass
from engine.world.tuning import Tuning

CELL_WIDTH, CELL_HEIGHT = 42, 42  # a counter and the gap beside it, in the drawing's units
_MARGIN = 8
_NO_MANS_LAND = 34
_REAR_SCALE = 0.7
_LEAST_COLUMNS = 8


class CounterPosition(Struct, frozen=True, array_like=True):
    x: int
    y: int
    scale: float
    strength: int  # tenths
    state: str  # standing, routed, destroyed or absent
    company: str  # the characters with it


class TroopCounter(Struct, frozen=True, kw_only=True):
    near: bool  # of the side drawn at the bottom
    side: int
    number: int
    troop_class: TroopClass
    name: str
    fate: str
    spot: CounterPosition  # as the armies were drawn up


class DiagramLabel(Struct, frozen=True, array_like=True):
    x: int
    y: int
    text: str


class Diagram(Struct, frozen=True, kw_only=True):
    width: int
    height: int
    middle: int
    counters: tuple[TroopCounter, ...]
    frames: tuple[tuple[CounterPosition, ...], ...]  # by round, then in the order of `counters`
    labels: tuple[DiagramLabel, ...]


def draw_battle(
    record: BattleRecord, scenario: Scenario, tuning: Tuning, reader: KingdomCode | None
) -> Diagram:
    """The reader's army is at the bottom, with its left on the left."""
    narrator = Narrator(record, scenario, tuning, reader)
    near, far = (_Half(record, side) for side in narrator.order)
    width = max(near.across, _LEAST_COLUMNS) * CELL_WIDTH + 2 * _MARGIN
    middle = far.depth
    frames = tuple(
        (*near.spots(round_, width, middle, 1), *far.spots(round_, width, middle, -1))
        for round_ in record.rounds
    )
    troops = [
        (side, n + 1) for side in narrator.order for n in range(len(record.sides[side].troops))
    ]
    kinds = [narrator.type_of(side, number) for side, number in troops]
    counters = tuple(
        TroopCounter(
            near=side == near.side,
            side=side,
            number=number,
            troop_class=kind.troop_class,
            name=f"{wording.nth(number)} {kind.name}",
            fate=_fate(record, side, number),
            spot=spot,
        )
        for (side, number), kind, spot in zip(troops, kinds, frames[0], strict=True)
    )
    height = middle + near.depth
    return Diagram(
        width=width,
        height=height,
        middle=middle,
        counters=counters,
        frames=frames,
        labels=tuple(_sections(record, tuning, width, middle)),
    )


def _fate(record: BattleRecord, side: int, number: int) -> str:
    muster = record.sides[side]
    if number in muster.raised:
        return "raised for this battle alone"
    fate = muster.fates[number - 1].label
    return f"routed and {fate}" if fate in ("returned", "lost") else fate


def _sections(record: BattleRecord, tuning: Tuning, width: int, middle: int) -> list[DiagramLabel]:
    if record.engagement is not Engagement.SET_PIECE:
        return []
    sections = tuning.battle.columns(record.terrain)
    left = (width - len(sections) * CELL_WIDTH) / 2
    labels = []
    for section in dict.fromkeys(sections):
        centre = sections.index(section) + sections.count(section) / 2
        word = section.label.rpartition(" ")[2]
        labels.append(DiagramLabel(round(left + centre * CELL_WIDTH), middle + 4, word))
    return labels


class _Half:
    """One side's half of the field: its lines, and behind them the reserve and the broken."""

    def __init__(self, record: BattleRecord, side: int) -> None:
        self.side, self.muster = side, record.sides[side]
        self.in_lines = record.engagement is Engagement.SET_PIECE
        positions = [round_.positions[side] for round_ in record.rounds]
        self.across = len(positions[0].files) or _LEAST_COLUMNS
        self.rear_across = int(max(self.across, _LEAST_COLUMNS) / _REAR_SCALE)
        self.lines = max(len(file) for each in positions for file in self._files(each))
        rear = max(len(self._rear(each)) for each in positions)
        rear_depth = ceil(rear / self.rear_across) * CELL_HEIGHT * _REAR_SCALE + _MARGIN
        body = self.lines * CELL_HEIGHT + (rear_depth if rear else 0)
        self.depth = round(_NO_MANS_LAND / 2 + body + _MARGIN)

    def _files(self, position: SidePosition) -> Sequence[Sequence[int]]:
        """With no lines, troops keep the places of their list."""
        if self.in_lines:
            return position.files
        count = len(self.muster.troops)
        across = max(1, min(self.across, count))
        return [range(first, count + 1, across) for first in range(1, across + 1)]

    def _rear(self, position: SidePosition) -> list[int]:
        placed = {troop for file in self._files(position) for troop in file}
        rear = [n for n in range(1, len(position.strengths) + 1) if n not in placed]
        return sorted(rear, key=lambda troop: position.strengths[troop - 1] <= 0)

    def spots(self, round_: Round, width: int, middle: int, facing: int) -> list[CounterPosition]:
        position = round_.positions[self.side]
        files, rear = self._files(position), self._rear(position)
        offsets = {
            troop: (column - (len(files) - 1) / 2, line + 0.5, 1.0)
            for column, file in enumerate(files)
            for line, troop in enumerate(file)
        }
        for index, troop in enumerate(rear):
            row, column = divmod(index, self.rear_across)
            across = column - (min(len(rear), self.rear_across) - 1) / 2
            back = self.lines + _MARGIN / CELL_HEIGHT + (row + 0.5) * _REAR_SCALE
            offsets[troop] = (across * _REAR_SCALE, back, _REAR_SCALE)
        spots = []
        for troop in range(1, len(self.muster.troops) + 1):
            across, back, scale = offsets.get(troop, (0.0, self.lines, _REAR_SCALE))
            x = round(width / 2 + facing * across * CELL_WIDTH)
            y = round(middle + facing * (_NO_MANS_LAND / 2 + back * CELL_HEIGHT))
            spots.append(CounterPosition(x, y, scale, *self._condition(position, troop)))
        return spots

    def _condition(self, position: SidePosition, troop: int) -> tuple[int, str, str]:
        if troop > len(position.strengths):
            return 0, "absent", ""
        strength = position.strengths[troop - 1]
        # Those who come with reinforcements have no place in the earlier rounds.
        figures = zip(self.muster.figures, position.places, strict=False)
        company = wording.joined([each.person.name for each, place in figures if place == troop])
        state = "standing" if strength > 0 else "routed" if strength else "destroyed"
        return abs(strength), state, company
