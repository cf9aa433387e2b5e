"""Every kind of page, in the middle of a game, on a desktop and on a phone.

Set HYBORIA_TEST_SHOTS to a folder to keep a picture of each.
"""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from tests.support.browser import PHONE
from tests.support.routes import addresses_with_access

BATTLE = "/sandbox/?attacker=10+pikemen&defender=8+heavy-cavalry"
DESKTOP = {"width": 1280, "height": 800}
# The rules whose verdict can turn on the window's width.
ON_A_PHONE = ["scrollable-region-focusable", "link-name", "button-name", "label"]
# Left to preload, axe asks for the admin's imported style sheets at a wrong address.
AXE = """async options => (await axe.run({...options, preload: false})).violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .map(each => `${each.id} at ${each.nodes[0].target}: ${each.nodes[0].failureSummary}`)"""
FORMS = re.compile("forms/|widgets/|site/f")  # a page with other fields is of the same kind
STOCK = re.compile("^/admin/.*(password|history|delete|user/add|kingdoms/$)")  # Django's own
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


def kinds_of_page(midgame):
    """One address for each set of templates that makes a whole page, with who opens it."""
    clients, kinds = {part: Client() for part in ("visitor", *midgame.people)}, {}
    for part in set(clients) - {"visitor", "bystander"}:  # signing in would spend the reset link
        clients[part].force_login(midgame.people[part])
    wanted = [
        (address, admitted[0]) for address, admitted in addresses_with_access(midgame) if admitted
    ]
    wanted = [(address, part) for address, part in wanted if not STOCK.search(address)]
    for address, part in [
        *wanted,
        ("/", "owner"),
        ("/games/{forming}/", "stranger"),
        (BATTLE, "visitor"),
    ]:
        response = clients[part].get(address.format(**midgame.keys), follow=True)
        if response.status_code == 200 and b"<html" in response.getvalue()[:200]:
            kind = frozenset(
                each.name for each in response.templates if not FORMS.search(each.name or "")
            )
            kinds.setdefault(kind, (address.format(**midgame.keys), part))
    return list(kinds.values())


def faults_of(page, name):
    if page.evaluate("!window.htmx && document.querySelector('[hx-get]') !== null"):
        yield f"{name} uses htmx, and does not include site/htmx.html"
    for viewport, options in (
        (DESKTOP, {"resultTypes": ["violations"]}),
        (PHONE, {"runOnly": ON_A_PHONE}),
    ):
        page.set_viewport_size(viewport)
        width = viewport["width"]
        yield from (f"{name} at {width} px: {fault}" for fault in page.evaluate(AXE, options))
        if (overflow := page.evaluate(OVERFLOW)) > 0:
            yield f"{name} is {overflow} px wider than a window of {width}"
        if folder := os.environ.get("HYBORIA_TEST_SHOTS"):
            file = f"{width}-{re.sub(r'[^a-zA-Z0-9]+', '-', name)[:60]}.png"
            page.screenshot(path=Path(folder, file), full_page=True)


@pytest.mark.long
def test_every_kind_of_page_is_accessible_fits_and_logs_no_error(midgame, new_page, sign_in):
    page, faults = new_page(), []
    page.add_init_script(Axe().axe_script)
    kinds = kinds_of_page(midgame)
    for address, part in kinds:
        page.context.clear_cookies()
        if part != "visitor":
            sign_in(page, midgame.people[part])
        page.set_viewport_size(DESKTOP)
        page.goto(address)
        faults += faults_of(page, f"{address} for {part}")

    assert len(kinds) > 50
    assert not faults, "\n".join(faults)
