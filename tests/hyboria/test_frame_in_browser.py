import pytest

from games.models import User
from tests.support.browser import PHONE, assert_accessible


def test_a_newcomer_signs_up_and_her_browser_gives_her_time_zone(new_page, settings):
    settings.ACCOUNT_SIGNUP_REDIRECT_URL = "/accounts/"
    page = new_page(timezone_id="Europe/Berlin")
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("Valeria")
    page.get_by_label("Password").fill("red nails at dusk")
    page.get_by_role("button", name="Sign up").click()
    page.wait_for_url("**/accounts/")  # until the long menu has loaded, it has its first value
    assert page.get_by_label("Time zone").input_value() == "Europe/Berlin"
    assert User.objects.get().username == "Valeria"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_form_with_errors_is_accessible_on_a_phone(new_page, scheme):
    page = new_page(viewport=PHONE, color_scheme=scheme)
    page.goto("/accounts/login/")
    page.get_by_label("Name").fill("nobody")
    page.get_by_label("Password").fill("nothing")
    page.get_by_role("button", name="Sign in").click()
    assert "do not match" in page.get_by_role("alert").inner_text()
    tones = ("accent", "error", "warning", "success", "info")
    samples = "".join(
        f'<p class="notice {t}"><a href="/">Link</a> <b class="badge {t}">Badge</b>' for t in tones
    )
    page.locator("main").evaluate(
        "(main, html) => main.insertAdjacentHTML('beforeend', html)", samples
    )
    assert_accessible(page)


def test_the_chosen_theme_outlasts_the_page(page):
    page.goto("/accounts/login/")
    page.get_by_role("button", name="Light or dark").click()
    page.reload()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(25, 22, 19)"


def test_inline_script_does_not_run(page, console_errors):
    page.goto("/accounts/login/")
    page.locator("h1").evaluate("h1 => h1.setAttribute('onclick', 'window.ran = true')")
    page.locator("h1").click()
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in console_errors.pop()
