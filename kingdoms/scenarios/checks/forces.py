"""Troop types, and the armies and navies of turn 1."""

from kingdoms.rules.scenario import FirstArmy, Land, Realm, TroopType
from kingdoms.rules.terms import ArmyKind, KingdomCode, army_order
from kingdoms.scenarios.checks.survey import Survey, on_the_scale, within
from kingdoms.scenarios.faults import Spot

LARGEST_ARMY = 30  # troops
DEAREST_TROOP = 10_000  # talents


def check_troop_type(kind: TroopType, spot: Spot) -> None:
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


def check_troop_list(survey: Survey, realm: Realm, spot: Spot) -> None:
    types = [survey.scenario.troop_types[kind] for kind in realm.troop_types]
    ordinary = [kind for kind in types if not kind.imperial]
    if all(kind.troop_class.is_naval or kind.mercenary for kind in ordinary):
        spot.fault("Add a land type that is neither mercenary nor imperial, or name a region.")
    elif (greatest := sum(kind.greatest for kind in ordinary)) < 100:
        spot.fault(f"The greatest shares come to only {greatest}. Raise them to 100 or more.")
    if (least := sum(kind.least for kind in types)) > 100:
        spot.fault(f"The least shares come to {least}. Lower them to 100 or less.")


def has_ships(survey: Survey, realm: Realm) -> bool:
    types = survey.scenario.troop_types
    return any(types[kind].troop_class.is_naval for kind in realm.troop_types)


def check_imperial_forces(survey: Survey, realm: Realm, spot: Spot) -> None:
    home = survey.home(realm.code)
    seazones = sum(land.sea for land in home)
    dues = {
        ArmyKind.IMPERIAL_ARMY: (
            max(2, round((len(home) - seazones) / 3)),
            "one for every three provinces, and at least two",
        ),
        ArmyKind.IMPERIAL_NAVY: (
            max(1, round(seazones / 3)) if has_ships(survey, realm) else 0,
            "one for every three seazones, and at least one if it has a type of ship",
        ),
    }
    for army in realm.armies:
        kind = ArmyKind.of(army.id)
        if kind.is_imperial and army_order(army.id)[1] > dues[kind][0]:
            due, rule = dues[kind]
            (spot.item(army.id) / "id").fault(
                f"{realm.code} is due {due} of these ({rule}). "
                f"Remove this {kind.label}, or number them from 1."
            )


def check_armies(survey: Survey, power: KingdomCode, spot: Spot) -> None:
    for army in survey.scenario.power(power).armies:
        place, kind = spot.item(army.id), ArmyKind.of(army.id)
        station = place / ("province" if kind.is_imperial else "id")
        if kind.is_imperial and power in survey.scenario.areas:
            (place / "id").fault("An area has only local defenders. Write PA-n or SN-n.")
        land = survey.land(army.province, station)
        if land and survey.is_own(land, power, station):
            _check_station(survey, kind, land, station)
        _check_troops(survey, army, place / "troops")


def _check_station(survey: Survey, kind: ArmyKind, land: Land, spot: Spot) -> None:
    place = survey.scenario.place(land.id)
    if land.sea and not kind.is_naval:
        spot.fault(f"{place} is a seazone, where only a navy (IN or SN) can be.")
    elif not land.sea and kind is ArmyKind.SEAZONE_NAVY:
        spot.fault(f"{place} is land. Write PA-{land.id}, or the number of a seazone.")
    elif not land.sea and kind.is_naval and not _touches_sea(survey, land):
        spot.fault(f"{place} is inland. Put the navy in a seazone or on a coast.")


def _touches_sea(survey: Survey, land: Land) -> bool:
    lands = survey.scenario.lands
    return any(lands[other].sea for other in land.neighbours if other in lands)


def _check_troops(survey: Survey, army: FirstArmy, spot: Spot) -> None:
    if (size := sum(army.troops.values())) > LARGEST_ARMY:
        spot.fault(f"{army.id} has {size} troops. Move some: the most is {LARGEST_ARMY}.")
    afloat = ArmyKind.of(army.id).is_naval
    for kind in (survey.scenario.troop_types[troop] for troop in army.troops):
        if kind.troop_class.is_naval and not afloat:
            spot.fault(f"{kind.name} are ships. Move them to a navy (IN or SN).")
        elif afloat and not kind.troop_class.is_naval:
            spot.fault(f"{kind.name} are land troops. Move them to an army (IA or PA).")
