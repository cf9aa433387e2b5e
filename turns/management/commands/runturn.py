from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.lookup import find_game
from games.models import Game
from games.refusal import Refusal
from turns.runner import run_now


class Command(BaseCommand):
    help = "Run a game's open turn now, whatever its deadline."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help="its id, or its name")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            game = find_game(options["game"])
            if game.is_forming:
                raise Refusal(f"“{game}” has not started. Start it from its console.")
            number = game.current_turn().number
            self.run(game, number, options)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        game.refresh_from_db()
        after = "The game is over." if game.is_finished else f"Turn {number + 1} is open."
        self.stdout.write(f"Ran turn {number} of “{game}”. {after}")

    def run(self, game: Game, number: int, options: dict[str, Any]) -> None:
        run_now(game, number)
