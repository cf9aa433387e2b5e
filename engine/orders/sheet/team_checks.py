"""The checks that keep a kingdom from working against its own team."""

from engine.events.reasons import Reason
from engine.events.reasons.teams import BelongsToTeamMate, IsATeamMate, ServesATeamMate
from engine.orders.sheet.context import SheetContext
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of


def not_a_team_mate(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return IsATeamMate(kingdom) if kingdom in context.team_mates else None


def not_a_team_mates_land(context: SheetContext, province: ProvinceId) -> Reason | None:
    if context.team_mates and (owner := context.owner(province)) in context.team_mates:
        return BelongsToTeamMate(province, owner)
    return None


def serves_no_team_mate(context: SheetContext, target: CharacterId) -> Reason | None:
    if (court := kingdom_of(target)) in context.team_mates:
        return ServesATeamMate(context.named(target), court)
    return None
