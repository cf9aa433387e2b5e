"""What vassals change in the usual rules, and in a ruler's reckoning."""

from engine.events.reasons import Reason
from engine.optional.vassals.reasons import InOurDominion
from engine.optional.vassals.revolt import Rebel, revolt_cost
from engine.optional.vassals.tribute import own_tribute, tribute_expected
from engine.orders.sheet.context import SheetContext
from engine.orders.unknowns import unknown_spoils
from engine.orders.war.intents import not_an_ally
from engine.realm.economy.yields import SeasonsInTurn
from engine.rulers.estimates import Lines, accounts_for, payments
from engine.world.state.kingdom import Account
from engine.world.terms import ProvinceId
from engine.world.tuning.rules import OptionalRule


@not_an_ally.amended_by(OptionalRule.VASSALS)
def nor_of_our_dominion(
    usual: Reason | None, context: SheetContext, province: ProvinceId
) -> Reason | None:
    owner = context.owner(province)
    return InOurDominion(province, owner) if owner in context.fellows else usual


@unknown_spoils.replaced_by(OptionalRule.VASSALS)
def unknown_tribute(context: SheetContext) -> list[str]:
    """A stormed capital is not plundered."""
    return ["Your vassals are supposed to pay what they last paid."] * bool(context.view.vassals)


@accounts_for.amended_by(OptionalRule.VASSALS)
def reckon_tribute(lines: Lines, context: SheetContext, seasons: SeasonsInTurn) -> Lines:
    view = context.view
    lines[Account.VASSALAGE] = tribute_expected(view) - own_tribute(view, context.tuning)
    return lines


@payments.amended_by(OptionalRule.VASSALS)
def reckon_a_revolt(lines: Lines, context: SheetContext) -> Lines:
    if context.given(Rebel):
        tribute = own_tribute(context.view, context.tuning)
        lines[Account.REBELLION] -= revolt_cost(context.tuning, tribute)
    return lines
