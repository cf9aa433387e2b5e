"""Reading, checking, saving and handing in a sheet."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.http import Http404
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request

from engine.forecast import forecast
from engine.orders.attempt import Attempt
from engine.orders.diplomacy.reminders import reminders
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Declaration, Order
from engine.orders.sheet.review import review
from engine.world.state.kingdom import Account
from engine.world.terms import Rating
from games.access import seat_or_404
from games.models import Turn
from games.wording import say
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import InvalidRequestError
from hyboria.api.games import TurnNumber
from hyboria.api.order_json import AnyOrder, read_json_orders
from hyboria.api.order_text import read_text_orders
from orders.campaigns import AttackForm
from orders.sheets import set_ready
from orders.working_sheet import MOST_DECLARATIONS, MOST_ORDERS, WorkingSheet, home_of
from orders.writing import OpenSheet, sheet_for_orders
from turns.suggest import advice_on

# Each is decoded on its own, so that one answer names every fault. The schema gives their shapes.
SentOrders = Annotated[
    list[dict[str, Any]],
    Meta(
        max_length=MOST_ORDERS,
        extra_json_schema={"items": {"$ref": "#/components/schemas/Order"}},
    ),
]


class Orders(RequestBody, kw_only=True):
    """A whole sheet. Give either `orders` or `text`."""

    orders: SentOrders | UnsetType = UNSET
    text: Annotated[str, Meta(description="Written orders, one a line.")] | UnsetType = UNSET


class SheetToSave(Orders, kw_only=True):
    """A whole sheet, to replace the revision that you read. Give either `orders` or `text`."""

    turn: TurnNumber
    revision: Annotated[int, Meta(ge=0)]
    ready: bool | UnsetType = UNSET
    confirm: Annotated[bool, Meta(description="Needed for orders that cannot be undone.")] = False


class Readiness(RequestBody):
    turn: TurnNumber
    ready: bool


class CheckedOrder(Struct):
    """One order as understood. If it has a `refusal`, it will not be carried out."""

    order: AnyOrder
    text: str
    refusal: str | None
    warnings: list[str]
    notes: Annotated[list[str], Meta(description="What follows from it, and is no mistake.")]
    odds: Annotated[float | None, Meta(description="The chance that it is carried out, 0 to 1.")]
    unknowns: Annotated[list[str], Meta(description="What the odds cannot know.")]


class TreasuryForecast(Struct):
    """In talents, supposing that orders succeed and no battle is fought. Revenue is positive."""

    before: int
    lines: dict[Account, int]
    after: int
    rating: Rating
    likely: Annotated[
        int, Meta(description="`after`, without tribute that is unlikely to be paid.")
    ]
    low: Annotated[int, Meta(description="What a peace may leave at worst; otherwise `after`.")]
    high: Annotated[int, Meta(description="What a peace may leave at best; otherwise `after`.")]
    unknowns: Annotated[list[str], Meta(description="What the forecast cannot know.")]


class Checked(Struct):
    turn: int
    verdicts: list[CheckedOrder]
    forecast: TreasuryForecast
    notes: Annotated[list[str], Meta(description="How lines of text were read, or passed over.")]
    reminders: Annotated[list[str], Meta(description="Promises falling due that it leaves unkept.")]


class SheetState(Checked):
    """A saved sheet. Its revision is 0 until the first save."""

    revision: int
    ready: bool
    orders: list[AnyOrder]
    text: str


class Suggestion(Struct):
    order: AnyOrder
    text: str
    reason: str


class Suggestions(Struct):
    turn: int
    suggestions: list[Suggestion]


class Council(Endpoint):
    @operation("getSuggestions")
    def get(self, request: Request, game_id: int) -> Suggestions:
        """What your council would add to the saved sheet, and why. Nothing is saved."""
        sheet = OpenSheet(seat_or_404(request, game_id))
        told = [Suggestion(order, str(order), reason) for order, reason in advice_on(sheet)]
        return Suggestions(sheet.turn.number, told)


class Check(Endpoint):
    @operation("checkOrders")
    def post(self, request: Request, game_id: int, body: Orders) -> Checked:
        """Judge a sheet for the open turn without saving it."""
        sheet = OpenSheet(seat_or_404(request, game_id))
        return _check(sheet, *orders_in(body, sheet.context()))


class CurrentSheet(Endpoint):
    @operation("getSheet")
    def get(self, request: Request, game_id: int) -> SheetState:
        """Your sheet for the open turn. Before the first save it holds your standing commands."""
        sheet = OpenSheet(seat_or_404(request, game_id))
        return _state(sheet, sheet.working.orders)

    @operation("saveSheet")
    def put(self, request: Request, game_id: int, body: SheetToSave) -> SheetState:
        """Replace the whole sheet. Illegal orders are saved too, and their verdicts say why."""
        seat = seat_or_404(request, game_id)
        sheet = sheet_for_orders(seat, body.turn)
        orders, notes = orders_in(body, sheet.context())
        unasked = [each for each in orders if each.confirm and each not in sheet.working.orders]
        if unasked and not body.confirm:
            message = 'Some orders cannot be undone. If you mean them, add "confirm": true.'
            questions = [f"{order}: {say(order.confirm)}" for order in unasked]
            raise InvalidRequestError(message, questions, "unconfirmed")
        sent = sheet.working.copy()
        sent.hold_only(orders)
        notes += _attacks_dropped(sheet.working, orders) + _gift_dropped(sheet.working, sent)
        sheet.working.become("the orders sent by the API", sent)
        sheet.save(body.revision, ready=None if body.ready is UNSET else body.ready)
        return _state(sheet, orders, notes)


class PastSheet(Endpoint):
    @operation("getPastSheet")
    def get(self, request: Request, game_id: int, turn: int) -> SheetState:
        """Your sheet for any turn, judged by what you knew then."""
        try:
            sheet = OpenSheet(seat_or_404(request, game_id), turn)
        except Turn.DoesNotExist:
            raise Http404(f"This game has no turn {turn}.") from None
        return _state(sheet, sheet.working.orders)


class Ready(Endpoint):
    @operation("setReady")
    def put(self, request: Request, game_id: int, body: Readiness) -> SheetState:
        """Say whether you have finished. Sending it twice does no harm."""
        seat = seat_or_404(request, game_id)
        sheet = sheet_for_orders(seat, body.turn)
        if body.ready and not sheet.revision and sheet.working.orders:
            sheet.save(ready=True)  # standing commands are not on the sheet until it is saved
        else:
            set_ready(seat, body.turn, body.ready)
        sheet.ready = body.ready
        return _state(sheet, sheet.working.orders)


def orders_in(body: Orders, context: SheetContext) -> tuple[list[Order], list[str]]:
    """The orders, and any notes on how they were read."""
    if body.orders is not UNSET and body.text is UNSET:
        orders, notes = read_json_orders(body.orders), list[str]()
    elif body.text is not UNSET and body.orders is UNSET:
        orders, notes = read_text_orders(body.text, context)
    else:
        raise InvalidRequestError("Give either “orders” or “text”, and not both.")
    orders = list(dict.fromkeys(orders))
    if sum(isinstance(order, Declaration) for order in orders) > MOST_DECLARATIONS:
        raise InvalidRequestError(f"A sheet holds at most {MOST_DECLARATIONS} declarations.")
    if len(orders) > MOST_ORDERS:
        raise InvalidRequestError(f"A sheet holds at most {MOST_ORDERS:,} orders.")
    return orders, notes


def _attacks_dropped(old: WorkingSheet, orders: list[Order]) -> list[str]:
    """A program may never have read the forms that the war table filled in."""
    sent = {home_of(order) for order in orders}
    return [
        f"“{entry.order}” was planned on the war table, and is now off the sheet. "
        "Send it with the rest, or the attack is called off."
        for key, entry in old.campaigns.items()
        if isinstance(entry.order, AttackForm) and key not in sent
    ]


def _gift_dropped(old: WorkingSheet, sent: WorkingSheet) -> list[str]:
    return [
        f"“{order}” is now off the sheet, and will not be repeated. "
        "Send it with the rest to go on giving."
        for order in old.yearly
        if not sent.yearly
    ]


def _state(sheet: OpenSheet, orders: list[Order], notes: Sequence[str] = ()) -> SheetState:
    return SheetState(
        **asdict(_check(sheet, orders, notes)),
        revision=sheet.revision,
        ready=sheet.ready,
        orders=orders,
        text="".join(f"{order}\n" for order in orders),
    )


def _check(sheet: OpenSheet, orders: Sequence[Order], notes: Sequence[str]) -> Checked:
    context = sheet.context()
    found = review(context, orders, warn=True)

    def verdict(order: Order) -> CheckedOrder:
        refusal = found.refused.get(order)
        odds, unknowns = None, []
        if refusal is None and isinstance(order, Attempt):
            odds = order.odds(context)
            unknowns = [] if odds is None else list(order.unknowns(context))
        warnings, remarks = found.warnings.get(order, []), found.notes.get(order, [])
        return CheckedOrder(order, str(order), refusal, warnings, remarks, odds, unknowns)

    ahead = forecast(context)
    treasury = TreasuryForecast(
        before=ahead.before,
        lines=ahead.lines,
        after=ahead.after,
        rating=ahead.rating,
        likely=ahead.likely,
        low=ahead.low,
        high=ahead.high,
        unknowns=list(ahead.unknowns),
    )
    verdicts = [verdict(order) for order in orders]
    return Checked(sheet.turn.number, verdicts, treasury, list(notes), reminders(context))
