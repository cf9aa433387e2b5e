from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.accounts.passwords import reset_link
from games.models import User


class Command(BaseCommand):
    help = "Print a link at which a player chooses a new password. It works once, for three days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the player's name")

    def handle(self, name: str, **options: Any) -> None:
        user = User.named(name)
        if user is None or user.is_guest:
            raise CommandError(f"No active player is called {name!r}. See Users, in the admin.")
        if not settings.HYBORIA_URL_IS_SET:
            self.stderr.write("HYBORIA_URL is not set: change the link's host if it is not yours.")
        self.stdout.write(reset_link(user))
