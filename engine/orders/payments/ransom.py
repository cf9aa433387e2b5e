"""Offering a ransom for a captive, and setting one for a prisoner."""

from dataclasses import replace
from typing import Annotated

from engine.events.captivity import DemandChanged, Freedom, RansomSpurned
from engine.events.reasons import Reason
from engine.events.reasons.court import (
    CaptorAsksMore,
    CaptorTakesNoRansom,
    FreedForNothing,
    NoLongerYourPrisoner,
    NotYourPrisoner,
    RansomNotFound,
    RansomsTooDear,
    RansomTooDear,
)
from engine.orders.payments.gifts import Gift, gift_of
from engine.orders.sheet.checks import is_a_captive, not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import CHARACTER, Level, OwnCharacterId
from engine.orders.sheet.kinds import choice
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.court.death_and_capture import release
from engine.realm.economy.money_in_transit import send_ransom
from engine.realm.play import Play
from engine.world.terms import CharacterId, Rating


def can_afford_it(context: SheetContext, level: Rating, captive: CharacterId) -> Reason | None:
    sums, talents = context.tuning.court.ransoms, context.view.treasury.talents
    promised = sum(
        sums[each.level] for each in context.given(OfferRansom) if each.captive != captive
    )
    if promised + sums[level] <= talents:
        return None
    if promised:
        return RansomsTooDear(sums[level], talents - promised)
    return RansomTooDear(sums[level], talents)


def goes_with_the_gift(context: SheetContext, level: Rating, captive: CharacterId) -> str | None:
    """Gifts are paid first."""
    sums, talents = context.tuning.court.ransoms, context.view.treasury.talents
    gifts = sum(gift_of(context.tuning, talents, gift.level) for gift in context.given(Gift))
    promised = sum(
        sums[each.level] for each in context.given(OfferRansom) if each.captive != captive
    )
    if gifts and gifts + promised + sums[level] > talents:
        return "Your gift is paid first, and leaves too little for the ransoms; give less."
    return None


def meets_the_demand(context: SheetContext, level: Rating, captive: CharacterId) -> str | None:
    demand = context.characters[captive].demand
    unless = ", unless it names another price now" if context.characters[captive].unpriced else ""
    if demand is None:
        return f"The captor of {context.who(captive)} refuses every offer; try a rescue."
    if level < demand:
        return f"The captor asks {demand.name}, so this offer will be turned down{unless}."
    if level > demand > Rating.NONE:
        return f"The captor asks only {demand.name}, and will keep all that you offer{unless}."
    return None


class OfferRansom(Declaration, frozen=True, kw_only=True):
    """Offer to buy back a captive, who then carries out this turn's orders.

    An offer that meets the captor's demand is paid in full. A lower one costs nothing.
    """

    title = "Offer a ransom"
    family = Family.HEROISM
    stage = CheckStage.RELEASE
    code = "{level} R {captive}"
    words = "{level} Ransom {captive}"
    captive: OwnCharacterId
    level: Level
    checks = (is_a_captive, not_in_debt, can_afford_it)
    warnings = (meets_the_demand, goes_with_the_gift)


def _not_our_prisoner(context: SheetContext, character: CharacterId) -> Reason | None:
    if character in context.view.court.prisoners:
        return None
    return NotYourPrisoner(context.named(character))


PRISONER = replace(
    CHARACTER, options=lambda context: context.view.court.prisoners, fault=_not_our_prisoner
)
_DEMANDS: dict[Rating | None, tuple[str, ...]] = {
    rating: (rating.name.title(),) for rating in Rating if rating <= Rating.SUPERIOR
}
DEMAND = choice({**_DEMANDS, None: ("Never",)})


class SetRansom(Declaration, frozen=True, kw_only=True):
    """Set the price of a prisoner. It is GOOD until you do.

    On the first sheet after the capture your price holds at once, and later from the next turn.
    None sets the prisoner free, and Never refuses every offer.
    """

    title = "Set a ransom"
    family = Family.HEROISM
    code = "S R {level} {prisoner}"
    words = "Set Ransom {level} for {prisoner}"
    prisoner: Annotated[CharacterId, PRISONER]
    level: Annotated[Rating | None, DEMAND]


def pay_ransoms(play: Play, turn_orders: TurnOrders) -> None:
    # This is the first sheet on which the captor could name a price for those taken last turn.
    for demand in turn_orders.of(SetRansom):
        prisoner = play.world.character(demand.order.prisoner)
        if prisoner and prisoner.captivity and prisoner.captivity.is_new(play.date.turn):
            _set_ransom(play, demand)
    for character in play.world.characters():
        held = character.captivity
        if held and (
            held.demand is Rating.NONE or held.captor in play.world.team_mates(character.kingdom)
        ):
            release(play, character, Freedom.RELEASED)
    for given in turn_orders.of(OfferRansom):
        _offer(play, given)


def _offer(play: Play, given: GivenOrder[OfferRansom]) -> None:
    captive, level = play.world.courts[given.kingdom][given.order.captive], given.order.level
    held, price = captive.captivity, play.tuning.court.ransoms[level]
    if held is None:
        given.done(FreedForNothing(captive.named))
    elif held.demand is None or level < held.demand:
        play.tell(held.captor, RansomSpurned(who=captive.person, offer=level))
        given.fail(CaptorTakesNoRansom() if held.demand is None else CaptorAsksMore(held.demand))
    elif price > play.world.kingdoms[given.kingdom].treasury:
        given.fail(RansomNotFound(price))
    else:
        send_ransom(play, given.kingdom, held.captor, price)
        release(play, captive, Freedom.RANSOMED, price)
        given.done()


def set_ransoms(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(SetRansom):
        _set_ransom(play, given)


def _set_ransom(play: Play, given: GivenOrder[SetRansom]) -> None:
    prisoner, demand = play.world.character(given.order.prisoner), given.order.level
    if not (prisoner and prisoner.captivity and prisoner.captivity.captor == given.kingdom):
        given.fail(NoLongerYourPrisoner())
        return
    held = prisoner.captivity
    # One who goes free this very turn brings the news.
    if demand != held.demand and not (demand is Rating.NONE and held.is_new(play.date.turn)):
        changed = DemandChanged(who=prisoner.person, captor=given.kingdom, demand=demand)
        play.tell(prisoner.kingdom, changed)
    held.demand = demand
    given.done()
