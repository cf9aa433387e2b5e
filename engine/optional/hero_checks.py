"""Checks that lessons, summoning and forging share."""

from engine.events.reasons import Reason
from engine.events.reasons.court import DiedFirst, HeldCaptive
from engine.optional.building.works import left_after_works
from engine.optional.hero_reasons import (
    AbilitiesAreHidden,
    CannotPayOutlay,
    OnlyPassingThrough,
    TooLittleOfAbility,
)
from engine.orders.attempt import Attempt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.turn_orders import GivenOrder
from engine.realm.play import Play
from engine.view.skill import presumed_rating
from engine.world.state.character import Character, NamedCharacter
from engine.world.state.kingdom import Account
from engine.world.terms import Ability, CharacterId, Rating, Talents, is_officer


def is_no_officer(context: SheetContext, character: CharacterId) -> Reason | None:
    """Whether the order was allowed, or how it went, would give an officer's abilities away."""
    return AbilitiesAreHidden(context.named(character)) if is_officer(character) else None


def is_no_wanderer(context: SheetContext, character: CharacterId) -> Reason | None:
    passing = context.characters[character].wanderer
    return OnlyPassingThrough(context.named(character)) if passing else None


def falls_short(
    context: SheetContext, character: CharacterId, ability: Ability, needed: Rating
) -> Reason | None:
    if presumed_rating(context.characters[character], ability) >= needed:
        return None
    return TooLittleOfAbility(context.named(character), ability, needed)


def can_be_afforded(context: SheetContext, order: Attempt) -> Reason | None:
    cost = order.outlay(context)
    return CannotPayOutlay(cost) if cost > max(0, context.view.treasury.talents) else None


def outlays_exceed_the_treasury(context: SheetContext, order: Attempt) -> str | None:
    total = sum(each.outlay(context) for each in context.given(Attempt))
    if order.outlay(context) and total > left_after_works(context):
        return (
            "With the sheet's other outlays, the treasury cannot pay for all this summoning and "
            "forging, so some may fail."
        )
    return None


def pay_outlay(play: Play, given: GivenOrder[Attempt], account: Account, cost: Talents) -> bool:
    """Pay if the treasury holds the sum. If not, the order fails."""
    if cost > max(0, play.world.kingdoms[given.kingdom].treasury):
        given.fail(CannotPayOutlay(cost))
        return False
    play.book(given.kingdom, account, -cost)
    return True


def partner_in(play: Play, given: GivenOrder[Attempt], key: CharacterId) -> Character | None:
    """The other character whom an order needs. It fails if that one is dead or a captive."""
    partner = play.world.character(key)
    if partner is None:
        fallen = play.world.kingdoms[given.kingdom].roll.fallen
        named = (each.named for each in fallen if each.id == key)
        given.fail(DiedFirst(next(named, NamedCharacter(key, ""))))
    elif partner.captivity:
        given.fail(HeldCaptive(partner.named))
    return partner if given.open else None
