"""A report with the scenario, tuning and last View that are needed to put it into words."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from battles.narration.wording import spelt
from engine.events import Chapter, Event
from engine.view import View
from engine.view.report import Report
from engine.world.scenario import Realm
from engine.world.terms import CharacterId, adjutant_of, chancellor_of
from engine.world.tuning import Tuning
from games.wording import say
from kingdoms.reporting.blocks import Battle, Prose
from kingdoms.reporting.mentions import battle_in
from kingdoms.reporting.prose_writer import ProseWriter, people_in
from kingdoms.reporting.repeats import ToldSoFar
from kingdoms.reporting.tellings import facts_of_passage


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
        return self._officer(chancellor_of(self.view.kingdom), say("Chancellor"))

    @property
    def adjutant(self) -> str:
        return self._officer(adjutant_of(self.view.kingdom), say("Adjutant-General"))

    def _officer(self, key: CharacterId, office: str) -> str:
        officer = self.view.court.characters.get(key)
        return f"{officer.name}, {office}" if officer else f"The {office}’s clerks"

    def prose(self, passage: str, **values: object) -> Prose:
        known = {"view": self.view, "realm": self.realm, "played": self.report.played}
        usual = self.writer.prose(passage, **known, **values)
        if passage not in self.writer.scenario.tellings:
            return usual
        facts = facts_of_passage(self.report, values)
        return Prose(self.writer.retold(passage, facts, usual.text))

    def stepped(self) -> Iterator[tuple[int, Event, int]]:
        """Each event between its place and the number of its kind before it."""
        seen: Counter[type] = Counter()
        for place, event in enumerate(self.report.events):
            yield place, event, seen[type(event)]
            seen[type(event)] += 1

    def tell(self, event: Event, step: int) -> str:
        """`again` says that one of its kind came before, whose stock sentences are used up."""
        before = self._same_adventure_before(event)
        same_end = any(type(each) is type(event) for each in before)
        return self.event_writer.tell(
            event, step, again=bool(step), retold=bool(before), same_end=same_end
        )

    def _same_adventure_before(self, event: Event) -> list[Event]:
        """An adventure has one tale, which is told of the first of our heroes to go on it."""
        if (adventure := getattr(event, "adventure", None)) is None:
            return []
        earlier = takewhile(lambda each: each is not event, self.report.events)
        return [each for each in earlier if getattr(each, "adventure", None) == adventure]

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
        found.sort(key=lambda each: grouped_by(each[1]))
        return self.told(found, ToldSoFar(self.writer))

    def told(
        self, events: Sequence[tuple[int, Event, int]], so_far: ToldSoFar
    ) -> list[Prose | Battle]:
        """Some of `stepped`. Those that would read alike are told once, and counted."""
        alike: dict[object, list[tuple[int, Event, str]]] = {}
        for place, event, step in events:
            text = so_far.without_repeats(event, self.tell(event, step))
            alike.setdefault(place if battle_in(event) else text, []).append((place, event, text))
        return [self._block(*first, [each[0] for each in rest]) for first, *rest in alike.values()]

    def _block(self, place: int, event: Event, text: str, repeats: list[int]) -> Prose | Battle:
        if repeats:
            times = "twice" if len(repeats) == 1 else f"{spelt(len(repeats) + 1)} times"
            text = self.writer.format("{} This happened {}.", text, times)
        if (record := battle_in(event)) is None:
            return Prose(text, anchor_of(place), tuple(map(anchor_of, repeats)))
        account = self.writer.battle(record, self.tuning)
        return Battle(text, account, anchor_of(place), self.landmarks.get(place, ""))

    @cached_property
    def landmarks(self) -> dict[int, str]:
        """The anchor of the first battle in each province, by its place in the report."""
        first: dict[object, int] = {}
        for place, event in enumerate(self.report.events):
            if battle_in(event):
                first.setdefault(getattr(event, "province", None), place)
        return {place: f"battle-{province}" for province, place in first.items()}
