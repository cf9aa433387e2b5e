"""Some turns of the sample game, with everything timed on each."""

from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.floor.bare import floor
from benchmarks.floor.player import REPORT, SHEET, TABLE, TimedPlayer
from benchmarks.load import sample
from benchmarks.load.plan import LoadRow
from benchmarks.stopwatch import timed
from games.models import Game, User
from kingdoms.storage import view_of
from turns.runner import run_now

ROUNDS = 3  # turns that are timed, after one that warms the process
FIRST_VISITS = {REPORT: "The report", TABLE: "The war table", SHEET: "The command sheet"}
TARGETS = {"page": 34, "save": 10, "ready": 7, "turn": 195, "other": 50}
SLOWEST = 5  # other pages that are listed


def measure(file: Path, smallest: bool, verbose: bool) -> list[LoadRow]:
    game, user = sample.imported(file), User.objects.create_user("floor")
    turns = [timed(partial(_run, game)).cpu / floor(user) for _ in range(ROUNDS + 1)][1:]
    sample.seat_everyone(game)
    sizes = {s: len(view_of(game, s.kingdom).provinces) for s in game.seats.filter(fallen=False)}
    seat = (min if smallest else max)(sizes, key=lambda s: (sizes[s], s.kingdom))
    player = TimedPlayer(seat, User.objects.get(seats=seat))
    units, floors = [], defaultdict(list)
    for warm in (False, *[True] * ROUNDS):
        _run(game)
        before, seconds = floor(user), _one_turn(player)
        units.append((before + floor(user)) / 2)
        for work, took in seconds * warm:
            floors[work].append(took / units[-1])
    figures = {work: median(each) for work, each in floors.items()}
    others = sorted(
        (work for work in figures if work.startswith("/") and work not in FIRST_VISITS),
        key=lambda work: -figures[work],
    )

    def visits(name: str, address: str, target: str) -> LoadRow:
        first, second = figures[address], figures[f"again {address}"]
        return _row(name, first, target)._replace(figure=f"{first:.0f}, then {second:.0f}")

    slow = sum(figures[address] > TARGETS["other"] for address in others)
    last = game.current_turn().number
    return [
        LoadRow(f"**{seat.kingdom}**, with {sizes[seat]} provinces", f"to turn {last}"),
        LoadRow("The floor", f"{1000 * median(units):.2f} ms"),
        *(visits(name, address, "page") for address, name in FIRST_VISITS.items()),
        _row("Opening the court at the war table", figures["court"], "other"),
        _row("Saving an order", figures["save"], "save"),
        _row("Ready", figures["ready"], "ready"),
        _row("A whole turn", median(turns), "turn"),
        LoadRow("Other pages and calls over 50", f"{slow} of {len(others)}", "none", not slow),
        *(visits(f"`{each}`", each, "other") for each in others[: None if verbose else SLOWEST]),
    ]


def _run(game: Game) -> None:
    run_now(game, game.current_turn().number)


def _one_turn(player: TimedPlayer) -> list[tuple[str, float]]:
    seconds = []
    for listed, address in player.addresses().items():
        if (first := player.read(address)) and (second := player.read(address)):
            seconds += [(listed, first), (f"again {listed}", second)]
    return [*seconds, *player.write_and_hand_in()]


def _row(work: str, floors: float, target: str) -> LoadRow:
    return LoadRow(work, f"{floors:.0f}", str(TARGETS[target]), floors <= TARGETS[target])
