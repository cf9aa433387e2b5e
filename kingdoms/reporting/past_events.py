"""What past reports have said of a kingdom, a province or a character."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from engine.events import Event
from engine.events.realm import StandingsPublished
from engine.world.calendar import Date
from engine.world.terms import ArmyId
from kingdoms.reporting.context import anchor_of
from kingdoms.reporting.mentions import Mentions, mentions_in
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.storage.archive import PartialReport
from kingdoms.voices.choosing import Speeches


@dataclass(frozen=True)
class PastEvent:
    date: Date
    place: int  # in its report
    event: Event
    army_names: Mapping[ArmyId, str]  # as they were then

    @property
    def anchor(self) -> str:
        return anchor_of(self.place)

    def told(self, writer: ProseWriter, speeches: Mapping[int, Speeches]) -> str:
        turn = self.date.turn
        then = replace(
            writer, variant=turn, army_names=self.army_names, speeches=speeches.get(turn, {})
        )
        return then.tell(self.event)


def past_events_about(
    reports: Iterable[PartialReport], key: str, among: Callable[[Mentions], Iterable[object]]
) -> Iterator[PastEvent]:
    """The events that have the key among their mentions of one kind, the latest first."""
    for report in reports:
        for place, event in reversed(list(enumerate(report.decode_events()))):
            if isinstance(event, StandingsPublished):  # it names every kingdom
                continue
            if report.played and key in map(str, among(mentions_in(event))):
                yield PastEvent(report.played, place, event, report.army_names)
