"""The victory rating: a kingdom's progress against its own par."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, groupby
from math import fsum, log
from statistics import fmean

from msgspec import Struct
from msgspec.structs import astuple

from engine.world.amendments import amendable
from engine.world.scenario import Measure, Realm, Scenario
from engine.world.state.character import Character
from engine.world.state.kingdom import Account, Kingdom
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId, Talents, is_officer
from engine.world.treasury import norm
from engine.world.tuning import Tuning

# What is paid out under these headings is a share of the treasury, and not a price.
BY_SHARE = (Account.GIFTS, Account.TRIBUTE, Account.PLUNDER)


class RatedWealth(Struct, frozen=True, array_like=True):
    """What the measure of wealth is worked out from, in whole talents."""

    turns: int  # over which the two means are taken
    treasury: Talents
    uncounted: Talents  # other courts' money
    usual: Talents

    @property
    def own(self) -> Talents:
        return max(0, self.treasury - self.uncounted)


def rated_wealth(scenario: Scenario, tuning: Tuning, kingdom: Kingdom) -> RatedWealth:
    treasury, uncounted = _mean_money(kingdom)
    return RatedWealth(
        turns=len(kingdom.record.treasuries),
        treasury=round(treasury),
        uncounted=round(uncounted),
        usual=norm(tuning, len(scenario.homelands[kingdom.code])),
    )


def _mean_money(kingdom: Kingdom) -> tuple[float, float]:
    """The treasury of the last few turns, and how much of it is other courts' money."""
    record = kingdom.record
    # A windfall swells the treasury of its own turn and of every later one. Spending it changes
    # nothing, since the kingdom's own money is spared by as much.
    uncounted = record.earlier_windfalls + fmean(accumulate(record.windfalls or [0]))
    return fmean(record.treasuries or [kingdom.treasury]), uncounted


def windfall_of_the_turn(world: World, kingdom: Kingdom) -> Talents:
    """What came from other courts, less the part of their money that has left again.

    It comes under any heading: no rule can tell what a friend gave up from what an enemy lost.
    It leaves only with a share of the whole treasury, in proportion. The kingdom then loses just
    what it would have lost with no such money, so a gift can neither help nor harm its wealth.
    """
    before = kingdom.record.earlier_windfalls + sum(kingdom.record.windfalls)
    foreign, treasury = before, kingdom.treasury - sum(entry.amount for entry in kingdom.ledger)
    # The payments of one step are all priced before any is made.
    for account, step in groupby(kingdom.ledger, key=lambda entry: entry.account):
        part = min(1.0, foreign / treasury) if account in BY_SHARE and treasury > 0 else 0.0
        for entry in step:
            treasury += entry.amount
            if entry.amount < 0:
                foreign = max(0, foreign + round(part * entry.amount))
            elif entry.other in world.kingdoms:
                foreign += entry.amount
    return foreign - before


def court_points(court: Iterable[Character]) -> int:
    """The sum of a court's abilities.

    The officers are left out, or the rating would betray their abilities.
    """
    return sum(
        sum(astuple(character.abilities))
        for character in court
        if not is_officer(character.id) and not character.wanderer
    )


def measures(
    world: World,
    scenario: Scenario,
    tuning: Tuning,
    code: KingdomCode,
    held: Sequence[Province],
    *,
    turns: int,
) -> dict[Measure, float]:
    """Where a kingdom stands after so many turns, in the units of `Measure`."""
    kingdom, homeland = world.kingdoms[code], scenario.homelands[code]
    record = kingdom.record
    land = [province.id for province in held if not scenario.lands[province.id].sea]
    treasury, uncounted = _mean_money(kingdom)
    reached = {
        Measure.LAND: len(land),
        Measure.WEALTH: max(0, 100 * (treasury - uncounted) / norm(tuning, len(homeland))),
        Measure.HOME: 100 * sum(province in homeland for province in land) / len(homeland),
        Measure.IMPERIAL: 100 * record.turns_imperial / max(1, turns),
        Measure.BATTLES: kingdom.battles_won,
        Measure.COURT: 100 * court_points(world.courts[code].values()) / max(1, record.first_court),
    }
    return reached | further_measures(tuning, world, land)


@amendable
def further_measures(
    tuning: Tuning, world: World, land: Sequence[ProvinceId]
) -> dict[Measure, float]:
    return {}


def pars(scenario: Scenario, tuning: Tuning, code: KingdomCode) -> dict[Measure, float]:
    given = {measure: aim.par for measure, aim in scenario.realms[code].victory.items()}
    return scaled_pars(scenario, tuning, code, given)


def scaled_pars(
    scenario: Scenario, tuning: Tuning, code: KingdomCode, given: Mapping[Measure, int]
) -> dict[Measure, float]:
    """Pars for the length of this game.

    Scaled by the middle of the Ice Age's range, which is public, as its true turn is not.
    """
    length = fmean(tuning.calendar.ice_age) / tuning.realm.par_turns
    start = starting_point(tuning, scenario, code)
    return {
        measure: start[measure] + (par - start[measure]) * length if measure in start else par
        for measure, par in given.items()
    }


@amendable
def starting_point(tuning: Tuning, scenario: Scenario, code: KingdomCode) -> dict[Measure, int]:
    """A kingdom's first value in each measure that grows with the length of a game."""
    return {
        Measure.LAND: len(scenario.homelands[code]),
        Measure.WEALTH: tuning.realm.first_treasury[scenario.realms[code].treasury],
        Measure.BATTLES: 0,
    }


def victory_rating(
    realm: Realm, tuning: Tuning, reached: Mapping[Measure, float], aims: Mapping[Measure, float]
) -> float:
    """Percent of par. Beyond its par a measure counts for less, and beyond the ceiling no more."""
    progress = {
        measure: min(reached[measure] / max(1, par), tuning.realm.par_ceiling)
        for measure, par in aims.items()
    }
    return fsum(
        realm.victory[measure].weight * (share if share <= 1 else 1 + log(share))
        for measure, share in sorted(progress.items())
    )
