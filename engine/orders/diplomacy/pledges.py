"""The sides of an offer as fields of an order: how pledges are written, and which can be made."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from engine.events.reasons import Reason
from engine.events.reasons.bargains import (
    HoldsNoLand,
    KeepsOutOfItsOwn,
    NotTheirsToGetBack,
    NotTheirsToRelease,
    TermOutOfRange,
    WarDateOutOfRange,
    WarNeedsAThird,
)
from engine.events.reasons.teams import TeamMatesNeverPart
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import CHARACTER, KINGDOM, LEVEL, PROVINCE
from engine.orders.sheet.kinds import Kind, Noun, many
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
from engine.world.terms import KingdomCode, kingdom_of

NOTHING = "nothing"  # how an empty side is written


def _term_out_of_range(context: SheetContext, turns: int) -> Reason | None:
    most = context.tuning.bargains.longest
    return None if 1 <= turns <= most else TermOutOfRange(most)


def war_dates(context: SheetContext) -> range:
    """The turns by which a war can be pledged on this sheet."""
    today, numbers = context.view.today.turn, context.tuning.bargains
    return range(today + numbers.time_for_war, today + numbers.longest + 1)


def _date_out_of_range(context: SheetContext, turn: int) -> Reason | None:
    dates = war_dates(context)
    return None if turn in dates else WarDateOutOfRange(dates[0], dates[-1])


_TERM: Kind[int] = Kind(Noun.NUMBER, r"\d{1,9}", read=int, fault=_term_out_of_range)
_DATE = replace(_TERM, fault=_date_out_of_range)

# Each kind of pledge, with the kinds of its fields in their order.
PLEDGE_FIELDS: dict[type[Pledge], dict[str, Kind[Any]]] = {
    AlliancePledge: {},
    TrucePledge: {"turns": _TERM},
    WarPledge: {"kingdom": KINGDOM, "by": _DATE},
    KeepOutPledge: {"province": PROVINCE, "turns": _TERM},
    GiftPledge: {"level": LEVEL},
    ReleasePledge: {"captive": CHARACTER},
}
_WRITTEN: dict[type[Pledge], str] = {
    AlliancePledge: "alliance",
    TrucePledge: "truce for {turns} turns?",
    WarPledge: "war on {kingdom} by turn {by}",
    KeepOutPledge: "keep out of {province} for {turns} turns?",
    GiftPledge: "{level} gift",
    ReleasePledge: "release {captive}",
}


def values_in(pledge: Pledge) -> Iterator[tuple[str, Kind[Any], Any]]:
    """Each field of a pledge, with its kind and its value."""
    for name, kind in PLEDGE_FIELDS[type(pledge)].items():
        yield name, kind, getattr(pledge, name)


def _pattern(pledge: type[Pledge], group: str) -> str:
    fields = PLEDGE_FIELDS[pledge].items()
    return _WRITTEN[pledge].format_map({name: group.format(kind.pattern) for name, kind in fields})


def _read(text: str) -> Pledge:
    for pledge, fields in PLEDGE_FIELDS.items():
        if found := re.fullmatch(_pattern(pledge, "({})"), text, re.IGNORECASE):
            written = zip(fields.values(), found.groups(), strict=True)
            return pledge(*(kind.read(each) for kind, each in written))
    raise ValueError(f"“{text}” is no pledge.")


def _label(context: SheetContext, pledge: Pledge) -> str:
    match pledge:
        case WarPledge(kingdom=enemy):
            return str(pledge).replace(enemy, KINGDOM.label(context, enemy), 1)
        case KeepOutPledge(province=province):
            return str(pledge).replace(str(province), PROVINCE.label(context, province), 1)
        case ReleasePledge(captive=captive):
            return f"release {context.who(captive)}"
    return str(pledge)


def _fault(context: SheetContext, pledge: Pledge) -> Reason | None:
    faults = (kind.fault(context, value) for _, kind, value in values_in(pledge))
    return next(filter(None, faults), None)


def _usual_pledges(context: SheetContext) -> Iterator[Pledge]:
    """Those of the usual length that concern the kingdom and its borders. Others may be made."""
    view, scenario, turns = context.view, context.scenario, context.tuning.bargains.usual
    yield AlliancePledge()
    yield TrucePledge(turns)
    yield from map(GiftPledge, LEVEL.options(context))
    captives = (who.id for who in context.characters.values() if who.captor)
    yield from map(ReleasePledge, sorted((*captives, *view.court.prisoners)))
    border = {near for held in view.provinces for near in scenario.lands[held].neighbours}
    for owner in sorted({context.owner(each) for each in border} - {view.kingdom}):
        if owner in scenario.realms:
            yield WarPledge(owner, view.today.turn + turns)
    yield from (KeepOutPledge(each, turns) for each in sorted({*border, *view.provinces}))


PLEDGE: Kind[Pledge] = Kind(
    Noun.PLEDGE,
    "|".join(_pattern(pledge, "(?:{})") for pledge in PLEDGE_FIELDS),
    read=_read,
    options=_usual_pledges,
    label=_label,
    fault=_fault,
    open_ended=True,
)
_SEVERAL = many(PLEDGE)
SIDE = replace(
    _SEVERAL,
    pattern=f"{_SEVERAL.pattern}|{NOTHING}",
    read=lambda text: () if text.lower() == NOTHING else _SEVERAL.read(text),
    write=lambda pledges: _SEVERAL.write(pledges) or NOTHING,
    open_ended=True,
)
Pledges = Annotated[tuple[Pledge, ...], SIDE]


def cannot_be_pledged(
    context: SheetContext, pledge: Pledge, by: KingdomCode, to: KingdomCode
) -> Reason | None:
    """Why one party could not promise this to the other. The sheet's kingdom is one of the two."""
    match pledge:
        case WarPledge(kingdom=enemy) if enemy in (by, to):
            return WarNeedsAThird()
        case WarPledge(kingdom=enemy) if enemy in mates_in(context.view.teams, by):
            return TeamMatesNeverPart(by, enemy)
        case WarPledge(kingdom=enemy) if enemy in mates_in(context.view.teams, to):
            return TeamMatesNeverPart(to, enemy)
        case WarPledge(kingdom=enemy) if not _holds_land(context, enemy):
            return HoldsNoLand(enemy)
        case KeepOutPledge(province=province) if context.owner(province) == by:
            return KeepsOutOfItsOwn(province, by)
        case ReleasePledge(captive=captive) if by == context.view.kingdom:
            if captive not in context.view.court.prisoners or kingdom_of(captive) != to:
                return NotTheirsToGetBack(context.named(captive), to)
        case ReleasePledge(captive=captive):
            if captive not in context.characters or context.characters[captive].captor != by:
                return NotTheirsToRelease(context.named(captive), by)
    return None


def _holds_land(context: SheetContext, kingdom: KingdomCode) -> bool:
    ever = (*context.scenario.homelands[kingdom], *context.view.conquered)
    return any(
        context.owner(each) == kingdom and not context.scenario.lands[each].sea for each in ever
    )
