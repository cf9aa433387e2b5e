"""hyboria simulate: computer rulers play each other, with no database."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from msgspec.structs import replace
from rich import box
from rich.console import Console
from rich.progress import Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from engine.catalogue.orders import order_kinds
from engine.rulers.levels import Level
from engine.scenarios import HYBORIA, NameOrFolder, ScenarioError, open_scenario
from engine.simulation.battle_balance import trial_findings
from engine.simulation.measures import (
    command_counts,
    findings,
    kingdom_summaries,
    unused_kinds,
)
from engine.simulation.record import GameStatistics
from engine.simulation.targets import Finding, TargetStatus
from engine.world.scenario import Scenario
from kingdoms.worlds import world_folder
from turns.simulating import Batch, seeds_from, simulate
from turns.starting import NO_HOUSE_RULE

MOST = 10_000  # games or turns
FULL, SHORT = "full", "short"
GAMES_LISTED = 20
COMMANDS_LISTED = 5
GAMES_WITH_TRIALS = 10  # in a smaller batch, the trial battles would be much of the wait
COLOURS = {TargetStatus.MET: "green", TargetStatus.MISSED: "red"}
NOT_JUDGED = {
    TargetStatus.TOO_FEW: "it takes more turns or more games to judge",
    TargetStatus.HARD_ONLY: "it is judged with --level hard",
    TargetStatus.FULL_GAME_ONLY: "it is not judged in the short game",
}


class Command(BaseCommand):
    help = "Play computer rulers against each other, and measure how sound the game is."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--turns", metavar="N", help="default: to the end of the game")
        parser.add_argument("--games", default="1", metavar="N", help="default: 1")
        parser.add_argument("--seed", default="1", metavar="S", help="the first game's; default: 1")
        parser.add_argument(
            "--scenario",
            default=HYBORIA,
            metavar="WORLD",
            help="a world's name or a folder; default: hyboria",
        )
        parser.add_argument(
            "--level", default=Level.NORMAL, help=f"{', '.join(Level)}; default: normal"
        )
        parser.add_argument(
            "--length", default=FULL, help=f"{FULL}, or {SHORT} for about 20 turns; default: {FULL}"
        )
        parser.add_argument(
            "--building", action="store_true", help="house rule: towns, forts and roads are built"
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        turns = None if options["turns"] is None else _count("turns", options["turns"])
        seeds = seeds_from(_seed(options["seed"]), _count("games", options["games"]))
        scenario = _scenario(options["scenario"])
        if options["building"]:
            if scenario.tuning.rules.ranks:
                raise CommandError(NO_HOUSE_RULE)
            scenario = replace(scenario, tuning=scenario.tuning.with_building())
        level, length = _level(options["level"]), _length(options["length"])
        tuning = scenario.tuning.short() if length == SHORT else scenario.tuning
        games = _play(Batch(scenario, tuning, seeds, turns, level))
        found = findings(scenario, games, level, short=length == SHORT)
        if len(games) >= GAMES_WITH_TRIALS and not tuning.rules.crown:
            found += trial_findings(scenario, tuning)
        if options["json"]:
            summary = {
                "level": level,
                "length": length,
                "games": games,
                "measures": found,
                "kingdoms": kingdom_summaries(scenario, games),
                "unused_order_kinds": unused_kinds(scenario, games),
            }
            self.stdout.write(msgspec.json.encode(summary).decode())
            return
        console = Console(highlight=False, markup=False)
        with console.capture() as printed:
            if len(games) <= GAMES_LISTED:
                console.print(_games(scenario, games))
            commands = scenario.words.say(_commands(games))
            console.print(_kingdoms(scenario, games), _measures(scenario, found), commands)
        self.stdout.write(printed.get())


def _count(option: str, given: str | int) -> int:
    digits = str(given).strip()
    if not digits.isdecimal() or len(digits) > 9 or not 1 <= int(digits) <= MOST:
        raise CommandError(f"--{option}: give a whole number from 1 to {MOST}, not {given!r}.")
    return int(digits)


def _seed(given: str | int) -> str:
    seed = str(given).strip()
    if not seed or not seed.isprintable():
        raise CommandError(f"--seed: give a word or a number, not {given!r}.")
    return seed


def _level(given: str) -> Level:
    try:
        return Level.named(given)
    except ValueError as error:
        raise CommandError(f"--level: {error}") from error


def _length(given: str) -> str:
    length = given.strip().lower()
    if length not in (FULL, SHORT):
        raise CommandError(f"--length: give {FULL} or {SHORT}, not {given!r}.")
    return length


def _scenario(world: NameOrFolder) -> Scenario:
    try:
        return open_scenario(world_folder(world))
    except ScenarioError as error:
        more = " `hyboria scenario check` lists every fault." if len(error.faults) > 1 else ""
        raise CommandError(f"--scenario: {error.faults[0]}{more}") from error


def _play(batch: Batch) -> list[GameStatistics]:
    games, total = len(batch.seeds), len(batch.seeds) * batch.longest_game
    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        bar = progress.add_task(f"Playing {games} game{'s' * (games != 1)}", total=total)
        records = simulate(batch, lambda done: progress.update(bar, completed=done))
        progress.update(bar, completed=total)
    return records


def _table(*headings: str, figures: Sequence[str]) -> Table:
    columns = (Column(each, justify="right" if each in figures else "left") for each in headings)
    return Table(*columns, box=box.SIMPLE_HEAD)


def _games(scenario: Scenario, games: Sequence[GameStatistics]) -> Table:
    figures = ("Turns", "Conquests", "Orders", "Seconds")
    table = _table("Seed", "Winner", *figures, figures=figures)
    for game in games:
        table.add_row(
            str(game.seed),
            scenario.realms[game.winner].name if game.winner else "unfinished",
            *(f"{count:,}" for count in (game.turns, game.conquests, game.orders)),
            f"{game.seconds:.1f}",
        )
    return table


def _kingdoms(scenario: Scenario, games: Sequence[GameStatistics]) -> Table:
    figures = ("Wins", "Mean rating", "Provinces at first", "At last")
    table = _table(scenario.words.say("Kingdom"), *figures, figures=figures)
    for code, fortune in kingdom_summaries(scenario, games).items():
        table.add_row(
            f"{scenario.realms[code].name} ({code})",
            str(fortune.wins),
            f"{fortune.mean_rating:.0f}",
            str(fortune.first_provinces),
            f"{fortune.mean_provinces:.1f}",
        )
    return table


def _measures(scenario: Scenario, found: Sequence[Finding]) -> Table:
    table = _table("Measure", "Found", "Target", "Verdict", figures=("Found",))
    for each in found:
        table.add_row(
            scenario.words.say(each.measure),
            "-"
            if each.value is None
            else f"{round(each.value, 1 if each.value >= 10 else 2):g}{each.unit}",
            each.target,
            Text(each.verdict.label, COLOURS.get(each.verdict, "dim")),
        )
    verdicts = {each.verdict for each in found}
    notes = [f"“{each.label}”: {why}." for each, why in NOT_JUDGED.items() if each in verdicts]
    table.caption = "\n".join(notes)
    return table


def _commands(games: Sequence[GameStatistics]) -> str:
    counts, kinds = command_counts(game.player_order_kinds for game in games), order_kinds()
    shares = (
        f"{kinds[kind].title} {count / counts.total():.0%}"
        for kind, count in counts.most_common(COMMANDS_LISTED)
    )
    return f"Player kingdoms' commonest commands: {', '.join(shares)}."
