"""The marks of a sheet: its orders, and the battles, threats and bonds that bear on them.

A mark's key is that of the line on which it is changed.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.optional.booty.raiding import TakeSlaves
from engine.optional.booty.slaves import SellSlaves
from engine.optional.building.sacking import Sack
from engine.optional.dragon.bids import BidForDragon, BidForSlayer
from engine.optional.night.attacks import AttackByNight
from engine.optional.under_dark.tunnels import DigTunnel
from engine.optional.vassals.revolt import Rebel
from engine.orders.court.rule import ActivelyRule
from engine.orders.forces.declarations import MoveCharacter
from engine.orders.forces.joining import Join
from engine.orders.forces.marching_orders import MoveArmy, destination
from engine.orders.missions.heroism import Protect
from engine.orders.missions.intrigue import Counterspying
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Family, Order
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.paths import open_to
from engine.world.terms import ArmyId, KingdomCode, ProvinceId
from games.wording import say
from kingdoms.atlas.marks import Mark, MarkKind, MarkTone
from orders.page.bargain_lines import AllyLine, ButtonLine, PromisesLine, ReplyLine
from orders.page.battle_form import BattleLine
from orders.page.layout import Layout
from orders.page.lines import SheetLine
from orders.page.receipt import details_of
from orders.page.war_forms import AttackLine, RaidLine

BY_FAMILY = {
    Family.RULERSHIP: MarkKind.RULE,
    Family.HEROISM: MarkKind.MISSION,
    Family.INTRIGUE: MarkKind.MISSION,
    Family.DIPLOMACY: MarkKind.ENVOY,
    Family.MAGIC: MarkKind.SPELL,
    Family.FORCES: MarkKind.RECRUIT,
    Family.WAR: MarkKind.INTENT,
    Family.DEFENCE: MarkKind.DEFENCE,
    Family.LORDSHIP: MarkKind.RULE,
    Family.TEMPLE: MarkKind.TEMPLE,
    Family.MISCHIEF: MarkKind.MISCHIEF,
    Family.BLACK_MAGIC: MarkKind.SPELL,
    Family.BUILDING: MarkKind.BUILD,
}
BY_ORDER: dict[type[Order], MarkKind] = {
    BidForDragon: MarkKind.DRAGON,
    BidForSlayer: MarkKind.GUARD,
    SellSlaves: MarkKind.MISCHIEF,
    TakeSlaves: MarkKind.MISCHIEF,
    Sack: MarkKind.MISCHIEF,
    DigTunnel: MarkKind.BUILD,
    AttackByNight: MarkKind.NIGHT,
}
GUARDING = Protect, Counterspying, Join
BONDS: dict[type[SheetLine], MarkKind] = {AllyLine: MarkKind.ALLY, PromisesLine: MarkKind.PROMISE}
TONES: dict[str, MarkTone] = {"error": "error", "warning": "warning"}
# The fields that can say where an order takes effect, the most telling first.
PLACING = Noun.PROVINCE, Noun.KINGDOM, Noun.ARMY, Noun.CHARACTER


def marks_of(layout: Layout) -> list[Mark]:
    """Orders that share a line, a place and a kind, as troops may, are one mark."""
    marks = [mark for line in layout.lines.values() for mark in _of_line(line)]
    marks += _plans_seen(layout.checker.context)
    distinct: dict[object, Mark] = {}
    for mark in marks:
        distinct.setdefault((mark.key, mark.kind, mark.province, mark.origin), mark)
    return list(distinct.values())


def _of_line(line: SheetLine) -> Iterator[Mark]:
    context, entries = line.checker.context, line.checker.sheet.working.entries
    tone = TONES.get(line.state, "")
    trouble = f" {line.trouble.text}" if line.trouble else ""
    if isinstance(line, BattleLine):
        marks = [Mark(MarkKind.BATTLE, line.blank.province, label=line.name)]
    elif isinstance(line, AttackLine):
        marks = list(attack_marks(context, line.form, line.name))
        if isinstance(line, RaidLine) and line.stands_for:
            marks.append(mark_of(context, line.slaving))
        tone = tone or ("warning" if line.idle else "")
    elif isinstance(line, ButtonLine):
        kind, seat = BONDS.get(type(line), MarkKind.ENVOY), capital_of(context, line.court)
        marks = [Mark(kind, seat, label=line.name, kingdom=line.court)] if seat else []
        tone = tone or ("foreign" if isinstance(line, ReplyLine) and line.idle else "")
    else:
        written = (entries.get(key) for key in dict.fromkeys([line.key, *line.stands_for]))
        marks = [mark_of(context, e.order, e.armies) for e in written if e and e.order]
    for mark in marks:
        yield replace(mark, key=line.key, tone=tone, label=f"{mark.label}.{trouble}")


def mark_of(context: SheetContext, order: Order, armies: Sequence[ArmyId] = ()) -> Mark:
    """Any order has one, even if it names what does not exist. `armies` are a campaign's."""
    kind = MarkKind.GUARD if isinstance(order, GUARDING) else BY_FAMILY[order.family]
    kind = BY_ORDER.get(type(order), kind)
    mark = Mark(kind, place_of(context, order), label=_label(context, order, armies))
    if isinstance(order, MoveArmy) and (force := context.armies.get(order.army)):
        via = _way(context, force.province, mark.province, naval=force.kind.is_naval)
        return replace(mark, kind=MarkKind.MARCH, origin=force.province, via=via)
    if isinstance(order, MoveCharacter):
        return replace(mark, kind=MarkKind.MISSION)
    if isinstance(order, IntentToInvade | IntentToRaid):
        return replace(mark, origin=_base_against(context, mark.province, armies))
    return mark


def _label(context: SheetContext, order: Order, armies: Sequence[ArmyId]) -> str:
    if isinstance(order, MoveArmy):
        goal = order.fields()["province"].label(context, order.province)
        return f"{order.army} moves to {goal}"
    told = [name.lower() if text == "yes" else text for name, text in details_of(context, order)]
    label = ": ".join(filter(None, (say(order.title), " · ".join(told))))
    return f"{label}, with {', '.join(armies)}" if armies else label


def place_of(context: SheetContext, order: Order) -> ProvinceId:
    """The province that it names, or else the seat of the court, army or character that it does."""
    if isinstance(order, ActivelyRule) and (who := context.characters.get(order.character)):
        return who.rules or who.province
    if isinstance(order, Rebel) and (overlord := context.view.overlord):
        return capital_of(context, overlord) or context.view.capital
    fields = order.fields()
    for noun in PLACING:
        for value in (getattr(order, name) for name in fields if fields[name].noun is noun):
            if noun is Noun.PROVINCE and value in context.scenario.lands:
                return ProvinceId(value)
            if noun is Noun.KINGDOM and (seat := capital_of(context, value)):
                return seat
            if noun is Noun.ARMY and value in context.armies:
                return destination(context, value)
            if noun is Noun.CHARACTER and value in context.characters:
                return context.characters[value].province
    return context.view.capital


def capital_of(context: SheetContext, kingdom: KingdomCode) -> ProvinceId | None:
    realm = context.scenario.realms.get(kingdom)
    return context.view.capitals.get(kingdom, realm.capital) if realm else None


def attack_marks(
    context: SheetContext, form: InvasionOrders | RaidOrders, name: str
) -> Iterator[Mark]:
    kind = MarkKind.INVASION if isinstance(form, InvasionOrders) else MarkKind.RAID
    armies = [army for army in form.force if army in context.armies]
    for army in armies:
        label = f"{name}, by {', '.join(armies)}"
        yield Mark(kind, form.province, origin=destination(context, army), label=label)
    if not armies:
        state = "is called off" if form.cancel else "is prepared, but no army is sent"
        yield Mark(MarkKind.INTENT, form.province, label=f"{name} {state}")


def _way(
    context: SheetContext, start: ProvinceId, goal: ProvinceId, *, naval: bool
) -> tuple[ProvinceId, ...]:
    """The provinces between the two on a shortest march; none, if there is no way."""
    if context.view.buildings and not naval:
        passable = open_to(context.scenario, context.is_friendly, naval=False)
        return tuple(context.marches(naval=False).way(start, goal, passable) or ())[:-1]
    steps, lands = context.reach(start, naval=naval), context.scenario.lands
    way, here = [], goal
    for step in range(steps.get(goal, 0) - 1, 0, -1):
        here = next(near for near in lands[here].neighbours if steps.get(near) == step)
        way.append(here)
    return tuple(reversed(way))


def _base_against(
    context: SheetContext, province: ProvinceId, armies: Sequence[ArmyId]
) -> ProvinceId | None:
    """Where on its border the largest of these armies, or else of the imperial ones, will stand."""
    border = context.scenario.lands[province].neighbours
    forces = sorted(context.armies.values(), key=lambda force: -len(force.troops))
    meant = (f for f in forces if (f.id in armies if armies else f.kind.is_imperial and f.troops))
    camps = (destination(context, force.id) for force in meant)
    return next((camp for camp in camps if camp in border), None)


def _plans_seen(context: SheetContext) -> Iterator[Mark]:
    for plan in (known.fact for known in context.view.intel.plans.values()):
        attack = "a raid on" if plan.raid else "an invasion of"
        plotter, ours = context.name(plan.kingdom), context.is_friendly(plan.province)
        yield Mark(
            MarkKind.THREAT if ours else MarkKind.INTENT,
            plan.province,
            key=f"province-{plan.province}",
            label=f"{plotter} has prepared {attack} {context.place(plan.province)}.",
            tone="" if ours else "foreign",
            kingdom=plan.kingdom,
        )
