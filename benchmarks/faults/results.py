"""What a run finds."""

from msgspec import Struct

from benchmarks.faults.options import FaultRunOptions


class DisruptionCounts(Struct):
    """How many disruptions of one kind there were, and how many of them cut something short."""

    disruptions: int = 0
    in_a_turn: int = 0
    in_its_commit: int = 0
    in_a_save: int = 0


class FaultRunResult(Struct):
    options: FaultRunOptions
    games: int
    turns: int
    turns_run_again: int
    counts: dict[str, DisruptionCounts]
    requests: dict[str, int]  # saves by their outcome, and requests that failed by what was said
    in_play: dict[str, int]  # offers, votes and pushes
    unprompted_exits: dict[str, int]
    faults: list[str]
    seconds: int
