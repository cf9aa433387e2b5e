"""The tables of the chapter on building."""

from engine.world.rule_table import RuleTable
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import THOUSAND
from engine.world.tuning import Tuning


def settlement_costs(tuning: Tuning) -> RuleTable:
    numbers = tuning.building
    rows = [
        [
            each.label.capitalize(),
            str(each.size),
            f"{numbers.cost[n]:,}",
            f"{numbers.people[n] * THOUSAND:,}",
            str(numbers.turns[n]),
        ]
        for n, each in enumerate(SettlementSize)
    ]
    header = ["Settlement", "Size", "Talents", "Settlers", "Turns"]
    return RuleTable("What each step takes, from the size below", header, rows)


def settlement_gains(tuning: Tuning) -> RuleTable:
    numbers = tuning.building
    rows = [
        [
            each.label.capitalize(),
            *(f"{gain[n]:.0%}" for gain in (numbers.tax, numbers.levies, numbers.defence)),
            str(numbers.upkeep[n] or "–"),
        ]
        for n, each in enumerate(SettlementSize)
    ]
    header = ["Settlement", "More tax", "More levies", "More force in defence", "Upkeep"]
    return RuleTable("What a settlement does for its province", header, rows)


def hard_country(tuning: Tuning) -> RuleTable:
    added = sorted(tuning.building.hard_country.items(), key=lambda each: (each[1], each[0].label))
    rows = [
        [terrain.label.capitalize(), str(turns)]
        for terrain, turns in added
        if turns and terrain in tuning.rules.terrains
    ]
    return RuleTable("Hard country", ["Terrain", "More turns of work"], rows)


TABLES = {each.__name__: each for each in (settlement_costs, settlement_gains, hard_country)}
