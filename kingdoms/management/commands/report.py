from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.lookup import find_game
from games.models import Game
from games.refusal import Refusal
from kingdoms.reporting.search import search_words
from kingdoms.reporting.stored import report_json, report_text
from kingdoms.storage import report_turns, scenario_of


class Command(BaseCommand):
    help = "Print a kingdom's report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", help="its id, or its name")
        parser.add_argument("kingdom", help="its code, or its name")
        parser.add_argument("--turn", type=int, help="0 opens the game; the latest, if not given")
        parser.add_argument("--json", action="store_true", help="print it as one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            game = find_game(options["game"])
        except Refusal as refusal:
            raise CommandError(refusal) from None
        if game.status == Game.Status.FORMING:
            raise CommandError(f"“{game}” has not started, so it has no reports.")
        kingdom, turn = _kingdom(game, options["kingdom"]), options["turn"]
        turns = report_turns(game, kingdom)
        if turn is not None and turn not in turns:
            raise CommandError(
                f"{kingdom} has no report of turn {turn}. Give one from {turns[0]} to {turns[-1]}."
            )
        self.stdout.write((report_json if options["json"] else report_text)(game, kingdom, turn))


def _kingdom(game: Game, text: str) -> str:
    wanted = search_words(text).removeprefix("the ")
    scenario = scenario_of(game)
    for code, realm in scenario.realms.items():
        if wanted in (search_words(code), search_words(realm.name).removeprefix("the ")):
            return code
    raise CommandError(
        f"“{game}” has no {scenario.words.kingdom.one} “{text}”. "
        f"Give a name, or a code such as {scenario.recommended}."
    )
