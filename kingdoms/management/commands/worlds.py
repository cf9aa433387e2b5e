"""hyboria worlds: the site's list of worlds, and why any folder is not on it."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from kingdoms.worlds import faulty_worlds, worlds


class Command(BaseCommand):
    help = "List the worlds that the site offers, and the faults of any that it cannot."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        for key, world in worlds().items():
            players = sum(realm.playable for realm in world.scenario.realms.values())
            self.stdout.write(f"{key}: {world.scenario.name}, for up to {players} players")
        self.stdout.write(f"To add a world, put its folder in {settings.WORLDS_DIR}")
        faulty = faulty_worlds()
        for each in faulty:
            self.stdout.write(f"\n{each.folder} is left off the list:")
            for fault in each.faults:
                self.stdout.write(f"  {fault}")
        if faulty:
            raise CommandError("Mend each faulty folder, or take it away.")
