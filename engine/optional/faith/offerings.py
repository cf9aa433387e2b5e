"""Giving to the temple, and robbing it."""

from collections.abc import Hashable

from engine.events.reasons import Reason
from engine.optional.faith.devotion import shift_faith
from engine.optional.faith.events import PriestsNeglected, TempleGiftMade, TempleRobbed
from engine.optional.faith.reasons import GiftUnseemly, RobsTheTempleToo, TempleIsBare
from engine.orders.payments.spending import Spending, spend
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.state.temple import HIGHEST_FAITH, Devotion
from engine.world.terms import Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def devotion_of(context: SheetContext) -> Devotion:
    return context.view.devotion or Devotion()


def temple_treasure(context: SheetContext) -> Talents:
    return context.tuning.faith.temple_treasure(devotion_of(context).faith, context.view.today.turn)


def is_seemly(context: SheetContext, amount: Talents) -> Reason | None:
    least, most = context.tuning.faith.least_gift, context.tuning.faith.most_gift
    return None if least <= amount <= most else GiftUnseemly(least, most)


def spares_the_temple(context: SheetContext) -> Reason | None:
    return RobsTheTempleToo() if context.given(RobTemple) else None


def slights_the_priests(context: SheetContext, amount: Talents) -> str | None:
    if amount >= (greatest := devotion_of(context).greatest_gift):
        return None
    return context.scenario.words.say(
        f"The priests expect {greatest:,} talents, and a smaller gift costs you "
        f"{context.tuning.faith.slighted} faith."
    )


def what_it_brings(context: SheetContext, amount: Talents) -> str | None:
    devotion = devotion_of(context)
    if amount < devotion.greatest_gift:
        return None
    gain = context.tuning.faith.faith_for(amount, devotion.greatest_gift)
    faith = min(HIGHEST_FAITH, devotion.faith + gain)
    return f"This brings your faith to {faith}, and the priests will expect {amount:,} from now on."


def holds_treasure(context: SheetContext) -> Reason | None:
    devotion = devotion_of(context)
    if devotion.robbed_on:
        return TempleIsBare(context.tuning.faith.pardon)
    return None if devotion.faith else TempleIsBare(1)


def what_it_yields(context: SheetContext) -> str:
    return context.scenario.words.say(
        f"This brings {temple_treasure(context):,} talents, and costs all your faith."
    )


class Donate(Spending, frozen=True, kw_only=True):
    """Give to the temple, to raise your faith.

    The priests remember your greatest gift. They resent a smaller one, and a turn with none still
    more. It is paid after your troops, and only if the treasury then holds all of it.
    """

    title = "Donate"
    family = Family.TEMPLE
    rule = OptionalRule.FAITH
    account = Account.TEMPLE
    code = words = "Donate {amount}"
    stage = CheckStage.AFTERTHOUGHT
    checks = (is_seemly, spares_the_temple)
    warnings = (slights_the_priests,)
    notes = (what_it_brings,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.faith
        step = numbers.gift_step
        return (
            f"Give {numbers.least_gift} to {numbers.most_gift} talents. Matching your greatest "
            f"gift brings 1 faith; {step} more brings 2, {4 * step} more brings 3, {9 * step} more "
            f"brings 4, and so on. A smaller gift costs {numbers.slighted}, and none costs "
            f"{numbers.neglected}."
        )

    @property
    def slot(self) -> Hashable:
        return self.kind()


class RobTemple(Declaration, frozen=True, kw_only=True):
    """Seize the treasure of your own temple, before this turn's upkeep falls due.

    Your faith falls to nothing and the ban falls on you. New priests come, who remember no gift.
    """

    title = "Rob the temple"
    family = Family.TEMPLE
    rule = OptionalRule.FAITH
    code = "R T"
    words = "Rob the Temple"
    stage = CheckStage.GROUNDWORK
    confirm = "Rob the temple? You will lose all your faith, and be put under the ban."
    checks = (holds_treasure,)
    notes = (what_it_yields,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        return (
            f"It holds {tuning.faith.treasure} talents for each point of your faith and each turn "
            f"of the game so far. You are pardoned once your faith reaches {tuning.faith.pardon}."
        )


def rob_temples(play: Play, turn_orders: TurnOrders) -> None:
    """Where there are slaves, the priests join them: one for each point of faith."""
    numbers, turn = play.tuning.faith, play.date.turn
    for given in turn_orders.of(RobTemple):
        devotion, spoils = play.world.devotions[given.kingdom], play.world.spoils.get(given.kingdom)
        talents, slaves = numbers.temple_treasure(devotion.faith, turn), 0
        play.book(given.kingdom, Account.TEMPLE, talents)
        if spoils:
            slaves = devotion.faith
            spoils.slaves += slaves
        devotion.faith, devotion.greatest_gift, devotion.robbed_on = 0, 0, turn
        play.tell(
            given.kingdom, TempleRobbed(talents=talents, slaves=slaves, pardon=numbers.pardon)
        )
        given.done()


def donate(play: Play, turn_orders: TurnOrders) -> None:
    numbers = play.tuning.faith
    gifts = {
        each.kingdom: each.order.amount for each in turn_orders.of(Donate) if spend(play, each)
    }
    for code, devotion in sorted(play.world.devotions.items()):
        if gift := gifts.get(code):
            greatest, devotion.greatest_gift = (
                devotion.greatest_gift,
                max(gift, devotion.greatest_gift),
            )
            shift_faith(play.world, code, numbers.faith_for(gift, greatest))
            play.tell(
                code, TempleGiftMade(talents=gift, slighted=gift < greatest, faith=devotion.faith)
            )
        elif shift_faith(play.world, code, -numbers.neglected):
            expected = numbers.gift_for(1, devotion.greatest_gift)
            play.tell(code, PriestsNeglected(faith=devotion.faith, expected=expected))
