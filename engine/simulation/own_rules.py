"""Balance targets for a world with orders of its own, whose games are not like Hyboria's."""

from collections.abc import Sequence
from statistics import fmean

from engine.catalogue.orders import kinds_in_play
from engine.simulation.record import GameStatistics
from engine.simulation.targets import Finding, Target, TargetStatus
from engine.world.state.ending import Cause
from engine.world.tuning import Tuning

GAMES_TO_JUDGE = 60
EARLIEST, LATEST = 15, 35  # the turns between which the crown should be won


def has_own_rules(tuning: Tuning) -> bool:
    """More than a house rule can bring."""
    return bool(kinds_in_play(tuning).keys() - kinds_in_play(Tuning().with_building()).keys())


def own_findings(tuning: Tuning, games: Sequence[GameStatistics], *, short: bool) -> list[Finding]:
    """`short` games are not judged, since they end before much of it can happen."""
    enough = len(games) >= GAMES_TO_JUDGE and all(game.winner for game in games)
    exempt = TargetStatus.FULL_GAME_ONLY if short else None
    own = kinds_in_play(tuning).keys() - kinds_in_play(Tuning()).keys()
    used = own & {kind for game in games for kind in game.order_kinds}
    places = [fmean(game.kingdoms[code].place for game in games) for code in games[0].kingdoms]
    quarter = (len(places) - 1) / 4
    first, last = 1 + quarter, len(places) - quarter
    measured = {
        Target("The world's own kinds of order used", least=90): 100 * len(used) / len(own),
        **(_race_for_the_crown(games) if tuning.rules.crown else {}),
        Target("Best mean place of a kingdom", first, last, ""): min(places) or None,
        Target("Worst mean place of a kingdom", first, last, ""): max(places) or None,
    }
    return [each.judge(value, enough=enough, exempt=exempt) for each, value in measured.items()]


def _race_for_the_crown(games: Sequence[GameStatistics]) -> dict[Target, float]:
    timely = fmean(g.ending is Cause.CROWN and EARLIEST <= g.turns <= LATEST for g in games)
    freed = fmean(game.revolts_won > 0 for game in games)
    return {
        Target(f"Crowns won on turns {EARLIEST} to {LATEST}", least=70): 100 * timely,
        Target("Games in which a vassal broke free", least=51): 100 * freed,
    }
