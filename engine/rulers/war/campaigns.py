"""The adviser who chooses what to invade, and brings armies to its border."""

from dataclasses import dataclass
from math import ceil, fsum
from typing import NamedTuple

from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.forces.releasing import fit_for_service
from engine.orders.war.forms import InvasionOrders
from engine.orders.war.intents import IntentToInvade
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.camps import Camps
from engine.rulers.draft import SheetDraft
from engine.rulers.situation import Situation
from engine.rulers.war.defence import home_guard
from engine.rulers.war.objections import valuer_for
from engine.rulers.war.province_value import Prize, help_expected, wants_more_land
from engine.view.forces import Force
from engine.world.amendments import amendable
from engine.world.army_facts import pace
from engine.world.paths import is_water
from engine.world.terms import ArmyId, ArmyKind, ArmyStatus, BattleChoice, ProvinceId

BOLDNESS = 0.06  # off the odds that a ruler wants, for each point of aggression
SURE = 1.3  # odds at which an army's next invasion is prepared before this one is won
WASTAGE = 0.8  # the part of an army expected to be left after a victory
BOTHER = 8  # what any invasion costs in time and trouble, counted as defenders
GREATEST_HOST = 64  # troops; more would eat the treasury while they camped on their conquest
FAR = 999  # steps, to a place that cannot be reached
TRIFLE = 0.75  # a prize worth less is not worth a war


@dataclass
class StrikeForce:
    """An imperial force that could invade soon."""

    force: Force
    strength: float
    stands: dict[ProvinceId, int]  # where it could be when this turn ends, and how far that is
    pressing_on: bool = False  # it fights this turn, and will go on from there
    on_guard: bool = False  # it marches only to win back the homeland


class Muster(NamedTuple):
    column: StrikeForce
    target: ProvinceId


def plan(draft: SheetDraft) -> None:
    situation = draft.situation
    roused = situation.whim("war").chance(initiative(situation)) or Obligations(situation).wars
    if draft.view.standing.exiled or not roused:
        return
    columns = _columns(draft)
    prizes = _prizes(draft, columns) if columns else []
    wars = len(columns) if draft.context.realm.playable else 1
    mustered: list[Muster] = []
    for prize in prizes:
        if len(draft.targets) < wars and (party := _party(draft, prize, columns)):
            called = [Muster(column, prize.province) for column in party]
            if _can_be_quartered(draft, mustered, called) and _declare(draft, prize):
                mustered += called
                columns = [column for column in columns if column not in party]
        elif is_decisive(situation, prize.province):
            _gather(draft, [prize], [each for each in columns if not each.pressing_on])
            columns = [c for c in columns if c.pressing_on or c.force.id not in draft.busy]
    for muster, base in zip(
        mustered, _quarters(draft, Camps(draft.context), mustered), strict=True
    ):
        _bring_up(draft, muster, base)
    left = [prize for prize in prizes if prize.province not in draft.targets]
    _gather(draft, left, [each for each in columns if not each.pressing_on])


@amendable
def initiative(situation: Situation) -> float:
    """The chance that a ruler looks for a new campaign."""
    return situation.craft.initiative


@amendable
def is_decisive(situation: Situation, province: ProvinceId) -> bool:
    """Whether it is worth keeping armies back for, until there are enough to take it."""
    return False


@amendable
def can_enter(draft: SheetDraft, province: ProvinceId) -> bool:
    return True


@amendable
def open_the_way(draft: SheetDraft, province: ProvinceId) -> None:
    """Give whatever orders must stand beside an intent to invade."""


@amendable
def odds_wanted(draft: SheetDraft) -> float:
    return draft.situation.craft.caution - BOLDNESS * draft.situation.temperament.aggression


def _columns(draft: SheetDraft) -> list[StrikeForce]:
    context, guard = draft.context, home_guard(draft)
    reconquest = draft.situation.lost_homes and not draft.situation.beset
    columns = []
    for force in context.armies.values():
        if not force.kind.is_imperial or (force.id in guard and not reconquest):
            continue
        troops = fit_for_service(context, force.id)
        strength = draft.situation.troop_strength.weigh(troops)
        if force.id not in draft.busy and troops.total() >= context.tuning.war.invasion_least:
            stands = within_a_march(draft, force)
            columns.append(StrikeForce(force, strength, stands, on_guard=force.id in guard))
        elif troops.total() * WASTAGE >= context.tuning.war.invasion_least + 2 and (
            field := _sure_of_winning(draft, force, strength)
        ):
            columns.append(StrikeForce(force, strength * WASTAGE, {field: 0}, pressing_on=True))
    return sorted(columns, key=lambda column: -column.strength)


def within_a_march(draft: SheetDraft, force: Force) -> dict[ProvinceId, int]:
    context = draft.context
    if force.status is ArmyStatus.DEFENSIVE:
        return {force.province: 0}
    speed = pace(context.scenario, context.tuning, force.troops)
    reach = context.reach(force.province, naval=force.kind.is_naval)
    return {p: steps for p, steps in reach.items() if steps <= speed and context.is_friendly(p)}


def _sure_of_winning(draft: SheetDraft, force: Force, strength: float) -> ProvinceId | None:
    """Where a force fights this turn, if it should stand there victorious when the turn ends."""
    situation = draft.situation
    if not situation.craft.foresight:
        return None
    if (field := draft.context.in_battle.get(force.id)) is not None:
        enemy = situation.troop_strength.weigh(draft.view.wars.battles[field].estimate)
        return field if strength >= SURE * enemy and force.province == field else None
    for form in draft.context.given(InvasionOrders):
        # If a set piece holds it up, the next invasion is called off for nothing.
        sure = strength >= SURE * situation.defence_of(form.province)
        if force.id in form.force and sure and form.battle is BattleChoice.OPEN_FIELD:
            return form.province
    return None


def _prizes(draft: SheetDraft, columns: list[StrikeForce]) -> list[Prize]:
    """The best first, for what each would cost. A player's own choice is the only one."""
    context, situation, wars = draft.context, draft.situation, draft.view.wars
    if chosen := [order.province for order in context.given(IntentToInvade)]:
        return [Prize(province, 1, "") for province in chosen]
    lands = context.scenario.lands
    if not draft.budget.can_campaign and not situation.lost_homes:
        return []
    bases = [*situation.dominion, *(p for c in columns if c.pressing_on for p in c.stands)]
    near = sorted({p for base in bases for p in lands[base].neighbours if not lands[p].sea})
    fighting = {*wars.battles, *(f.province for f in context.given(InvasionOrders) if f.force)}
    relations, hungry = draft.view.relations, wants_more_land(situation)
    # Whether to throw away a treaty is for a player to decide.
    spared = {*relations.sworn, *(() if draft.sovereign else relations.bound)}
    promised = Obligations(situation).wars
    open_to_us = [
        province
        for province in near
        if not context.is_friendly(province)
        and province not in fighting
        and can_enter(draft, province)
        and context.owner(province) not in spared
        and (
            situation.is_home(province)
            or context.owner(province) in promised
            or (hungry and context.owner(province) not in situation.oppressors)
        )
    ]
    if not open_to_us:
        return []
    prizes = [p for p in map(valuer_for(draft).appraise, open_to_us) if p.worth >= TRIFLE]
    return sorted(prizes, key=lambda p: -p.worth / (BOTHER + situation.defence_of(p.province)))


def _party(draft: SheetDraft, prize: Prize, columns: list[StrikeForce]) -> list[StrikeForce]:
    """The fewest columns that could border a province next turn and take it; else none."""
    border = draft.context.scenario.lands[prize.province].neighbours
    able = [column for column in columns if any(p in column.stands for p in border)]
    if not is_water(draft.context.scenario, prize.province):
        able = [column for column in able if not column.force.kind.is_naval]
    party = _enough(draft, prize, able)
    return party or ([] if draft.is_blank(IntentToInvade(province=prize.province)) else able)


def _enough(draft: SheetDraft, prize: Prize, columns: list[StrikeForce]) -> list[StrikeForce]:
    needed = draft.situation.defence_of(prize.province) * odds_wanted(draft)
    needed -= help_expected(draft.situation)
    if not draft.situation.is_home(prize.province):
        columns = [each for each in columns if not each.on_guard]
    awake_first = sorted(
        columns, key=lambda each: (each.on_guard, each.force.status is ArmyStatus.DEFENSIVE)
    )
    for count in range(1, len(columns) + 1):
        if sum(len(column.force.troops) for column in awake_first[:count]) > GREATEST_HOST:
            break
        if fsum(column.strength for column in awake_first[:count]) >= needed:
            return awake_first[:count]
    return []


def _declare(draft: SheetDraft, prize: Prize) -> bool:
    intent = IntentToInvade(province=prize.province)
    open_the_way(draft, prize.province)
    if intent in draft.saved or draft.offer(intent, prize.reason):
        draft.targets.append(prize.province)
        return True
    return False


def _quarters(draft: SheetDraft, camps: Camps, mustered: list[Muster]) -> list[ProvinceId]:
    """Where each will set out from. Each chooses twice, so as to know the others' choices."""
    bases: dict[ArmyId, ProvinceId] = {}
    for column, target in mustered * 2:
        force, border = column.force, draft.context.scenario.lands[target].neighbours
        options = [
            (camps.dearness(force, p), column.stands[p], p) for p in border if p in column.stands
        ]
        bases[force.id] = min(options)[-1]
        camps.suppose(force, bases[force.id])
    return [bases[each.column.force.id] for each in mustered]


def _can_be_quartered(draft: SheetDraft, mustered: list[Muster], called: list[Muster]) -> bool:
    """A crowded camp is borne for a season, but kept through years of peace it would be ruinous."""
    if not draft.view.today.peace or IntentToInvade(province=called[0].target) in draft.saved:
        return True
    camps = Camps(draft.context)
    bases = _quarters(draft, camps, mustered + called)[len(mustered) :]
    return not any(
        camps.excess(base) and len(draft.context.reach(base, naval=False)) > 1 for base in bases
    )


def _bring_up(draft: SheetDraft, muster: Muster, base: ProvinceId) -> None:
    column, force = muster.column, muster.column.force
    land = draft.context.scenario.lands[muster.target]
    if column.pressing_on:
        return
    if force.status is ArmyStatus.DEFENSIVE:
        draft.offer(ChangeStatus(army=force.id), f"It must be active to invade {land.name}")
    elif base != force.province:
        draft.offer(MoveArmy(army=force.id, province=base), f"To invade {land.name} next turn")
    draft.engage(force.id)


def _gather(draft: SheetDraft, prizes: list[Prize], columns: list[StrikeForce]) -> None:
    """Start enough of the idle armies towards the best prize that they could take."""
    context = draft.context
    armies = [column for column in columns if column.force.kind is ArmyKind.IMPERIAL_ARMY]
    for prize in prizes:
        land = context.scenario.lands[prize.province]
        able = [each for each in armies if _bases(draft, each.force, prize.province)]
        if party := _enough(draft, prize, able):
            for column in party:
                _approach(draft, column, prize.province, f"To gather against {land.name}")
            return


def _bases(draft: SheetDraft, army: Force, target: ProvinceId) -> list[ProvinceId]:
    reach = draft.context.reach(army.province, naval=False)
    return [p for p in draft.context.scenario.lands[target].neighbours if p in reach]


def _approach(draft: SheetDraft, column: StrikeForce, target: ProvinceId, reason: str) -> None:
    """An army waits for its fellows within a march of the border, where quarters are cheapest."""
    context, army = draft.context, column.force
    bases, camps = _bases(draft, army, target), Camps(context)
    speed = pace(context.scenario, context.tuning, army.troops)

    def drawbacks(halt: ProvinceId) -> tuple[int, ...]:
        steps = min(context.reach(base, naval=False).get(halt, FAR) for base in bases)
        crowded, cost = camps.dearness(army, halt)
        return crowded, ceil(max(1, steps) / speed), cost, steps, column.stands[halt]

    if army.status is ArmyStatus.DEFENSIVE:
        if army.province not in bases:
            draft.offer(ChangeStatus(army=army.id), reason)
    elif (halt := min(column.stands, key=drawbacks, default=army.province)) != army.province:
        draft.offer(MoveArmy(army=army.id, province=halt), reason)
    draft.engage(army.id)
