"""Whom and what the chronicle names, and where."""

from dataclasses import dataclass, field, replace

from engine.world.state.character import Person
from games.models import Game
from kingdoms.reporting.mentions import mentions_in
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.running_index import ChronicleTurn, running_chronicle_index
from kingdoms.storage import chronicle_of

LATEST_ENTRIES = 10  # in a dossier


@dataclass
class ChronicleIndex:
    people: dict[Person, int] = field(default_factory=dict)  # with the turn last named
    # For a kingdom's code, a province's number or a character's id: each turn, and place in it.
    entries: dict[str, list[tuple[int, int]]] = field(default_factory=dict)

    def add(self, page: ChronicleTurn) -> None:
        turn, events = page
        for place, event in enumerate(events):
            named = mentions_in(event)
            self.people |= dict.fromkeys(named.people.values(), turn)
            for key in (*named.kingdoms, *named.provinces, *named.characters):
                self.entries.setdefault(str(key), []).append((turn, place))

    def latest_about(self, game: Game, key: str, writer: ProseWriter) -> list[tuple[int, str]]:
        """Entries with their turns, the latest first."""
        wanted = self.entries.get(key, [])[-LATEST_ENTRIES:]
        pages = chronicle_of(game, {turn for turn, _ in wanted}) if wanted else {}
        return [
            (turn, replace(writer, reader=None, variant=turn).tell(pages[turn][place], place))
            for turn, place in reversed(wanted)
        ]


def chronicle_index_of(game: Game) -> ChronicleIndex:
    return running_chronicle_index("chronicled", game, ChronicleIndex, ChronicleIndex.add)
