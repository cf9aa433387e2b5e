"""The tables that a chapter may call for by name: `{{ table:troops }}`."""

from collections.abc import Callable

from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst

from engine.catalogue import tables as mission_tables
from engine.combat import tables as battle_tables
from engine.realm.court.spellbook import castings_in_a_life
from engine.world.rule_table import RuleTable
from engine.world.terms import (
    BATTLE_SPELLS,
    COMBAT_SPELLS,
    Rating,
    Spell,
    Terrain,
    TroopClass,
)
from engine.world.tuning import Tuning
from engine.world.tuning.charts import GROUND_OF
from hyboria.manual import building_tables, crown_tables, hero_tables
from hyboria.manual.editions import Edition
from hyboria.manual.entries import ManualEntry, entries
from hyboria.manual.figures import listed


def troops(edition: Edition) -> RuleTable:
    rows = [
        [
            each.troop_class.label.capitalize(),
            *(rating.name for rating in (each.melee, each.missile, each.armour, each.morale)),
            *map(str, (each.movement, each.price, each.upkeep)),
        ]
        for each in map(edition.scenario.standard_type, TroopClass)
    ]
    header = ["Class", "Melee", "Missile", "Armour", "Morale", "Movement", "Price", "Upkeep"]
    return RuleTable("The standard troop of each class", header, rows)


def terrain(tuning: Tuning) -> RuleTable:
    def favoured(ground: Terrain) -> str:
        charts = tuning.battle.classes.items()
        powers = {each.label: chart.ground[GROUND_OF[ground]] for each, chart in charts}
        best = max(powers.values())
        return listed([name for name, power in powers.items() if power == best]).capitalize()

    widths = tuning.battle.widths
    rows = [
        [
            f"{capfirst(ground.label)} ({ground})",
            str(sum(widths[ground])) if ground in widths else "–",
            favoured(ground),
        ]
        for ground in tuning.rules.terrains
    ]
    return RuleTable("The kinds of terrain", ["Terrain", "Abreast", "Best for"], rows)


def spells(edition: Edition) -> RuleTable:
    limits, orders = castings_in_a_life(edition.tuning), entries(edition)
    in_order = sorted(Spell, key=lambda spell: spell.label)
    rows = [[spell.label, _uses(spell, orders, limits.get(spell))] for spell in in_order]
    return RuleTable(f"All {len(rows)} spells", ["Spell", "Use"], rows)


def provinces_by_rating(tuning: Tuning) -> RuleTable:
    turn = tuning.calendar.turn_name
    realm, ratings = tuning.realm, [rating for rating in Rating if rating <= Rating.SUPERIOR]
    rows = [
        [f"Tax a {turn}, by wealth", *map(str, realm.tax)],
        [f"Trade a {turn}, by a route’s worth", *map(str, realm.route_worth)],
        [f"Troops levied a {turn}, by levy", *(f"{rate:g}" for rate in realm.levy_rate)],
        ["Size of army at which levies stop", *map(str, realm.levy_limit)],
    ]
    return RuleTable("What a province yields", ["Rating", *(r.name for r in ratings)], rows)


def gifts(tuning: Tuning) -> RuleTable:
    levels = mission_tables.RATINGS
    row = ["Part of your treasury", *(f"1/{tuning.realm.gift_shares[level]}" for level in levels)]
    return RuleTable("Gifts", ["Level", *(level.name for level in levels)], [row])


def _uses(spell: Spell, every_order: list[ManualEntry], castings: int | None) -> str:
    orders = [entry for entry in every_order if getattr(entry.kind, "spell", None) is spell]
    uses = [format_html('<a href="{}">{}</a>. {}', e.url, e.title, e.summary) for e in orders]
    if spell in COMBAT_SPELLS:
        uses.append(format_html("<em>Personal combat.</em> {}", _EFFECTS[spell]))
    if spell in BATTLE_SPELLS:
        uses.append(format_html("<em>Battle.</em> {}", _EFFECTS[spell]))
    if castings:
        uses.append(format_html("It can be cast {} times in a life.", castings))
    return format_html_join("", "<div>{}</div>", ((use,) for use in uses))


# The spells that have no order of their own to describe them.
_EFFECTS = {
    Spell.ARCANE_BLASTS: "May wound the foe before the first round.",
    Spell.MAGIC_ARMOR: "Turns aside the first stroke that would have told.",
    Spell.MAGIC_WEAPON: "Makes each blow deal several wounds.",
    Spell.MESMERISM: "May leave the foe helpless for a round, and helps a kidnapping.",
    Spell.OPEN_HAND: "Ends the fight with one clear blow, and helps a rescue.",
    Spell.STRENGTH: "Adds to the first rounds of a fight, and helps a rescue.",
    Spell.EARTH_DEMON: "Crushes front-line troops or a wall. Needs hills, mountains or a fort.",
    Spell.FANATICISM: "Raises your army’s morale.",
    Spell.FEAR: "Lowers the enemy’s morale.",
    Spell.FIREWALL: "Breaks the enemy’s charge, and burns those who make it.",
    Spell.MAGIC_BLAST: "Strikes neighbouring troops in the enemy’s front line.",
    Spell.MISSILE_SHIELD: "Turns aside a part of the enemy’s missiles.",
    Spell.PHANTOM_WARRIORS: "Draws off a part of the enemy’s blows in the first rounds.",
    Spell.MAGIC_SLEEP: "Takes front-line troops out of the first rounds.",
    Spell.SUMMON_DEAD: "Raises undead, who fight for that battle only.",
}

_OWN = {each.__name__: each for each in (terrain, provinces_by_rating, gifts)}


def _of_its_tuning(table: Callable[[Tuning], RuleTable]) -> Callable[[Edition], RuleTable]:
    return lambda edition: table(edition.tuning)


TABLES: dict[str, Callable[[Edition], RuleTable]] = {
    name.replace("_", "-"): _of_its_tuning(table)
    for tables in (
        battle_tables.TABLES,
        mission_tables.TABLES,
        crown_tables.TABLES,
        building_tables.TABLES,
        _OWN,
    )
    for name, table in tables.items()
} | {"spells": spells, "troops": troops, **hero_tables.TABLES}
