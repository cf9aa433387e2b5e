"""The advisers who call vassals to war, rebel against an overlord, or submit to one."""

from collections import Counter
from math import fsum

from engine.optional.vassals.call_to_war import CallVassal
from engine.optional.vassals.revolt import Rebel, revolt_cost
from engine.optional.vassals.subjugation import Submit
from engine.optional.vassals.tribute import own_tribute
from engine.orders.forces.releasing import fit_for_service
from engine.orders.war.forms import InvasionOrders
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.scouting import interests
from engine.rulers.diplomacy import stands_in_the_way
from engine.rulers.draft import Role, SheetDraft, adviser_of
from engine.rulers.estimates import left_after_the_turn
from engine.rulers.situation import Situation
from engine.rulers.troop_targets import garrison_wanted
from engine.rulers.war.province_value import help_expected
from engine.world.amendments import amendable
from engine.world.terms import ArmyId, ArmyKind, KingdomCode, ProvinceId
from engine.world.tuning.rules import OptionalRule

AMPLE = 2.5  # odds beyond which an army needs no help
RESTLESS = 0.015  # the chance that a vassal with no following thinks of rebelling on a turn
AMBITION = 0.04  # more, for each of its following
PLOTTING = 8  # how much news of our overlord matters: times the chance that we rebel on a turn
HELP = 0.6  # the part of its full levy that a vassal is expected to send
ROOM = 0.4  # the part of a full army that they may make up
FOR_A_VASSAL, MOST_FOR_VASSALS = 3, 12  # troops more, in the main castle of a wary overlord
FRESH_COUNT = 3  # turns for which a spy's count of the overlord's troops is trusted
LORDLY = 0.05  # more troops than we have, that an overlord is supposed to have for each vassal
OVERAWED = 3  # vassals more than twice ours, beyond which a neighbour is worth kneeling to
MEEK = 0.03  # the chance that we do, for each further one; twice that if we are under attack


@adviser_of(OptionalRule.VASSALS)
def call_to_war(draft: SheetDraft) -> None:
    """Each vassal is called to the army whose battle is least sure, while that has room."""
    context, numbers = draft.context, draft.context.tuning
    vassals = draft.situation.whim("vassals").shuffled(draft.view.vassals)
    pay = numbers.vassals.called * numbers.vassals.call_pay
    del vassals[max(0, draft.view.treasury.talents) // max(1, pay) :]
    # A call that finds no room costs nothing, but a player is not advised to make one.
    answer = max(1, numbers.vassals.called // (2 if draft.sovereign else 1))
    for odds, army, reason in sorted(_battles(draft)) if vassals else ():
        room = (
            numbers.war.army_limit - fit_for_service(context, army).total() if odds < AMPLE else 0
        )
        while vassals and room > 0:
            if draft.offer(CallVassal(kingdom=vassals.pop(), army=army), reason):
                room -= answer


def _battles(draft: SheetDraft) -> list[tuple[float, ArmyId, str]]:
    """Each army that expects a battle on this turn, with its odds and the place."""
    context, situation = draft.context, draft.situation
    strength, lands = situation.troop_strength, context.scenario.lands
    found = []
    for form in context.given(InvasionOrders):
        forces = [context.armies[army] for army in form.force if ArmyKind.of(army).is_imperial]
        ours = fsum(strength.weigh_each(force.troops) for force in forces)
        odds, name = ours / situation.defence_of(form.province), lands[form.province].name
        found += [(odds, force.id, f"To help take {name}") for force in forces]
    for province, battle in draft.view.wars.battles.items():
        odds = strength.weigh_each(battle.troops) / max(1, strength.weigh(battle.estimate))
        there = (force for force in context.armies.values() if force.province == province)
        found += [(odds, force.id, f"For the battle in {lands[province].name}") for force in there]
    if draft.view.capital in situation.warnings:
        guard = ArmyKind.PROVINCIAL_ARMY.numbered(draft.view.capital)
        found.append((0, guard, "Our main castle is threatened"))
    return found


@adviser_of(OptionalRule.VASSALS)
def rebel(draft: SheetDraft) -> None:
    """The greater its following, the sooner: one that broke free alone would soon fall again."""
    view, situation, tuning = draft.view, draft.situation, draft.context.tuning
    if not view.overlord:
        return
    # A player is told of every fair chance, and may pass it up.
    fair = draft.role is Role.COUNCIL and _has_a_fair_chance(situation, view.overlord)
    if not (fair or situation.whim("revolt").chance(unrest(situation))):
        return
    following = view.fealties[view.kingdom].following
    cost = revolt_cost(tuning, own_tribute(view, tuning))
    # A following is worth a debt, since those who come along will pay it off.
    if cost <= left_after_the_turn(draft.context) or following > 2:
        reason = "Other vassals would follow us" if following else "To be free of the tribute"
        draft.offer(Rebel(troops=_guess(situation, view.overlord)), reason)


def _has_a_fair_chance(situation: Situation, overlord: KingdomCode) -> bool:
    view = situation.view
    favoured = bool(view.devotion and view.devotion.favours)
    prepared = favoured or _fresh_count(situation, overlord) is not None
    return prepared and view.fealties[view.kingdom].following > 0


def _fresh_count(situation: Situation, overlord: KingdomCode) -> int | None:
    seen = situation.view.intel.strengths.get(overlord)
    fresh = seen and situation.turn - seen.turn <= FRESH_COUNT
    return sum(seen.fact.troops.values()) if seen and fresh else None


@amendable
def unrest(situation: Situation) -> float:
    """The chance that a vassal rebels on this turn, if it can pay."""
    view = situation.view
    if view.overlord is None or view.overlord in situation.context.team_mates:
        return 0
    return RESTLESS + AMBITION * view.fealties[view.kingdom].following


def _guess(situation: Situation, overlord: KingdomCode) -> int:
    """A spy's count if there is a fresh one, or else by the size of our own forces."""
    view, error = situation.view, situation.craft.misjudgment
    supposed = len(view.forces.troops()) * (1 + LORDLY * len(situation.context.fellows))
    guess = _fresh_count(situation, overlord) or supposed
    return max(1, round(guess * situation.whim("guess").uniform(1 - error / 2, 1 + error / 2)))


@adviser_of(OptionalRule.VASSALS)
def submit(draft: SheetDraft) -> None:
    """A kingdom beside a far greater dominion may kneel and keep its army whole.

    Never for a player, whose freedom is not a council's or a stand-in's to give away.
    """
    view, situation = draft.view, draft.situation
    if draft.role is not Role.RULER or view.overlord or draft.targets or view.wars.invasions:
        return
    heads = Counter(view.overlords.values())
    near = sorted({view.overlords.get(code, code) for code in situation.neighbours})
    if lord := max(near, key=heads.__getitem__, default=None):
        attacked = any(view.overlords.get(code, code) == lord for code in situation.aggressors)
        chance = MEEK * (heads[lord] - 2 * len(view.vassals) - OVERAWED) * (1 + attacked)
        if not situation.is_rival(lord) and situation.whim("submission").chance(chance):
            draft.offer(Submit(kingdom=lord), "We could not hold out against so many")


@help_expected.replaced_by(OptionalRule.VASSALS)
def answer_to_a_call(situation: Situation) -> float:
    tuning = situation.context.tuning
    levies = HELP * tuning.vassals.called * len(situation.view.vassals)
    return min(ROOM * tuning.war.army_limit, levies)


@interests.amended_by(OptionalRule.VASSALS)
def watch_the_overlord(
    watched: dict[KingdomCode, float], draft: SheetDraft, enemies: Enemies
) -> dict[KingdomCode, float]:
    """A rebel must know the number of its troops."""
    if (overlord := draft.view.overlord) and overlord not in enemies.at_war:
        watched[overlord] = min(1.0, PLOTTING * unrest(draft.situation))
    return watched


@garrison_wanted.amended_by(OptionalRule.VASSALS)
def guard_the_main_castle(usual: int, situation: Situation, province: ProvinceId) -> int:
    """An overlord would lose every vassal with it."""
    if province != situation.view.capital or not situation.dangers.get(province):
        return usual
    at_stake = len(situation.view.vassals) * situation.craft.vigilance
    return usual + min(MOST_FOR_VASSALS, round(FOR_A_VASSAL * at_stake))


@stands_in_the_way.amended_by(OptionalRule.VASSALS)
def is_not_yet_a_vassal(usual: bool, draft: SheetDraft, kingdom: KingdomCode) -> bool:
    """Whoever has vassals means to have them all."""
    return usual or (bool(draft.view.vassals) and kingdom not in draft.context.fellows)
