"""The words in which rulers have spoken to a kingdom, in each of its reports."""

from dataclasses import dataclass, field

from games.models import Game
from kingdoms.reporting.running_index import running_index
from kingdoms.storage import scenario_of
from kingdoms.storage.archive import PartialReport
from kingdoms.voices.choosing import Listener, Speeches
from kingdoms.voices.utterances import SPOKEN


@dataclass
class _SpeechIndex:
    listener: Listener
    by_turn: dict[int, Speeches] = field(default_factory=dict)


def speeches_to(game: Game, kingdom: str) -> dict[int, Speeches]:
    """By the turn played. Each depends on earlier reports alone, so a report never changes."""
    scenario = scenario_of(game)

    def add(index: _SpeechIndex, report: PartialReport) -> None:
        if report.played:
            events = report.decode_events(only=SPOKEN)
            index.by_turn[report.played.turn] = index.listener.hear(scenario, events)

    return running_index(
        "speeches", game, kingdom, lambda: _SpeechIndex(Listener(kingdom)), add
    ).by_turn
