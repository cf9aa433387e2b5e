"""The kingdom's imperial armies and navies as tokens, with where each can be sent."""

from msgspec import Struct

from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.sheet.order import CheckStage
from engine.orders.sheet.review import fault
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
    if line.battle:
        hint = f"{line.name} is drawn up for the battle in {line.battle}, and cannot march."
    elif line.is_defensive and ChangeStatus(army=army) in line.checker.context.given(ChangeStatus):
        hint = f"{line.name} turns active this turn, and can march on the next."
    elif line.is_defensive:
        hint = f"{line.name} is defensive, and does not march."
        remedy = ChangeStatus.kind() if line.checker.possible(ChangeStatus, army=army) else ""
    elif not reach:
        hint = f"{line.name} has no friendly province within a march. Touch a neighbour to invade."
    return ArmyToken(
        army=army, line=line.key, name=line.name, mark=mark, reach=reach, hint=hint, remedy=remedy
    )
