"""The types of an order's fields. Each is a plain type annotated with its `Kind`."""

from dataclasses import replace
from typing import Annotated

from engine.events.reasons import Reason
from engine.events.reasons.sheet import (
    NoCourtThere,
    NoSuchArmy,
    NoSuchKingdom,
    NoSuchPoolTroop,
    NoSuchProvince,
    NoSuchTroopType,
    NotAChoice,
    NotAForeigner,
    NotAForeignKingdom,
    NotAForeignProvince,
    NotAtYourCourt,
    NotImperial,
    NotYourProvince,
    NumberOutOfRange,
)
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import FLAG, Kind, Noun, choice, named, number
from engine.world.terms import (
    ArmyId,
    ArmyKind,
    CharacterId,
    KingdomCode,
    ProvinceId,
    Rating,
    Terrain,
    kingdom_of,
)


def _no_such_province(context: SheetContext, province: ProvinceId) -> Reason | None:
    return None if province in context.scenario.lands else NoSuchProvince(province)


def _not_our_province(context: SheetContext, province: ProvinceId) -> Reason | None:
    if province in context.view.provinces:
        return None
    return _no_such_province(context, province) or NotYourProvince(province)


def _not_a_foreign_province(context: SheetContext, province: ProvinceId) -> Reason | None:
    if province in context.view.provinces:
        return NotAForeignProvince(province)
    return _no_such_province(context, province)


PROVINCE: Kind[ProvinceId] = Kind(
    Noun.PROVINCE,
    r"\d{1,9}",
    read=lambda text: ProvinceId(int(text)),
    options=lambda context: context.scenario.lands,
    label=lambda context, p: context.place(p) if p in context.scenario.lands else str(p),
    fault=_no_such_province,
)
OWN_PROVINCE = replace(
    PROVINCE, options=lambda context: context.view.provinces, fault=_not_our_province
)
FOREIGN_PROVINCE = replace(PROVINCE, fault=_not_a_foreign_province)


def _no_such_kingdom(context: SheetContext, code: KingdomCode) -> Reason | None:
    if code in context.scenario.areas:
        return NoCourtThere(code)
    return None if code in context.scenario.realms else NoSuchKingdom(code)


def _not_a_foreign_kingdom(context: SheetContext, code: KingdomCode) -> Reason | None:
    if code == context.view.kingdom:
        return NotAForeignKingdom(code)
    return _no_such_kingdom(context, code)


KINGDOM: Kind[KingdomCode] = Kind(
    Noun.KINGDOM,
    r"[A-Z]{4}",
    read=lambda text: KingdomCode(text.upper()),
    options=lambda context: context.scenario.realms,
    label=lambda context, code: (
        f"{context.scenario.realms[code].name} ({code})"
        if code in context.scenario.realms
        else code
    ),
    fault=_no_such_kingdom,
)
FOREIGN_KINGDOM = replace(KINGDOM, fault=_not_a_foreign_kingdom)


def _not_at_our_court(context: SheetContext, character: CharacterId) -> Reason | None:
    if character in context.characters:
        return None
    return NotAtYourCourt(context.named(character))


def _not_a_foreigner(context: SheetContext, character: CharacterId) -> Reason | None:
    if kingdom_of(character) == context.view.kingdom:
        return NotAForeigner(context.named(character))
    return _no_such_kingdom(context, kingdom_of(character))


CHARACTER: Kind[CharacterId] = Kind(
    Noun.CHARACTER,
    r"[A-Z]{4}-(?:\d{1,9}|CHA|ADJ)",
    read=lambda text: CharacterId(text.upper()),
    label=SheetContext.who,
)
OWN_CHARACTER = replace(
    CHARACTER, options=lambda context: context.characters, fault=_not_at_our_court
)
FOREIGN_CHARACTER = replace(
    CHARACTER,
    options=lambda context: (
        k for k, seen in context.view.intel.characters.items() if not seen.fact.dead
    ),
    fault=_not_a_foreigner,
    open_ended=True,
)


def _not_our_army(context: SheetContext, army: ArmyId) -> Reason | None:
    return None if army in context.armies else NoSuchArmy(army)


def _not_imperial(context: SheetContext, army: ArmyId) -> Reason | None:
    if army in context.armies and not ArmyKind.of(army).is_imperial:
        return NotImperial(army)
    return _not_our_army(context, army)


def _army_label(context: SheetContext, army: ArmyId) -> str:
    if army not in context.armies:
        return army
    force = context.armies[army]
    title = f"{force.name} ({army})" if force.name else army
    return f"{title}, {len(force.troops)} in {context.scenario.lands[force.province].name}"


ARMY: Kind[ArmyId] = Kind(
    Noun.ARMY,
    r"(?:IA|IN|PA|SN)-\d{1,9}",
    read=lambda text: ArmyId(text.upper()),
    options=lambda context: context.armies,
    label=_army_label,
    fault=_not_our_army,
)
IMPERIAL_ARMY = replace(ARMY, fault=_not_imperial)


def _not_in_the_pool(context: SheetContext, troop: int) -> Reason | None:
    if 1 <= troop <= len(context.view.forces.pool):
        return None
    return NoSuchPoolTroop(troop, len(context.view.forces.pool))


POOL_TROOP: Kind[int] = Kind(
    Noun.TROOP,
    r"\d{1,9}",
    read=int,
    options=lambda context: range(1, len(context.view.forces.pool) + 1),
    label=lambda context, n: (
        f"troop {n}"
        if _not_in_the_pool(context, n)
        else context.scenario.troop_types[context.view.forces.pool[n - 1].type].name
        + f" (troop {n})"
    ),
    fault=_not_in_the_pool,
)


def _no_such_type(context: SheetContext, troop_type: int) -> Reason | None:
    if 1 <= troop_type <= len(context.realm.troop_types):
        return None
    return NoSuchTroopType(len(context.realm.troop_types))


TROOP_TYPE: Kind[int] = Kind(
    Noun.TROOP_TYPE,
    r"\d{1,9}",
    read=int,
    options=lambda context: range(1, len(context.realm.troop_types) + 1),
    label=lambda context, n: (
        f"type {n}" if _no_such_type(context, n) else f"{context.troop_type(n).name} (type {n})"
    ),
    fault=_no_such_type,
)


def _serving_types(context: SheetContext) -> list[int]:
    own, serving = len(context.realm.troop_types), {t.type for t in context.view.forces.troops()}
    numbered = enumerate(context.scenario.numbered_types[context.view.kingdom], 1)
    return [number for number, kind in numbered if number <= own or kind in serving]


def _no_such_serving_type(context: SheetContext, troop_type: int) -> Reason | None:
    known = 1 <= troop_type <= len(context.scenario.numbered_types[context.view.kingdom])
    return None if known else _no_such_type(context, troop_type)


# One of the kingdom's own types, or of the creatures that can serve it.
SERVING_TYPE = replace(
    TROOP_TYPE,
    options=_serving_types,
    label=lambda context, n: (
        context.troop_type(n).name
        if _no_such_type(context, n) and not _no_such_serving_type(context, n)
        else TROOP_TYPE.label(context, n)
    ),
    fault=_no_such_serving_type,
)


def _count_out_of_range(context: SheetContext, count: int) -> Reason | None:
    limit = context.tuning.war.army_limit
    return None if 1 <= count <= limit else NumberOutOfRange(1, limit)


def _no_such_terrain(context: SheetContext, terrain: Terrain) -> Reason | None:
    known = context.tuning.rules.terrains
    return None if terrain in known else NotAChoice(tuple(each.label for each in known))


COUNT: Kind[int] = Kind(  # of troops: from one to a full army
    Noun.NUMBER,
    r"\d{1,9}",
    read=int,
    options=lambda context: range(1, context.tuning.war.army_limit + 1),
    fault=_count_out_of_range,
)
# Any number may be typed, and round ones are offered.
AMOUNT = replace(
    number(1, 99_999),
    options=lambda context: (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000),
    open_ended=True,
)
LEVEL = named(rating for rating in Rating if Rating.POOR <= rating <= Rating.SUPERIOR)
TERRAIN = replace(
    choice({terrain: (terrain.value, terrain.label) for terrain in Terrain}),
    options=lambda context: context.tuning.rules.terrains,
    fault=_no_such_terrain,
)

AnyProvinceId = Annotated[ProvinceId, PROVINCE]
OwnProvinceId = Annotated[ProvinceId, OWN_PROVINCE]
ForeignProvinceId = Annotated[ProvinceId, FOREIGN_PROVINCE]
AnyKingdomCode = Annotated[KingdomCode, KINGDOM]
ForeignKingdomCode = Annotated[KingdomCode, FOREIGN_KINGDOM]
OwnCharacterId = Annotated[CharacterId, OWN_CHARACTER]
ForeignCharacterId = Annotated[CharacterId, FOREIGN_CHARACTER]
OwnArmyId = Annotated[ArmyId, ARMY]
ImperialArmyId = Annotated[ArmyId, IMPERIAL_ARMY]
PoolTroop = Annotated[int, POOL_TROOP]
TypeNumber = Annotated[int, TROOP_TYPE]
ServingTypeNumber = Annotated[int, SERVING_TYPE]
Count = Annotated[int, COUNT]
Amount = Annotated[int, AMOUNT]
Level = Annotated[Rating, LEVEL]
AnyTerrain = Annotated[Terrain, TERRAIN]
Flag = Annotated[bool, FLAG]
