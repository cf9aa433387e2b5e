"""The words of a receipt for mailed orders."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.text import Truncator

from games.deadlines import describe_deadline
from hyboria.post.mailed_orders import Contents, Delivery
from orders.rules.written.drafts import Sense

LONGEST_LIST = 600
ON_THE_SITE = "The receipt on the site says why."


def receipt(contents: Contents, delivery: Delivery, *, trusted: bool) -> str:
    """Unless the reader is `trusted`, it gives back their own words and nothing from the View."""
    sheet, lines = delivery.sheet, delivery.binding.lines
    passed = [line for line in lines if line.sense in (Sense.REMARK, Sense.SIGNATURE)]
    lists = _in_full(delivery) if trusted else _guarded(contents, delivery)
    lists["Passed over, as no order"] = [_item(line.text) for line in passed]
    context = {
        "sheet": sheet,
        "saved": delivery.saved,
        "deadline": describe_deadline(sheet.turn),
        "quoted": any(line.sense is Sense.QUOTED for line in lines),
        "other_texts": contents.other_texts,
        "lists": [(heading, _capped(items)) for heading, items in lists.items() if items],
    }
    return render_to_string("post/answer.txt", context).strip()


def _in_full(delivery: Delivery) -> dict[str, list[str]]:
    binding, verdict = delivery.binding, delivery.verdict
    written = set(binding.orders)
    return {
        "Not understood": [_item(line.text, line.problem) for line in binding.unreadable],
        "Understood, but refused": [_item(*each) for each in verdict.refused.items()],
        "Understood": [
            _item(order, *verdict.warnings.get(order, ()), whole=True)
            for order in binding.orders
            if order not in verdict.refused
        ],
        "Standing commands, kept": [_item(o) for o in verdict.accepted if o not in written],
        "Please check": [_item(line.text, *line.notes) for line in binding.lines if line.notes],
    }


def _guarded(contents: Contents, delivery: Delivery) -> dict[str, list[str]]:
    unread, refused, understood = [], [], []
    for line, bound in zip(contents.reading.lines, delivery.binding.lines, strict=True):
        if bound.sense is Sense.UNREADABLE:
            unread.append(_item(line.text, line.problem or ON_THE_SITE))
        elif any(order in delivery.verdict.refused for order in bound.orders):
            refused.append(_item(line.text, ON_THE_SITE))
        elif bound.orders:
            understood += [_item(each, whole=True) for each in line.drafts] or [_item(line.text)]
    return {"Not understood": unread, "Understood, but refused": refused, "Understood": understood}


def _item(what: object, *remarks: str, whole: bool = False) -> str:
    shown = Truncator(str(what)).chars(900 if whole else 200)
    return "\n".join([f"  {shown}", *(f"      {remark}" for remark in remarks)])


def _capped(items: Sequence[str]) -> list[str]:
    more = len(items) - LONGEST_LIST
    return [*items[:LONGEST_LIST], *([f"  … and {more:,} more"] if more > 0 else [])]
