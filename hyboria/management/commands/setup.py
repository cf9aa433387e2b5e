from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from games.accounts.passwords import make_first_gm
from hyboria import database
from hyboria.backups.keys import settle_key
from hyboria.newer_rows import refuse_newer_rows


class Command(BaseCommand):
    help = "Bring the database up to date, and make the GM's login if there is none."

    def handle(self, **options: Any) -> None:
        database.migrate()
        refuse_newer_rows()
        settle_key()
        settings.WORLDS_DIR.mkdir(exist_ok=True)  # `docker compose cp` would not make it
        if made := make_first_gm():
            gm, password = made
            self.stdout.write(
                "The GM's login, shown this once (`hyboria resetgm` makes a new password):\n"
                f"  Name:     {gm.username}\n"
                f"  Password: {password}\n"
            )
