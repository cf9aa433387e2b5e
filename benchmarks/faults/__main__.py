"""python -m benchmarks.faults [hosted] [embedded]: exits with 1 if the run finds a fault."""

import argparse
import sys

import msgspec
from msgspec.structs import astuple
from rich import box
from rich.console import Console
from rich.table import Column, Table

from benchmarks.faults.disk import NoDiskError
from benchmarks.faults.options import FaultRunOptions
from benchmarks.faults.results import FaultRunResult
from benchmarks.faults.setting_up import SITES, run
from benchmarks.sites import in_own_process


def show(result: FaultRunResult) -> None:
    console = Console(highlight=False, markup=False)
    console.print(
        f"{result.options.form.capitalize()}, seed {result.options.seed}: {result.turns} turns of "
        f"{result.games} games in {result.seconds} s. {result.turns_run_again} had to be run again."
    )
    figures = ("Times", "In a turn", "In its commit", "In a save")
    columns = (Column(each, justify="right") for each in figures)
    table = Table("Disruption", *columns, box=box.SIMPLE_HEAD)
    for name, row in result.counts.items():
        table.add_row(name, *map(str, astuple(row)))
    console.print(table)
    for heading, counts in [
        ("Requests", result.requests),
        ("In play", result.in_play),
        ("Stopped by themselves", result.unprompted_exits),
    ]:
        listed = ", ".join(f"{count:,} {what}" for what, count in counts.items())
        console.print(f"{heading}: {listed or 'none'}")
    console.print("\n".join(result.faults) or "Every game is as in an undisturbed run.", end="\n\n")


def positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"give a whole number above 0, not {text!r}")
    return int(text)


def asked() -> tuple[list[FaultRunOptions], bool]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
    add = parser.add_argument
    add("forms", nargs="*", metavar="FORM", help="hosted or embedded; default: both")
    add("--turns", type=positive, default=200, help="in all games together; default: 200")
    add(
        "--disruptions",
        type=positive,
        help="default: one for every 5 turns, or 20 with --full-disk",
    )
    add("--seed", default="1", help="of the games, the orders and the disruptions; default: 1")
    add("--hurry", action="store_true", help="do not wait for a dead worker's lease to run out")
    add("--full-disk", action="store_true", help="fill the disk, and kill nothing; takes root")
    add("--full-map", action="store_true", help="play the Hyborian Age, not the small scenario")
    add("--json", action="store_true", help="print one JSON object a form")
    given = parser.parse_args()
    if unknown := set(given.forms) - SITES.keys():
        parser.error(f"there is no form {unknown.pop()!r}; give hosted or embedded")
    disruptions = given.disruptions or max(1, given.turns // (20 if given.full_disk else 5))
    if disruptions > given.turns:
        parser.error("--disruptions: give no more than there are turns")
    rest = given.turns, disruptions, given.seed, given.hurry, given.full_disk, given.full_map
    return [FaultRunOptions(form, *rest) for form in given.forms or SITES], given.json


def main() -> None:
    runs, as_json = asked()
    sound = True
    for options in runs:
        try:
            result = run(options) if options is runs[-1] else in_own_process(run, options)
        except NoDiskError as error:
            sys.exit(str(error))
        if as_json:
            print(msgspec.json.encode(result).decode())
        else:
            show(result)
        sound &= not result.faults
    sys.exit(not sound)


if __name__ == "__main__":
    main()
