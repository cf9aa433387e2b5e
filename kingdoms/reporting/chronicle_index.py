"""Whom and what the chronicle names, and where."""

from dataclasses import dataclass, field, replace

import msgspec

from engine.notation.report_loading import load_events
from engine.world.state.character import Person
from games.models import Game
from kingdoms.reporting.mentions import mentions_in
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.running_index import ChronicleTurn, running_chronicle_index

LATEST_ENTRIES = 10  # in a dossier


@dataclass
class ChronicleIndex:
    people: dict[Person, int] = field(default_factory=dict)  # with the turn last named
    # For a kingdom's code, a province's number or a character's id: the latest, by turn and place.
    # They stay as JSON, since the index is read whole and a page tells only a few.
    entries: dict[str, list[tuple[int, int, bytes]]] = field(default_factory=dict)

    def add(self, page: ChronicleTurn) -> None:
        turn, events = page
        for place, event in enumerate(events):
            named, entry = mentions_in(event), (turn, place, msgspec.json.encode(event))
            self.people |= dict.fromkeys(named.people.values(), turn)
            for key in (*named.kingdoms, *named.provinces, *named.characters):
                about = self.entries.setdefault(str(key), [])
                about.append(entry)
                del about[:-LATEST_ENTRIES]

    def latest_about(self, key: str, writer: ProseWriter) -> list[tuple[int, str]]:
        """Entries with their turns, the latest first."""
        latest = self.entries.get(key, [])[::-1]
        events = load_events(msgspec.json.decode(data) for _, _, data in latest)
        return [
            (turn, replace(writer, reader=None, variant=turn).tell(event, place))
            for (turn, place, _), event in zip(latest, events, strict=True)
        ]


def chronicle_index_of(game: Game) -> ChronicleIndex:
    return running_chronicle_index("chronicled", game, ChronicleIndex, ChronicleIndex.add)
