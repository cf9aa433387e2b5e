"""hyboria scenario: check a scenario folder, start one, or draw its map."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from secrets import randbelow
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.template.defaultfilters import pluralize

from engine.scenarios import HYBORIA, ScenarioError, load_scenario
from engine.scenarios.cartography.sheet import draw
from engine.scenarios.cartography.source import MapError
from engine.scenarios.files import write_folder
from engine.scenarios.making import FEWEST_PLAYERS, MOST_PLAYERS, make_world
from engine.world.scenario import Scenario
from engine.world.terms import TroopClass
from kingdoms.telling_list import list_phrases, list_tellings
from kingdoms.tuning_listing import tuning_as_toml
from kingdoms.worlds import world_folder

NEW_FOLDER = "a folder that is empty or does not exist"


class Command(BaseCommand):
    help = "Check a scenario folder, copy the shipped one, generate a new one, or draw its map."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        check = actions.add_parser("check", help="name each fault by file and field")
        check.add_argument("--json", action="store_true", help="print one JSON object")
        tuning = actions.add_parser("tuning", help="print every number of the rules, as TOML")
        for reader in (check, tuning):
            reader.add_argument(
                "folder",
                type=world_folder,
                nargs="?",
                default=HYBORIA,
                help="or a world's name; default: hyboria",
            )
        copy = actions.add_parser("copy", help="copy the shipped scenario")
        copy.add_argument("folder", type=Path, help=NEW_FOLDER)
        generate = actions.add_parser("generate", help="make a new world, with fair starts")
        generate.add_argument("folder", type=Path, help=NEW_FOLDER)
        generate.add_argument(
            "--players", type=int, required=True, help=f"from {FEWEST_PLAYERS} to {MOST_PLAYERS}"
        )
        generate.add_argument("--seed", help="any word or number; the same gives the same world")
        generate.add_argument(
            "--peoples",
            type=world_folder,
            default=HYBORIA,
            help="the world or folder whose peoples live in it; default: hyboria",
        )
        drawing = actions.add_parser("draw", help="draw map.json from map-source.toml")
        drawing.add_argument("folder", type=Path, help="the scenario's folder")
        tellings = actions.add_parser("tellings", help="list what tellings.toml can tell")
        tellings.add_argument("word", nargs="?", default="", help="a part of an event's name")
        phrases = actions.add_parser("phrases", help="print the phrases that phrases.toml replaces")
        phrases.add_argument("word", nargs="?", default="", help="a part of a topic's name")

    def handle(self, *args: Any, **options: Any) -> None:
        match options["action"]:
            case "check":
                self._check(options["folder"], as_json=options["json"])
            case "tuning":
                self._tuning(options["folder"])
            case "copy":
                self._copy(options["folder"])
            case "generate":
                seed = str(randbelow(1_000_000)) if options["seed"] is None else options["seed"]
                self._generate(options["folder"], options["players"], seed, options["peoples"])
            case "draw":
                self._draw(options["folder"])
            case "tellings":
                self.stdout.write(list_tellings(options["word"]))
            case "phrases":
                self.stdout.write(list_phrases(options["word"]))

    def _check(self, folder: Path, *, as_json: bool) -> None:
        try:
            scenario = load_scenario(folder)
        except ScenarioError as error:
            faults = [asdict(fault) for fault in error.faults]
            self.stdout.write(json.dumps({"faults": faults}) if as_json else str(error))
            raise CommandError(f"{folder} has {_counted(len(faults), 'fault')}.") from error
        counts = _counts(scenario)
        if as_json:
            totals = {f"{noun.replace(' ', '_')}s": count for noun, count in counts.items()}
            self.stdout.write(json.dumps({"faults": [], "name": scenario.name, **totals}))
        else:
            contents = ", ".join(_counted(count, noun) for noun, count in counts.items())
            self.stdout.write(f"{scenario.name} has no faults: {contents}.")

    def _tuning(self, folder: Path) -> None:
        try:
            self.stdout.write(tuning_as_toml(load_scenario(folder).tuning))
        except ScenarioError as error:
            raise CommandError(f"{folder} has faults:\n{error}") from error

    def _copy(self, folder: Path) -> None:
        with _writing_to(folder):
            _require_unused(folder)
            sources = sorted(HYBORIA.rglob("*.*"))
            write_folder(
                folder, {str(e.relative_to(HYBORIA)): e.read_text("utf-8") for e in sources}
            )
        self.stdout.write(f"Copied. Edit the files, then run: hyboria scenario check {folder}")

    def _generate(self, folder: Path, players: int, seed: str, peoples: Path) -> None:
        with _writing_to(folder):
            _require_unused(folder)
            try:
                write_folder(folder, make_world(players, seed, peoples))
            except ValueError as error:
                raise CommandError(error) from error
            except ScenarioError as error:
                raise CommandError(f"--peoples: {error.faults[0]}") from error
        self.stdout.write(f"Made a world for {players} players from the seed {seed}.")
        self._check(folder, as_json=False)

    def _draw(self, folder: Path) -> None:
        with _writing_to(folder):
            try:
                write_folder(folder, {"map.json": draw(folder)})
            except MapError as error:
                raise CommandError(error) from error
        self.stdout.write(f"Drew {folder / 'map.json'}")


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error


def _require_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CommandError(f"{folder} is in use. Name an empty folder or a new one.")


def _counts(scenario: Scenario) -> dict[str, int]:
    playable = sum(realm.playable for realm in scenario.realms.values())
    seazones = sum(land.sea for land in scenario.lands.values())
    return {
        "player kingdom": playable,
        "computer kingdom": len(scenario.realms) - playable,
        "area": len(scenario.areas),
        "province": len(scenario.lands) - seazones,
        "seazone": seazones,
        "troop type": len(scenario.troop_types) - len(TroopClass),
        "trade route": len(scenario.routes),
        "adventure": len(scenario.adventures),
    }


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{pluralize(count)}"
