"""A kingdom's own raids, invasions and battles as marks. A mark's key is its telling's anchor."""

from collections import defaultdict
from collections.abc import Iterator

from battles.narration.wording import capital
from engine.events import Event
from engine.events.battles import BattleFought
from engine.events.campaigns import (
    BattleAvoided,
    InvasionFailed,
    InvasionLaunched,
    InvasionRepelled,
    InvasionSuffered,
    SetPieceArranged,
)
from engine.events.raids import RaidMade, RaidSuffered
from engine.events.rebellion import Rebellion, RisingForUs
from engine.world.terms import ProvinceId
from kingdoms.atlas.marks import Mark, MarkKind, MarkTone
from kingdoms.playback.known_turn import KnownTurn
from kingdoms.reporting.context import anchor_of


class Fighting:
    """A report does not say whence an enemy set out, so its arrow starts at its own border."""

    def __init__(self, turn: KnownTurn) -> None:
        self.turn = turn
        landmarks = turn.context.landmarks
        self.events = [
            (landmarks.get(place) or anchor_of(place), event)
            for place, event in enumerate(turn.report.events)
        ]

    def raids(self) -> list[Mark]:
        turn, marks = self.turn, []
        for key, event in self.events:
            if isinstance(event, RaidMade):
                who, origin, enemy = "We raid", turn.camps.get(event.army), None
            elif isinstance(event, RaidSuffered):
                who = f"{capital(turn.power(event.raider))} raids"
                origin, enemy = turn.border_of(event.raider, event.province), event.raider
            else:
                continue
            caught = ", and the raiders are caught" if event.caught else ""
            marks.append(
                Mark(
                    kind=MarkKind.RAID,
                    province=event.province,
                    origin=origin,
                    key=key,
                    label=f"{who} {turn.place(event.province)}{caught}.",
                    tone="foreign" if enemy else "",
                    kingdom=enemy,
                )
            )
        return marks

    def campaigns(self) -> Iterator[tuple[str, list[Mark]]]:
        """A caption and marks for each province that was fought over."""
        sentences: dict[ProvinceId, list[str]] = defaultdict(list)
        marks: dict[ProvinceId, list[Mark]] = defaultdict(list)
        for key, event in self.events:
            for mark in self._marks(key, event):
                marks[mark.province].append(mark)
                if mark.label not in sentences[mark.province]:
                    sentences[mark.province].append(mark.label)
            match event:
                case BattleAvoided(province=province):
                    sentences[province].append("There is no battle.")
                case InvasionFailed(province=province):
                    sentences[province].append("Our invasion fails.")
                case InvasionRepelled(province=province):
                    sentences[province].append("The invaders are driven out.")
        for province, drawn in marks.items():
            first, *rest = sentences[province]
            there = f" in {self.turn.place(province)}"
            yield " ".join([first, *(each.replace(there, "") for each in rest)]), drawn

    def _marks(self, key: str, event: Event) -> Iterator[Mark]:
        turn = self.turn
        match event:
            case InvasionLaunched(province=at):
                label = f"We {'attack' if event.at_sea else 'invade'} {turn.place(at)}."
                for origin in dict.fromkeys(map(turn.camps.get, event.armies)):
                    start = None if origin == at else origin
                    yield Mark(kind=MarkKind.INVASION, province=at, origin=start, label=label)
            case InvasionSuffered(province=at):
                verb = "attacks" if event.at_sea else "invades"
                yield Mark(
                    kind=MarkKind.INVASION,
                    province=at,
                    origin=turn.border_of(event.invader, at),
                    label=capital(f"{turn.power(event.invader)} {verb} {turn.place(at)}."),
                    tone="foreign",
                    kingdom=event.invader,
                )
            case BattleFought(province=at, raid=False):
                verb = "defeat" if event.won else "are beaten by"
                label = f"We {verb} {turn.power(event.enemy.kingdom)} in {turn.place(at)}."
                yield _battle(at, key, label, "" if event.won else "error")
            case SetPieceArranged(province=at):
                label = f"A set piece with {turn.power(event.enemy)} awaits in {turn.place(at)}."
                yield _battle(at, key, label, "warning")
            case Rebellion(province=at):
                label = f"{turn.place(at)} rises{', and is put down' if event.crushed else ''}."
                yield _battle(at, key, label, "" if event.crushed else "error")
            case RisingForUs(province=at):
                end = ", and is put down" if event.crushed else ""
                label = f"{turn.place(at)} rises for us{end}."
                yield _battle(at, key, label, "error" if event.crushed else "")


def _battle(province: ProvinceId, key: str, label: str, tone: MarkTone) -> Mark:
    return Mark(kind=MarkKind.BATTLE, province=province, key=key, label=label, tone=tone)
