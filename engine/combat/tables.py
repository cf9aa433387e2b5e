"""The manual's battle charts, drawn from the numbers that the engine fights by."""

from collections.abc import Callable
from math import inf

from engine.world.rule_table import RuleTable
from engine.world.terms import LossAcceptance, Rating, Section, Spell, Terrain, TroopClass
from engine.world.tuning import Tuning
from engine.world.tuning.charts import GROUNDS


def class_by_terrain(tuning: Tuning) -> RuleTable:
    rows = []
    for troop_class in TroopClass:
        cells = zip(GROUNDS, tuning.battle.classes[troop_class].ground, strict=True)
        at_home = [str(n) if on[0].is_ocean == troop_class.is_naval else "–" for on, n in cells]
        rows.append([troop_class.label.capitalize(), *at_home])
    known = tuning.rules.terrains
    header = ["Class", *(" ".join(filter(known.__contains__, ground)) for ground in GROUNDS)]
    return RuleTable("Fighting power by terrain, in percent", header, rows)


def class_by_section(tuning: Tuning) -> RuleTable:
    rows = [
        [troop_class.label.capitalize(), *map(str, (*chart.place, chart.charge))]
        for troop_class, chart in tuning.battle.classes.items()
        if not troop_class.is_naval
    ]
    header = ["Class", "Flank", "Line", "Centre", "Charge"]
    return RuleTable("Fighting power by section and in the charge, in percent", header, rows)


def battle_configurations(tuning: Tuning) -> RuleTable:
    alike: dict[tuple[int, ...], list[Terrain]] = {}
    for terrain, widths in tuning.battle.widths.items():
        if terrain in tuning.rules.terrains:
            alike.setdefault(widths, []).append(terrain)
    rows = []
    for shared, terrains in alike.items():
        names = ", ".join(f"{terrain.label} ({terrain})" for terrain in terrains)
        rows.append([names[0].upper() + names[1:], *map(str, (*shared, sum(shared)))])
    header = ["Terrain", *(section.label.capitalize() for section in Section), "In all"]
    return RuleTable("Troops abreast in each line", header, rows)


def loss_acceptance(tuning: Tuning) -> RuleTable:
    morale, retreat = tuning.battle.morale, tuning.battle.retreat
    rows = [
        [
            f"{level.label.capitalize()} ({level.share:.0%})",
            *(
                f"{points[n]:+g}" if points[n] else "0"
                for points in (morale.resolve, morale.daunting)
            ),
            *(f"{chances[n]:.0%}" for chances in (retreat.rout, retreat.caught, retreat.returns)),
        ]
        for n, level in enumerate(LossAcceptance)
    ]
    header = [
        "Level",
        "Own morale",
        "Enemy morale",
        "Rout",
        "Troop cut off",
        "Routed troop returns",
    ]
    return RuleTable("Loss acceptance, and the chances of an army that is beaten", header, rows)


def battle_spells(tuning: Tuning) -> RuleTable:
    magic = tuning.battle.magic
    ward = magic.strongest_ward
    ratings = [rating for rating in Rating if Rating.NONE < rating < Rating.PEERLESS]

    def row(name: str, rate: float, form: str, least: float = 0, most: float = inf) -> list[str]:
        return [name, *(format(min(most, max(least, rate * each)), form) for each in ratings)]

    rows = [
        ["Chance to take", *(f"{magic.cast + magic.cast_point * r:.0%}" for r in ratings)],
        row(f"{Spell.EARTH_DEMON.label}: troops crushed", magic.demon_troops, ".1f", 1),
        row(f"{Spell.EARTH_DEMON.label}: wall thrown down", magic.breach, ".0%", most=ward),
        row(f"{Spell.FANATICISM.label}: own morale", magic.fanaticism, "+.2f"),
        row(f"{Spell.FEAR.label}: enemy morale lost", magic.fear, ".2f"),
        row(f"{Spell.FIREWALL.label}: harm to each charger", magic.firewall, ".0%"),
        row(
            f"{Spell.MAGIC_BLAST.label}: harm to each of {magic.blast_troops}",
            magic.blast_harm,
            ".0%",
        ),
        row(f"{Spell.MISSILE_SHIELD.label}: missiles stopped", magic.shield, ".0%", most=ward),
        row(f"{Spell.PHANTOM_WARRIORS.label}: blows wasted", magic.phantoms, ".0%", most=ward),
        row(f"{Spell.MAGIC_SLEEP.label}: troops asleep", magic.sleep_troops, ".1f", 1),
        row(f"{Spell.SUMMON_DEAD.label}: troops raised", magic.dead_troops, ".1f", 1),
    ]
    return RuleTable(
        "Battle spells, on average", ["Caster’s magic", *(r.name for r in ratings)], rows
    )


def battle_time(tuning: Tuning) -> RuleTable:
    battle = tuning.battle
    rows = [
        ["Hours of close combat in a day", str(battle.hours)],
        ["Chance at each nightfall that a battle is broken off", f"{battle.break_off:.0%}"],
        ["Days after which it is broken off", str(battle.days)],
        ["Weeks before a garrison starves", str(battle.siege.stores)],
        ["Weeks after which a siege is raised", str(battle.siege.weeks)],
        ["Rounds for which Magic Sleep lasts", str(battle.magic.sleep_rounds)],
        ["Rounds for which Phantom Warriors last", str(battle.magic.phantom_rounds)],
    ]
    return RuleTable("Time in battle", ["Measure", "Figure"], rows)


# By the name that the manual gives each: {{ table:class-by-terrain }}
TABLES: dict[str, Callable[[Tuning], RuleTable]] = {
    table.__name__.replace("_", "-"): table
    for table in (
        class_by_terrain,
        class_by_section,
        battle_configurations,
        loss_acceptance,
        battle_spells,
        battle_time,
    )
}
