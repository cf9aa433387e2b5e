"""Checks lore.toml: the creatures that can be summoned, and the artefacts that can be forged."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.scenarios.checks.heading_and_adventures import check_artefact
from engine.scenarios.checks.inspection import listed_once, repeated, within
from engine.scenarios.conversion import slug
from engine.scenarios.faults import FileSpot
from engine.scenarios.file_formats import CreatureEntry, TroopEntry
from engine.scenarios.troops import TroopCatalogue
from engine.world.scenario import Creature, Recipe
from engine.world.terms import Rating

MOST_TROOPS = 10  # that come to one call
MOST_RECIPES = 60
LONGEST_WORK = 12  # turns
DEAREST_ARTEFACT = 10_000  # talents


def read_creatures(
    entries: Sequence[CreatureEntry], muster: TroopCatalogue, spot: FileSpot
) -> dict[str, Creature]:
    """Each one's troop type joins the world's, and is checked with them."""
    types = muster.enrol([_as_troop(entry) for entry in entries], spot)
    creatures = {}
    for entry, troop_type in zip(entries, types, strict=True):
        _check_creature(entry, spot.item(entry.name))
        creatures[entry.name] = Creature(
            name=entry.name,
            troop_type=troop_type.id,
            kind=entry.kind,
            magic=entry.magic,
            troops=entry.troops,
            ground=entry.ground,
        )
    return creatures


def _as_troop(entry: CreatureEntry) -> TroopEntry:
    given = {name: getattr(entry, name) for name in TroopEntry.__struct_fields__}
    return replace(TroopEntry(**given), beast=True, upkeep=entry.upkeep or 0)


def _check_creature(entry: CreatureEntry, spot: FileSpot) -> None:
    _check_name_and_magic(entry.name, entry.magic, spot)
    within(entry.troops, 1, MOST_TROOPS, spot / "troops")
    listed_once(entry.ground, spot / "ground")
    if entry.troop_class.is_naval:
        (spot / "class").fault("Creatures are summoned to armies. Choose a class of the land.")
    if any(terrain.is_ocean for terrain in entry.ground):
        (spot / "ground").fault("Creatures are summoned on land. Leave the ocean out.")
    for field in ("mercenary", "imperial", "least"):
        if getattr(entry, field):
            (spot / field).fault("A creature is summoned, and never raised. Leave this out.")


def read_recipes(recipes: Sequence[Recipe], spot: FileSpot) -> dict[str, Recipe]:
    if len(recipes) > MOST_RECIPES:
        spot.stop(f"There are {len(recipes):,} artefacts. The most is {MOST_RECIPES}.")
    shared = repeated(slug(recipe.name) for recipe in recipes)
    for recipe in recipes:
        place = spot.item(recipe.name)
        check_artefact(recipe, place)
        _check_name_and_magic(recipe.name, recipe.magic, place)
        within(recipe.turns, 1, LONGEST_WORK, place / "turns")
        within(recipe.price, 0, DEAREST_ARTEFACT, place / "price")
        if slug(recipe.name) in shared:
            (place / "name").fault("Two artefacts have this name. Rename one.")
    return {recipe.name: recipe for recipe in recipes}


def _check_name_and_magic(name: str, magic: Rating, spot: FileSpot) -> None:
    if not all(each.isalpha() or each in " -'" for each in name):
        (spot / "name").fault("Orders give this name. Use only letters, spaces, - and '.")
    if not Rating.POOR <= magic <= Rating.SUPERIOR:
        (spot / "magic").fault("Give a rating from POOR to SUPERIOR.")
