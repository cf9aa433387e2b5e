"""A sheet as text that reads back the same, with a comment for each line still to be filled in."""

from collections.abc import Iterable, Iterator, Sequence

from engine.catalogue.orders import order_kinds
from engine.notation.naming import WIDTH, by_name
from engine.notation.parsed import Header
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Command, Declaration, Family, Order, WarForm
from engine.world.terms import ProvinceId, army_order, court_order

_HOW = "# To fill in a line, take away its # and write the order at its end."


def print_sheet(context: SheetContext, orders: Sequence[Order], header: Header) -> str:
    commands: dict[str, list[Order]] = {}
    for order in orders:
        if isinstance(order, Command):
            commands.setdefault(order.subject, []).append(order)
    sections = {
        "Characters": list(_commands(context, _characters(context), commands)),
        "Armies": list(_commands(context, _armies(context), commands)),
        "Troops": list(_commands(context, _troops(context), commands)),
        "Commands": [by_name(context, order) for strays in commands.values() for order in strays],
        "Declarations": [by_name(context, o) for o in orders if isinstance(o, Declaration)],
        "War forms": list(_forms(context, orders)),
    }
    blocks = [[*_header(header), _HOW]]
    blocks += [
        [f"{title}:", *lines]
        for title, lines in sections.items()
        if lines or title == "Declarations"
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def order_lines(context: SheetContext, order: Order) -> list[str]:
    return form_lines(order) if isinstance(order, WarForm) else [by_name(context, order)]


def form_lines(order: WarForm) -> list[str]:
    """One short clause to a line, so that no mail program wraps it."""
    kind, kinds = type(order), order.fields()
    heading = {name: getattr(order, name) for name in kinds if name not in kind.clauses}
    blank = kind(**heading)
    lines = [str(blank)]
    for name in kind.clauses:
        value = getattr(order, name)
        if value == getattr(blank, name):
            continue
        # A list grows with each clause, so it can be given an item at a time.
        is_long = kinds[name].noun is Noun.LIST and kinds[name].parts[0].parts
        for part in [(item,) for item in value] if is_long else [value]:
            lines.append("  " + kind.clauses[name].format_map({name: kinds[name].write(part)}))
    return lines


def names_in(context: SheetContext, order: Order) -> list[str]:
    """What an order's numbers and codes stand for, each as a name with its code."""
    labels = (
        (part.label(context, value), part.write(value))
        for name, kind in order.fields().items()
        for part, value in kind.simple_values(getattr(order, name))
        if part.noun not in (Noun.FLAG, Noun.TEXT)
    )
    return list(dict.fromkeys(label for label, written in labels if label != written))


def _header(header: Header) -> Iterator[str]:
    game = f" in game {header.game}" if header.game else ""
    yield f"Orders for {header.kingdom}{game}, turn {header.turn}"
    if header.authentication:
        yield f"Authentication: {header.authentication}"


def _commands(
    context: SheetContext, subjects: Iterable[tuple[str, str]], commands: dict[str, list[Order]]
) -> Iterator[str]:
    """Each subject's command is taken from `commands`, which is left with those to nobody."""
    for subject, about in subjects:
        about = " ".join("".join(each for each in about if each not in '()"_').split())
        given = commands.pop(subject, [])
        remarks = (about, about.partition(",")[0])
        for order in given:
            written = by_name(context, order)
            yield _short([*(f"{written}  # {each}" for each in remarks), written])
        if not given:
            yield _short([f"# {subject.removeprefix('troop ')} ({each})" for each in remarks])


def _short(lines: list[str]) -> str:
    return next((line for line in lines if len(line) <= WIDTH), lines[-1])


def _characters(context: SheetContext) -> Iterator[tuple[str, str]]:
    for code in sorted(context.characters, key=court_order):
        if code not in context.in_battle:
            who = context.characters[code]
            where = f"with {who.army}" if who.army else f"in {_land(context, who.province)}"
            yield code, f"{who.name}, {who.calling.label}, {'captive ' * bool(who.captor)}{where}"


def _armies(context: SheetContext) -> Iterator[tuple[str, str]]:
    for code in sorted(context.armies, key=army_order):
        force = context.armies[code]
        if force.kind.is_imperial and code not in context.in_battle:
            yield code, f"in {_land(context, force.province)}, {len(force.troops)} strong"


def _troops(context: SheetContext) -> Iterator[tuple[str, str]]:
    for number, troop in enumerate(context.view.forces.pool, 1):
        yield f"troop {number}", f"{context.scenario.troop_types[troop.type].name}, unassigned"


def _land(context: SheetContext, province: ProvinceId) -> str:
    return f"{context.scenario.lands[province].name} {province}"


def _forms(context: SheetContext, orders: Sequence[Order]) -> Iterator[str]:
    filled = [order for order in orders if isinstance(order, WarForm)]
    yield from (line for order in filled for line in form_lines(order))
    slots = {order.slot for order in filled}
    for kind in order_kinds().values():
        # Every province has a defence form, and its orders stand without one.
        if issubclass(kind, WarForm) and kind.family is Family.WAR:
            yield from (f"# {blank}:" for blank in kind.blanks(context) if blank.slot not in slots)
