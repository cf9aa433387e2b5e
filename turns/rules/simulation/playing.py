"""One game played by the computer alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from kingdoms.rules.scenario import Scenario
from kingdoms.rules.state.world import World
from kingdoms.rules.terms import KingdomCode
from kingdoms.rules.tuning import Tuning
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Order
from turns.rules.game import Played, Submission, begin, complete_sheets, play_turn

Player = Callable[[Desk], Sequence[Order]]


@dataclass(frozen=True)
class Step:
    """One turn: the world as it stood, what was ordered, and what came of it."""

    before: World
    sheets: dict[KingdomCode, Submission]
    played: Played


def play_out(
    scenario: Scenario,
    tuning: Tuning,
    seed: str,
    turns: int | None = None,
    players: Mapping[KingdomCode, Player] | None = None,
) -> Iterator[Step]:
    """Each turn until the game ends, or so many. `players` write instead of the computer ruler."""
    played = begin(scenario, tuning, seed)
    while not played.world.ending and (turns is None or played.world.turn <= turns):
        before, views = played.world, played.views
        written = {
            code: Submission(orders=tuple(player(Desk(views[code], scenario, tuning))))
            for code, player in (players or {}).items()
        }
        sheets = complete_sheets(scenario, tuning, views, written)
        played = play_turn(scenario, tuning, seed, before, views, sheets)
        yield Step(before, sheets, played)
