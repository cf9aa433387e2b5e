from threading import Event

import pytest

from games.letters.models import Letter
from games.models import Act, Game, User
from games.submissions import answers
from hyboria.api.models import Token
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import PASSWORD, account, player, start


@pytest.fixture
def look(tmp_path):
    def check(page, name):
        page.screenshot(path=tmp_path / f"{name}.png", full_page=True)
        assert_accessible(page)

    return check


@pytest.fixture
def click_twice(monkeypatch):
    """The server is slow: it does not answer the first click until the second has reached it."""
    acted, again, keep_answer, claim = Event(), Event(), answers.keep_answer, answers.claim

    def slowly(*arguments):
        acted.set()
        again.wait(30)
        keep_answer(*arguments)

    def noting(posting):
        if acted.is_set():
            again.set()
        return claim(posting)

    monkeypatch.setattr(answers, "keep_answer", slowly)
    monkeypatch.setattr(answers, "claim", noting)

    def click(page, name):
        acted.clear(), again.clear()
        box = page.get_by_role("button", name=name, exact=True).bounding_box()
        with page.expect_event("load"):
            page.mouse.click(box["x"] + 5, box["y"] + 5)
            assert acted.wait(30)
            page.mouse.click(box["x"] + 5, box["y"] + 5)
        assert again.is_set()

    return click


def test_double_clicks_make_one_account_one_token_and_one_announcement(page, sign_in, click_twice):
    page.goto("/accounts/signup/")
    page.get_by_label("Name").fill("valeria")
    page.get_by_label("Password").fill(PASSWORD)
    click_twice(page, "Sign up")
    assert page.locator(".account-name").inner_text() == "valeria"
    assert User.objects.count() == 1

    page.goto("/accounts/tokens/")
    page.get_by_label("Name").fill("Bot")
    click_twice(page, "Make a token")
    assert page.locator("#secret").inner_text().endswith(Token.objects.get().ending)

    game = start()
    sign_in(page, account("gm"))
    page.goto(f"/admin/games/game/{game.pk}/do/announce/")
    page.get_by_label("Text").fill("Hear ye")
    click_twice(page, "Announce")
    assert page.get_by_text("The players have been told.").is_visible()
    assert game.acts.filter(kind=Act.Kind.ANNOUNCEMENT).count() == 1


def test_a_letter_is_sent_after_signing_in_again(new_page, sign_in, look):
    game, page = start(contact=Game.Contact.OPEN), new_page(viewport=PHONE)
    sign_in(page, player(game, "WEST"))
    page.goto(f"/games/{game.pk}/letters/with/EAST/")
    page.get_by_label("Your letter").fill("Meet me at the ford.\nCome alone.")
    other = page.context.new_page()
    other.goto("/accounts/")
    other.get_by_role("button", name="Sign out").click()
    other.get_by_role("link", name="Sign in").first.wait_for()
    page.get_by_role("button", name="Send", exact=True).click()
    page.get_by_label("Name").fill("west")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("heading", name="Not sent yet").wait_for()
    look(page, "unsent")
    page.get_by_role("button", name="Send it now").click()
    page.get_by_text("Your letter is sent.").wait_for()
    assert Letter.objects.get().text == "Meet me at the ford.\nCome alone."


def test_an_untouched_field_of_a_stale_form_follows_the_change(page, sign_in, look):
    game = start()
    sign_in(page, account("gm"))
    page.goto(f"/admin/games/game/{game.pk}/options/")
    page.get_by_label("House rules").fill("No pacts.")
    Game.objects.filter(pk=game.pk).update(name="The Long War")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Name is now “The Long War”").wait_for()
    look(page, "stale")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("The options are saved.").wait_for()
    game.refresh_from_db()
    assert (game.name, game.house_rules) == ("The Long War", "No pacts.")
