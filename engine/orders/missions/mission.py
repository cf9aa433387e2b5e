"""What all missions share: the abilities they ask for, their danger and their odds."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from engine.orders.attempt import Attempt, is_wary
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import WarningChecks
from engine.orders.sheet.review import fault
from engine.realm.court.skill import chance
from engine.view.skill import presumed_rating
from engine.world.terms import (
    Ability,
    CharacterId,
    KingdomCode,
    ProvinceId,
    is_officer,
    kingdom_of,
)
from engine.world.tuning import Tuning


def is_up_to_it(context: SheetContext, order: "Mission") -> str | None:
    odds = order.roll(context) if order.dangerous else None
    if odds is None or odds >= context.tuning.court.long_odds:
        return None
    guess = "if of middling ability " if is_officer(order.character) else ""
    return (
        f"{context.who(order.character)} has {guess}a {odds:.0%} chance at best, and may well be "
        f"killed or caught. {_who_else(context, order, odds)}"
    )


def _who_else(context: SheetContext, order: "Mission", odds: float) -> str:
    """Names the best of those who could take the order, and the monarch only if nobody else can."""
    better = []
    for key, who in context.characters.items():
        instead = replace(order, character=key)
        if key == order.character or who.captor or is_officer(key) or fault(context, instead):
            continue
        if round(theirs := instead.roll(context) or 0, 2) > round(odds, 2):
            better.append((key != context.view.court.monarch, theirs, key))
    if not better:
        return "Nobody who could go instead is known to be better at it."
    _, theirs, key = max(better)
    return f"{context.who(key)} would have {theirs:.0%} at best."


def monarch_stays_safe(context: SheetContext, order: "Mission") -> str | None:
    if order.dangerous and order.character == context.view.court.monarch:
        said = context.scenario.words.say("{} is your monarch, and may not come back from this.")
        return said.format(context.who(order.character))
    return None


def stays_with_the_army(context: SheetContext, order: "Mission") -> str | None:
    army = context.characters[order.character].army
    if army and order.abroad and context.view.wars.invasions:
        return f"{context.who(order.character)} will leave {army}, and take no part in an invasion."
    return None


class Mission(Attempt, frozen=True, kw_only=True):
    """A command of rule, heroism, intrigue or magic."""

    warnings: ClassVar[WarningChecks] = (is_up_to_it, monarch_stays_safe, stays_with_the_army)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return chance(self.presumed_score(context, lent), context.tuning.court.dangerous + hidden)

    def host(self, context: SheetContext) -> KingdomCode | None:
        """The power whose guards stand in its way."""
        return None

    def usual_guard(self, tuning: Tuning) -> float:
        return tuning.court.usual_bodyguard

    def hidden_difficulty(self, context: SheetContext) -> float:
        host = self.host(context)
        guarded = host is not None and host in context.scenario.realms and is_wary(context, host)
        return self.usual_guard(context.tuning) if guarded else 0

    def unknowns(self, context: SheetContext) -> Iterator[str]:
        yield from super().unknowns(context)
        if self.hidden_difficulty(context):
            yield "Guards are secret; the odds allow for those usual at a hostile court."
        elif self.host(context) in context.scenario.realms:
            yield "Guards are secret; the odds suppose none, as you know of no quarrel."


def has_some(context: SheetContext, character: CharacterId, ability: Ability) -> str | None:
    if presumed_rating(context.characters[character], ability):
        return None
    return f"{context.who(character)} has no {ability.label}, and will do little good at this."


def target_is_placed(
    context: SheetContext, province: ProvinceId, target: CharacterId
) -> str | None:
    """Only a warning, since a target may be named on hearsay."""
    known = context.view.intel.characters.get(target)
    if known and known.fact.dead:
        return f"{context.who(target)} was reported dead on turn {known.turn}."
    if known is None or known.fact.province is None:
        return (
            f"You have no word of where {context.who(target)} is. "
            f"Spy on the court of {kingdom_of(target)} first, unless you trust your source."
        )
    if known.fact.province != province:
        place = context.place(known.fact.province)
        return f"{context.who(target)} was last heard of in {place}, on turn {known.turn}."
    return None


def target_is_no_friend(context: SheetContext, target: CharacterId) -> str | None:
    if kingdom_of(target) in context.view.relations.allies:
        return f"{context.who(target)} serves your ally, who may learn whose work this is."
    return None


def province_is_no_friend(context: SheetContext, province: ProvinceId) -> str | None:
    if context.is_friendly(province):
        whose = "your own" if province in context.view.provinces else "your ally's"
        return f"{context.place(province)} is {whose}, and this will harm it."
    return None
