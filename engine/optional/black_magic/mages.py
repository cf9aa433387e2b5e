"""Hiring and keeping mages, who brew adder blood and find spells."""

from collections.abc import Hashable
from typing import Annotated

from engine.events.reasons import Reason
from engine.optional.black_magic.events import GreatSpellFound, MagesPaid, MagesUnpaid
from engine.optional.black_magic.reasons import PaymentTooSmall, SpellIsBeingCast
from engine.optional.black_magic.spells import CASTINGS, GreatCasting, coven_of, is_held
from engine.orders.payments.spending import Spending, spend
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import named
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.world.great_spells import GreatSpell
from engine.world.state.coven import HIGHEST_MAGIC
from engine.world.state.kingdom import Account
from engine.world.terms import Talents
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def level_bought(tuning: Tuning, level: int, payment: Talents) -> int:
    numbers = tuning.black_magic
    within_reach = range(level, min(HIGHEST_MAGIC, level + numbers.most_levels) + 1)
    return max((new for new in within_reach if numbers.cost(level, new) <= payment), default=level)


def is_enough(context: SheetContext, amount: Talents) -> Reason | None:
    least = context.tuning.black_magic.least_payment
    return PaymentTooSmall(least) if amount < least else None


def is_more_than_needed(context: SheetContext, amount: Talents) -> str | None:
    level = coven_of(context).level
    new = level_bought(context.tuning, level, amount)
    cost = context.tuning.black_magic.cost(level, new)
    if amount > cost and new in (HIGHEST_MAGIC, level + context.tuning.black_magic.most_levels):
        return context.scenario.words.say(
            f"Your magic can reach only level {new} this turn, and {cost:,} talents pay for that."
        )
    return None


def what_it_buys(context: SheetContext, amount: Talents) -> str:
    level = coven_of(context).level
    if (new := level_bought(context.tuning, level, amount)) > level or level == HIGHEST_MAGIC:
        return f"This brings a mage, and magic level {new}."
    cost = context.tuning.black_magic.cost(level, level + 1)
    return context.scenario.words.say(
        f"This brings a mage, but no higher magic: the next level costs {cost:,} talents."
    )


def is_not_being_cast(context: SheetContext, spell: GreatSpell) -> Reason | None:
    cast = any(each.great_spell is spell for each in context.given(GreatCasting))
    return SpellIsBeingCast(spell) if cast else None


class PayMages(Spending, frozen=True, kw_only=True):
    """Hire one more mage, and raise your magic level as far as the money goes.

    Each mage brews one adder blood a turn, and makes your spells surer. Your mages may find a spell
    on any turn on which they have room for one. A higher level brings greater spells and more
    room, and deflects more of your enemies' spells.
    """

    title = "Pay mages"
    family = Family.BLACK_MAGIC
    rule = OptionalRule.BLACK_MAGIC
    account = Account.MAGES
    code = words = "Pay Mages {amount}"
    checks = (is_enough,)
    warnings = (is_more_than_needed,)
    notes = (what_it_buys,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        numbers, most = tuning.black_magic, tuning.black_magic.most_levels
        return (
            f"Pay at least {numbers.least_payment} talents. The level rises by up to {most} a "
            f"turn, which costs {numbers.cost(10, 10 + most)} from level 10 and "
            f"{numbers.cost(50, 50 + most)} from level 50. A mage's wage is {numbers.wage} a turn."
        )

    @property
    def slot(self) -> Hashable:
        return self.kind()


class DiscardSpell(Declaration, frozen=True, kw_only=True):
    """Give up a spell that your mages hold, to make room for another."""

    title = "Discard a spell"
    family = Family.BLACK_MAGIC
    rule = OptionalRule.BLACK_MAGIC
    code = words = "Discard {spell}"
    stage = CheckStage.AFTERTHOUGHT
    spell: Annotated[GreatSpell, named(GreatSpell)]
    checks = (is_held, is_not_being_cast)


def keep_mages(play: Play) -> None:
    """Mages give no credit: unpaid, they brew nothing, and one leaves unless it is the last."""
    for code, coven in sorted(play.world.covens.items()):
        wages = coven.mages * play.tuning.black_magic.wage
        if wages <= max(0, play.world.kingdoms[code].treasury):
            play.book(code, Account.MAGES, -wages)
            coven.blood += coven.mages
        else:
            play.tell(code, MagesUnpaid(one_left=coven.mages > 1))
            coven.mages = max(1, coven.mages - 1)


def pay_mages(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(PayMages):
        if spend(play, given):
            coven, paid = play.world.covens[given.kingdom], given.order.amount
            old, coven.level = coven.level, level_bought(play.tuning, coven.level, paid)
            coven.mages += 1
            event = MagesPaid(
                talents=paid, risen=coven.level > old, level=coven.level, mages=coven.mages
            )
            play.tell(given.kingdom, event)


def find_spells(play: Play, turn_orders: TurnOrders) -> None:
    """The greater spells are the likelier, and one just discarded is not found again at once."""
    numbers, discarded = play.tuning.black_magic, set()
    for given in turn_orders.of(DiscardSpell):
        coven = play.world.covens[given.kingdom]
        coven.spells = tuple(each for each in coven.spells if each is not given.order.spell)
        discarded.add((given.kingdom, given.order.spell))
        given.done()
    known = [kind.great_spell for kind in CASTINGS if play.tuning.rules.allow(kind.needs)]
    for code, coven in sorted(play.world.covens.items()):
        weights = {
            spell: numbers.spells[spell].level
            for spell in known
            if numbers.spells[spell].level <= coven.level
            and spell not in coven.spells
            and (code, spell) not in discarded
        }
        dice, has_room = (
            play.dice("spell found", code),
            len(coven.spells) < numbers.room(coven.level),
        )
        if weights and has_room and dice.chance(numbers.finding):
            spell = dice.weighted(weights)
            coven.spells += (spell,)
            blood = numbers.blood_for(spell, coven.screens)
            play.tell(code, GreatSpellFound(spell=spell, blood=blood))
