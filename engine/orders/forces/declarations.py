"""Declarations that move a character, and that change an army's status."""

from engine.events.reasons import Reason
from engine.events.reasons.forces import AlreadyJoining, NotAFriendlyProvince, SailingToAttack
from engine.orders.forces.joining import Join
from engine.orders.forces.marching_orders import destination
from engine.orders.sheet.checks import army_not_in_battle, is_free, not_in_battle
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import AnyProvinceId, ImperialArmyId, OwnCharacterId
from engine.orders.sheet.order import CharacterCommand, Declaration, Family
from engine.world.terms import ArmyId, CharacterId, ProvinceId


def not_joining(context: SheetContext, character: CharacterId) -> Reason | None:
    if isinstance(command := context.command_to(character), Join):
        return AlreadyJoining(context.named(character), command.army)
    return None


def among_friends(context: SheetContext, province: ProvinceId) -> Reason | None:
    if context.is_friendly(province):
        return None
    return NotAFriendlyProvince(province)


def leaves_the_army(context: SheetContext, character: CharacterId) -> str | None:
    army = context.characters[character].army
    if army and not context.command_to(character):
        return f"{context.who(character)} will leave {army}."
    return None


class MoveCharacter(Declaration, frozen=True, kw_only=True):
    """Send a character to live in one of your own or an ally's provinces, however far.

    The character still carries out this turn's command, and leaves any army. Assassins and
    kidnappers who strike this turn find their target where the turn began.
    """

    help_without = {
        "rules.intrigue": {
            "Assassins and kidnappers who strike this turn "
            "find their target where the turn began.": ""
        }
    }
    title = "Move a character"
    family = Family.FORCES
    code = "{character} M P {province}"
    words = "{character} Move to Province {province}"
    character: OwnCharacterId
    province: AnyProvinceId
    checks = (not_in_battle, not_joining, among_friends)
    warnings = (is_free, leaves_the_army)


def serves_with(context: SheetContext, character: CharacterId) -> ArmyId | None:
    """The army that a character will be with once this sheet is carried out."""
    command = context.command_to(character)
    if isinstance(command, Join):
        return command.army
    army = context.characters[character].army
    called_away = isinstance(command, CharacterCommand) and not command.stays_with(army)
    if called_away or any(move.character == character for move in context.given(MoveCharacter)):
        return None
    return army


def not_attacking_at_sea(context: SheetContext, army: ArmyId) -> Reason | None:
    goal = destination(context, army)
    if context.command_to(army) and not context.is_friendly(goal):
        return SailingToAttack(army, goal)
    return None


class ChangeStatus(Declaration, frozen=True, kw_only=True):
    """Turn an active imperial army or navy defensive, or a defensive one active.

    An active force moves, raids and invades. A defensive one stays where it is, costs less, and
    sends its troops against invasions nearby. On the turn of the change it attacks nobody, and
    defends only the province it is in.
    """

    title = "Change an army's status"
    family = Family.FORCES
    code = "C S {army}"
    words = "Change Status {army}"
    army: ImperialArmyId
    checks = (army_not_in_battle, not_attacking_at_sea)
