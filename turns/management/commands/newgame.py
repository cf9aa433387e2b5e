from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from games.models import Game, User
from games.refusal import Refusal
from kingdoms.scenarios import HYBORIA, ScenarioError
from turns.starting import start_game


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
        parser.add_argument("--gm", action="append", default=[], metavar="USER")
        parser.add_argument("--scenario", type=Path, default=HYBORIA, metavar="FOLDER")

    def handle(self, *args: Any, **options: Any) -> None:
        name = _fitting("name", options["name"].strip())
        seed = None if options["seed"] is None else _fitting("seed", options["seed"])
        self.newcomers: list[User] = []
        try:
            with transaction.atomic():
                seats = self._seats(options["seat"])
                gms = [self._account(username) for username in options["gm"]]
                User.objects.filter(pk__in=[gm.pk for gm in gms]).update(is_staff=True)
                game = start_game(name, seats, scenario=options["scenario"], seed=seed, gms=gms)
        except (Refusal, ScenarioError) as error:
            raise CommandError(error) from None
        for user in self.newcomers:
            self.stdout.write(
                f"Made the account {user}. Give it a password with: hyboria changepassword {user}"
            )
        self.stdout.write(f"Started “{game}”. Its id is:")
        self.stdout.write(str(game.pk))

    def _seats(self, pairs: list[str]) -> dict[str, User]:
        seats = {}
        for pair in pairs:
            kingdom, _, username = (part.strip() for part in pair.partition("="))
            if not (kingdom and username):
                raise CommandError(f"Write --seat as KINGDOM=USER, not “{pair}”.")
            if kingdom.upper() in seats:
                raise CommandError(f"{kingdom.upper()} is given twice. A kingdom has one player.")
            seats[kingdom.upper()] = self._account(username)
        return seats

    def _account(self, username: str) -> User:
        if user := User.named(username):
            return user
        user = User(username=username)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise CommandError(f"“{username}” cannot be used. {error.messages[0]}") from None
        user.save()
        self.newcomers.append(user)
        return user


def _fitting(field: str, text: str) -> str:
    most = getattr(Game._meta.get_field(field), "max_length", 0)
    if not 0 < len(text) <= most:
        raise CommandError(f"The {field} must have 1 to {most} characters.")
    return text
