"""How far each number of a tuning may go, so that no tuning can crash or hang a game.

A path is a number's place in tuning.toml, and may hold a `*`. The bounds of a list hold for each
number in it. `benchmarks.tunings` plays games at these bounds.
"""

from collections.abc import Iterable
from fnmatch import fnmatchcase

LONGEST_CHOICE = 20  # numbers in a list whose length is free
TURN_MONTHS = (1, 2, 3, 4, 6, *range(12, 121, 12))
_RATING, _PERCENT = (0, 5), (0, 100)

# The first that matches counts. For a number that none matches, see `bounds_of`.
_BOUNDS: dict[str, tuple[float, float]] = {
    "bargains.offers": (1, 10),
    "bargains.pledges": (1, 6),
    "bargains.longest": (2, 50),
    "bargains.usual": (1, 50),
    "bargains.time_*": (1, 20),
    "bargains.least_treasury": _PERCENT,
    "battle.classes.*-ships.ground": (0, 300),
    "battle.classes.*": (10, 500),
    "battle.widths.*": (0, 5),
    "battle.lines": (2, 10),
    "battle.hours": (2, 20),
    "battle.days": (1, 5),
    "battle.blows.melee_base": (0.5, 10),
    "battle.blows.*_harm": (0.005, 0.2),
    "battle.blows.volleys": (0, 5),
    "battle.blows.destroyed_at": (0.01, 0.9),
    "battle.blows.pikes": (0.5, 10),
    "battle.blows.exposed": (0.1, 5),
    "battle.blows.bloodless": (0.1, 5),
    "battle.blows.marine_armour": _RATING,
    "battle.blows.marine_movement": (2, 12),
    "battle.blows.defence": (0.2, 5),
    "battle.blows.numbers": (0, 0.3),
    "battle.blows.narrow": (1, 25),
    "battle.blows.fronts": (1, 25),
    "battle.blows.sun_armour": (0, 0.2),
    "battle.morale.nerve": (0.1, 2),
    "battle.morale.resolve": (-5, 5),
    "battle.morale.daunting": (-5, 5),
    "battle.command.flank_margin": (0.1, 40),
    "battle.command.superiority": (1, 10),
    "battle.peril.combat_point": (0, 0.15),
    "battle.magic.spells_a_caster": (1, 5),
    "battle.magic.strongest_ward": (0, 0.95),
    "battle.magic.blast_troops": (1, 10),
    "battle.siege.walls_*": (0, 5),
    "battle.siege.weeks": (1, 52),
    "battle.running.most_on_one": (1, 10),
    "battle.running.dispersed": (0.1, 1),
    "battle.running.*_rounds": (1, 20),
    "battle.*.pace": (0.1, 5),
    "calendar.turn_months": (1, 120),
    "calendar.war_seasons": (1, 100),
    "calendar.*peace*": (1, 100),
    "calendar.ice_age": (1, 200),
    "calendar.*_every": (1, 100),
    "castles.highest": (1, 20),
    "crown.worthy_*": (0, 18),
    "crown.*": (1, 20),
    "ranks.table.*.might": (0, 300),
    "ranks.table.*.castle": (0, 20),
    "ranks.table.*.treasury": (0, 100_000),
    "ranks.table.*.magic": (0, 99),
    "ranks.table.*.faith": (0, 99),
    "ranks.table.*": (0, 1000),
    "court.score_weights": (0.1, 5),
    "court.watchmen": _RATING,
    "court.nearby_*": (1, 100),
    "court.rounds": (1, 10),
    "court.enchanted_wounds": (1, 10),
    "court.monarch_share": (0.01, 1),
    "court.least_yield": (0.01, 1),
    "court.sodden": _PERCENT,
    "court.eloquence": _RATING,
    "court.long_life_ageing": (0.1, 1),
    "court.long_life_youth": (0, 15),
    "court.lifespan": (20, 1000),
    "court.last_years": (1, 200),
    "court.second_life": (1, 200),
    "court.coming_of_age": (16, 200),
    "court.officer_age": (16, 200),
    "court.*_ratings": _RATING,
    "court.generation": (20, 1000),
    "court.wanderer_stay": (1, 30),
    "court.wanderer_span": (20, 1000),
    "realm.norm_base": (100, 10_000),
    "realm.tax": (1, 220),
    "realm.crown_dues": (0, 500),
    "realm.route_worth": (0, 300),
    "realm.harvest": (0, 10),
    "realm.seazone_share": (0, 5),
    "realm.tariff_share": (0, 5),
    "realm.*_upkeep": (0, 30),
    "realm.encampment_growth": (1, 1.15),
    "realm.encampment_ceiling": (0, 100),
    "realm.levy_rate": (0, 5),
    "realm.levy_limit": (0, 30),
    "realm.loyalty_home": (10, 100),
    "realm.loyalty_drift*": (0, 1),
    "realm.loyalty_*": _PERCENT,
    "realm.rebellion_below": (1, 100),
    "realm.rebels": (1, 25),
    "realm.exile_army": (1, 30),
    "realm.full_tribute": (0, 0.9),
    "realm.avoidance_margin": (1, 20),
    "realm.avoidance_a_rating": (1, 20),
    "realm.gift_shares": (0, 400),
    "realm.domination_from": (1, 999),
    "realm.domination_kingdoms": (1, 200),
    "realm.domination_*": (0.05, 1),
    "realm.par_turns": (1, 200),
    "realm.par_ceiling": (1, 10),
    "realm.wealth_turns": (1, 100),
    "war.army_limit": (5, 60),
    "war.empty_army_pace": (2, 30),
    "war.provinces_an_army": (1, 30),
    "war.seazones_a_navy": (1, 30),
    "war.fewest_armies": (1, 10),
    "war.fewest_navies": (0, 5),
    "war.name_length": (10, 40),
    "war.easy_recruits": (0, 5),
    "war.most_volunteers": (0, 100),
    "war.invasion_least": (1, 60),
    "war.black_death_*": _PERCENT,
    "war.*_round": (1, 20),
    "war.plunder": _PERCENT,
    "war.manoeuvre.*ground": (0.1, 20),
    "war.scouting.riding": (1, 70),
    "war.scouting.error": (0, 0.2),
    "war.scouting.hidden_steps": _RATING,
    "war.raid.limit": (1, 60),
    "war.raid.loot": (0, 40),
    "war.raid.most_on_a_province": (1, 4),
}
# Lists whose numbers may not fall from one to the next
IN_ORDER = (
    "battle.blows.fronts",
    "calendar.*",
    *("court.rumours", "court.unrest_loyalty", "court.long_life_youth", "court.second_life"),
    *("court.lifespan", "court.last_years", "court.coming_of_age", "court.officer_*"),
    *("court.ransoms", "court.wanderer_*"),
    *("realm.treasury_bands", "realm.rebels", "realm.exile_army", "realm.full_tribute"),
    "war.scouting.glimpsed",
)
ANY_LENGTH = ("court.best_ratings", "court.next_ratings", "court.other_ratings")
NOT_ALL_NOUGHT = ("battle.widths.*", "battle.peril.purposes")
# Pairs of numbers, of which the first may not be the less
NOT_BELOW = (
    ("bargains.longest", "bargains.usual"),
    ("bargains.longest", "bargains.time_for_war"),
    ("war.army_limit", "war.invasion_least"),
    ("war.army_limit", "war.raid.limit"),
    ("war.black_death_most", "war.black_death_least"),
    ("war.latest_round", "war.earliest_round"),
)


def is_among(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def bounds_of(path: str, usual: float | tuple[float, ...]) -> tuple[float, float]:
    """Unless it is listed, a fraction runs from 0 to 1, and another from 0 to ten times itself."""
    for pattern, bounds in _BOUNDS.items():
        if fnmatchcase(path, pattern):
            return bounds
    greatest = max(usual) if isinstance(usual, tuple) else usual
    return 0, 1 if greatest < 1 else round(10 * greatest)
