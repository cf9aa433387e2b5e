"""Intents to raid and to invade, their forms, and attacks that do not set out."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import ArmyId, ArmyKind, KingdomCode, ProvinceId, TroopTypeId


class BelongsToAlly(Reason, frozen=True):
    words = "{province} belongs to your ally, {ally}; break the alliance first."
    province: ProvinceId
    ally: KingdomCode


class SwornUntilPeace(Reason, frozen=True):
    words = "Your treaty with {kingdom} forbids it until peace."
    without_peace = "Your treaty with {kingdom} forbids it until all treaties next lapse."
    kingdom: KingdomCode


class SeazoneNeedsNoIntent(Reason, frozen=True):
    words = "A seazone needs no intent to invade; move a navy into {province}."
    province: ProvinceId


class OutOfReach(Reason, frozen=True):
    words = "{province} borders nothing that you or an ally hold, or are attacking."
    province: ProvinceId


class TooManyRaids(Reason, frozen=True):
    words = "At most {most} raids can be prepared on one province."
    most: int


class AgeEndedFirst(Reason, frozen=True):
    words = "The age ended first; nothing was spent."


class TreatyNowForbids(Reason, frozen=True):
    words = "A treaty now forbids it."


class NowInFriendlyHands(Reason, frozen=True):
    words = "{province} is now in friendly hands; nothing was spent."
    province: ProvinceId


class FellIntoDebt(Reason, frozen=True):
    words = "The kingdom had fallen into debt, and could not pay for it."


class DoesNotBorderTarget(Reason, frozen=True):
    words = "{army} is in {province}, which does not border the target."
    army: ArmyId
    province: ProvinceId


class OrderedToMove(Reason, frozen=True):
    words = "{army} has orders to move; an army moves, raids or invades, one of these a turn."
    army: ArmyId


class ChangingStatus(Reason, frozen=True):
    words = "{army} is changing its status, and cannot attack on the same turn."
    army: ArmyId


class AlreadySent(Reason, frozen=True):
    words = "{army} is already sent against {province}; choose one attack."
    army: ArmyId
    province: ProvinceId


class NoTroopsToSend(Reason, frozen=True):
    words = "{army} has no troops to send."
    army: ArmyId


class CommanderNotWithArmy(Reason, frozen=True):
    words = "To command, {who} must be with {armies: or }: give the command Join, and no other."
    who: NamedCharacter
    armies: tuple[ArmyId, ...]


class NoInvasionPrepared(Reason, frozen=True):
    words = "No invasion of {province} is prepared; declare the intent a turn ahead."
    province: ProvinceId


class ArmyListedTwice(Reason, frozen=True):
    words = "{army} is listed twice; name each army once."
    army: ArmyId


class NoImperialLeader(Reason, frozen=True):
    words = "An imperial army or navy must lead an invasion; add one."


class TooFewToInvade(Reason, frozen=True):
    words = "{army} has {troops} {troops:troop|troops}; an invasion needs {least}."
    army: ArmyId
    troops: int
    least: int


class NobodyToPickUp(Reason, frozen=True):
    words = "{army} can only go with {leader} that starts in or beside its province."
    army: ArmyId
    leader: ArmyKind


class FoughtAshore(Reason, frozen=True):
    words = "An invasion is fought ashore; choose a land terrain."


class PatrolListedTwice(Reason, frozen=True):
    words = "A troop type is listed twice among the patrols; give one count for each."


class TooManyPatrolTypes(Reason, frozen=True):
    words = "At most {most} troop types can patrol."
    most: int


class TooFewToPatrol(Reason, frozen=True):
    words = "The invaders have {present} of {troop_type}, so {asked} cannot patrol."
    present: int
    troop_type: TroopTypeId
    asked: int


class NoSuchRaid(Reason, frozen=True):
    words = "There is no raid {number} this turn; declare an intent to raid a turn ahead."
    number: int


class RaidPreparedElsewhere(Reason, frozen=True):
    words = "Raid {number} was prepared against {province}; name that."
    number: int
    province: ProvinceId


class TooLargeToRaid(Reason, frozen=True):
    words = "{army} has {troops} troops; an imperial force raids with {limit} at most."
    army: ArmyId
    troops: int
    limit: int


class CouldNotTakePart(Reason, frozen=True):
    words = "{armies: and } could not take part."
    armies: tuple[ArmyId, ...]


class CalledOff(Reason, frozen=True):
    words = "It was called off."


class ProvinceChangedHands(Reason, frozen=True):
    words = "The province had changed hands."


class WouldBreakTreaty(Reason, frozen=True):
    words = "It would have broken our treaty."


class ForceWasLost(Reason, frozen=True):
    words = "The force that stood ready for it had been driven off, worn down or pinned."


class NoImperialArmyLeft(Reason, frozen=True):
    words = "No imperial army was left in place and in strength for it."


class AlreadyOurs(Reason, frozen=True):
    words = "The province was already ours."


class HeldByAlly(Reason, frozen=True):
    words = "The province is an ally's."


class TreatyForbids(Reason, frozen=True):
    words = "A treaty forbids it."


class PeaceHasBegun(Reason, frozen=True):
    words = "The peace has begun."


class RaidersHomeFell(Reason, frozen=True):
    words = "The raiders' own province had fallen."


class InFriendlyHands(Reason, frozen=True):
    words = "The province is in friendly hands."


class BattleWaitedThere(Reason, frozen=True):
    words = "Two armies stood drawn up for battle there."


class HadAnInvaderToFight(Reason, frozen=True):
    words = "{army} had an invader to fight."
    army: ArmyId


class NoLongerInPlace(Reason, frozen=True):
    words = "{army} was no longer in place, or had no troops."
    army: ArmyId


class GrewTooLargeToRaid(Reason, frozen=True):
    words = "{army} had grown too large to raid."
    army: ArmyId
