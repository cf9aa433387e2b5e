"""The two ways to become a vassal: by the storming of a main castle, and by submitting."""

from collections.abc import Hashable

from engine.events.reasons import Reason
from engine.optional.vassals.allegiance import make_vassal
from engine.optional.vassals.reasons import AlreadyAVassal, ServesAnother, TooGreatToSubmit
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import ForeignKingdomCode
from engine.orders.sheet.order import Declaration, Family
from engine.orders.sheet.team_checks import not_a_team_mate
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.play import Play
from engine.realm.retreats import send_guests_home
from engine.world.state.vassals import Overlords
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule


def hold_main_castles(play: Play) -> None:
    """No capital changes hands, and so none ever moves."""
    play.flags.inalienable = {realm.capital for realm in play.scenario.realms.values()}


def subjugate(play: Play) -> None:
    """Each kingdom whose main castle has been stormed serves the victor, or the victor's overlord.

    Of two that have stormed each other's, the lot decides which was first.
    """
    world, stormed = play.world, play.flags.stormed
    play.flags.stormed = []
    for victor, province in sorted(stormed, key=lambda each: (play.precedence(each[0]), each[1])):
        victim = world.provinces[province].owner
        overlord = world.overlords.get(victor, victor)
        if world.overlords.get(victim, victim) != overlord:
            play.flags.subjugations.append((victor, victim))
            make_vassal(play, victim, overlord, by=victor)
    for victor, province in stormed:
        if (host := world.provinces[province].owner) not in world.friends_of(victor):
            send_guests_home(play, victor, host)


def greatness(context: SheetContext, kingdom: KingdomCode) -> int:
    """Its notoriety or, in a game without ranks, the number of its provinces."""
    if renown := context.view.renown.get(kingdom):
        return renown.notoriety
    return sum(context.owner(province) == kingdom for province in context.scenario.lands)


def _either_serves(overlords: Overlords, us: KingdomCode, them: KingdomCode) -> Reason | None:
    if us in overlords:
        return AlreadyAVassal(overlords[us])
    return ServesAnother(them, overlords[them]) if them in overlords else None


def both_are_free(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    return _either_serves(context.view.overlords, context.view.kingdom, kingdom)


def is_much_greater(context: SheetContext, kingdom: KingdomCode) -> Reason | None:
    ours, theirs = greatness(context, context.view.kingdom), greatness(context, kingdom)
    share = context.tuning.vassals.submission
    if not theirs or ours > share * theirs:
        return TooGreatToSubmit(kingdom, ours, theirs, round(100 * share))
    return None


def gives_up_vassals(context: SheetContext, kingdom: KingdomCode) -> str | None:
    if context.view.vassals:
        return f"Your own vassals will pass to {context.name(kingdom)} with you."
    return None


class Submit(Declaration, frozen=True, kw_only=True):
    """Become the vassal of a much greater kingdom, once this turn's battles are over.

    You pay tribute, and neither it nor its vassals can attack you any more. Your own vassals go
    with you. You can rebel later, as any vassal can.
    """

    title = "Submit"
    family = Family.LORDSHIP
    rule = OptionalRule.VASSALS
    code = "V S {kingdom}"
    words = "Submit to {kingdom}"
    confirm = "Give up your freedom and your rank? Only a rebellion can win them back."
    kingdom: ForeignKingdomCode
    checks = (not_a_team_mate, both_are_free, is_much_greater)
    notes = (gives_up_vassals,)

    @classmethod
    def figures(cls, tuning: Tuning) -> str:
        measure = "notoriety" if tuning.rules.ranks else "provinces"
        return f"You may have at most {tuning.vassals.submission:.0%} of its {measure}."

    @property
    def slot(self) -> Hashable:
        return self.kind()


def submit(play: Play, turn_orders: TurnOrders) -> None:
    for given in turn_orders.of(Submit):
        if reason := _either_serves(play.world.overlords, given.kingdom, given.order.kingdom):
            given.fail(reason)
        else:
            make_vassal(play, given.kingdom, given.order.kingdom, by=None)
            given.done()
