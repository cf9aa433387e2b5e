"""What the raid form and the invasion form share."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated

from engine.events.reasons import Reason
from engine.events.reasons.attacks import (
    AlreadySent,
    ChangingStatus,
    CommanderNotWithArmy,
    DoesNotBorderTarget,
    ForceWasLost,
    NoTroopsToSend,
    OrderedToMove,
    ProvinceChangedHands,
    WouldBreakTreaty,
)
from engine.orders.forces.declarations import ChangeStatus, serves_with
from engine.orders.forces.marching_orders import in_its_element, is_active
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.checks import army_not_in_battle, not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import OWN_CHARACTER, TERRAIN
from engine.orders.sheet.kinds import named, optional
from engine.orders.sheet.order import WarForm
from engine.orders.sheet.promises import breaks_our_word
from engine.world.state.war import Preparation
from engine.world.terms import ArmyId, BattleChoice, CharacterId, KingdomCode, ProvinceId, Terrain

Commander = Annotated[CharacterId | None, optional(OWN_CHARACTER)]
PreferredTerrain = Annotated[Terrain | None, optional(TERRAIN)]
PreferredBattle = Annotated[BattleChoice, named(BattleChoice)]


class Attack(WarForm, frozen=True, kw_only=True):
    # Each form declares these itself, so that they take their places in its own order of fields.
    if TYPE_CHECKING:
        province: ProvinceId
        commander: CharacterId | None = None

    @property
    def force(self) -> tuple[ArmyId, ...]:
        """The armies that it sends; none, if it is blank or cancelled."""
        raise NotImplementedError

    @property
    def target(self) -> ProvinceId:
        return self.province

    @property
    def leader(self) -> CharacterId | None:
        return self.commander


def can_set_out(context: SheetContext, attack: Attack, army: ArmyId) -> Reason | None:
    """Why an army cannot take part in an attack."""
    force, target = context.armies[army], attack.province
    if reason := army_not_in_battle(context, army) or is_active(context, army):
        return reason
    if target not in context.scenario.lands[force.province].neighbours:
        return DoesNotBorderTarget(army, force.province)
    return in_its_element(context, army, target) or _otherwise_busy(context, attack, army)


def _otherwise_busy(context: SheetContext, attack: Attack, army: ArmyId) -> Reason | None:
    if context.command_to(army):
        return OrderedToMove(army)
    if any(each.army == army for each in context.given(ChangeStatus)):
        return ChangingStatus(army)
    for other in context.given(Attack):
        if other.slot != attack.slot and army in other.force:
            return AlreadySent(army, other.province)
    return None if fit_for_service(context, army) else NoTroopsToSend(army)


def excuse(
    prepared: Preparation, owner: KingdomCode, sent: Collection[ArmyId], *, treaty: bool
) -> Reason | None:
    """Why nothing is owed if a prepared attack is not made.

    `sent` are the forces on the sheet's other attacks, and `treaty` is whether the province's
    owner is sworn to the kingdom.
    """
    if prepared.changed_hands(owner):
        return ProvinceChangedHands()
    if treaty:
        return WouldBreakTreaty()
    if prepared.forces_left is not None and all(army in sent for army in prepared.forces_left):
        return ForceWasLost()
    return None


def owes_pay_off(context: SheetContext, province: ProvinceId, raid: int | None = None) -> bool:
    """Whether a prepared invasion, or the raid of that number, costs anything to call off."""
    relations, owner = context.view.relations, context.owner(province)
    if context.is_friendly(province) or (raid is None and owner in relations.sworn):
        return False
    blank = Preparation(kingdom=context.view.kingdom, province=province, raid=raid)
    prepared = context.view.wars.preparation(province, raid) or blank
    sent = [army for attack in context.given(Attack) for army in attack.force]
    return not excuse(prepared, owner, sent, treaty=owner in relations.bound)


def commander_rides_along(context: SheetContext, order: Attack) -> Reason | None:
    if order.commander is None or not order.force:
        return None
    if serves_with(context, order.commander) in order.force:
        return None
    return not_in_battle(context, order.commander) or CommanderNotWithArmy(
        context.named(order.commander), order.force
    )


def attacks_against_our_word(context: SheetContext, order: Attack) -> str | None:
    return breaks_our_word(context, order.province) if order.force else None


def goes_leaderless(context: SheetContext, order: Attack) -> str | None:
    if not order.force or order.commander:
        return None
    if any(serves_with(context, character) in order.force for character in context.characters):
        return "No commander is named, so the oldest character with the army will take charge."
    return "No character goes with this attack; an army does much better under a general."
