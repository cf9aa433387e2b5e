"""The parts of the benchmark, each on a new site.

A part's module imports models, so it can be imported only once its site is adopted.
"""

from pathlib import Path

from benchmarks.load.plan import LoadRow, Plan
from benchmarks.sites import embedded_site, hosted_site


def make_sample(file: Path, turn: int, world: str = "hyboria", seed: str = "load") -> None:
    with embedded_site() as site:
        site.adopt()
        from benchmarks.load import sample

        sample.play(file, turn, world, seed)


def hosted_rush(plan: Plan) -> list[LoadRow]:
    with hosted_site() as site:
        site.adopt()
        from benchmarks.load import rush

        return rush.hosted(site, plan)


def embedded_rush(plan: Plan) -> list[LoadRow]:
    with embedded_site() as site:
        site.adopt()
        from benchmarks.load import rush

        return rush.embedded(site, plan)


def games_due_at_once(plan: Plan) -> list[LoadRow]:
    with hosted_site() as site:
        site.adopt()
        from benchmarks.load import due

        return due.all_at_once(site, plan)


def larger_site(plan: Plan) -> list[LoadRow]:
    with hosted_site() as site:
        site.adopt()
        from benchmarks.load import growth

        return growth.tenfold(site, plan)


def longer_game(plan: Plan) -> list[LoadRow]:
    with embedded_site() as site:
        site.adopt()
        from benchmarks.load import length

        return length.tenfold(site, plan)


PARTS = {
    "rush": hosted_rush,
    "rush-embedded": embedded_rush,
    "due": games_due_at_once,
    "growth": larger_site,
    "length": longer_game,
}
