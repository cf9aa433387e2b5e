"""Balance targets for a world whose games are won by the crown."""

from collections.abc import Sequence
from statistics import fmean

from engine.orders.catalogue import kinds_in_play
from engine.simulation.record import GameStatistics
from engine.simulation.targets import Finding, Target, TargetStatus
from engine.world.state.ending import Cause
from engine.world.tuning import Tuning

GAMES_TO_JUDGE = 60
EARLIEST, LATEST = 15, 35  # the turns between which the crown should be won


def crown_findings(
    tuning: Tuning, games: Sequence[GameStatistics], *, short: bool
) -> list[Finding]:
    """`short` games end before the crown is usually won."""
    enough = len(games) >= GAMES_TO_JUDGE and all(game.winner for game in games)
    exempt = TargetStatus.FULL_GAME_ONLY if short else None
    own = kinds_in_play(tuning).keys() - kinds_in_play(Tuning()).keys()
    used = own & {kind for game in games for kind in game.order_kinds}
    timely = (game.ending is Cause.CROWN and EARLIEST <= game.turns <= LATEST for game in games)
    places = [fmean(game.kingdoms[code].place for game in games) for code in games[0].kingdoms]
    quarter = (len(places) - 1) / 4
    first, last = 1 + quarter, len(places) - quarter
    measured = {
        Target("The world's own kinds of order used", least=90): 100 * len(used) / len(own),
        Target(f"Crowns won on turns {EARLIEST} to {LATEST}", least=70): 100 * fmean(timely),
        Target("Games in which a vassal broke free", least=51): 100
        * fmean(game.revolts_won > 0 for game in games),
        Target("Best mean place of a kingdom", first, last, ""): min(places) or None,
        Target("Worst mean place of a kingdom", first, last, ""): max(places) or None,
    }
    return [each.judge(value, enough=enough, exempt=exempt) for each, value in measured.items()]
