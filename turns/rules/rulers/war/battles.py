"""The adviser who draws up the lines for a set piece."""

from msgspec.structs import asdict, replace

from battles.rules.combat import Leader, propose_plan
from kingdoms.rules.terms import LossAcceptance, Rating
from kingdoms.rules.view.wars import WaitingBattle
from orders.rules.war.forms import BattleOrders
from turns.rules.rulers.draft import Draft, Role

OUTMATCHED = 0.5  # odds at which the troops are worth more than the field


def draw_up(draft: Draft) -> None:
    for battle in draft.view.wars.battles.values():
        losses, why = _resolve(draft, battle)
        short = BattleOrders(province=battle.province, loss_acceptance=losses)
        if battle.short_form or not draft.offer(_in_full(draft, battle, losses), why):
            draft.offer(short, why)


def _resolve(draft: Draft, battle: WaitingBattle) -> tuple[LossAcceptance, str]:
    outlook, province = draft.outlook, battle.province
    odds = outlook.scales.muster(battle.troops) / max(1, outlook.scales.weigh(battle.estimate))
    # The harder an army fights, the more of its leaders die with it.
    careful = draft.role is Role.CARETAKER and battle.characters
    if outlook.land == [province] and not careful:
        return LossAcceptance.TOTAL, "There is nowhere left to retreat to"
    if odds < OUTMATCHED:
        return LossAcceptance.LIGHT, "Outmatched, so save the army"
    if province == draft.view.capital and not careful:
        return LossAcceptance.TOTAL, "The capital must be held"
    if not careful and (odds >= 1 or outlook.is_home(province)):
        return LossAcceptance.HEAVY, "The field can be won, and is worth it"
    return LossAcceptance.STANDARD, "Each troop stands where it fights best"


def _in_full(draft: Draft, battle: WaitingBattle, losses: LossAcceptance) -> BattleOrders:
    """A great kingdom's ruler plans as well as a player; a minor one leaves it to the commander."""
    desk, types = draft.desk, draft.desk.scenario.troop_types
    present = (desk.characters[key] for key in battle.characters if key in desk.characters)
    plan = propose_plan(
        [types[troop.type] for troop in battle.troops],
        [Leader(who.id, who.presumed, who.spells) for who in present],
        battle.terrain,
        desk.tuning,
        draft.outlook.whim("lines", battle.province),
        commander=battle.commander,
        enemy=[types[kind] for kind, count in battle.estimate.items() for _ in range(count)],
        skill=Rating.SUPERIOR if desk.realm.playable else None,
    )
    return BattleOrders(province=battle.province, **asdict(replace(plan, loss_acceptance=losses)))
