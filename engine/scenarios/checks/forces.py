"""Troop types, and the armies and navies of turn 1."""

from engine.scenarios.checks.inspection import Inspection, on_the_scale, within
from engine.scenarios.faults import FileSpot
from engine.world.army_facts import imperial_due
from engine.world.scenario import FirstArmy, Land, Realm, TroopType
from engine.world.terms import ArmyKind, KingdomCode, army_order
from engine.world.tuning.war import WarTuning

DEAREST_TROOP = 10_000  # talents


def check_troop_type(kind: TroopType, spot: FileSpot) -> None:
    if not kind.id:
        (spot / "name").fault("A troop type's name needs a letter or a digit.")
    on_the_scale(kind, spot)
    within(kind.movement, 2, 12, spot / "movement")
    within(kind.upkeep, 0, DEAREST_TROOP, spot / "upkeep")
    if not kind.mercenary:
        within(kind.price, 1, DEAREST_TROOP, spot / "price")
    elif kind.price:
        (spot / "price").fault("Mercenaries cost nothing to raise. Write 0, and a high upkeep.")
    within(kind.least, 0, 100, spot / "least")
    within(kind.greatest, 1, 100, spot / "greatest")
    if kind.least > kind.greatest:
        (spot / "least").fault(f"It is above the greatest share, {kind.greatest}. Lower it.")
    if kind.imperial and kind.least:
        (spot / "least").fault("Only an empire raises this type, so it can have no least share.")


def check_troop_list(inspection: Inspection, realm: Realm, spot: FileSpot) -> None:
    types = [inspection.scenario.troop_types[kind] for kind in realm.troop_types]
    ordinary = [kind for kind in types if not kind.imperial]
    if all(kind.troop_class.is_naval or kind.mercenary for kind in ordinary):
        spot.fault("Add a land type that is neither mercenary nor imperial, or name a region.")
    elif (greatest := sum(kind.greatest for kind in ordinary)) < 100:
        spot.fault(f"The greatest shares come to only {greatest}. Raise them to 100 or more.")
    if (least := sum(kind.least for kind in types)) > 100:
        spot.fault(f"The least shares come to {least}. Lower them to 100 or less.")


def imperial_forces(inspection: Inspection, realm: Realm) -> dict[ArmyKind, int]:
    home = [land.id for land in inspection.home(realm.code)]
    return imperial_due(inspection.scenario, inspection.scenario.tuning, realm.code, home)


def _due_rule(war: WarTuning, kind: ArmyKind) -> str:
    if kind.is_naval:
        return (
            f"one for every {war.seazones_a_navy} seazones, "
            f"and at least {war.fewest_navies} if it can raise ships"
        )
    return f"one for every {war.provinces_an_army} provinces, and at least {war.fewest_armies}"


def check_imperial_forces(inspection: Inspection, realm: Realm, spot: FileSpot) -> None:
    dues = imperial_forces(inspection, realm)
    for army in realm.armies:
        kind = ArmyKind.of(army.id)
        if kind.is_imperial and army_order(army.id)[1] > dues[kind]:
            rule = _due_rule(inspection.scenario.tuning.war, kind)
            (spot.item(army.id) / "id").fault(
                f"{realm.code} is due {dues[kind]} of these ({rule}). "
                f"Remove this {kind.label}, or number them from 1."
            )


def check_armies(inspection: Inspection, power: KingdomCode, spot: FileSpot) -> None:
    for army in inspection.scenario.power(power).armies:
        place, kind = spot.item(army.id), ArmyKind.of(army.id)
        station = place / ("province" if kind.is_imperial else "id")
        if kind.is_imperial and power in inspection.scenario.areas:
            (place / "id").fault("An area has only local defenders. Write PA-n or SN-n.")
        land = inspection.land(army.province, station)
        if land and inspection.is_own(land, power, station):
            _check_station(inspection, kind, land, station)
        _check_troops(inspection, army, place / "troops")


def _check_station(inspection: Inspection, kind: ArmyKind, land: Land, spot: FileSpot) -> None:
    place = inspection.scenario.place(land.id)
    if land.sea and not kind.is_naval:
        spot.fault(f"{place} is a seazone, where only a navy (IN or SN) can be.")
    elif not land.sea and kind is ArmyKind.SEAZONE_NAVY:
        spot.fault(f"{place} is land. Write PA-{land.id}, or the number of a seazone.")
    elif not land.sea and kind.is_naval and not _touches_sea(inspection, land):
        spot.fault(f"{place} is inland. Put the navy in a seazone or on a coast.")


def _touches_sea(inspection: Inspection, land: Land) -> bool:
    lands = inspection.scenario.lands
    return any(lands[other].sea for other in land.neighbours if other in lands)


def _check_troops(inspection: Inspection, army: FirstArmy, spot: FileSpot) -> None:
    limit = inspection.scenario.tuning.war.army_limit
    if (size := sum(army.troops.values())) > limit:
        spot.fault(f"{army.id} has {size} troops. Move some: the most is {limit}.")
    afloat = ArmyKind.of(army.id).is_naval
    for kind in (inspection.scenario.troop_types[troop] for troop in army.troops):
        if kind.troop_class.is_naval and not afloat:
            spot.fault(f"{kind.name} are ships. Move them to a navy (IN or SN).")
        elif afloat and not kind.troop_class.is_naval:
            spot.fault(f"{kind.name} are land troops. Move them to an army (IA or PA).")
