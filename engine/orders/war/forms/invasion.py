"""The invasion form."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Self

from engine.events.reasons import Reason
from engine.events.reasons.attacks import (
    ArmyListedTwice,
    FoughtAshore,
    NobodyToPickUp,
    NoImperialLeader,
    NoInvasionPrepared,
    PatrolListedTwice,
    TooFewToInvade,
    TooFewToPatrol,
    TooManyPatrolTypes,
)
from engine.orders.forces.marching_orders import cost_of_massing
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import (
    ARMY,
    COUNT,
    TROOP_TYPE,
    AnyProvinceId,
    Flag,
)
from engine.orders.sheet.kinds import many, pair
from engine.orders.sheet.order import Family
from engine.orders.war.forms.attack import (
    Attack,
    Commander,
    PreferredBattle,
    PreferredTerrain,
    attacks_against_our_word,
    can_set_out,
    commander_rides_along,
    goes_leaderless,
    owes_pay_off,
)
from engine.orders.war.intents import IntentToInvade, not_an_ally, not_under_treaty
from engine.orders.war.spells import spell_to_prepare
from engine.view.forces import Force
from engine.world.scenario import Scenario
from engine.world.state.army import Army
from engine.world.terms import (
    ArmyId,
    ArmyKind,
    BattleChoice,
    ProvinceId,
    Terrain,
    TroopTypeId,
)


def was_prepared(context: SheetContext, province: ProvinceId) -> Reason | None:
    if province in context.view.wars.invasions:
        return None
    return NoInvasionPrepared(province)


def the_armies_can_march(context: SheetContext, order: "InvasionOrders") -> Reason | None:
    if not order.force:
        return None
    if reason := not_an_ally(context, order.province) or not_under_treaty(context, order.province):
        return reason
    if twice := [army for army, times in Counter(order.force).items() if times > 1]:
        return ArmyListedTwice(twice[0])
    return next(filter(None, (can_set_out(context, order, army) for army in order.force)), None)


def led_by_an_imperial_army(context: SheetContext, order: "InvasionOrders") -> Reason | None:
    leading = [army for army in order.force if ArmyKind.of(army).is_imperial]
    if order.force and not leading:
        return NoImperialLeader()
    least = context.tuning.war.invasion_least
    for army in leading:
        if (troops := fit_for_service(context, army).total()) < least:
            return TooFewToInvade(army, troops, least)
    return None


def can_pick_up(scenario: Scenario, leader: Army | Force, local: Army | Force) -> bool:
    """An imperial army takes in provincial armies near it, and an imperial navy seazone navies."""
    near = (leader.province, *scenario.lands[leader.province].neighbours)
    alike = leader.kind.is_naval == local.kind.is_naval
    return leader.kind.is_imperial and alike and local.province in near


def provincials_are_picked_up(context: SheetContext, order: "InvasionOrders") -> Reason | None:
    forces = [context.armies[army] for army in order.force]
    for local in forces:
        if not any(can_pick_up(context.scenario, leader, local) for leader in forces):
            leader = ArmyKind.IMPERIAL_NAVY if local.kind.is_naval else ArmyKind.IMPERIAL_ARMY
            return NobodyToPickUp(local.id, leader)
    return None


def on_dry_ground(context: SheetContext, terrain: Terrain | None) -> Reason | None:
    if terrain and terrain.is_ocean:
        return FoughtAshore()
    return None


def _marching(context: SheetContext, army: ArmyId) -> Counter[TroopTypeId]:
    """Troops sent to a provincial army this turn stay behind, to guard its province."""
    return fit_for_service(context, army, newcomers=ArmyKind.of(army).is_imperial)


def patrols_can_be_found(context: SheetContext, order: "InvasionOrders") -> Reason | None:
    if not order.force or not order.patrols:
        return None
    types = [troop_type for _, troop_type in order.patrols]
    if len(set(types)) < len(types):
        return PatrolListedTwice()
    if len(types) > (most := context.tuning.war.scouting.patrol_types):
        return TooManyPatrolTypes(most)
    marching = [_marching(context, army) for army in order.force]
    for count, troop_type in order.patrols:
        kind = context.troop_type(troop_type)
        if count > (present := sum(troops[kind.id] for troops in marching)):
            return TooFewToPatrol(present, kind.id, count)
    return None


def is_left_unmade(context: SheetContext, order: "InvasionOrders") -> str | None:
    return None if order.cancel else _paying_off(context, order)


def is_called_off(context: SheetContext, order: "InvasionOrders") -> str | None:
    return _paying_off(context, order) if order.cancel else None


def _paying_off(context: SheetContext, order: "InvasionOrders") -> str | None:
    if order.force or not owes_pay_off(context, order.province):
        return None
    cost = context.tuning.war.invasion_pay_off
    return context.scenario.words.say(
        f"No army makes this invasion, so its captains must be paid off with {cost} talents."
    )


def leaves_an_army_idle(context: SheetContext, order: "InvasionOrders") -> str | None:
    """Beside a force that is going, an army is not missed if it has another war or would crowd."""
    numbers, lands = context.tuning.war, context.scenario.lands
    going = sum(_marching(context, army).total() for army in order.force)
    poised = {p for each in context.given(IntentToInvade) for p in lands[each.province].neighbours}
    for army, force in context.armies.items():
        if order.cancel or army in order.force or not force.kind.is_imperial:
            continue
        troops = fit_for_service(context, army).total()
        if going and (force.province in poised or going + troops >= numbers.crowded):
            continue
        if troops >= numbers.invasion_least and not can_set_out(context, order, army):
            return f"{army} could join this invasion, and has no other orders."
    return None


def a_spell_goes_unprepared(context: SheetContext, order: "InvasionOrders") -> str | None:
    if found := spell_to_prepare(context, order.force):
        caster, spell = found
        return f"{context.who(caster)} marches with the army, and could prepare {spell.label}."
    return None


def more_than_can_be_taken(context: SheetContext, order: "InvasionOrders") -> str | None:
    troops = sum(_marching(context, army).total() for army in order.force)
    room = context.tuning.war.army_limit * sum(
        ArmyKind.of(army).is_imperial for army in order.force
    )
    if troops > room:
        return context.scenario.words.say(
            f"The imperial forces have room for {room} of these {troops}; the rest stay at home."
        )
    return None


def camps_at_a_cost(context: SheetContext, order: "InvasionOrders") -> str | None:
    troops = sum(_marching(context, army).total() for army in order.force)
    room = context.tuning.war.army_limit * sum(
        ArmyKind.of(army).is_imperial for army in order.force
    )
    return cost_of_massing(context, order.province, min(troops, room))


def ground_known_to_be_missing(
    context: SheetContext, province: ProvinceId, terrain: Terrain | None
) -> str | None:
    surveyed = province in context.view.intel.surveys
    if terrain and surveyed and terrain not in context.scenario.lands[province].terrains:
        return f"Your spies found no {terrain.label} terrain in {context.place(province)}."
    return None


class InvasionOrders(Attack, frozen=True, kw_only=True):
    """March on the province whose invasion was prepared last turn, or call it off."""

    title = "Invasion"
    family = Family.WAR
    code = words = "Invasion of {province}"
    clauses = {
        "cancel": "Cancel",
        "armies": "Armies {armies}",
        "commander": "Commander {commander}",
        "battle": "Battle {battle}",
        "terrain": "Terrain {terrain}",
        "patrols": "Patrols {patrols}",
        "hidden": "Hidden Movement",
        "decline": "Decline Battle",
    }
    province: AnyProvinceId
    cancel: Flag = False
    armies: Annotated[tuple[ArmyId, ...], many(ARMY, " ")] = ()
    commander: Commander = None
    battle: PreferredBattle = BattleChoice.DISCRETION
    terrain: PreferredTerrain = None
    patrols: Annotated[tuple[tuple[int, int], ...], many(pair(COUNT, " of type ", TROOP_TYPE))] = ()
    hidden: Flag = False
    decline: Flag = False
    checks = (
        was_prepared,
        on_dry_ground,
        the_armies_can_march,
        led_by_an_imperial_army,
        provincials_are_picked_up,
        commander_rides_along,
        patrols_can_be_found,
    )
    warnings = (
        attacks_against_our_word,
        is_left_unmade,
        leaves_an_army_idle,
        goes_leaderless,
        a_spell_goes_unprepared,
        more_than_can_be_taken,
        ground_known_to_be_missing,
    )
    notes = (is_called_off, camps_at_a_cost)

    @property
    def invaders(self) -> dict[ArmyId, ProvinceId]:
        return dict.fromkeys(self.force, self.province)

    @property
    def force(self) -> tuple[ArmyId, ...]:
        return () if self.cancel else self.armies

    @classmethod
    def blanks(cls, context: SheetContext) -> Iterable[Self]:
        return (cls(province=province) for province in context.view.wars.invasions)


def invaded(context: SheetContext) -> list[ProvinceId]:
    """Where the kingdom's armies fight for a foreign province on this turn."""
    found = {form.province for form in context.given(InvasionOrders) if form.force}
    found.update(p for p, battle in context.view.wars.battles.items() if battle.attacking)
    return sorted(found)
