"""The command sheet in a real browser. `sit(game)` opens it, as a tab of its own."""

import pytest

from orders.sheets import load_sheet
from tests.support.games import player, seat
from tests.support.sheets import saved

DESKTOP = {"width": 1400, "height": 900}


@pytest.fixture
def sit(new_page, sign_in):
    def open_sheet(game, kingdom="WEST", **options):
        page = new_page(**{"viewport": DESKTOP, **options})
        sign_in(page, player(game, kingdom))
        page.goto(f"/games/{game.pk}/sheet/")
        return page

    return open_sheet


@pytest.fixture
def offline(console_errors):
    def set_offline(page, down):
        page.context.set_offline(down)
        if not down:
            saved(page)
            assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
            console_errors.clear()

    return set_offline


def target(page, who="Imperial army 1", label="Move to province"):
    return line(page, who).get_by_role("combobox", name=label, exact=True)


def line(page, name):
    return page.get_by_role("group", name=name, exact=True).first


def open_battle(page):
    page.locator(".line.battle .fold > summary").first.click()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def command(page, who, title):
    line(page, who).get_by_label("Command", exact=True).select_option(label=title)


def find(within, text, label="Province"):
    within.get_by_role("combobox", name=label, exact=True).fill(text)
    within.get_by_role("listbox").get_by_role("option", name=text).click()


def orders(game, kingdom="WEST", turn=None):
    return sorted(str(order) for order in load_sheet(seat(game, kingdom), turn).orders)
