"""Slaves are sold, or else work until they die or run away."""

from collections.abc import Hashable
from math import ceil

from engine.events.reasons import Reason
from engine.optional.booty.reasons import HasNoSlaves, SlavesFetched, TooFewSlaves
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import Amount
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.state.kingdom import Account
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def slaves_of(context: SheetContext) -> int:
    return context.view.spoils.slaves if context.view.spoils else 0


def has_slaves(context: SheetContext) -> Reason | None:
    return None if slaves_of(context) else HasNoSlaves()


def has_that_many(context: SheetContext, slaves: int) -> Reason | None:
    return TooFewSlaves(slaves_of(context)) if slaves > slaves_of(context) else None


def what_they_fetch(context: SheetContext, slaves: int) -> str:
    price = slaves * context.tuning.booty.price
    return context.scenario.words.say(f"This brings {price:,} talent{'s' * (price != 1)}.")


class SellSlaves(Declaration, frozen=True, kw_only=True):
    """Sell slaves as the turn begins, before any raider can take them."""

    title = "Sell slaves"
    family = Family.WAR
    rule = OptionalRule.BOOTY
    code = words = "Sell {slaves} Slaves"
    stage = CheckStage.GROUNDWORK
    slaves: Amount
    checks = (has_slaves, has_that_many)
    notes = (what_they_fetch,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers = tuning.booty
        return (
            f"Each fetches {numbers.price} talents. Ten that are kept earn {numbers.earnings(10)} "
            f"a turn, but {numbers.dwindling:.0%} of your slaves die or run away each turn."
        )

    @property
    def slot(self) -> Hashable:
        return self.kind()


def sell_slaves(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(SellSlaves):
        play.world.spoils[given.kingdom].slaves -= given.order.slaves
        talents = given.order.slaves * play.tuning.booty.price
        play.book(given.kingdom, Account.SLAVES, talents)
        given.done(SlavesFetched(talents))


def work_slaves(play: Play) -> None:
    numbers = play.tuning.booty
    for code, spoils in sorted(play.world.spoils.items()):
        play.book(code, Account.SLAVES, numbers.earnings(spoils.slaves))
        spoils.slaves -= ceil(round(numbers.dwindling * spoils.slaves, 6))
