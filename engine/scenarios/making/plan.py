"""How much each player of a new world starts with, which depends on how its game is won."""

from dataclasses import dataclass, replace

from engine.world.scenario import Scenario


@dataclass(frozen=True, kw_only=True)
class WorldPlan:
    provinces_a_player: float
    homeland: int  # provinces
    openings: int  # the fewest provinces of no player's on each homeland's border
    # What each would cost to raise, in troops of the world's usual price.
    armies: tuple[int, ...]
    capitals_garrison: int
    garrison: int
    # The crown is won by storming many capitals. So there are no goals, pars or minor kingdoms,
    # courts are small, and wild land is weakly held.
    for_the_crown: bool
    # Troops run from hordes to single creatures. So they keep their prices, which no formula
    # could better, wild land's are counted by cost, and a people without ships is given none.
    unlike_races: bool = False
    under_dark: bool = False


FOR_LAND = WorldPlan(
    provinces_a_player=10,
    homeland=5,
    openings=3,
    armies=(14, 10),
    capitals_garrison=5,
    garrison=3,
    for_the_crown=False,
)
FOR_THE_CROWN = WorldPlan(
    provinces_a_player=4.25,
    homeland=3,
    openings=2,
    armies=(14, 8),
    capitals_garrison=4,
    garrison=2,
    for_the_crown=True,
)


def plan_for(lender: Scenario) -> WorldPlan:
    """Ranks leave no place for goals and pars, and the rule of the crown needs them."""
    return replace(
        FOR_THE_CROWN if lender.tuning.rules.ranks else FOR_LAND,
        unlike_races=any(e.effects and e.effects.size for e in lender.troop_types.values()),
        under_dark=lender.tuning.rules.under_dark,
    )
