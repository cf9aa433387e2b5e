"""Characters: their missions, fights, spells and lives."""

from msgspec import Struct, field

from engine.world.terms import Calling

_CLAIMS = {
    Calling.NOBLE: 3,
    Calling.PRIEST: 2,
    Calling.HERO: 2,
    Calling.GENERAL: 2,
    Calling.WIZARD: 1,
    Calling.AGENT: 1,
}


class CourtTuning(Struct, frozen=True, kw_only=True):
    """The numbers of characters, missions and magic.

    A score is in points of a d10: a character who is GOOD at all that a task asks for scores 9.
    """

    # What a point of a task's first, second and third ability adds to a score
    score_weights: tuple[float, float, float] = (1.5, 1.0, 0.5)

    # Missions
    dangerous: int = 9  # the difficulty of a dangerous mission
    world_spying: int = 3  # the difficulty of listening in taverns
    triumph: int = 5  # a margin of this or more is a triumph
    discovery: int = 3  # to fall short by this or more is to be discovered
    wound: float = 1.5  # points off every score, for each wound
    guard_share: float = 0.5  # of a guard's score, added to an intruder's difficulty
    stray_guard_share: float = 0.15  # the same, for a counterspy who was watching elsewhere
    further_guard: float = 0.5  # what each guard after the best adds, beside the one before
    royal_guard: int = 2  # added difficulty of reaching a monarch
    own_chains: int = 2  # added difficulty of rescuing oneself
    door_breaking: int = 2  # points that Strength or the Open Hand adds to a rescue
    beguiling: int = 2  # points that Mesmerism adds to a kidnapping
    watchmen: int = 3  # the rating of the nameless guards who meet an intruder
    spy_slain: float = 0.3  # the chance that guards mean to kill an intruder, not to take one
    assassin_slain: float = 0.6  # the same, for an assassin
    traced: float = 0.33  # the chance that one who is seen, and gets away, is traced home
    spy_error: float = 0.25  # how far out a spy's count may be, short of a triumph
    courtiers_seen: int = 4  # by a court spy, short of a triumph
    rumours: tuple[int, int] = (3, 6)  # from world spying: on a success, on a triumph
    nearby_rumour: int = 10  # how many times likelier is one about a neighbour
    memory: int = 21  # turns after which word of a foreign character is forgotten
    unrest_loyalty: tuple[int, int] = (12, 20)  # points lost: to a success, to a triumph
    unrest_output: float = 0.8  # what unrest multiplies a province's wealth and levy by

    # What a mission costs, in talents, whether or not it succeeds
    spying_price: int = 10  # on a kingdom, a court or a province
    unrest_price: int = 20  # to foment unrest
    kidnap_price: int = 30  # to kidnap
    murder_price: int = 30  # to assassinate
    embassy_price: int = 40  # the presents that go with a plea for a treaty
    adventure_price: int = 20  # for an adventure that is ordered

    # What a sheet's odds allow for secrets. They decide no result; `benchmarks.odds` measures them.
    usual_counterspy: float = 2  # points against a spy on a hostile kingdom or its court
    usual_watch: float = 1  # and against a spy or an agitator in one of its provinces
    usual_bodyguard: float = 3  # and against one who comes for a courtier or a prisoner
    usual_avoidance: float = 4  # and against an envoy, in a war season
    usual_reserve: float = 2  # or against an envoy to any other great kingdom's court
    still_at_court: float = 0.85  # the chance that one last seen at the capital is there
    still_afield: tuple[float, ...] = (0.8, 0.3, 0.15)  # or elsewhere, by turns since
    back_at_court: float = 0.5  # the chance that one who has left such a place is at the capital
    alliance_lasts: float = 0.97  # the chance that a foreign alliance outlives a turn
    long_odds: float = 0.4  # the sheet warns of a dangerous mission with less chance than this

    # Adventures
    wanderlust: float = 0.1  # the chance that a hero ignores a command
    danger_step: float = 1.5  # difficulty for each step of danger above or below GOOD
    nearby_adventure: int = 3  # how many times likelier is one in the kingdom's own land
    hoards: tuple[int, ...] = (0, 60, 120, 200, 320, 500)  # talents, by rating

    # Personal combat
    rounds: int = 3  # in a fight between characters
    pursuit: int = 2  # points that the pursuer has over one who flees
    helper_share: float = 0.5  # of each helper's score
    blast_difficulty: int = 6  # against the caster's magic, with the foe's magic added
    gaze_difficulty: int = 8  # the same, for Mesmerism
    strength: int = 3  # points, while it lasts
    strength_rounds: int = 2  # for which Strength lasts
    enchanted_wounds: int = 3  # dealt by each blow of a Magic Weapon
    open_hand: int = 5  # the margin by which a round must be won for the hand to end the fight

    # Rule
    ruler_output: float = 0.05  # more wealth and levy, for each point of rulership
    ruler_loyalty: float = 1.0  # points, for each point of rulership
    monarch_share: float = 0.3  # of a ruler's effect, in every province
    deputy_share: float = 0.5  # of a ruler's effect, from anyone else
    further_governor: float = 0.3  # what each governor after the best does, beside the one before
    least_yield: float = 0.1  # of its wealth, that one curse or storm must leave a province
    peace_output: float = 1.5  # how much greater a change in wealth and levy is in peace years
    peace_loyalty: float = 5.0  # and a change in loyalty, most of which the same years wear away

    # Magic
    spell_chances: tuple[float, ...] = (0.4, 0.55, 0.7, 0.82, 0.92, 0.98)  # by rating
    black_deaths: int = 3  # castings in a life
    long_lives: int = 3  # castings of Long Life in a life
    reincarnations: int = 2  # and of Reincarnation
    blessing_output: float = 0.06  # more wealth and levy, for each point of magic
    blessing_loyalty: float = 1.5  # points, for each point of magic
    weather_output: float = 0.08  # more or less wealth and levy, for each point of magic
    sodden: int = 30  # percent of marsh, bog, swamp and river at which rain does harm
    eloquence: tuple[int, ...] = (1, 1, 1, 1, 2, 2)  # points of diplomacy, by the caster's rating
    long_life_ageing: float = 0.5  # what each casting multiplies the pace of ageing by
    long_life_youth: tuple[int, int] = (0, 10)  # years given back
    second_life: tuple[int, int] = (10, 25)  # years, at the least, left to the reincarnated
    aged: int = 60  # from this age a wizard may put Long Life before the kingdom
    clinging: float = 0.5  # the chance of that, in each peace
    ice_age_doubt: tuple[int, ...] = (10, 8, 6, 4, 2, 0)  # turns, by the prophet's rating

    # Captivity
    ransoms: tuple[int, ...] = (0, 50, 120, 250, 450, 750)  # talents, by rating
    escape: float = 0.015  # the chance in a war season, for each point of intrigue or combat
    peace_escape: float = 4.0  # how many times likelier in peace years

    # Generations
    lifespan: tuple[int, int] = (55, 90)  # years
    wizard_years: int = 15  # added to a wizard's
    last_years: tuple[int, int] = (2, 25)  # left, at the least, to one who is met in old age
    coming_of_age: tuple[int, int] = (17, 28)  # the ages at which the young come to court
    officer_age: tuple[int, int] = (32, 52)  # and of a new officer
    officer_ratings: tuple[int, int] = (1, 4)  # the worst and best ability of an officer
    generation: int = 42  # years in which as many come to court as it first held
    royal_blood: float = 0.4  # the chance that a young noble bears the monarch's surname
    # In a succession, the heir is whoever has the highest claim to the throne.
    claims: dict[Calling, int] = field(default_factory=_CLAIMS.copy)
    # A newcomer's ratings are each drawn from one of these lists.
    best_ratings: tuple[int, ...] = (3, 3, 4, 4, 4, 5)  # for what the calling is best at
    next_ratings: tuple[int, ...] = (2, 3, 3, 4)  # and next best
    other_ratings: tuple[int, ...] = (0, 1, 1, 1, 2, 2, 3)  # and for the rest
    dabbler: float = 0.06  # the chance that one who is no priest or wizard has a little magic

    # The wanderer
    wanderer_stay: tuple[int, int] = (1, 3)  # turns
    wanderer_ageing: float = 0.3  # years aged for each that passes
    wanderer_span: tuple[int, int] = (62, 80)  # years
    wanderer_luck: float = 0.95  # the chance of living through what should have been death
