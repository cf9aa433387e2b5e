"""The hue that each overlord of a game wears on its maps, which follows from who rose first."""

from games.models import Game
from kingdoms.atlas import Overlay
from kingdoms.atlas.colours import Hues, overlord_hues
from kingdoms.reporting.running_index import running_index
from kingdoms.storage import scenario_of
from kingdoms.storage.archive import PartialReport


def hues_after(game: Game, turn: int) -> Hues:
    """The start is turn 0."""
    scenario = scenario_of(game)

    def add(turns: list[Hues], report: PartialReport) -> None:
        owners = Overlay(owners=report.view.conquered).all_owners(scenario)
        kept = turns[-1] if turns else {}
        turns.append(overlord_hues(scenario, owners, report.view.overlords, kept))

    # Every kingdom's View has the same owners and overlords, so one index serves all readers.
    turns: list[Hues] = running_index("hues", game, scenario.recommended, list, add)
    return turns[min(turn, len(turns) - 1)] if turns else {}
