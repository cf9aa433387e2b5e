"""Wealth, upkeep, levies, loyalty, rebellion, diplomacy and victory."""

from msgspec import Struct


class RealmTuning(Struct, frozen=True, kw_only=True):
    """The numbers of wealth, loyalty, diplomacy and victory."""

    # The treasury, in talents
    norm_base: int = 1000  # the usual treasury is this much
    norm_a_province: int = 350  # and this much more for each land province
    treasury_bands: tuple[int, ...] = (0, 40, 80, 120, 160)  # percent of it, to pass for a rating
    first_treasury: tuple[int, ...] = (0, 30, 60, 100, 140, 190)  # percent of it, by rating

    # Revenue in a war season
    tax: tuple[int, ...] = (1, 6, 9, 12, 16, 22)  # by the province's wealth
    seazone_share: float = 0.5  # of what land of the same wealth pays
    crown_dues: int = 25  # paid by the capital, beside its tax
    conquered_tax: float = 1.25  # times the usual tax, in a province that is not its owner's home
    harvest: float = 0.5  # of the tax, in the fall
    route_worth: tuple[int, ...] = (0, 4, 6, 8, 11, 15)  # by the route's worth
    tariff_share: float = 0.5  # of a route's worth, for each province that it crosses
    # Peace years of the usual length count as this many war seasons of each.
    peace_tax: float = 11.5  # seasons of tax and trade
    peace_harvest: float = 7  # seasons' tax, as harvest
    peace_upkeep: float = 3  # seasons of upkeep
    peace_levies: float = 8  # seasons of levies
    peace_curve: float = 0.4  # a peace of half the length yields a half to this power

    # Productivity, as a multiple of a province's base
    ruler_productivity: float = 0.04  # for each point of its ruler's rulership
    monarch_productivity: float = 0.02  # and of the monarch's
    disloyal_productivity: float = 0.55  # at no loyalty; it rises evenly to 1 at home loyalty

    # Upkeep
    defensive_upkeep: float = 0.6  # of an active army's
    provincial_upkeep: float = 0.85  # likewise, in a provincial army
    encampment_free: int = 10  # troops that a province quarters for nothing
    encampment_base: float = 9.0  # talents
    encampment_growth: float = 1.07  # for each further troop
    encampment_ceiling: int = 80  # troops, beyond which it grows no more
    foreign_encampment: float = 0.5  # what another kingdom's troop counts for
    desertion: float = 0.12  # of the troops, in each turn that begins and ends in debt

    # Levies in a war season, by the province's levy rating
    levy_rate: tuple[float, ...] = (0, 0.06, 0.1, 0.15, 0.2, 0.28)  # troops
    levy_limit: tuple[int, ...] = (0, 3, 4, 5, 6, 8)  # a provincial army this large gets none

    # Loyalty, from 0 to 100
    loyalty_home: int = 70  # where it settles in a home province
    loyalty_unclaimed: int = 45  # in land that belongs to no nation
    loyalty_foreign: int = 25  # in another nation's land
    loyalty_conquered: int = 25  # on the day of conquest
    loyalty_liberated: int = 70  # when a province returns to its own nation
    loyalty_a_ruler: int = 3  # for each point of its ruler's rulership
    loyalty_a_troop: int = 2  # for each troop in its provincial army
    loyalty_troops: int = 6  # as far as this many
    loyalty_habit: int = 12  # a point for each turn that a conquest is held, as far as this
    loyalty_drift: float = 0.15  # of the gap, in a war season
    loyalty_drift_in_peace: float = 0.7  # and in peace years

    # Rebellion
    rebellion_below: int = 35  # loyalty
    rebellion_chance: float = 0.25  # a turn, at no loyalty; it falls evenly to none
    rebellion_spreads: float = 0.3  # to each of the nation's other restless provinces
    rebels: tuple[int, int] = (2, 5)  # troops, and one more for each point of the levy rating
    rebel_morale: float = 2  # points of morale that their zeal is worth
    revolt_output: float = 0.3  # what a province in revolt still pays
    exile_army: tuple[int, int] = (5, 9)  # troops: at first, and as recruits bring it
    exile_attempt: float = 0.06  # chance in a war season that an exiled government strikes
    general_uprising: float = 0.6  # chance, when it retakes a home province

    # Diplomacy: difficulties, to which a court's aloofness and avoidance are added
    peace_difficulty: int = 9  # of winning a treaty
    peace_when_invading: int = 4  # more, while that court's army waits for battle on our soil
    hardened_by_refusal: int = 2  # points against a kingdom's envoys, for each plea refused
    hardened_by_treaty: int = 4  # and for each treaty signed
    hardened_at_most: int = 10  # points in all
    softening: int = 1  # points lost on each turn with no plea and no treaty
    full_tribute_help: int = 4  # half tribute costs and helps half as much
    full_tribute: tuple[float, float] = (0.2, 0.4)  # of the treasury; more to a greater kingdom
    break_alliance_difficulty: int = 13  # of parting two foreign allies
    warpact_difficulty: int = 8  # of drawing a kingdom out of a warpact
    avoid_difficulty: int = 7  # of avoiding a kingdom's influence
    avoidance_gained: int = 3  # points, for any success
    avoidance_margin: int = 2  # and one more for each so many of the margin of success
    avoidance_a_rating: int = 2  # points for each step of the rating that a report gives it
    gift_shares: tuple[int, ...] = (0, 40, 20, 10, 6, 4)  # one part in so many, by level
    alliance_intents: tuple[int, int] = (1, 4)  # in a war season, and in peace years
    address_requests: int = 2  # a turn

    # Empire and victory
    imperial_troops: int = 3  # of each imperial type, that come to a new empire
    domination_from: int = 30  # the first turn on which domination can end the game
    domination_kingdoms: int = 6  # the number of largest kingdoms whose land is added up
    domination_share: float = 0.6  # of the land provinces: the game ends if they hold it
    domination_alone: float = 0.25  # or if any one kingdom holds this share
    par_turns: int = 50  # the length of game for which a scenario gives its pars
    par_ceiling: float = 1.5  # times its par, beyond which a measure adds nothing to the rating
    wealth_turns: int = 10  # over which the mean treasury is taken, for the rating

    @property
    def domination_by_one(self) -> float:
        """The share that ends the game if one kingdom holds it."""
        return min(self.domination_share, self.domination_alone)
