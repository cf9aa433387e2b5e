"""The tables of the chapter on lessons, creatures and artefacts."""

from django.utils.text import capfirst

from engine.optional.summoning.creatures import is_taught, offering
from engine.world.rule_table import RuleTable
from engine.world.scenario import Creature, CreatureKind
from engine.world.trait_words import effects_in_words
from hyboria.manual.editions import Edition
from hyboria.manual.figures import listed


def creatures(edition: Edition) -> RuleTable:
    scenario = edition.scenario

    def row(number: int, creature: Creature) -> list[str]:
        troop = scenario.troop_types[creature.troop_type]
        figures = f"melee {troop.melee.name}, armour {troop.armour.name}"
        return [
            f"{creature.name} ({number})",
            f"{creature.kind.label.capitalize()}; needs {creature.magic.name}",
            f"{creature.troops} for {offering(scenario, creature, creature.troops):,}",
            capfirst(listed([each.label for each in creature.ground], "or")) or "Any",
            "; ".join((capfirst(troop.troop_class.label), figures, *troop.traits)),
        ]

    rows = [row(*each) for each in enumerate(scenario.creatures.values(), 1)]
    header = ["Creature", "Kind and magic", "Troops, for talents", "Ground", "Fights as"]
    return RuleTable("The creatures that can be summoned", header, rows)


def gifts(edition: Edition) -> RuleTable:
    scenario = edition.scenario
    borne = {name for key in scenario.summoned_types for name in scenario.troop_types[key].traits}
    rows = [
        [name, capfirst("; ".join(effects_in_words(scenario.traits[name])))]
        for name in sorted(borne)
    ]
    return RuleTable("What the creatures' abilities do", ["Ability", "Effects"], rows)


def summoners(edition: Edition) -> RuleTable:
    scenario = edition.scenario
    playable = [realm for realm in scenario.realms.values() if realm.playable]
    samples = {creature.kind: creature for creature in scenario.creatures.values()}
    rows = [
        [
            capfirst(kind.plural),
            capfirst(listed([r.name for r in playable if is_taught(r, samples[kind])])) or "Nobody",
        ]
        for kind in CreatureKind
        if kind in samples
    ]
    return RuleTable("Who is taught each kind", ["Kind", "Taught to"], rows)


def artefacts(edition: Edition) -> RuleTable:
    rows = [
        [
            f"{capfirst(recipe.name)} ({number})",
            capfirst(recipe.effect),
            recipe.magic.name,
            str(recipe.turns),
            f"{recipe.price:,}",
        ]
        for number, recipe in enumerate(edition.scenario.recipes.values(), 1)
    ]
    header = ["Artefact", "Effect", "Its maker needs", "Turns", "Talents"]
    return RuleTable("The artefacts that can be forged", header, rows)


TABLES = {each.__name__: each for each in (creatures, gifts, summoners, artefacts)}
