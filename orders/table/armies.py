"""The kingdom's imperial armies and navies as tokens, with where each can be sent."""

from msgspec import Struct

from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.sheet.order import CheckStage
from engine.orders.sheet.review import fault
from engine.orders.war.forms.attack import Attack
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.terms import ArmyId, ProvinceId
from kingdoms.atlas.marks import Mark, MarkKind
from orders.page.commands import ArmyLine


class ArmyToken(Struct, frozen=True, kw_only=True, omit_defaults=True):
    army: ArmyId
    line: str  # the key of its line
    name: str
    mark: Mark
    reach: list[ProvinceId]
    hint: str  # what to do with it, or why it cannot march
    remedy: str = ""  # the kind of declaration that would let it march next turn


def token_of(line: ArmyLine) -> ArmyToken:
    force, army = line.force, line.subject
    context = line.checker.context_at(CheckStage.COMMAND)
    within = context.reach(force.province, naval=force.kind.is_naval)
    reach = [goal for goal in within if not fault(context, MoveArmy(army=army, province=goal))]
    count = len(force.troops)
    label = f"{line.name}: {count} troop{'s' * (count != 1)} in {line.place}."
    mark = Mark(MarkKind.ARMY, force.province, key=f"token-{army}", label=label, text=str(count))
    hint, remedy = f"Touch a lit province to send {line.name} there.", ""
    attack = next((a for a in line.checker.context.given(Attack) if army in a.force), None)
    if attack:
        # A march would spoil the whole attack, and a stray touch must not do that.
        reach, goal = [], context.place(attack.province)
        hint = f"{line.name} attacks {goal} this turn. To march it, take it off that form."
    elif line.battle:
        hint = f"{line.name} is drawn up for the battle in {line.battle}, and cannot march."
    elif line.is_defensive and ChangeStatus(army=army) in line.checker.context.given(ChangeStatus):
        hint = f"{line.name} turns active this turn, and can march on the next."
    elif line.is_defensive:
        hint = f"{line.name} is defensive, and does not march."
        remedy = ChangeStatus.kind() if line.checker.possible(ChangeStatus, army=army) else ""
    elif not reach:
        hint = f"{line.name} has no friendly province within a march. Touch a neighbour to invade."
    elif target := _meant_for(line):
        goal = context.place(target)
        hint = f"{line.name} is meant for {goal} next turn. Touch a lit province to move it."
    return ArmyToken(
        army=army, line=line.key, name=line.name, mark=mark, reach=reach, hint=hint, remedy=remedy
    )


def _meant_for(line: ArmyLine) -> ProvinceId | None:
    for entry in line.checker.sheet.working.campaigns.values():
        if line.subject in entry.armies and isinstance(entry.order, IntentToInvade | IntentToRaid):
            return entry.order.province
    return None
