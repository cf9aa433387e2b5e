"""Everyone whom a kingdom's reports or the chronicle have named."""

from dataclasses import dataclass, field

from engine.world.state.character import Person
from games.models import Game
from kingdoms.reporting.chronicle_index import ChronicleIndex, chronicle_index_of
from kingdoms.reporting.mentions import mentions_in
from kingdoms.reporting.running_index import running_index
from kingdoms.storage.archive import PartialReport


@dataclass
class NameIndex:
    people: dict[Person, int] = field(default_factory=dict)  # with the turn last named

    def add(self, report: PartialReport) -> None:
        named = [*report.view.court.fallen]
        for event in report.decode_events():
            named += mentions_in(event).people.values()
        self.people |= dict.fromkeys(named, report.played.turn if report.played else 0)


def people_known_to(
    game: Game, kingdom: str, chronicle: ChronicleIndex | None = None
) -> list[Person]:
    """The one last named comes last. An officer's id passes on, so several may share one."""
    reported = running_index("names", game, kingdom, NameIndex, NameIndex.add).people
    public = (chronicle or chronicle_index_of(game)).people
    turns = {who: max(public.get(who, 0), reported.get(who, 0)) for who in public | reported}
    return sorted(turns, key=turns.__getitem__)
