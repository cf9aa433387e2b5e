"""Receipts for the sheets that are handed in on the site."""

from datetime import timedelta

from django.utils import timezone

from engine.orders.sheet.review import review
from games.models import HandIn, Notice, Turn
from games.news import SheetReceipt
from games.notices import tell
from hyboria.mail.answers import order_item
from hyboria.mail.errors import logging_errors
from orders.writing import OpenSheet

SETTLED_AFTER = timedelta(minutes=2)  # a player who is still tinkering gets one receipt, not ten
FORGOTTEN_AFTER = timedelta(hours=1)


def receipt_key(turn: Turn, revision: int) -> str:
    return f"receipt:{turn.pk}:{revision}"


def write_receipts() -> None:
    """One for each sheet that has been marked ready and then left alone."""
    now = timezone.now()
    settled = HandIn.objects.filter(
        ready=True,
        seat__game__solo=False,
        seat__player__isnull=False,
        saved_at__range=(now - FORGOTTEN_AFTER, now - SETTLED_AFTER),
    )
    for hand_in in settled.select_related("turn", "seat__game"):
        seat, turn = hand_in.seat, hand_in.turn
        if seat.tenures.filter(began_at__gt=hand_in.saved_at).exists():
            continue  # an earlier ruler's
        sheets = turn.sheets.filter(kingdom=seat.kingdom)
        key = receipt_key(turn, sheets.values_list("revision", flat=True).first() or 0)
        if not Notice.objects.filter(user=seat.player_id, key=key).exists():
            with logging_errors(f"write a receipt for hand-in {hand_in.pk}"):
                receipt = _receipt(OpenSheet(seat, turn.number))
                tell([seat.player_id], seat.game, receipt, key=key)


def _receipt(sheet: OpenSheet) -> SheetReceipt:
    context = sheet.context()
    verdict = review(context, sheet.working.orders)
    return SheetReceipt(
        sheet.turn.number,
        accepted=[order_item(context, order) for order in verdict.accepted],
        refused=[order_item(context, *each) for each in verdict.refused.items()],
    )
