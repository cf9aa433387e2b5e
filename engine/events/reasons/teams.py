"""What team-mates may not do to each other."""

from engine.events.reasons import Reason
from engine.world.state.character import NamedCharacter
from engine.world.terms import KingdomCode, ProvinceId


class IsATeamMate(Reason, frozen=True):
    words = "You and {kingdom} are team-mates, and allied for good. Choose another kingdom."
    kingdom: KingdomCode


class BelongsToTeamMate(Reason, frozen=True):
    words = "{province} belongs to your team-mate, {kingdom}. Choose another province."
    province: ProvinceId
    kingdom: KingdomCode


class FellToTeamMate(Reason, frozen=True):
    words = "{province} had passed to your team-mate, {kingdom}, and was left in peace."
    province: ProvinceId
    kingdom: KingdomCode


class ServesATeamMate(Reason, frozen=True):
    words = "{who} serves your team-mate, {kingdom}. Choose another target."
    who: NamedCharacter
    kingdom: KingdomCode


class TeamMatesAlwaysShare(Reason, frozen=True):
    words = "You and {kingdom} are team-mates, who always share what they see."
    kingdom: KingdomCode


class TeamMatesNeverPart(Reason, frozen=True):
    words = "Nothing can set {kingdom} against its team-mate, {mate}."
    kingdom: KingdomCode
    mate: KingdomCode


class OnlyTeamMatesBargain(Reason, frozen=True):
    words = "This game allows no contact, so offers pass only between team-mates."
