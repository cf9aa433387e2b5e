"""What every great spell has in common: the roll, the price, deflection and the telling."""

from collections.abc import Iterator
from typing import TypeVar

from engine.optional.black_magic.events import (
    GreatSpellCast,
    GreatSpellDeflected,
    GreatSpellStruck,
    GreatSpellSuffered,
)
from engine.optional.black_magic.reasons import MagesBungled, SpellFoundNoMark, SpellWasDeflected
from engine.optional.black_magic.spells import CastGrinder, CastingOnKingdom, GreatCasting
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.play import Play
from engine.world.great_spells import GreatSpell
from engine.world.terms import KingdomCode

C = TypeVar("C", bound=GreatCasting)


def castings(play: Play, turn_orders: TurnOrders, kind: type[C]) -> Iterator[GivenOrder[C]]:
    """Those that the mages get right and nobody deflects. Only a bungled one costs nothing.

    Each has failed for want of a mark until the caller says that it worked.
    """
    numbers, covens = play.tuning.black_magic, play.world.covens
    for given in turn_orders.of(kind):
        coven, spell = covens[given.kingdom], kind.great_spell
        dice = play.dice("great spell", given.kingdom)
        if not dice.chance(numbers.chance(coven.mages)):
            given.fail(MagesBungled())
            continue
        coven.blood -= numbers.blood_for(spell, coven.screens)
        coven.spells = tuple(each for each in coven.spells if each is not spell)
        coven.screens += spell is GreatSpell.SCREEN
        victim = _victim_of(play, given.order) if kind.offensive else None
        if victim in covens and dice.chance(numbers.deflection * covens[victim].level):
            given.fail(SpellWasDeflected(victim))
            play.tell(victim, GreatSpellDeflected(spell=spell, caster=given.kingdom))
            continue
        given.fail(SpellFoundNoMark())
        yield given


def _victim_of(play: Play, order: GreatCasting) -> KingdomCode | None:
    if isinstance(order, CastGrinder):
        return play.world.provinces[order.province].owner
    return order.kingdom if isinstance(order, CastingOnKingdom) else None


def worked(play: Play, given: GivenOrder[GreatCasting], amount: int) -> None:
    """A spell on the caster's own kingdom has done its work."""
    play.tell(given.kingdom, GreatSpellCast(spell=given.order.great_spell, amount=amount))
    given.done()


def struck(
    play: Play, given: GivenOrder[GreatCasting], victim: KingdomCode, amount: int = 0
) -> None:
    """A spell on another kingdom has done its work, and both are told."""
    order, spell, caster = given.order, given.order.great_spell, given.kingdom
    place = (
        order.province if isinstance(order, CastGrinder) else play.world.kingdoms[victim].capital
    )
    play.tell(caster, GreatSpellStruck(spell=spell, kingdom=victim, place=place, amount=amount))
    play.tell(victim, GreatSpellSuffered(spell=spell, caster=caster, place=place, amount=amount))
    given.done()
