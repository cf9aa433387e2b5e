from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import connection

from hyboria import environment
from hyboria.backups.restoring import restore


class Command(BaseCommand):
    help = "Restore the whole site from a backup. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `hyboria backup` wrote")
        parser.add_argument(
            "--force",
            action="store_true",
            help="if there is a database already, set it aside in the data folder",
        )

    def handle(self, file: Path, force: bool, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Restore its dump with pg_restore.")
        try:
            restored = restore(file, replace=force)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(
            f"Restored {file}, with {restored.games} game{'s' * (restored.games != 1)}."
        )
        if restored.former:
            self.stdout.write(f"The database that it replaced is kept as {restored.former}")
        if restored.key is None:
            self.stdout.write(
                "This backup holds no secret key, so this site keeps its own. If it came from "
                "another, start with HYBORIA_SECRET_KEY set to the text of that site’s secret-key "
                "file, or its guests cannot reach their games."
            )
        elif environment.text("HYBORIA_SECRET_KEY") not in ("", restored.key):
            self.stdout.write(
                "HYBORIA_SECRET_KEY is not the backup’s key, so everyone is signed out. For guests "
                "to keep their games, unset it and restore again."
            )
