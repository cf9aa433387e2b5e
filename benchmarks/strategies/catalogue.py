"""Every scripted strategy, as the tactics in which it differs from the hard ruler."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from benchmarks.strategies import bargaining, court, endgame, money, war
from benchmarks.strategies.script import Tactic
from engine.world.scenario import Measure, Realm
from engine.world.terms import KingdomCode


class Strategy(NamedTuple):
    tactics: tuple[Tactic, ...]
    suits: Callable[[Realm], bool] = lambda _: True


TREATIES_ALL_ROUND = (court.SHUN_VICTIMS, court.FORCE_TREATIES, court.COURT_EVERYONE)
CONQUEST = (war.GOALS_FIRST, war.WAR_FOR_EVERY_ARMY, *TREATIES_ALL_ROUND)

# These share their games with one another.
MIXED = {
    "miser": Strategy(
        (war.NO_WAR, money.SPEND_NOTHING, court.FORCE_TREATIES, court.COURT_EVERYONE)
    ),
    "envoy": Strategy(TREATIES_ALL_ROUND),
    "adventurer": Strategy((court.ALL_ADVENTURE,)),
    "kidnapper": Strategy((court.KIDNAP, court.DEAR_RANSOMS)),
    "raider": Strategy((war.RAID_EVERYTHING,)),
    "warlord": Strategy((money.FULL_ARMIES, war.WAR_FOR_EVERY_ARMY)),
    "veteran": Strategy((money.FULL_ARMIES, *CONQUEST)),
    "emperor": Strategy(
        (money.FULL_ARMIES_OF_THE_BEST, *CONQUEST),
        lambda realm: Measure.WEALTH not in realm.victory,
    ),
    "elite": Strategy((money.BEST_TROOPS,)),
    "ambusher": Strategy((war.AMBUSH_EVERYWHERE,)),
    "broker": Strategy((bargaining.SELL_WHAT_IS_FREE,)),
    "bully": Strategy((war.FARM_BATTLES,), lambda realm: Measure.BATTLES in realm.victory),
    "closer": Strategy((endgame.PLAY_TO_THE_CAP, endgame.LAST_GRAB)),
}
# And these have games of their own.
IDLE, FED, DONOR, FAITHFUL, FAITHLESS = "idle", "fed", "donor", "faithful", "faithless"


def tactics_of(
    strategy: str, friend: KingdomCode | None = None, scripted: Collection[KingdomCode] = ()
) -> tuple[Tactic, ...]:
    """Of any strategy but `idle`, which writes no sheet. A pair's halves each need their friend."""
    if strategy == FAITHFUL:
        return (*bargaining.KEEP_EVERY_BARGAIN, bargaining.offer_all_round(scripted))
    if strategy == FAITHLESS:
        return (*bargaining.BREAK_EVERY_BARGAIN, bargaining.offer_all_round(scripted))
    if friend:
        return money.spare(friend), money.BANK_THE_REST if strategy == FED else money.pay_to(friend)
    return MIXED[strategy].tactics
