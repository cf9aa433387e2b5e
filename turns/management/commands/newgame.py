from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from engine.scenarios import HYBORIA, ScenarioError
from games.models import Game
from games.models.game import ComputerLevel, GameLength
from games.refusal import Refusal
from kingdoms.worlds import world_folder
from turns.named_accounts import NamedAccounts
from turns.starting import ice_age_options, read_game_files, start_game


class Command(BaseCommand):
    help = "Start a game. The computer rules the kingdoms that have no player. Prints its id last."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--seed", help="makes the game repeatable, and so unranked")
        parser.add_argument(
            "--seat",
            action="append",
            default=[],
            metavar="KINGDOM=USER",
            help="give a kingdom, by its code, to a user; may be repeated",
        )
        parser.add_argument(
            "--team",
            action="append",
            default=[],
            type=lambda codes: codes.upper().replace(",", " ").split(),
            metavar="KINGDOM,KINGDOM",
            help="the kingdoms of one team; may be repeated. A lone team plays the computer",
        )
        parser.add_argument("--gm", action="append", default=[], metavar="USER")
        parser.add_argument(
            "--scenario",
            type=world_folder,
            default=HYBORIA,
            metavar="WORLD",
            help="a world's name or a folder; default: hyboria",
        )
        parser.add_argument(
            "--level",
            type=str.lower,
            choices=ComputerLevel.values,
            default=ComputerLevel.NORMAL.value,
            help="how well the computer rules; default: normal",
        )
        parser.add_argument(
            "--length",
            type=str.lower,
            choices=GameLength.values,
            default=GameLength.FULL.value,
            help="a short game has about 20 turns; default: full",
        )
        parser.add_argument(
            "--secret-standings", action="store_true", help="publish no ratings before the end"
        )
        parser.add_argument(
            "--building", action="store_true", help="house rule: towns, forts and roads are built"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        name = _fitting("name", options["name"].strip())
        seed = None if options["seed"] is None else _fitting("seed", options["seed"])
        accounts = NamedAccounts()
        try:
            game_files = read_game_files(options["scenario"])
            with transaction.atomic():
                seats, gms = accounts.seats(options["seat"]), accounts.gms(options["gm"])
                game = start_game(
                    name,
                    seats,
                    scenario=game_files,
                    seed=seed,
                    gms=gms,
                    sides=options["team"],
                    level=options["level"],
                    secret_standings=options["secret_standings"],
                    building=options["building"],
                    **ice_age_options(options["length"], game_files.tuning),
                )
        except (Refusal, ScenarioError) as error:
            raise CommandError(error) from None
        for user in accounts.newcomers:
            self.stdout.write(
                f"Made the account {user}. Give it a password with: hyboria changepassword {user}"
            )
        self.stdout.write(f"Started “{game}”. Its id is:")
        self.stdout.write(str(game.pk))


def _fitting(field: str, text: str) -> str:
    most = getattr(Game._meta.get_field(field), "max_length", 0)
    if not 0 < len(text) <= most:
        raise CommandError(f"The {field} must have 1 to {most} characters.")
    if not text.isprintable():
        raise CommandError(f"The {field} holds a character that cannot be printed. Type it again.")
    return text
