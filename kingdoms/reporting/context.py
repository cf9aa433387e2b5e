"""A report with the scenario, tuning and last View that are needed to put it into words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from engine.events import Chapter, Event, Urgency
from engine.events.battles import BattleFought
from engine.view import View
from engine.view.report import Report
from engine.world.scenario import Realm
from engine.world.terms import CharacterId, adjutant_of, chancellor_of
from engine.world.tuning import Tuning
from kingdoms.reporting.blocks import Battle, Prose
from kingdoms.reporting.mentions import battle_in
from kingdoms.reporting.prose_writer import ProseWriter, people_in


def anchor_of(place: int) -> str:
    """Where on its page the event at this place in a report is told."""
    return f"event-{place + 1}"


@dataclass(frozen=True)
class ReportContext:
    report: Report
    writer: ProseWriter
    tuning: Tuning
    last: View | None = None  # as it was when the orders were given
    abroad: Sequence[Event] = ()  # the turn's page of the chronicle
    edited: bool = False  # the GM edited the world after it was written

    @property
    def view(self) -> View:
        return self.report.view

    @property
    def realm(self) -> Realm:
        return self.writer.scenario.realms[self.view.kingdom]

    @property
    def chancellor(self) -> str:
        return self._officer(chancellor_of(self.view.kingdom), "Chancellor")

    @property
    def adjutant(self) -> str:
        return self._officer(adjutant_of(self.view.kingdom), "Adjutant-General")

    def _officer(self, key: CharacterId, office: str) -> str:
        officer = self.view.court.characters.get(key)
        return f"{officer.name}, {office}" if officer else f"The {office}’s clerks"

    def prose(self, passage: str, **values: object) -> Prose:
        return self.writer.prose(
            passage, view=self.view, realm=self.realm, played=self.report.played, **values
        )

    def stepped(self) -> Iterator[tuple[int, Event, int]]:
        """Each event between its place and the number of its kind before it."""
        seen: Counter[type] = Counter()
        for place, event in enumerate(self.report.events):
            yield place, event, seen[type(event)]
            seen[type(event)] += 1

    def tell(self, event: Event, step: int) -> str:
        return self.event_writer.tell(event, step)

    @cached_property
    def event_writer(self) -> ProseWriter:
        """An army that was lost this turn has its name only in the last View."""
        armies = (self.last or self.view).forces.armies | self.view.forces.armies
        return replace(
            self.writer,
            army_names={key: army.name for key, army in armies.items()},
            people=people_in(self.last or self.view, self.view),
        )

    def news(
        self, chapter: Chapter, grouped_by: Callable[[Event], str] = lambda event: ""
    ) -> list[Prose | Battle]:
        """In the order in which it happened, within each group."""
        found = [each for each in self.stepped() if each[1].chapter is chapter]
        return [
            self._block(event, self.tell(event, step), anchor_of(place))
            for place, event, step in sorted(found, key=lambda each: grouped_by(each[1]))
        ]

    def _block(self, event: Event, text: str, anchor: str) -> Prose | Battle:
        if (record := battle_in(event)) is None:
            return Prose(text, anchor)
        raid = isinstance(event, BattleFought) and event.raid
        lesser = raid or event.urgency is Urgency.ROUTINE
        return Battle(text, self.writer.battle(record, self.tuning), anchor, folded=lesser)
