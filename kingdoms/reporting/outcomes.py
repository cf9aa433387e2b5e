"""What came of each order, with names in the place of its codes."""

from collections import Counter
from collections.abc import Iterator
from string import Formatter
from typing import Any

from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.wording import sentence
from engine.optional.forging.fields import artefact_of
from engine.optional.summoning.fields import creature_of
from engine.orders.diplomacy.pledges import values_in
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import Order
from engine.world.bargains import Pledge
from engine.world.state.character import Person
from engine.world.terms import CharacterId, Terrain
from games.wording import say
from kingdoms.reporting.blocks import Block, Cell, ReportTable, Value
from kingdoms.reporting.context import ReportContext

_VERDICTS = {
    OrderStatus.CARRIED_OUT: Cell("Carried out", 2, "badge success"),
    OrderStatus.FAILED: Cell("Failed", 1, "badge warning"),
    OrderStatus.REFUSED: Cell("Refused", 0, "badge error"),
    OrderStatus.UNANSWERED: Cell("Not carried out", 0, "badge error"),
}
# The words of an order that a name makes needless: "Protect Khemi (142)".
_SAID_BY_A_NAME = {
    Noun.PROVINCE: "Province ",
    Noun.TROOP_TYPE: "Troops type ",
    Noun.CREATURE: "Creature ",
    Noun.ARTEFACT: "Artefact ",
}


def order_blocks(context: ReportContext) -> list[Block]:
    outcomes, scenario = context.report.events_of(Outcome), context.writer.scenario
    done = sum(outcome.carried_out for outcome in outcomes)
    stood_in = all(outcome.by_caretaker for outcome in outcomes)
    counts = {"given": len(outcomes), "done": done, "failed": len(outcomes) - done}
    opening = context.prose("orders", stood_in=stood_in, **counts)
    # Twelve troops sent to one army make one line. What went wrong comes first.
    alike = Counter(
        (in_words(context, each), each.status, sentence(each.reason, scenario), each.by_caretaker)
        for each in sorted(outcomes, key=lambda outcome: outcome.carried_out)
    )
    rows: list[dict[str, Value]] = [
        {
            "Order": Cell(words, aside=_aside(count, by_caretaker and not stood_in)),
            "Result": _VERDICTS[status],
            "Remarks": reason,
        }
        for (words, status, reason, by_caretaker), count in alike.items()
    ]
    return [
        opening,
        ReportTable("Each order and what came of it", rows, stack=True, labelled=False),
    ]


def _aside(count: int, by_caretaker: bool) -> str:
    remarks = (f"{count} alike" if count > 1 else "", "by the caretaker" if by_caretaker else "")
    return ", ".join(filter(None, remarks))


def in_words(context: ReportContext, outcome: Outcome) -> str:
    writer, order = context.writer, outcome.order
    if not isinstance(order, Order):
        return writer.join([str(order)])
    if order.subject:
        lead = writer.format("{}: ", _filled(context, order, order.lead.rstrip()))
    else:
        lead = _filled(context, order, order.lead)
    clauses = writer.join((_filled(context, order, form) for form in order.clause_forms()), "; ")
    parts = (lead, _filled(context, order, order.words), " — " if clauses else "", clauses)
    return writer.join(parts, "")


def _filled(context: ReportContext, order: Order, form: str) -> str:
    """One of the order's written forms, with names for the values of its fields."""
    parts = []
    for words, field, _, _ in Formatter().parse(say(form)):
        if field is None:
            parts.append(words)
            continue
        kind, value = order.fields()[field], getattr(order, field)
        if name := _name(context, kind, value):
            if kind.noun is Noun.TROOP_TYPE and "count" in order.fields():
                name = f"× {name}"
            parts += [words.removesuffix(_SAID_BY_A_NAME.get(kind.noun, "")), name]
        else:
            parts += [words, *_spelt_out(context, kind, value)]
    return context.writer.join(parts, "")


def _spelt_out(context: ReportContext, kind: Kind[Any], value: Any) -> Iterator[str]:
    """A value as it is written, but with names for the characters and armies in a list."""
    if not kind.parts:
        named = kind.noun in (Noun.CHARACTER, Noun.ARMY, Noun.PLEDGE)
        name = _name(context, kind, value) if named else ""
        yield name or kind.write(value)
        return
    for place, (part, each) in enumerate(kind.split(value)):
        yield kind.between if place else ""
        yield from _spelt_out(context, part, each)


def _name(context: ReportContext, kind: Kind[Any], value: Any) -> str:
    """Nothing, where the value names nothing that is known: a refused order may hold anything."""
    writer, scenario = context.writer, context.writer.scenario
    ours = context.view.kingdom
    match kind.noun:
        case Noun.TEXT:
            return f"“{''.join(filter(str.isprintable, value))}”"
        case Noun.CHARACTER if person := _person(context, value):
            return writer.person(person)
        case Noun.ARMY if army := (context.last or context.view).forces.armies.get(value):
            return f"{army.name} ({value})" if army.name else ""
        case Noun.KINGDOM if value in scenario.realms or value in scenario.areas:
            return writer.kingdom(value)
        case Noun.PLEDGE:
            return _pledge(context, value)
        case Noun.TROOP:
            return _pool_troop(context, value)
        case Noun.TROOP_TYPE if 1 <= value <= len(types := scenario.numbered_types[ours]):
            return scenario.troop_types[types[value - 1]].name
        case Noun.CREATURE if 1 <= value <= len(scenario.creatures):
            return creature_of(scenario, value).name
        case Noun.ARTEFACT if 1 <= value <= len(scenario.artefacts):
            return artefact_of(scenario, value).name
        case Noun.CHOICE if isinstance(value, Terrain):
            return value.label
        case Noun.PROVINCE if value in scenario.lands:
            return writer.province(value)
    return ""


def _pledge(context: ReportContext, pledge: Pledge) -> str:
    """Its written form, with a name for the code that it holds."""
    for _, kind, value in values_in(pledge):
        if name := _name(context, kind, value):
            before, _, after = str(pledge).partition(kind.write(value))
            return context.writer.join((before, name, after), "")
    return ""


def _person(context: ReportContext, key: CharacterId) -> Person | None:
    # The earlier View comes first, since an officer's id passes to the successor.
    for view in filter(None, (context.last, context.view)):
        if courtier := view.court.characters.get(key):
            return courtier.person
        if prisoner := view.court.prisoners.get(key):
            return prisoner.person
        if seen := view.intel.characters.get(key):
            return seen.fact.person
        if fallen := [person for person in view.court.fallen if person.id == key]:
            return fallen[0]
    return None


def _pool_troop(context: ReportContext, number: int) -> str:
    pool = context.last.forces.pool if context.last else ()
    if not 1 <= number <= len(pool):
        return f"Troop {number}"
    return context.writer.scenario.troop_types[pool[number - 1].type].name
