"""The edits that a province's panel makes: one whole order, or a campaign."""

from django.core.exceptions import BadRequest
from django.http import QueryDict

from engine.catalogue.orders import order_kinds
from engine.orders.forces.joining import Join
from engine.orders.sheet.fields import FOREIGN_PROVINCE
from engine.orders.sheet.order import CheckStage
from engine.orders.sheet.review import fault_in_words
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.terms import ArmyId, CharacterId
from games.refusal import Refusal
from games.wording import say
from orders.page.campaign_plan import CampaignPlan, IntentKind
from orders.page.checker import SheetChecker
from orders.page.edit_result import EditResult
from orders.page.form_values import entry_from, read_values, typed_in
from orders.writing import write_orders

INTENTS: dict[str, IntentKind] = {kind.kind(): kind for kind in (IntentToInvade, IntentToRaid)}


def give(checker: SheetChecker, post: QueryDict) -> EditResult:
    """Write an order on whichever line is its own."""
    kind, context = order_kinds().get(post.get("kind", "")), checker.context
    if kind is None or (kind.confirm and not (kind.rule and "sure" in post)):
        raise BadRequest("That order is given on its own line.")
    order = entry_from(context, kind, typed_in(post, *kind.fields())).order
    if order is None:
        raise BadRequest("That is not a whole order.")
    who = context.characters.get(CharacterId(order.subject))
    label = f"{who.name}: {say(kind.title)}" if who else f"“{say(kind.title)}”"
    write_orders(checker.sheet.working, [order], label=label)
    return EditResult(label)


def plan_in(checker: SheetChecker, post: QueryDict) -> tuple[CampaignPlan, list[ArmyId]]:
    """The campaign that a form names, and the armies that it has ticked."""
    kind, context = INTENTS.get(post.get("kind", "")), checker.context
    province = read_values(context, IntentToInvade, typed_in(post, "province"))[0].get("province")
    if kind is None or province is None or FOREIGN_PROVINCE.fault(context, province):
        raise BadRequest("There is no such campaign.")
    armies = dict.fromkeys(typed_in(post, "armies").get("armies", ()))
    return CampaignPlan(checker, kind, province), [ArmyId(army) for army in armies]


def launch(checker: SheetChecker, post: QueryDict) -> EditResult:
    """Declare an invasion or a raid, and bring up its armies and any general who is to join."""
    plan, armies = plan_in(checker, post)
    if why := plan.objection(armies):
        raise Refusal(why)
    working = checker.sheet.working
    plan.write(working, armies)
    if armies and (general := typed_in(post, "general").get("general", [""])[0]):
        join = Join(character=CharacterId(general), army=armies[0])
        if why := fault_in_words(checker.context_at(CheckStage.COMMAND), join):
            raise Refusal(why)
        write_orders(working, [join], label="")
    return EditResult(_name(plan))


def call_off(checker: SheetChecker, post: QueryDict) -> EditResult:
    plan, _ = plan_in(checker, post)
    plan.erase(checker.sheet.working)
    return EditResult(f"calling off {_name(plan)}")


def _name(plan: CampaignPlan) -> str:
    return f"the {'raid on' if plan.raid else 'invasion of'} {plan.context.place(plan.province)}"
