"""Intents to raid and to invade, and the preparations that they set on foot."""

from collections import Counter
from typing import Annotated

from engine.events.reasons import Reason
from engine.events.reasons.attacks import (
    AgeEndedFirst,
    BelongsToAlly,
    FellIntoDebt,
    NowInFriendlyHands,
    OutOfReach,
    SeazoneNeedsNoIntent,
    SwornUntilPeace,
    TooManyRaids,
    TreatyNowForbids,
)
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy, destination
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignProvinceId
from engine.orders.sheet.kinds import number
from engine.orders.sheet.order import Declaration, Family, Order
from engine.orders.sheet.promises import breaks_our_word
from engine.orders.sheet.team_checks import not_a_team_mates_land
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.armies import friendly_to
from engine.realm.play import Play
from engine.realm.victory import is_the_last_turn
from engine.view.forces import Force
from engine.world.amendments import amendable
from engine.world.paths import is_water
from engine.world.state.kingdom import Account
from engine.world.state.war import Preparation
from engine.world.terms import ArmyStatus, KingdomCode, ProvinceId


@amendable
def has_a_way_in(context: SheetContext, province: ProvinceId) -> Reason | None:
    return None


@amendable
def not_an_ally(context: SheetContext, province: ProvinceId) -> Reason | None:
    owner = context.owner(province)
    if owner in context.view.relations.allies:
        return not_a_team_mates_land(context, province) or BelongsToAlly(province, owner)
    return None


def not_under_treaty(context: SheetContext, province: ProvinceId) -> Reason | None:
    if (
        owner := context.owner(province)
    ) in context.view.relations.sworn and not context.view.today.peace:
        return SwornUntilPeace(owner)
    return None


def on_land(context: SheetContext, province: ProvinceId) -> Reason | None:
    if context.scenario.lands[province].sea:
        return SeazoneNeedsNoIntent(province)
    return None


def within_reach(context: SheetContext, province: ProvinceId) -> Reason | None:
    """It borders a place where one of the kingdom's forces might stand next turn."""
    wars = context.view.wars
    abroad = {*wars.invasions, *wars.battles, *(move.province for move in context.given(MoveArmy))}
    if context.view.standing.exiled:
        abroad.update(force.province for force in context.armies.values())
    if any(
        p in abroad or context.is_friendly(p) for p in context.scenario.lands[province].neighbours
    ):
        return None
    return OutOfReach(province)


def _poised(context: SheetContext, province: ProvinceId) -> list[Force]:
    """The active forces that may border a province next turn."""
    near, wars = context.scenario.lands[province].neighbours, context.view.wars
    changing = {each.army for each in context.given(ChangeStatus)}
    advancing = [context.scenario.lands[p].neighbours for p in wars.invasions if p in near]
    return [
        force
        for force in context.armies.values()
        if (force.status is ArmyStatus.ACTIVE) != (force.id in changing)
        and (
            destination(context, force.id) in near
            or (force.kind.is_imperial and any(force.province in each for each in advancing))
        )
        and (
            is_water(context.scenario, province)
            if force.kind.is_naval
            else not context.scenario.lands[province].sea
        )
    ]


def no_army_to_invade_with(context: SheetContext, province: ProvinceId) -> str | None:
    least = context.tuning.war.invasion_least
    imperial = (force for force in _poised(context, province) if force.kind.is_imperial)
    if any(fit_for_service(context, force.id).total() >= least for force in imperial):
        return None
    army = context.scenario.words.say("imperial army")
    return (
        f"No active {army} of {least} troops will border {context.place(province)} next turn; "
        "move one up now, or the invasion will have to be paid off."
    )


def no_army_to_raid_with(context: SheetContext, province: ProvinceId) -> str | None:
    for force in _poised(context, province):
        troops = fit_for_service(context, force.id).total()
        if troops and (troops <= context.tuning.war.raid.limit or not force.kind.is_imperial):
            return None
    return f"No force that could raid {context.place(province)} will border it next turn."


def breaks_their_treaty(context: SheetContext, province: ProvinceId) -> str | None:
    if (owner := context.owner(province)) in context.view.relations.bound:
        return f"The attack will free {context.name(owner)} from its treaty with you."
    return None


def plans_against_our_word(context: SheetContext, province: ProvinceId) -> str | None:
    return breaks_our_word(context, province, ahead=1)


def not_too_many(context: SheetContext, times: int) -> Reason | None:
    most = context.tuning.war.raid.most_on_a_province
    return TooManyRaids(most) if times > most else None


class IntentToInvade(Declaration, frozen=True, kw_only=True):
    """Prepare to invade a province. Its invasion form will be on your next sheet.

    An active imperial army must border the province by then. Preparing costs a little, and calling
    the invasion off costs much more, unless events have spoilt it.
    """

    title = "Intent to invade"
    family = Family.WAR
    code = "I I {province}"
    words = "Intent to Invade {province}"
    province: ForeignProvinceId
    checks = (not_in_debt, on_land, within_reach, has_a_way_in, not_an_ally, not_under_treaty)
    warnings = (no_army_to_invade_with, breaks_their_treaty, plans_against_our_word)

    @property
    def next_invasion(self) -> ProvinceId:
        return self.province


class IntentToRaid(Declaration, frozen=True, kw_only=True):
    """Prepare to raid a province or seazone. A raid form will be on your next sheet.

    To raid it with several armies, ask for several raids: each has a form of its own. Preparing
    costs a little, and calling a raid off costs more.
    """

    title = "Intent to raid"
    family = Family.WAR
    code = "I R {province}"
    words = "Intent to Raid {province}"
    clauses = {"times": "{times} Raids"}
    province: ForeignProvinceId
    times: Annotated[int, number(1, 9)] = 1
    checks = (not_in_debt, within_reach, has_a_way_in, not_an_ally, not_too_many)
    warnings = (no_army_to_raid_with, breaks_their_treaty, plans_against_our_word)


def prepare_attacks(play: Play, turn_orders: TurnOrders) -> None:
    if is_the_last_turn(play):
        for intent in (*turn_orders.of(IntentToInvade), *turn_orders.of(IntentToRaid)):
            intent.fail(AgeEndedFirst())
    numbers = play.tuning.war
    # An invasion that the peace is about to call off costs nothing.
    invasion_cost = 0 if peace_is_coming(play) else numbers.invasion_cost
    for invasion in turn_orders.of(IntentToInvade):
        province = invasion.order.province
        if play.world.provinces[province].owner in play.world.kingdoms[invasion.kingdom].sworn:
            invasion.fail(TreatyNowForbids())
        elif _pay(play, invasion, province, invasion_cost):
            _prepare(play, invasion.kingdom, province)
    forms: Counter[KingdomCode] = Counter()
    for raid in turn_orders.of(IntentToRaid):
        code, province = raid.kingdom, raid.order.province
        if _pay(play, raid, province, numbers.raid_cost * raid.order.times):
            for _ in range(raid.order.times):
                forms[code] += 1
                _prepare(play, code, province, forms[code])


def _prepare(play: Play, code: KingdomCode, province: ProvinceId, raid: int | None = None) -> None:
    owner = play.flags.first_owners.get(province, play.world.provinces[province].owner)
    prepared = Preparation(kingdom=code, province=province, raid=raid, against=owner)
    play.world.wars.preparations.append(prepared)


def peace_is_coming(play: Play) -> bool:
    return play.world.calendar.date(play.date.turn + 1).peace


def _pay(play: Play, given: GivenOrder[Order], province: ProvinceId, cost: int) -> bool:
    if friendly_to(play, given.kingdom)(province):
        given.fail(NowInFriendlyHands(province))
        return False
    if play.world.kingdoms[given.kingdom].treasury < 0:
        given.fail(FellIntoDebt())
        return False
    play.book(given.kingdom, Account.PREPARATIONS, -cost, province=province)
    given.done()
    return True
