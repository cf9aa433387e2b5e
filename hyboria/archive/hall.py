"""The hall of fame: each result is ranked against those with the same kingdom, level and length."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from django.db.models import Avg, Count, F, Max, OuterRef, Q, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, Rank, RowNumber

from engine.scenarios import default_scenario
from games.models import Game
from games.models.game import ComputerLevel, GameLength
from hyboria.archive.models import Result
from hyboria.archive.reigns import thrones_of
from kingdoms.storage import scenario_of
from turns.models import Snapshot

LIKE = ("scenario", "level", "length", "kingdom")  # what results share, to be ranked together
FIRST_RULES_WITH_LEVELS = 2
MERIT = ("-crowned", "-rating")
BEST_FIRST = (*MERIT, "pk")  # entered as games end, so a record stands until it is beaten


class Division(NamedTuple):
    """Games that are alike enough for their ratings to be compared."""

    scenario: str
    level: str  # blank if they ended before there were levels
    length: str

    @property
    def title(self) -> str:
        against = f"against {self.level} rulers" if self.level else "under the first rules"
        return f"{self.length.capitalize()} games {against}"

    @property
    def query(self) -> str:
        return urlencode(self._asdict())

    @property
    def precedence(self) -> tuple[bool, str, int, int]:
        """Hyboria's first. In each world the hardest first, and of those the longer."""
        hardness = ["", *ComputerLevel.values].index(self.level)
        elsewhere = self.scenario != default_scenario().name
        return elsewhere, self.scenario, -hardness, GameLength.values.index(self.length)


def division_of(game: Game) -> Division:
    with_levels = Snapshot.objects.filter(
        turn__game=game, rules_version__gte=FIRST_RULES_WITH_LEVELS
    )
    return Division(scenario_of(game).name, game.level if with_levels.exists() else "", game.length)


@dataclass(frozen=True)
class KingdomResults:
    """A summary of a division's results with one kingdom."""

    division: Division
    kingdom: str
    name: str
    entries: int
    best: Result | None
    computer: float | None  # its mean rating with this kingdom


def record_results() -> None:
    """Enter the ranked games that have finished since the hall was last read. Safe to race."""
    waiting = Game.objects.filter(
        status=Game.Status.FINISHED, ranked=True, world_seed="", building=False, results=None
    )
    for game in waiting.order_by("finished_at"):
        Result.objects.bulk_create(_results_of(game), ignore_conflicts=True)


def _results_of(game: Game) -> list[Result]:
    thrones, division, results = thrones_of(game), division_of(game), []
    for placing in game.standings:
        throne = thrones[placing["kingdom"]]
        results.append(
            Result(
                game=game,
                **division._asdict(),
                kingdom=placing["kingdom"],
                kingdom_name=placing["name"],
                place=placing["place"],
                rating=placing["rating"],
                crowned="crowned" in placing,
                by_computer=not throne.reigns,
                tenure=throne.chief.tenure if throne.chief else None,
                turns_ruled=throne.chief.turns if throne.chief else 0,
                turns=throne.turns,
            )
        )
    return results


def _earned() -> QuerySet[Result]:
    return Result.objects.exclude(tenure=None).select_related("game", "tenure__player")


def results_by_kingdom(**which: str) -> list[KingdomResults]:
    """Every kingdom that has ended a ranked game, once for each division. `which` filters them."""
    order = Window(RowNumber(), partition_by=[F(name) for name in LIKE], order_by=BEST_FIRST)
    firsts = _earned().filter(**which).annotate(order=order).filter(order=1)
    # Every result is ranked, but only the best are joined to their players.
    bests = _earned().filter(pk__in=list(firsts.values_list("pk", flat=True)))
    best = {tuple(getattr(result, name) for name in LIKE): result for result in bests}
    tallies = (
        Result.objects.filter(**which)
        .values_list(*LIKE)
        .annotate(
            name=Max("kingdom_name"),
            entries=Count("tenure"),
            computer=Avg("rating", filter=Q(by_computer=True)),
        )
        .order_by("kingdom")
    )
    summaries = [
        KingdomResults(Division(*like), code, name, entries, best.get((*like, code)), computer)
        for *like, code, name, entries, computer in tallies
    ]
    return sorted(summaries, key=lambda each: each.division.precedence)


def ranking_of(division: Division, kingdom: str) -> QuerySet[Result]:
    """Best first, each with its `rank`. Equal results share one."""
    results = _earned().filter(**division._asdict(), kingdom=kingdom)
    return results.annotate(rank=Window(Rank(), order_by=MERIT)).order_by(*BEST_FIRST)


def ranks_in(game: Game) -> dict[str, tuple[int, int]]:
    """For each of a game's results that a person earned: its rank, and among how many."""
    peers = _earned().filter(**{name: OuterRef(name) for name in LIKE})
    crowned = OuterRef("crowned")
    better = Q(crowned__gt=crowned) | Q(crowned=crowned, rating__gt=OuterRef("rating"))
    ranked = (
        _earned()
        .filter(game=game)
        .annotate(above=_count(peers.filter(better)), among=_count(peers))
    )
    rows = ranked.values_list("kingdom", "above", "among")
    return {code: (above + 1, among) for code, above, among in rows}


def _count(peers: QuerySet[Result]) -> Coalesce:
    return Coalesce(Subquery(peers.values("kingdom").annotate(n=Count("pk")).values("n")), 0)
