"""A computer ruler's budget, from one peace to the next."""

from math import fsum
from statistics import fmean

from engine.realm.economy.yields import seasons_in_turn
from engine.rulers.estimates import left_after_the_turn, running_accounts
from engine.rulers.situation import Situation
from engine.world.amendments import amendable
from engine.world.calendar import season_of
from engine.world.scenario import Measure
from engine.world.state.kingdom import Account
from engine.world.terms import Season
from engine.world.treasury import norm

COSTS = (Account.UPKEEP, Account.ENCAMPMENT)
ARMY_SHARE = 0.74  # of all revenue, that a ruler with no thrift will spend on upkeep
THRIFT = 0.03  # less for each point of it
LAVISH = 1.15  # times that share, that a shrewd ruler spends if wealth does not count for it
SHORT_PEACE = 0.5  # the part of a usual peace's gain that is counted on
RESERVE = 3  # war seasons' losses, kept from recruiters in case the next peace is a short one
SAVINGS, SAVINGS_AT_WAR = 0.6, 0.75  # the part of idle money that is spent by the next peace
HORIZON = 4  # turns for which losses are provided, in a world with no peace years
WAR_CHEST = 0.7  # of the usual treasury, kept there until an invader comes
CUSHION = 0.15  # of the usual treasury, kept besides in case provinces are lost
CAMPAIGN = 3  # war seasons, from an intent to invade to a conquest that pays
MISER = 0.45  # the part of its rating that wealth must make, for a ruler to save for the end
HOARD = 2.0  # times its usual treasury, that a kingdom playing for nothing else would lay by


class Budget:
    """What a kingdom earns, owes and can spare. All sums are in talents."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._context = situation, situation.context
        calendar = self._context.tuning.calendar
        war = running_accounts(self._context, season_of(calendar, 0), calendar.mean_peace)
        peace = running_accounts(self._context, Season.PEACE, calendar.mean_peace)
        self.upkeep = -fsum(war[account] for account in COSTS)  # in a war season
        self.revenue = fsum(war.values()) + self.upkeep
        # The open turn's gain, if it is a peace. The first is shorter than those to come.
        years = calendar.usual_peace(self._context.view.today.turn)
        usual = years == calendar.mean_peace
        coming = peace if usual else running_accounts(self._context, Season.PEACE, years)
        self._peace_gain = fsum(coming.values())
        self._peace_revenue = fsum(peace.values()) - fsum(peace[account] for account in COSTS)
        if not calendar.peace:
            # No peace will refill the treasury, so the harvest is counted on, spread over the year.
            self._peace_revenue = 0
            turns = range(0, 12, calendar.turn_months)
            year = [running_accounts(self._context, season_of(calendar, m), 0) for m in turns]
            self.revenue = fmean(fsum(each.values()) for each in year) + self.upkeep
        self._loss = max(0, self.upkeep - self.revenue)
        self.seasons_left = self._seasons_left()

    @property
    def spare(self) -> float:
        """What can be spent, beyond this sheet, with every war season to come still paid for."""
        context = self._context
        after: float = left_after_the_turn(context)
        if context.view.today.peace:
            after -= (1 - SHORT_PEACE) * max(0, self._peace_gain)
        return after - self.seasons_left * self._loss

    @property
    def can_campaign(self) -> bool:
        """An army that costs too much is better used than left to eat, while money lasts."""
        seasons = min(self.seasons_left, CAMPAIGN)
        left = left_after_the_turn(self._context) - seasons * self._loss
        return left >= self._context.tuning.war.invasion_cost

    @property
    def reserve(self) -> float:
        """What is not spent on more troops, since they cannot be paid off when money runs out."""
        return RESERVE * self._loss + CUSHION * self._context.view.treasury.norm

    @property
    def hoard(self) -> float:
        """What a kingdom that plays for wealth or for rank keeps out of its recruiters' hands."""
        context = self._context
        usual = norm(context.tuning, len(context.scenario.homelands[context.view.kingdom]))
        hoard = usual * HOARD * self._situation.cares_for(Measure.WEALTH)
        return max(hoard, show_of_wealth(self._situation))

    @property
    def bearable_upkeep(self) -> float:
        """In a war season: what the revenue of a peace and a war together will support."""
        situation, tuning = self._situation, self._context.tuning
        seasons = fmean(tuning.calendar.war_seasons)
        peace = seasons_in_turn(tuning, Season.PEACE, tuning.calendar.mean_peace)
        paid_for = seasons + peace.upkeep * tuning.calendar.peace
        share = ARMY_SHARE - THRIFT * situation.temperament.thrift
        if not situation.fronts:
            share *= 1 - situation.cares_for(Measure.WEALTH) / 2
        if situation.shrewd and not situation.cares_for(Measure.WEALTH):
            share *= LAVISH
        treasury = self._context.view.treasury
        kept = self.reserve if situation.invaders else max(self.hoard, self.reserve)
        if not (tuning.calendar.peace or situation.invaders):
            kept = max(kept, WAR_CHEST * treasury.norm)
        idle = max(0, treasury.talents - kept - self.seasons_left * self._loss)
        savings = idle * (SAVINGS_AT_WAR if situation.invaders else SAVINGS * (not self._counted))
        return (share * (self._peace_revenue + seasons * self.revenue) + savings) / paid_for

    @property
    def _counted(self) -> bool:
        """Whether the ruler sees that this turn's treasury may count in its last rating."""
        situation, tuning = self._situation, self._context.tuning
        late = situation.turn > tuning.calendar.ice_age[0] - tuning.realm.wealth_turns / 2
        return late and situation.craft.foresight and situation.cares_for(Measure.WEALTH) >= MISER

    def _seasons_left(self) -> int:
        """The most war seasons that can follow this turn before a peace, if the world has any."""
        view, calendar = self._context.view, self._context.tuning.calendar
        if not calendar.peace:
            return max(1, min(HORIZON, calendar.ice_age[1] - view.today.turn))
        most = calendar.war_seasons[1]
        if view.today.peace:
            return most
        foretold = view.intel.wars.get(view.last_peace)
        last_turn = foretold.fact.last_turn if foretold else view.last_peace + most
        return max(1, min(last_turn, view.last_peace + most) - view.today.turn)


@amendable
def show_of_wealth(situation: Situation) -> int:
    """What the treasury must be seen to hold."""
    return 0
