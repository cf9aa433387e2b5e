"""What the rules and every kingdom can work out alike."""

from collections.abc import Mapping
from typing import Protocol

from engine.world.amendments import amendable
from engine.world.roads import Built
from engine.world.state.renown import Renown
from engine.world.state.temple import TempleNotices
from engine.world.state.vassals import Overlords
from engine.world.terms import KingdomCode, ProvinceId
from engine.world.tuning import Tuning


class CommonKnowledge(Protocol):
    """What the World and every View have alike."""

    @property
    def overlords(self) -> Overlords: ...
    @property
    def renown(self) -> Mapping[KingdomCode, Renown]: ...
    @property
    def castles(self) -> Mapping[ProvinceId, int]: ...
    @property
    def buildings(self) -> Built: ...
    @property
    def temple(self) -> TempleNotices: ...


@amendable
def might_of(
    tuning: Tuning, known: CommonKnowledge, power: KingdomCode, besieged: ProvinceId | None
) -> float:
    """What a power's blows are multiplied by. `besieged` is any province that it defends."""
    return 1.0
