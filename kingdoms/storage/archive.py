"""Reading across a kingdom's stored reports, decoding only what is asked for."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Raw, Struct

from engine.events import Event
from engine.notation.report_loading import load_events
from engine.world.calendar import Date
from engine.world.state.character import Person
from engine.world.terms import ArmyId, KingdomCode, ProvinceId
from games.models import Game
from kingdoms.storage.packing import unpack


class _KindOnly(Struct):
    event: str


class _FallenOnly(Struct):
    fallen: tuple[Person, ...] = ()


class _ArmyName(Struct):
    name: str = ""


class _ArmiesOnly(Struct):
    armies: dict[ArmyId, _ArmyName]


class _PartOfView(Struct):
    today: Date
    conquered: dict[ProvinceId, KingdomCode]
    court: _FallenOnly
    forces: _ArmiesOnly
    overlords: dict[KingdomCode, KingdomCode] = {}


class PartialReport(Struct):
    """A stored report, with its events still encoded."""

    view: _PartOfView
    played: Date | None = None
    events: tuple[Raw, ...] = ()

    @property
    def army_names(self) -> dict[ArmyId, str]:
        return {key: army.name for key, army in self.view.forces.armies.items()}

    def decode_events(self, only: Iterable[type[Event]] = ()) -> tuple[Event, ...]:
        """All of them, unless some kinds are named."""
        kinds = {kind.kind() for kind in only}
        wanted = (
            event
            for event in self.events
            if not kinds or msgspec.json.decode(event, type=_KindOnly).event in kinds
        )
        return load_events(map(msgspec.json.decode, wanted))


def partial_reports_of(
    game: Game, kingdom: str, turns: Iterable[int] | None = None
) -> Iterator[PartialReport]:
    """Its reports, or those of some turns, latest first, unpacked as they are reached."""
    rows = game.reports.filter(kingdom=kingdom).order_by("-turn")
    if turns is not None:
        rows = rows.filter(turn__in=turns)
    packed = rows.values_list("data", flat=True)
    return (msgspec.json.decode(unpack(data), type=PartialReport) for data in packed)
