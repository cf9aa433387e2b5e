"""The courts and pledges that are worth listing. Written orders may name any that are legal."""

from collections.abc import Iterable, Iterator

from engine.orders.diplomacy.alliances import no_battle_waits
from engine.orders.diplomacy.pledges import cannot_be_pledged
from engine.orders.payments.gifts import gift_of
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import LEVEL
from engine.world.bargains import (
    AlliancePledge,
    GiftPledge,
    KeepOutPledge,
    Pledge,
    ReleasePledge,
    TrucePledge,
    WarPledge,
)
from engine.world.teams import mates_in
from engine.world.terms import KingdomCode, ProvinceId
from kingdoms.narration import talents


def border_of(context: SheetContext, kingdom: KingdomCode) -> set[ProvinceId]:
    """The foreign provinces and seazones that touch a kingdom's own."""
    lands = context.scenario.lands
    held = {province for province in lands if context.owner(province) == kingdom}
    return {near for province in held for near in lands[province].neighbours} - held


def neighbours_of(context: SheetContext, kingdom: KingdomCode) -> list[KingdomCode]:
    owners = set(map(context.owner, border_of(context, kingdom)))
    return by_name(context, owners & context.scenario.realms.keys())


def by_name(context: SheetContext, courts: Iterable[KingdomCode]) -> list[KingdomCode]:
    return sorted(courts, key=lambda code: context.name(code).removeprefix("the "))


def cost_of(context: SheetContext, pledges: Iterable[Pledge]) -> str:
    """What the gift among the kingdom's own pledges would come to. Nothing, if there is none."""
    for pledge in pledges:
        if isinstance(pledge, GiftPledge) and not LEVEL.fault(context, pledge.level):
            cost = gift_of(context.tuning, context.view.treasury.talents, pledge.level)
            return f"Your gift would be {talents(cost)} today."
    return ""


def wars_for(context: SheetContext, by: KingdomCode, to: KingdomCode) -> list[WarPledge]:
    """On the kingdoms that one party could reach, but for the sheet's own allies."""
    view = context.view
    date = view.today.turn + context.tuning.bargains.usual
    enemies = (code for code in neighbours_of(context, by) if code not in context.friends)
    wars = (WarPledge(enemy, date) for enemy in enemies)
    return [war for war in wars if not cannot_be_pledged(context, war, by, to)]


def pledges_for(context: SheetContext, by: KingdomCode, to: KingdomCode) -> list[Pledge]:
    """What one party might promise the other, each for the usual term."""
    candidates = _candidates(context, by, to)
    return [each for each in candidates if not cannot_be_pledged(context, each, by, to)]


def _candidates(context: SheetContext, by: KingdomCode, to: KingdomCode) -> Iterator[Pledge]:
    view, turns = context.view, context.tuning.bargains.usual
    court = to if by == view.kingdom else by
    allied = court in view.relations.allies
    if not allied and not no_battle_waits(context, court):
        yield AlliancePledge()
    if not allied:
        yield TrucePledge(turns)
    if by != view.kingdom or view.treasury.talents > 0:
        yield GiftPledge(min(LEVEL.options(context)))
    captives = (who.id for who in context.characters.values() if who.captor)
    yield from map(ReleasePledge, sorted((*captives, *view.court.prisoners)))
    yield from wars_for(context, by, to)
    # Those that the one could attack, and that the other holds or might want. Allies never fight.
    wanted = {*border_of(context, to), *context.scenario.realms[to].goals}
    lands, mates = context.scenario.lands, mates_in(view.teams, by)
    reach = (each for each in border_of(context, by) if context.owner(each) not in mates)
    for province in sorted(reach, key=lambda each: lands[each].name):
        if not allied if context.owner(province) == to else province in wanted:
            yield KeepOutPledge(province, turns)
