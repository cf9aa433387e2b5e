"""Balance targets for whole games, and how a batch of simulated games compares with them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import inf
from statistics import fmean, median

from msgspec import Struct

from engine.catalogue.orders import kinds_in_play, order_kinds
from engine.orders.forces.joining import AssignTroop, Join
from engine.orders.sheet.order import Command
from engine.rulers.levels import Level
from engine.simulation.own_rules import has_own_rules, own_findings
from engine.simulation.record import (
    CENSUS_TURN,
    LONG_PEACE,
    TREASURY_TURNS,
    GameStatistics,
    KingdomResult,
)
from engine.simulation.share import Share, percent
from engine.simulation.targets import Finding, Target, TargetStatus
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode

GAMES_FOR_WINNERS = 100  # fewer say little of who wins
GAMES_FOR_VICTORIES = 10  # and fewer than these, of how they win
SMALL_KINGDOM = 8  # one that starts with fewer provinces than this
GREAT_KINGDOM = 8  # provinces, from which a fall is a great one
SET_PIECE_TURNS = 50  # a kingdom's set pieces are scaled to a game of this length
RESTLESS = 4  # changes of owner in one game
BARGAINS_TO_JUDGE = 30  # offers, or calls to arms
FAIR_OFFERS = Target("Like-for-like offers accepted", 25, 60)


class KingdomSummary(Struct, frozen=True, kw_only=True):
    """How one player kingdom fared over the batch."""

    wins: int
    mean_rating: float
    first_provinces: int
    mean_provinces: float


class Judging(Struct, frozen=True, kw_only=True):
    """Which of the targets a batch can be held to."""

    whole: bool  # every game was played to its end
    unless_full: TargetStatus | None  # what exempts it from the targets for the full game
    unless_hard: TargetStatus | None  # and from those for a full game of hard rulers


def findings(
    scenario: Scenario,
    games: Sequence[GameStatistics],
    level: Level = Level.NORMAL,
    *,
    short: bool = False,
) -> list[Finding]:
    """Every measure of these games, which were of one length and had rulers of one level."""
    if has_own_rules(scenario.tuning):
        return [_refusals(games), *own_findings(scenario.tuning, games, short=short)]
    unless_full = TargetStatus.FULL_GAME_ONLY if short else None
    judging = Judging(
        whole=all(game.winner for game in games),
        unless_full=unless_full,
        unless_hard=unless_full or (None if level is Level.HARD else TargetStatus.HARD_ONLY),
    )
    return [
        *_calendar(games, judging),
        *_treasuries(games, judging),
        *_world(games, judging),
        *_wars(games, judging),
        *_bargains(games),
        *_winners(scenario, games, judging),
        *_orders(scenario, games, judging),
    ]


def kingdom_summaries(
    scenario: Scenario, games: Sequence[GameStatistics]
) -> dict[KingdomCode, KingdomSummary]:
    """The most successful first."""
    found = {
        code: KingdomSummary(
            wins=sum(game.winner == code for game in games),
            mean_rating=round(fmean(game.kingdoms[code].rating for game in games), 1),
            first_provinces=len(scenario.homelands[code]),
            mean_provinces=round(fmean(game.kingdoms[code].provinces for game in games), 1),
        )
        for code in games[0].kingdoms
    }
    return dict(sorted(found.items(), key=lambda pair: (-pair[1].wins, -pair[1].mean_rating)))


def unused_kinds(scenario: Scenario, games: Sequence[GameStatistics]) -> list[str]:
    used = {kind for game in games for kind in game.order_kinds}
    return sorted(kind for kind in kinds_in_play(scenario.tuning) if kind not in used)


def command_counts(order_counts: Iterable[Mapping[str, int]]) -> Counter[str]:
    """How often each command was given. Joining an army is one, for a character or a troop."""
    kinds, counts = order_kinds(), Counter[str]()
    for given in order_counts:
        for kind, count in given.items():
            if issubclass(kinds[kind], Command):
                counts[Join.kind() if kinds[kind] is AssignTroop else kind] += count
    return counts


def _calendar(games: Sequence[GameStatistics], judging: Judging) -> list[Finding]:
    peaces = [years for game in games for years in game.peaces]
    later = [years for game in games for years in game.peaces[1:]]
    turns = sum(game.turns for game in games)
    if not peaces:
        return []
    return [
        Target("Turns to each peace", 6, 8, "").judge(
            turns / len(peaces), enough=judging.whole, exempt=judging.unless_full
        ),
        Target("Mean length of a peace after the first", 20, 24, " years").judge(
            fmean(later) if later else None, enough=judging.whole
        ),
    ]


def _treasuries(games: Sequence[GameStatistics], judging: Judging) -> list[Finding]:
    # An exile's empty purse would pass for thrift.
    growths = [
        _growth(*kingdom.treasuries)
        for game in games
        for kingdom in game.kingdoms.values()
        if kingdom.treasuries and kingdom.provinces
    ]
    late_to_early = f"Median treasury, last {TREASURY_TURNS} turns against first"
    return [
        Target("Treasuries that fall in a war season", least=80).judge(
            percent(game.poorer_in_war for game in games)
        ),
        Target(f"Treasuries that rise in a peace of {LONG_PEACE}+ years", least=80).judge(
            percent(game.richer_in_peace for game in games)
        ),
        Target("Kingdoms in debt on the worst turn", most=15).judge(
            100 * max(game.worst_debt for game in games)
        ),
        Target(late_to_early, most=1.5, unit=" times").judge(
            median(growths) if growths else None, enough=judging.whole, exempt=judging.unless_hard
        ),
    ]


def _growth(early: int, late: int) -> float:
    """A kingdom that began in debt has no ratio, and counts against the target."""
    return late / early if early > 0 else inf


def _world(games: Sequence[GameStatistics], judging: Judging) -> list[Finding]:
    whole = judging.whole
    return [
        Target("Characters, last turn against first", 0.5, 2, " times").judge(
            fmean(game.characters[1] / game.characters[0] for game in games), enough=whole
        ),
        Target("Troops, last turn against first", 0.5, 2, " times").judge(
            fmean(game.troops[1] / max(1, game.troops[0]) for game in games), enough=whole
        ),
        Target("Provinces that changed hands", least=25).judge(
            percent(game.changed_hands for game in games), enough=whole, exempt=judging.unless_full
        ),
        Target(f"Kingdoms alive on turn {CENSUS_TURN}", least=66.6).judge(
            percent(game.alive for game in games if game.alive)
        ),
    ]


def _wars(games: Sequence[GameStatistics], judging: Judging) -> list[Finding]:
    set_pieces = median(
        kingdom.set_pieces * SET_PIECE_TURNS / game.turns
        for game in games
        for kingdom in game.kingdoms.values()
    )
    falls = fmean(sum(map(_fell_far, game.kingdoms.values())) for game in games)
    changes = [count for game in games for count in game.owner_changes.values()]
    restless = Share(sum(count for count in changes if count >= RESTLESS), sum(changes))
    return [
        Target(f"Median kingdom's set pieces in {SET_PIECE_TURNS} turns", least=10, unit="").judge(
            set_pieces, enough=judging.whole, exempt=judging.unless_hard
        ),
        Target("Great falls in a game", least=3, unit="").judge(
            falls, enough=judging.whole, exempt=judging.unless_hard
        ),
        Target(f"Conquests in provinces taken {RESTLESS}+ times", under=30).judge(
            percent([restless]), enough=judging.whole, exempt=judging.unless_full
        ),
    ]


def _fell_far(kingdom: KingdomResult) -> bool:
    return kingdom.peak >= GREAT_KINGDOM and 2 * kingdom.provinces <= kingdom.peak


def _bargains(games: Sequence[GameStatistics]) -> list[Finding]:
    calls = Target("Accepted calls to arms that bring an attack", least=75)
    counted = {
        FAIR_OFFERS: [game.fair_offers for game in games],
        calls: [game.calls_to_arms for game in games],
    }
    return [
        target.judge(percent(shares), enough=sum(s.whole for s in shares) >= BARGAINS_TO_JUDGE)
        for target, shares in counted.items()
    ]


def _winners(
    scenario: Scenario, games: Sequence[GameStatistics], judging: Judging
) -> list[Finding]:
    winners = [(game.winner, game.kingdoms[game.winner]) for game in games if game.winner]
    wins = Counter(code for code, _ in winners)
    won, players = wins.total(), len(games[0].kingdoms)
    small = sum(n for code, n in wins.items() if len(scenario.homelands[code]) < SMALL_KINGDOM)
    earned = sum(
        result.was_empire or result.provinces >= 2 * len(scenario.homelands[code])
        for code, result in winners
    )
    enough, unless_full = won >= GAMES_FOR_WINNERS, judging.unless_full
    return [
        Target("Games won by the best kingdom", most=20 if unless_full else 15).judge(
            percent([Share(max(wins.values(), default=0), won)]), enough=enough
        ),
        Target("Different winners", least=players / 2, unit="").judge(
            len(wins), enough=enough, exempt=unless_full
        ),
        Target(f"Games won from under {SMALL_KINGDOM} provinces", least=50).judge(
            percent([Share(small, won)]), enough=enough, exempt=unless_full
        ),
        Target("Winners with an empire or double the land", least=80).judge(
            percent([Share(earned, won)]), enough=won >= GAMES_FOR_VICTORIES, exempt=unless_full
        ),
    ]


def _refusals(games: Sequence[GameStatistics]) -> Finding:
    return Target("Orders refused", most=0, unit="").judge(sum(g.refused_orders for g in games))


def _orders(scenario: Scenario, games: Sequence[GameStatistics], judging: Judging) -> list[Finding]:
    kinds = len(kinds_in_play(scenario.tuning))
    commands = {
        "all kingdoms": command_counts(game.order_kinds for game in games),
        "player kingdoms": command_counts(game.player_order_kinds for game in games),
    }
    return [
        _refusals(games),
        Target("Kinds of order used", least=90).judge(
            100 * (kinds - len(unused_kinds(scenario, games))) / kinds,
            enough=judging.whole,
            exempt=judging.unless_full,
        ),
        *(
            Target(f"Commonest command, {whose}", most=35).judge(
                percent([Share(max(counts.values(), default=0), counts.total())]),
                enough=judging.whole,
            )
            for whose, counts in commands.items()
        ),
    ]
