"""The sample game: a world in mid-game, played once by the computer and imported by each part."""

from datetime import timedelta
from pathlib import Path
from typing import Any

from engine.scenarios import open_scenario
from games.deadlines import resume
from games.models import Game, User
from games.seating import seat_player
from hyboria.export.contents import open_export
from hyboria.export.importing import publish, staged
from hyboria.export.writing import export_game
from kingdoms.storage import scenario_of, view_of
from kingdoms.worlds import world_folder
from turns.runner import run_now
from turns.starting import start_game

SPARE = 12  # turns that the game is sure to have left, unless somebody wins it


def play(file: Path, turn: int, world: str, seed: str) -> None:
    """Up to the first war season from `turn` on, when sheets are at their longest."""
    folder, number = world_folder(world), 1
    ice = turn + SPARE
    usual = ice <= open_scenario(folder).tuning.calendar.ice_age[0]
    late: dict[str, Any] = {} if usual else {"ice_age_earliest": ice, "ice_age_latest": ice}
    game = start_game("The sample", scenario=folder, seed=seed, interval=timedelta(days=7), **late)
    while number < turn or view_of(game, scenario_of(game).recommended).today.peace:
        run_now(game, number)
        number += 1
    with file.open("wb") as export:
        export_game(game, export)


def imported(file: Path) -> Game:
    """The game, running, with no players."""
    contents = open_export(file)
    with staged(contents) as game:
        publish(game, contents, {}, ())
    resume(game, game.current_turn().number, None)
    game.refresh_from_db()
    return game


def seat_everyone(game: Game) -> None:
    for seat in game.seats.filter(fallen=False):
        seat_player(game, seat.kingdom, User.objects.create_user(seat.kingdom.lower()))


def install(file: Path) -> Game:
    """The game, running, with a player on every throne that stands."""
    game = imported(file)
    seat_everyone(game)
    return game
