from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection


class Command(BaseCommand):
    help = "Copy the SQLite database to a new file. It is safe while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if not connection.introspection.table_names():
            where = connection.settings_dict["NAME"]
            raise CommandError(f"There is nothing in {where} to back up. Check HYBORIA_DATA.")
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot make {file}: {error.strerror}. Name another.") from error
        try:
            with connection.cursor() as cursor:
                cursor.execute("VACUUM INTO %s", [str(file)])
        except DatabaseError as error:
            file.unlink()  # half a backup must not pass for a whole one
            raise CommandError(f"No backup was made: {error}.") from error
        self.stdout.write(f"Backed up to {file}")
