"""Choosing the phrasings that a reader hears, by what that reader has heard before."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from zlib import crc32

from engine.events import Event
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from kingdoms.voices.phrasebook import manner_of, phrasings
from kingdoms.voices.utterances import utterance_in

Speeches = Mapping[Event, tuple[str, ...]]  # a phrasing for each topic of each event's utterance


@dataclass
class Listener:
    """One kingdom, which is given its reports in order, from the first."""

    reader: str
    count: int = 0  # of the phrasings heard
    heard: dict[str, int] = field(default_factory=dict)  # the count when each was last heard
    last: dict[tuple[KingdomCode, str], str] = field(default_factory=dict)  # by court and topic

    def hear(self, scenario: Scenario, events: Iterable[Event]) -> Speeches:
        speeches = {}
        for event in events:
            if (utterance := utterance_in(event)) and event not in speeches:
                speeches[event] = tuple(
                    self._choose(scenario, utterance.court, topic) for topic in utterance.topics
                )
        return speeches

    def _choose(self, scenario: Scenario, court: KingdomCode, topic: str) -> str:
        """The phrasing that has gone longest unheard, but never the court's own last."""

        def staleness(phrasing: str) -> tuple[bool, int, int]:
            repeats = phrasing == self.last.get((court, topic))
            lot = crc32(f"{self.reader} {court} {phrasing}".encode())
            return repeats, self.heard.get(phrasing, 0), lot

        manner = manner_of(scenario.realms[court].temperament)
        chosen = min(phrasings(scenario, topic, manner), key=staleness)
        self.count += 1
        self.heard[chosen], self.last[court, topic] = self.count, chosen
        return chosen
