"""Everyone whom a kingdom's reports have named."""

from dataclasses import dataclass, field

from engine.world.state.character import Person
from engine.world.terms import CharacterId
from games.models import Game
from kingdoms.reporting.mentions import mentions_in
from kingdoms.reporting.running_index import running_index
from kingdoms.storage.archive import PartialReport


@dataclass
class NameIndex:
    """Each person as they were last named."""

    fallen: dict[CharacterId, Person] = field(default_factory=dict)  # of its own court
    mentioned: dict[CharacterId, Person] = field(default_factory=dict)

    def add(self, report: PartialReport) -> None:
        self.fallen |= {person.id: person for person in report.view.court.fallen}
        for event in report.decode_events():
            self.mentioned |= mentions_in(event).people


def names_known_to(game: Game, kingdom: str) -> NameIndex:
    return running_index("names", game, kingdom, NameIndex, NameIndex.add)
