"""CPU time and wall time together. They differ by waiting: for a disk, a database or a core."""

import time
from collections.abc import Callable, Iterable
from statistics import fmean, median
from typing import NamedTuple


class Time(NamedTuple):
    cpu: float  # seconds, of this process alone
    wall: float

    def over(self, base: "Time") -> "Time":
        """How many times as long as another, by each clock."""
        return Time(self.cpu / base.cpu, self.wall / base.wall)


def timed(work: Callable[[], object]) -> Time:
    cpu, wall = time.process_time(), time.perf_counter()
    work()
    return Time(time.process_time() - cpu, time.perf_counter() - wall)


def mean(times: Iterable[Time]) -> Time:
    cpu, wall = zip(*times, strict=True)
    return Time(fmean(cpu), fmean(wall))


def middling(times: Iterable[Time]) -> Time:
    cpu, wall = zip(*times, strict=True)
    return Time(median(cpu), median(wall))
