"""Which orders exist, and which a kingdom may give today."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Annotated, Any

from msgspec import Meta, Struct
from rest_framework.request import Request

from engine.catalogue.orders import order_kinds
from engine.events.reasons.wording import sentence
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Kind, Noun
from engine.orders.sheet.order import (
    ArmyCommand,
    CharacterCommand,
    Declaration,
    Family,
    Order,
    TroopCommand,
    WarForm,
)
from engine.orders.sheet.review import could_pass
from engine.world.terms import army_order, court_order
from games.access import seat_or_404
from games.wording import say
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import InvalidRequestError
from hyboria.api.order_json import AnyOrder, field_named, kind_named, read_values
from hyboria.api.paging import Page, Paging, paged
from hyboria.api.world_list import PagingInWorld, chosen_world
from hyboria.manual.editions import Edition, edition_of
from hyboria.manual.entries import ManualEntry, entries
from kingdoms.storage import scenario_of, tuning_of
from orders.page.checker import SheetChecker
from orders.writing import OpenSheet

MOST_TRIED = 1000  # values of one field


class OrderField(Struct):
    name: str
    noun: Noun
    takes: str
    required: bool


class OrderKind(Struct, kw_only=True):
    """A kind of order. One with a `confirm` question is saved only with "confirm": true."""

    kind: str
    title: str
    family: Family
    sort: str
    help: str
    words: str
    code: str
    confirm: str
    fields: list[OrderField]
    example: AnyOrder
    example_text: str


class Commandable(Struct):
    """Who takes a command. `given` is the field by which an order names them."""

    subject: str
    given: dict[str, str | int]
    kinds: list[str]


class LegalOrders(Struct):
    """The kinds of order that could be added to the saved sheet, and its war forms, blank."""

    turn: int
    commands: list[Commandable]
    declarations: list[str]
    forms: list[AnyOrder]


class SubjectQuery(RequestBody):
    subject: Annotated[
        str, Meta(description="Only this one's commands: AQUI-3, IA-1, troop 2.")
    ] = ""


class Question(RequestBody):
    kind: str
    field: str
    given: Annotated[dict[str, Any], Meta(description="The fields already chosen.")] = {}


class Choice(Struct):
    value: Any
    label: str


class FieldChoices(Struct):
    """The legal values of a field, or of one item of a list. If `open_ended`, others may do too."""

    choices: list[Choice]
    open_ended: bool


class OrderKinds(Endpoint):
    @operation("listOrderKinds")
    def get(self, request: Request, query: PagingInWorld) -> Page[OrderKind]:
        """Every kind of order, with its fields, its help and an example."""
        edition = edition_of(chosen_world(query.world))
        return paged(request, query, entries(edition), lambda shown: map(_describe, shown))


class GameOrderKinds(Endpoint):
    @operation("listGameOrderKinds")
    def get(self, request: Request, game_id: int, query: Paging) -> Page[OrderKind]:
        """Every kind of order, with this game's own figures in its help."""
        game = seat_or_404(request, game_id).game
        edition = Edition(tuning_of(game), world=scenario_of(game))
        return paged(request, query, entries(edition), lambda shown: map(_describe, shown))


class Legal(Endpoint):
    @operation("getLegalOrders")
    def get(self, request: Request, game_id: int, query: SubjectQuery) -> LegalOrders:
        """What each character, army and new troop can be told, and what can be declared."""
        checker = SheetChecker(OpenSheet(seat_or_404(request, game_id)))
        wanted = query.subject.strip().lower()
        commands = [
            Commandable(subject, given, [kind.kind() for kind in checker.kinds(base, **given)])
            for subject, base, given in _subjects(checker.context)
            if wanted in ("", subject.lower())
        ]
        if wanted and not commands:
            known = ", ".join(subject for subject, *_ in _subjects(checker.context))
            raise InvalidRequestError(f"“{query.subject}” takes no command. These do: {known}.")
        forms = (kind for kind in order_kinds().values() if issubclass(kind, WarForm))
        return LegalOrders(
            checker.sheet.turn.number,
            commands,
            [kind.kind() for kind in checker.kinds(Declaration)],
            [blank for kind in forms for blank in kind.blanks(checker.context)],
        )


class Choices(Endpoint):
    @operation("getChoices")
    def post(self, request: Request, game_id: int, body: Question) -> FieldChoices:
        """The values of one field that make a legal order, beside those on the saved sheet."""
        checker = SheetChecker(OpenSheet(seat_or_404(request, game_id)))
        kind = kind_named(body.kind)
        field, given = field_named(kind, body.field), read_values(kind, body.given)
        context = checker.context_at(kind.stage)
        for name, value in given.items():
            if reason := kind.fields()[name].fault(context, value):
                raise InvalidRequestError(sentence(reason, context.scenario))
        item = field.parts[0] if field.noun is Noun.LIST else field
        tried = list(islice(_options(context, item), MOST_TRIED + 1))
        if item.noun in (Noun.LIST, Noun.TEXT) or len(tried) > MOST_TRIED:
            return FieldChoices([], open_ended=True)

        def passes(value: object) -> bool:
            whole = value if item is field else (value,)
            fixed = {**given, body.field: whole}
            return not field.fault(context, whole) and could_pass(context, kind, **fixed)

        choices = [Choice(value, item.label(context, value)) for value in filter(passes, tried)]
        return FieldChoices(choices, item.open_ended)


def _options(context: SheetContext, kind: Kind[Any]) -> Iterator[Any]:
    if kind.noun is Noun.PAIR:
        return product(*(part.options(context) for part in kind.parts))
    return iter(kind.options(context))


def _subjects(context: SheetContext) -> Iterator[tuple[str, type[Order], dict[str, str | int]]]:
    for character in sorted(context.characters, key=court_order):
        yield character, CharacterCommand, {"character": character}
    for army in sorted(context.armies, key=army_order):
        if context.armies[army].kind.is_imperial:
            yield army, ArmyCommand, {"army": army}
    for troop in range(1, len(context.view.forces.pool) + 1):
        yield f"troop {troop}", TroopCommand, {"troop": troop}


def _describe(entry: ManualEntry) -> OrderKind:
    return OrderKind(
        kind=entry.name,
        title=entry.title,
        family=entry.family,
        sort=entry.sort,
        help="\n\n".join(entry.paragraphs),
        words=entry.words,
        code=entry.code,
        confirm=say(entry.kind.confirm),
        fields=[
            OrderField(name, field.noun, entry.takes(name), name not in entry.kind.clauses)
            for name, field in entry.kind.fields().items()
        ],
        example=entry.example,
        example_text=str(entry.example),
    )
