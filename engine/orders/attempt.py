"""Commands that may fail, and the odds that a sheet shows for them.

The odds are the chance that the report will call the order carried out: the character obeys, has
the opening, and wins the roll. What the View does not tell is allowed for at its usual strength,
and named in `unknowns`.
"""

from collections.abc import Collection, Iterator
from math import fsum, prod
from typing import ClassVar

from engine.orders.payments.ransom import OfferRansom, goes_with_the_gift
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CharacterCommand, Family
from engine.view.skill import presumed_score
from engine.world.terms import (
    Ability,
    Calling,
    CharacterId,
    KingdomCode,
    Rating,
    Spell,
    Talents,
    is_officer,
)
from engine.world.tuning import Tuning


def wanders(calling: Calling, order: CharacterCommand, *, with_army: bool) -> bool:
    """Whether a character may go adventuring in place of this command."""
    return calling is Calling.HERO and not with_army and order.family is not Family.FORCES


def clings(tuning: Tuning, calling: Calling, age: float, spells: Collection[Spell]) -> bool:
    """Whether a character is a wizard old and able enough to put Long Life before the kingdom."""
    return calling is Calling.WIZARD and age >= tuning.court.aged and Spell.LONG_LIFE in spells


class Attempt(CharacterCommand, frozen=True, kw_only=True):
    """A command whose result hangs on the character's abilities."""

    abilities: ClassVar[tuple[Ability, ...]]  # the primary first
    dangerous: ClassVar[bool] = False  # to be discovered means personal combat
    tempts_heroes: ClassVar[bool] = False  # none would leave it to go adventuring

    @classmethod
    def price(cls, tuning: Tuning) -> Talents:
        """What it costs a kingdom that holds land."""
        return 0

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        price = cls.price(tuning)
        return f"It costs {price} talents, whether or not it succeeds." if price else ""

    def odds(self, context: SheetContext) -> float | None:
        """The chance that it is carried out; none if it takes no roll and is sure to be obeyed."""
        obeys = self.obedience(context)
        if self.roll(context) is None:
            return None if obeys == 1 else obeys
        hidden = self.hidden_difficulty(context)
        rolls = (
            p * (self.roll(context, lent, hidden) or 0) for lent, p in self._eloquence(context)
        )
        return obeys * self.opening(context) * fsum(rolls)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        """The chance of the roll alone, with points of diplomacy lent and of difficulty added."""
        raise NotImplementedError

    def opening(self, context: SheetContext) -> float:
        """The chance that the roll is made and counts: the target is there, nobody came first."""
        return 1

    def hidden_difficulty(self, context: SheetContext) -> float:
        """The points that are allowed for what another court keeps secret."""
        return 0

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        """What the odds cannot know, in sentences."""
        if is_officer(self.character):
            yield "An officer's abilities are hidden, and are taken as ADEQUATE."
        if context.characters[self.character].unpriced and is_ransomed(context, self.character):
            yield "The odds suppose that the captor does not raise the ransom first."

    def presumed_score(self, context: SheetContext, lent: int = 0) -> float:
        who = context.characters[self.character]
        return presumed_score(context.tuning, who, *self.abilities, lent=lent)

    def obedience(self, context: SheetContext) -> float:
        """The chance that the character is free, and does not set the command aside."""
        who, numbers = context.characters[self.character], context.tuning.court
        if who.captor and not is_ransomed(context, who.id):
            return freedom(context, who.id)
        roams = wanders(who.calling, self, with_army=bool(who.army)) and not self.tempts_heroes
        if roams and context.scenario.adventures:
            return 1 - numbers.wanderlust * context.tuning.rules.adventures
        afraid = context.view.today.peace and clings(
            context.tuning, who.calling, who.age, who.spells
        )
        if afraid and not any(other.tends(who.id) for other in context.given(Attempt)):
            return 1 - numbers.clinging
        return 1

    def rescues(self, captive: CharacterId) -> bool:
        return False

    def tends(self, wizard: CharacterId) -> bool:
        """Whether it lengthens this character's life."""
        return False

    def lends(self, context: SheetContext, envoy: CharacterId) -> int:
        """The points of diplomacy that it gives a character, if it succeeds."""
        return 0

    def _eloquence(self, context: SheetContext) -> Iterator[tuple[int, float]]:
        """Each number of points that the character may be lent, with its chance. The most count."""
        if Ability.DIPLOMACY not in self.abilities:
            yield 0, 1
            return
        offers = [
            (points, other.obedience(context) * (other.roll(context) or 0))
            for other in context.given(Attempt)
            if (points := other.lends(context, self.character))
        ]
        left = 1.0
        for points, takes in sorted(offers, reverse=True):
            yield points, left * takes
            left *= 1 - takes
        yield 0, left


def price_of(tuning: Tuning, order: Attempt | type[Attempt], *, exiled: bool) -> Talents:
    """Those who follow a government into exile serve for nothing."""
    return 0 if exiled else order.price(tuning)


def is_ransomed(context: SheetContext, captive: CharacterId) -> bool:
    demand = context.characters[captive].demand
    made = (offer for offer in context.given(OfferRansom) if offer.captive == captive)
    offers = (
        offer.level for offer in made if not goes_with_the_gift(context, offer.level, captive)
    )
    return demand is not None and max(offers, default=Rating.NONE) >= demand


def freedom(context: SheetContext, character: CharacterId) -> float:
    """The chance that a character is free once ransoms are paid and rescues tried."""

    def is_held(each: CharacterId) -> bool:
        return bool(context.characters[each].captor) and not is_ransomed(context, each)

    if not is_held(character):
        return 1
    rescues = (
        o for o in context.given(Attempt) if o.rescues(character) and not is_held(o.character)
    )
    return 1 - prod(1 - (order.odds(context) or 0) for order in rescues)


def none_succeeds(context: SheetContext, rivals: Collection[Attempt]) -> float:
    return prod(1 - rival.obedience(context) * (rival.roll(context) or 0) for rival in rivals)


def is_wary(context: SheetContext, court: KingdomCode) -> bool:
    """Whether a court is known to be at odds with the kingdom, and so likely to be on its guard."""
    view, lands = context.view, context.scenario.lands
    fronts = (*view.wars.invasions, *view.wars.raids.values())
    return (
        court in view.intel.wrongs
        or any(battle.enemy == court for battle in view.wars.battles.values())
        or any(context.owner(province) == court for province in fronts)
        or any(
            {holder, lands[province].home} == {court, view.kingdom}
            for province, holder in view.conquered.items()
        )
    )
