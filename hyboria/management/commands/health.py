from typing import Any

from django.core.management import BaseCommand, CommandError

from games.clock import standing_since
from games.downtime import last_sweep, sweep_is_alive
from games.outages import disk_is_full


class Command(BaseCommand):
    help = "Succeed if deadlines are being watched. A hung worker looks alive, but stops sweeping."

    def handle(self, **options: Any) -> None:
        at = last_sweep()
        report = f"The last sweep was at {at:%F %T} UTC." if at else "No sweep has run yet."
        if disk_is_full():
            raise CommandError(f"{report} The disk is full: make room on it.")
        if not sweep_is_alive():
            raise CommandError(f"{report} Start `hyboria serve`, or the worker, beat and Redis.")
        if since := standing_since():
            raise CommandError(
                f"{report} The clock has stood since {since:%F %T} UTC, because players cannot "
                "hand in: look at the web server and the disk."
            )
        self.stdout.write(report)
