"""Putting words in a computer ruler's mouth, so that a page's test holds however rulers think."""

import pytest
from msgspec.structs import replace

from tests.support.games import run
from tests.support.written import read_orders
from turns import inputs


def run_with_rulers(game, **says):
    """Play a turn on which rulers give no orders but these: `HILL={"answers": (...)}`."""
    complete = inputs.complete_sheets

    def staged(*arguments, **options):
        sheets = complete(*arguments, **options)
        for code in (code for code, sheet in sheets.items() if sheet.by_ruler):
            said = {"answers": (), "remarks": (), **says.get(code, {})}
            orders = tuple(read_orders(said.pop("orders", "")))
            sheets[code] = replace(sheets[code], orders=orders, **said)
        return sheets

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inputs, "complete_sheets", staged)
        run(game)
