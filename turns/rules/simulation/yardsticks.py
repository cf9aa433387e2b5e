"""Poor players, against whom the computer ruler is measured."""

from collections import deque
from collections.abc import Mapping

from kingdoms.rules.dice import Dice
from kingdoms.rules.scenario import Scenario
from kingdoms.rules.terms import KingdomCode
from kingdoms.rules.tuning import Tuning
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Order
from turns.rules.rulers import random_sheet
from turns.rules.simulation.playing import Player, play_out


def idle(desk: Desk) -> list[Order]:
    return []


def by_chance(desk: Desk) -> list[Order]:
    today = desk.view.today
    return random_sheet(desk, Dice("by chance", desk.view.kingdom, today.turn, today.year))


YARDSTICKS: dict[str, Player] = {"idle": idle, "chance": by_chance}


def final_ratings(
    scenario: Scenario,
    tuning: Tuning,
    seed: str,
    players: Mapping[KingdomCode, Player],
    turns: int | None = None,
) -> dict[KingdomCode, int]:
    """Each kingdom's rating at the end of a game. The computer rules those with no player.

    One that has fallen counts 0, since its player is out and cannot be credited with its return.
    """
    last = deque(play_out(scenario, tuning, seed, turns, players), maxlen=1)[0].played.views
    return {
        code: view.standing.rating * (not view.standing.abandoned) for code, view in last.items()
    }
