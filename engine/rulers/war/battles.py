"""The adviser who draws up the lines for a set piece."""

from msgspec.structs import asdict, replace

from engine.combat import Leader, propose_plan
from engine.orders.war.forms import BattleOrders
from engine.rulers.draft import Role, SheetDraft
from engine.view.wars import WaitingBattle
from engine.world.army_facts import tally
from engine.world.state.battle_plan import BattlePlan
from engine.world.terms import LossAcceptance, Section

OUTMATCHED = 0.5  # odds at which the troops are worth more than the field
RELIEF_ROUND = 3  # by its end the first line is worn, and has seldom broken
FIT = 0.5  # the least quality, beside its own, of a troop that is to relieve another


def draw_up(draft: SheetDraft) -> None:
    for battle in draft.view.wars.battles.values():
        losses, why = _resolve(draft, battle)
        short = BattleOrders(province=battle.province, loss_acceptance=losses)
        if battle.short_form or not draft.offer(_in_full(draft, battle, losses), why):
            draft.offer(short, why)


def _resolve(draft: SheetDraft, battle: WaitingBattle) -> tuple[LossAcceptance, str]:
    situation, province = draft.situation, battle.province
    odds = situation.troop_strength.weigh_each(battle.troops) / max(
        1, situation.troop_strength.weigh(battle.estimate)
    )
    odds *= situation.troop_strength.advantage(
        situation.scenario.lands[province],
        battle.terrain,
        (draft.view.kingdom, tally(battle.troops)),
        (battle.enemy, battle.estimate),
    )
    # The harder an army fights, the more of its leaders die with it.
    careful = draft.role is Role.CARETAKER and battle.characters
    if situation.land == [province] and not careful:
        return LossAcceptance.TOTAL, "There is nowhere left to retreat to"
    if odds < OUTMATCHED:
        return LossAcceptance.LIGHT, "Outmatched, so save the army"
    if province == draft.view.capital and not careful:
        return LossAcceptance.TOTAL, situation.scenario.words.say("The capital must be held")
    worth_it = odds >= 1 or situation.is_home(province)
    if worth_it and not careful and situation.sees_to("resolve", province):
        return LossAcceptance.HEAVY, "The field can be won, and is worth it"
    return LossAcceptance.STANDARD, "Each troop stands where it fights best"


def _in_full(draft: SheetDraft, battle: WaitingBattle, losses: LossAcceptance) -> BattleOrders:
    """A great kingdom's ruler plans as well as a player; a minor one leaves it to the commander."""
    context, types = draft.context, draft.context.scenario.troop_types
    present = (context.characters[key] for key in battle.characters if key in context.characters)
    plan = propose_plan(
        [types[troop.type] for troop in battle.troops],
        [Leader(who.id, who.presumed, who.spells) for who in present],
        battle.terrain,
        context.tuning,
        draft.situation.whim("lines", battle.province),
        commander=battle.commander,
        enemy=[types[kind] for kind, count in battle.estimate.items() for _ in range(count)],
        skill=draft.situation.craft.tactics if context.realm.playable else None,
    )
    careful = context.realm.playable and draft.situation.sees_to("relief", battle.province)
    if careful and (sections := _with_a_relief(draft, battle, plan)):
        plan = replace(plan, disengage=sections, disengage_at=RELIEF_ROUND)
    return BattleOrders(province=battle.province, **asdict(replace(plan, loss_acceptance=losses)))


def _with_a_relief(
    draft: SheetDraft, battle: WaitingBattle, plan: BattlePlan
) -> tuple[Section, ...]:
    """The sections whose second line is fit to take over from a worn first."""
    if len(plan.lines) < 2:
        return ()

    def quality(number: int | None) -> float:
        return (
            draft.situation.troop_strength.quality(battle.troops[number - 1].type) if number else 0
        )

    sections = draft.context.tuning.battle.columns(battle.terrain)
    files = list(zip(sections, *plan.lines[:2], strict=True))
    manned = {section for section, _, second in files if second}
    unfit = {s for s, first, second in files if second and quality(second) < FIT * quality(first)}
    return tuple(section for section in Section if section in manned - unfit)
