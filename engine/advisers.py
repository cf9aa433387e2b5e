"""The order in which a computer ruler hears its advisers.

The three services differ in which advisers they hear. The earlier an adviser speaks, the better its
claim on people and money.
"""

from collections.abc import Callable, Iterable, Sequence

from engine.optional.black_magic import adviser as black_magic
from engine.optional.booty import adviser as booty
from engine.optional.bounties import adviser as bounties
from engine.optional.building import adviser as building
from engine.optional.castles import adviser as castles
from engine.optional.dragon import adviser as dragon
from engine.optional.faith import adviser as faith
from engine.optional.forging import adviser as forging
from engine.optional.night import adviser as night
from engine.optional.ranks import adviser as ranks
from engine.optional.summoning import adviser as summoning
from engine.optional.vassals import adviser as vassals
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Order
from engine.rulers import diplomacy, recruiting, troops
from engine.rulers.bargaining import keeping, proposals
from engine.rulers.court import assignments, captives, seats
from engine.rulers.draft import Advice, Role, SheetDraft
from engine.rulers.levels import Level
from engine.rulers.war import battles, campaigns, defence, invasions, navy, raids, relief, staff

Adviser = Callable[[SheetDraft], object]
ATTACK_FORMS: tuple[Adviser, ...] = (invasions.march, raids.send_raiders)
EVERY_ADVISER: tuple[Adviser, ...] = (
    keeping.answer_waiting_offers,
    keeping.pay_what_is_promised,
    captives.buy_back,
    forging.keep_at_work,
    troops.assign_the_pool,
    battles.draw_up,
    *ATTACK_FORMS,
    relief.march_to_the_battle,
    keeping.raid_before_it_is_too_late,
    ranks.raid_for_rank,
    campaigns.plan,
    navy.sail,
    keeping.raid_as_promised,
    raids.plan,
    defence.post_guards,
    defence.set_standing_orders,
    staff.staff_the_rest,
    troops.regroup,
    night.choose_the_hour,
    vassals.call_to_war,
    vassals.rebel,
    vassals.submit,
    booty.choose_the_booty,
    booty.sell_slaves,
    faith.tend_the_temple,
    black_magic.pay_the_mages,
    castles.raise_castles,
    building.sack,
    building.build,
    recruiting.recruit,
    black_magic.cast,
    dragon.bid,
    bounties.put_a_price,
    diplomacy.tend_alliances,
    keeping.share_with_allies,
    proposals.propose,
    captives.price_prisoners,
    seats.fill,
    summoning.call_from_the_ranks,
    assignments.assign_errands,
    staff.ready_the_casters,
    diplomacy.send_tribute,
)
CARETAKERS: tuple[Adviser, ...] = (
    forging.keep_at_work,
    troops.assign_the_pool,
    battles.draw_up,
    *ATTACK_FORMS,
    night.choose_the_hour,
    defence.post_guards,
    defence.set_standing_orders,
    faith.give_as_usual,
    recruiting.recruit,
    assignments.assign_errands,
)


def rule(
    context: SheetContext,
    saved: Sequence[Order] = (),
    reserved: Iterable[str] = (),
    level: Level = Level.NORMAL,
    *,
    stand_in: bool = False,
) -> list[Order]:
    """The sheet of a kingdom that has no player, or the rest of one whose player is away.

    `reserved` names the characters, armies and troops that are to be given no orders. A
    `stand_in` keeps its player's promises, but makes and answers no offers.
    """
    draft = SheetDraft(context, Role.STAND_IN if stand_in else Role.RULER, saved, reserved, level)
    return [advice.order for advice in _hear(draft, EVERY_ADVISER)]


def caretake(
    context: SheetContext, saved: Sequence[Order] | None, standing: Sequence[Order] = ()
) -> list[Order]:
    """What to add to a player's unfinished sheet; `saved` is None if the turn was missed."""
    advisers = CARETAKERS if saved is None else ATTACK_FORMS
    draft = SheetDraft(context, Role.CARETAKER, saved or standing, level=Level.HARD)
    return [advice.order for advice in _hear(draft, advisers)]


def counsel(
    context: SheetContext, saved: Sequence[Order] = (), reserved: Iterable[str] = ()
) -> list[Advice]:
    """Orders for the lines that a player has left blank, each with its reason.

    `reserved` names the characters, armies and troops whose commands are begun but unfinished.
    """
    return _hear(SheetDraft(context, Role.COUNCIL, saved, reserved, Level.HARD), EVERY_ADVISER)


def _hear(draft: SheetDraft, advisers: Sequence[Adviser]) -> list[Advice]:
    for adviser in advisers:
        adviser(draft)
    return draft.final_advice()
