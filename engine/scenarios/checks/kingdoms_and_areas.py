"""Kingdoms and areas: their lands, their friends and what they are playing for."""

import re

from engine.scenarios.checks import court, forces
from engine.scenarios.checks.inspection import Inspection, filled, listed_once, on_the_scale, within
from engine.scenarios.faults import FileSpot
from engine.world.arms import Arms
from engine.world.scenario import Area, Measure, Realm
from engine.world.terms import ArmyKind, KingdomCode

MOST_WAYS = 3
HIGHEST_PAR = 10_000


def check_powers(inspection: Inspection) -> None:
    scenario = inspection.scenario
    powers: list[Realm | Area] = [*scenario.realms.values(), *scenario.areas.values()]
    named: dict[str, KingdomCode] = {}
    for power in powers:
        spot = inspection.power_spots[power.code]
        _check_power(inspection, power, spot)
        if (first := named.setdefault(power.name.casefold(), power.code)) != power.code:
            (spot / "name").fault(f"{first} is called {power.name} too. Rename one.")
    bearers: dict[Arms, KingdomCode] = {}
    for realm in scenario.realms.values():
        spot = inspection.power_spots[realm.code]
        _check_realm(inspection, realm, spot)
        if realm.arms:
            _check_arms(realm.arms, spot / "arms")
            if (first := bearers.setdefault(realm.arms, realm.code)) != realm.code:
                (spot / "arms").fault(f"{first} bears these arms too. Change one.")
    for kind, spot in inspection.troop_spots.items():
        forces.check_troop_type(scenario.troop_types[kind], spot)


def _check_power(inspection: Inspection, power: Realm | Area, spot: FileSpot) -> None:
    if not re.fullmatch("[A-Z]{4}", power.code):
        (spot / "code").fault("A code is four letters from A to Z, like SHEM.")
    filled(power, ["name", "adjective"], spot)
    if not inspection.home(power.code):
        (spot / "code").fault(f'It holds nothing. Give some province home = "{power.code}".')
    forces.check_armies(inspection, power.code, spot / "armies")


def _check_realm(inspection: Inspection, realm: Realm, spot: FileSpot) -> None:
    filled(realm, ["king_title", "queen_title"], spot)
    on_the_scale(realm, spot)
    on_the_scale(realm.temperament, spot / "temperament")
    if capital := inspection.dry_land(realm.capital, spot / "capital"):
        inspection.is_own(capital, realm.code, spot / "capital")
    listed_once(realm.ways, spot / "ways")
    if len(realm.ways) > MOST_WAYS:
        (spot / "ways").fault(f"Keep the {MOST_WAYS} that suit the kingdom best.")
    _check_relations(inspection, realm, spot)
    if inspection.scenario.tuning.rules.ranks:
        _check_for_no_aims(realm, spot)
    else:
        _check_goals(inspection, realm, spot / "goals")
        _check_victory(realm, spot / "victory")
    if Measure.CITIES in realm.victory and not inspection.scenario.tuning.rules.building:
        (spot / "victory" / "cities").fault(
            "This needs building. Add building = true to [rules] in tuning.toml, or remove this."
        )
    forces.check_troop_list(inspection, realm, spot / "troops")
    forces.check_imperial_forces(inspection, realm, spot / "armies")
    court.check_court(inspection, realm, spot)
    court.check_names(realm.names, spot / "names")
    court.check_leanings(realm.leanings, spot / "leanings")


def _check_arms(arms: Arms, spot: FileSpot) -> None:
    if arms.division and not arms.second:
        (spot / "second").fault("A division needs a second tincture. Add it.")
    elif arms.second and not arms.division:
        (spot / "division").fault("A second tincture needs a division. Add it.")
    elif arms.second is arms.field:
        (spot / "second").fault(f"The field is {arms.field} too. Choose another tincture.")
    beneath = arms.second if arms.division and arms.division.is_under_charge else None
    if arms.tincture in (arms.field, beneath):
        (spot / "tincture").fault(
            f"The {arms.charge} would be {arms.tincture} on {arms.tincture}, and unseen. "
            "Choose another tincture."
        )


def _check_relations(inspection: Inspection, realm: Realm, spot: FileSpot) -> None:
    allies, rivals = spot / "allies", spot / "temperament" / "rivals"
    for others, place in ((realm.allies, allies), (realm.temperament.rivals, rivals)):
        listed_once(others, place)
        for other in others:
            inspection.power(other, place)
        if realm.code in others:
            place.fault(f"{realm.code} is the kingdom itself. Remove it.")
    for other in realm.allies:
        ally = inspection.scenario.realms.get(other)
        if other in inspection.scenario.areas:
            allies.fault(f"{other} is an area, with no court to ally with. Remove it.")
        elif ally and realm.code not in ally.allies:
            allies.fault(
                f"{other} does not list {realm.code} among its allies. "
                f"Add it in {inspection.power_spots[other].file}, or remove {other} here."
            )


def _check_for_no_aims(realm: Realm, spot: FileSpot) -> None:
    for name in ("goals", "victory"):
        if getattr(realm, name):
            (spot / name).fault("A world with ranks is judged by notoriety alone. Remove this.")


def _check_goals(inspection: Inspection, realm: Realm, spot: FileSpot) -> None:
    listed_once(realm.goals, spot)
    if realm.playable and not realm.goals:
        spot.fault("List the provinces that this kingdom must hold to become an empire.")
    home = {land.id for land in inspection.home(realm.code)}
    if realm.goals and all(goal in home for goal in realm.goals):
        spot.fault("The kingdom holds all of these already. Add a foreign province.")
    has_ships = forces.imperial_forces(inspection, realm)[ArmyKind.IMPERIAL_NAVY] > 0
    overland = inspection.reach(home, lambda land: not land.sea) if realm.goals else set()
    for goal in realm.goals:
        if inspection.land(goal, spot) and home and not has_ships and goal not in overland:
            spot.fault(
                f"{inspection.scenario.place(goal)} cannot be reached by land. "
                "Choose another goal, or give the kingdom a type of ship."
            )


def _check_victory(realm: Realm, spot: FileSpot) -> None:
    total = sum(aim.weight for aim in realm.victory.values())
    if (realm.playable or realm.victory) and total != 100:
        spot.fault(f"The weights come to {total}. Make them sum to 100.")
    for measure, aim in realm.victory.items():
        within(aim.weight, 1, 100, spot / measure / "weight")
        within(aim.par, 1, HIGHEST_PAR, spot / measure / "par")
