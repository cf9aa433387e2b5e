"""The empty fields of every command and declaration, which the page shows without the server."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.orders.sheet.order import Declaration, Order
from games.wording import say
from orders.page.checker import SheetChecker, kinds_of
from orders.page.commands import ArmyLine, CharacterLine
from orders.page.widgets import blank_widgets


def blank_fields(checker: SheetChecker) -> SafeString:
    """A `<template>` for each kind of order, in which LINE stands for a line's key."""
    supplied: dict[type[Order], str] = {Declaration: ""}
    supplied |= {line.base: line.field for line in (CharacterLine, ArmyLine)}
    kinds = [
        (kind.kind(), say(kind.title), blank_widgets(checker.context, kind, without=field))
        for base, field in supplied.items()
        for kind in kinds_of(base)
        if checker.context.tuning.rules.allow(kind.rule)
    ]
    return render_to_string("orders/blanks.html", {"kinds": kinds})
