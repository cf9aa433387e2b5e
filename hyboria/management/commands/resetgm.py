from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.accounts.passwords import make_first_gm, renew_password
from games.models import User


class Command(BaseCommand):
    help = "Give the GM a new password, and print it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="which GM (default: the site's first)")

    def handle(self, name: str | None, **options: Any) -> None:
        if name is None:
            make_first_gm()
            gm = User.objects.filter(is_superuser=True).order_by("pk").first()
        else:
            gm = User.objects.filter(is_staff=True, username__iexact=name).first()
        if gm is None:
            raise CommandError(f"No GM is called {name!r}. For a player, use `hyboria resetlink`.")
        self.stdout.write(f"Name:     {gm.username}\nPassword: {renew_password(gm)}")
