"""Errands to summon creatures to the armies that are about to fight."""

from collections.abc import Iterator

from engine.optional.summoning.creatures import Summon
from engine.optional.summoning.fields import creature_of
from engine.orders.sheet.review import legal
from engine.orders.war.forms import InvasionOrders
from engine.rulers.court.assignments import further_errands
from engine.rulers.court.captives import worth_of
from engine.rulers.court.enemies import Enemies
from engine.rulers.court.errand import Errand
from engine.rulers.draft import SheetDraft, adviser_of
from engine.rulers.estimates import left_after_the_turn
from engine.view.court import Courtier
from engine.world.army_facts import garrison_id
from engine.world.scenario import CreatureKind
from engine.world.terms import ArmyId, is_officer
from engine.world.tuning.rules import OptionalRule

IN_BATTLE = 45  # talents that the strength of one standard troop is worth in a battle
FOREWARNED = 0.8  # the chance that a province of whose invasion we are warned is fought for


def errands(draft: SheetDraft) -> Iterator[Errand]:
    casters = [w for w in draft.free_courtiers() if w.presumed.magic and not is_officer(w.id)]
    for army, chance, reason in _needs(draft):
        for who in casters:
            for order in legal(draft.context, Summon, character=who.id, army=army):
                yield Errand(
                    Summon,
                    _worth(draft, who, order, chance),
                    reason,
                    aim=("creatures for", army),
                    who=who.id,
                    creature=order.creature,
                    army=army,
                )


@adviser_of(OptionalRule.SUMMONING)
def call_from_the_ranks(draft: SheetDraft) -> None:
    """A caster who marches with an army gives up nothing by summoning to it."""
    context = draft.context
    for army, chance, reason in _needs(draft):
        if not draft.situation.whim("creatures", army).chance(draft.situation.craft.attention):
            continue
        for who in (each for each in context.characters.values() if each.army == army):
            calls = legal(context, Summon, character=who.id, army=army)
            gains = {
                call: _worth(draft, who, call, chance) - call.outlay(context) for call in calls
            }
            best = max(gains, key=gains.__getitem__, default=None)
            if best and gains[best] > 0 and best.outlay(context) <= left_after_the_turn(context):
                draft.offer_besides(best, reason)


def _needs(draft: SheetDraft) -> Iterator[tuple[ArmyId, float, str]]:
    """Each army that may fight this turn, with the chance of that and why."""
    context = draft.context
    for form in context.given(InvasionOrders):
        for army in form.force:
            yield army, 1, f"To strengthen the invasion of {context.place(form.province)}"
    for province in draft.situation.warnings:
        if (army := garrison_id(context.scenario, province)) in context.armies:
            yield army, FOREWARNED, f"{context.place(province)} is about to be invaded"


def _worth(draft: SheetDraft, who: Courtier, order: Summon, chance: float) -> float:
    context, numbers = draft.context, draft.context.tuning.summoning
    creature = creature_of(context.scenario, order.creature)
    strength = draft.situation.troop_strength.weigh({creature.troop_type: order.troops(context)})
    peril = numbers.turning * numbers.slain * (creature.kind is CreatureKind.MONSTER)
    return IN_BATTLE * strength * chance - peril * worth_of(draft, who)


@further_errands.amended_by(OptionalRule.SUMMONING)
def add_errands(others: list[Errand], draft: SheetDraft, enemies: Enemies) -> list[Errand]:
    return [*others, *errands(draft)]
