"""The manual's tables of odds, computed from the rules themselves."""

from collections.abc import Callable

from engine.catalogue.orders import kinds_in_play
from engine.orders.missions.mission import Mission
from engine.orders.sheet.order import Family
from engine.realm.court.skill import chance, weigh
from engine.realm.court.spell_roll import spell_chance
from engine.world.rule_table import RuleTable
from engine.world.terms import Rating
from engine.world.tuning import Tuning

RATINGS = [rating for rating in Rating if Rating.POOR <= rating <= Rating.SUPERIOR]
_NAMES = [rating.name for rating in RATINGS]


def mission_odds(tuning: Tuning) -> RuleTable:
    numbers = tuning.court
    guard = numbers.guard_share * weigh(tuning, [Rating.GOOD])
    difficulties = {
        "World spying succeeds": numbers.world_spying,
        "A dangerous mission succeeds, unguarded": numbers.dangerous,
        "The same, against one GOOD guard": numbers.dangerous + guard,
        "An unguarded mission goes undiscovered": numbers.dangerous - numbers.discovery,
    }
    rows = [
        [name, *(f"{chance(weigh(tuning, [rating]), difficulty):.0%}" for rating in RATINGS)]
        for name, difficulty in difficulties.items()
    ]
    return RuleTable("The odds of a mission, by the abilities it asks for", ["", *_NAMES], rows)


def mission_abilities(tuning: Tuning) -> RuleTable:
    rows = [
        [
            kind.title,
            ", ".join(dict.fromkeys(ability.label for ability in kind.abilities)),
            "yes" if kind.dangerous else "no",
        ]
        for kind in kinds_in_play(tuning).values()
        if issubclass(kind, Mission) and (kind.dangerous or kind.family is not Family.MAGIC)
    ]
    return RuleTable(
        "What each mission asks for", ["Mission", "Abilities", "Dangerous"], sorted(rows)
    )


def spell_odds(tuning: Tuning) -> RuleTable:
    row = ["The spell takes", *(f"{spell_chance(tuning, rating):.0%}" for rating in RATINGS)]
    return RuleTable("The odds of a spell, by the caster's magic", ["", *_NAMES], [row])


def ransoms(tuning: Tuning) -> RuleTable:
    row = ["Talents", *(f"{tuning.court.ransoms[rating]:,}" for rating in RATINGS)]
    return RuleTable("Ransoms", ["", *_NAMES], [row])


TABLES: dict[str, Callable[[Tuning], RuleTable]] = {
    table.__name__.replace("_", "-"): table
    for table in (mission_odds, mission_abilities, spell_odds, ransoms)
}
