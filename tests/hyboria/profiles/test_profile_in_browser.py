"""A profile on a phone."""

from tests.support.browser import PHONE
from tests.support.games import account

SPILLING = "all => all.filter(each => each.scrollWidth > each.clientWidth).map(e => e.innerText)"


def test_a_newcomers_figures_keep_to_their_columns(new_page):
    account("ann")
    page = new_page(viewport=PHONE)
    page.goto("/players/@ann/")
    assert page.locator(".profile-stats small").evaluate_all(SPILLING) == []
