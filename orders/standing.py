"""What passes from one sheet to the next: standing commands and saved battle plans."""

from games.models import Seat
from orders.models import Sheet
from orders.paper import Entry, Paper
from orders.rules.sheet.desk import Desk
from orders.rules.sheet.order import Order
from orders.rules.sheet.review import fault


def inherited(seat: Seat, number: int, desk: Desk) -> Paper:
    """A blank sheet that remembers what the last one written on the page did."""
    earlier = Sheet.objects.filter(
        turn__game=seat.game_id,
        turn__number__lt=number,
        kingdom=seat.kingdom,
        page_state__has_key="standing",
    )
    state = earlier.order_by("-turn__number").values_list("page_state", flat=True).first() or {}
    last = Paper.read([], {name: state.get(name, []) for name in ("standing", "formations")})
    living = {
        key: order for key, order in last.standing.items() if order.subject in desk.characters
    }
    return Paper(standing=living, formations=last.formations)


def carry_over(paper: Paper, desk: Desk) -> None:
    """Write in the standing commands. One that cannot be obeyed today waits for a later turn."""
    for key, order in paper.standing.items():
        if not fault(desk, order):
            paper.write(key, Entry(order))


def standing_orders(seat: Seat, number: int, desk: Desk) -> list[Order]:
    """The orders of a player who has saved no sheet for this turn."""
    paper = inherited(seat, number, desk)
    carry_over(paper, desk)
    return paper.orders
