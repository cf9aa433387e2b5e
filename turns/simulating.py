"""Simulated games on every core. Nothing here needs Django, so workers start without it."""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ProcessPoolExecutor, wait
from ctypes import Array, c_int
from dataclasses import dataclass

from engine.game import Game, ResolvedTurn
from engine.rulers.levels import Level
from engine.simulation.record import GameStatistics, record_game
from engine.world.scenario import Scenario
from engine.world.tuning import Tuning

Seed = int | str
GLANCE = 0.25  # seconds between two looks at the workers' progress


@dataclass(frozen=True)
class Batch:
    scenario: Scenario
    tuning: Tuning
    seeds: Sequence[Seed]
    turns: int | None = None  # to the end, if not given
    level: Level = Level.NORMAL

    @property
    def longest_game(self) -> int:
        last = self.tuning.calendar.ice_age[1]
        return min(self.turns or last, last)

    def play(self, number: int, tell: Callable[[int], None]) -> GameStatistics:
        """Play one of the games, telling how many of the longest game's turns are done."""
        seed, began = self.seeds[number], time.perf_counter()
        record = record_game(self.scenario, seed, self._steps(seed, tell))
        record.seconds = round(time.perf_counter() - began, 2)
        tell(self.longest_game)
        return record

    def _steps(self, seed: Seed, tell: Callable[[int], None]) -> Iterator[ResolvedTurn]:
        game = Game(self.scenario, seed, level=self.level, tuning=self.tuning)
        while not game.over and game.turn <= self.longest_game:
            yield game.resolve(game.sheets())
            tell(game.turn - 1)


def seeds_from(first: str, games: int) -> list[Seed]:
    """Each is a seed that plays the same game when it is given alone."""
    if first.isascii() and first.isdecimal() and len(first) < 16 and str(int(first)) == first:
        return [int(first) + number for number in range(games)]
    return [first, *(f"{first}-{number}" for number in range(2, games + 1))]


def simulate(batch: Batch, progress: Callable[[int], None]) -> list[GameStatistics]:
    """Play the batch, calling `progress` with the turns done so far."""
    workers = min(len(batch.seeds), _cores())
    if workers > 1:
        return _in_parallel(batch, workers, progress)
    records: list[GameStatistics] = []
    for number in range(len(batch.seeds)):
        records.append(
            batch.play(number, lambda turn: progress(len(records) * batch.longest_game + turn))
        )
    return records


def _in_parallel(
    batch: Batch, workers: int, progress: Callable[[int], None]
) -> list[GameStatistics]:
    # Forking is unsafe here, since a progress bar has a thread of its own.
    context = multiprocessing.get_context("spawn")
    done = context.RawArray(c_int, len(batch.seeds))
    others = multiprocessing.active_children()
    with ProcessPoolExecutor(workers, context, _start_worker, (batch, done)) as pool:
        games = [pool.submit(_play_in_worker, number) for number in range(len(batch.seeds))]
        try:
            while (state := wait(games, GLANCE, FIRST_EXCEPTION)).not_done:
                progress(sum(done))
                for game in state.done:
                    game.result()  # raises a game's fault without waiting for the rest
            return [game.result() for game in games]
        finally:
            if not all(game.done() for game in games):
                for worker in multiprocessing.active_children():
                    if worker not in others:
                        worker.terminate()


_work: tuple[Batch, "Array[c_int]"]  # in a worker: its batch, and where it posts its progress


def _start_worker(batch: Batch, done: "Array[c_int]") -> None:
    global _work
    _work = batch, done
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _play_in_worker(number: int) -> GameStatistics:
    batch, done = _work
    return batch.play(number, lambda turn: done.__setitem__(number, turn))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
