"""A form acts once, on what its sender saw, and what was typed outlives a lost session."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from games.letters import writing
from games.letters.models import Block, Complaint, Letter
from games.letters.rulings import rule_on
from games.models import Act, Game, Notice, User
from games.seating import seat_player
from games.submissions.answers import clear_old_forms
from games.submissions.models import SentForm, UnsentForm
from hyboria.api.models import Token
from hyboria.letters.inbox import inbox_of
from kingdoms.models import Province
from tests.support.forms import browser_of, form_in, form_on
from tests.support.games import PASSWORD, account, player, seat, start
from tests.support.services import at_once

BOTH = ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.postgres)]
WORDS = "Meet me at the ford.\r\nCome alone."


@pytest.fixture
def game(db):
    return start(contact=Game.Contact.OPEN)


def twin_of(client):
    twin = browser_of()
    twin.cookies = deepcopy(client.cookies)
    return twin


def secret_in(response):
    return re.search(r"hyb_\w{64}", response.text)[0]


def sign_in(client, name):
    form = form_on(client, "/accounts/login/", "Sign in")
    return form.send(client, login=name, password=PASSWORD, follow=True)


def sign_out(client):
    form_on(client, "/accounts/logout/", "Sign out").send(client)


def begin_letter(game):
    client = browser_of(player(game, "WEST"))
    return client, form_on(client, f"/games/{game.pk}/letters/with/EAST/", "Send")


@pytest.mark.parametrize("database", BOTH)
def test_four_clicks_at_once_make_one_account_and_each_is_signed_in(transactional_db, database):
    client = browser_of()
    form = form_on(client, "/accounts/signup/", "Sign up")
    clients = [twin_of(client) for _ in range(4)]
    typed = {"username": "valeria", "password1": PASSWORD}
    sent = at_once(*(lambda each=each: form.send(each, **typed) for each in clients))
    assert [response.status_code for response in sent] == [302] * 4
    assert User.objects.count() == 1
    assert all("valeria" in each.get("/accounts/").text for each in clients)


@pytest.mark.parametrize("database", BOTH)
def test_of_two_tabs_saved_at_once_one_is_refused(transactional_db, database):
    game = start()
    province = Province.objects.get(game=game, number=1)
    address = f"/admin/kingdoms/province/{province.pk}/change/"
    tabs = [browser_of(account("gm")) for _ in range(2)]
    first, second = (form_on(tab, address, "Save") for tab in tabs)
    sent = at_once(
        lambda: first.send(tabs[0], loyalty="11"), lambda: second.send(tabs[1], loyalty="22")
    )
    assert sorted(response.status_code for response in sent) == [200, 302]
    assert game.acts.filter(kind=Act.Kind.EDIT).count() == 1


def test_a_new_token_is_shown_to_both_clicks_and_is_never_stored_in_the_clear(db):
    client = browser_of(account("valeria"))
    form = form_on(client, "/accounts/tokens/", "Make a token")
    first, second = (form.send(client, name="Bot") for _ in range(2))
    assert secret_in(first) == secret_in(second)
    assert secret_in(first).encode() not in bytes(SentForm.objects.get().answer)
    for other in (browser_of(), browser_of(account("thief"))):
        assert "hyb_" not in form.send(other, name="Bot", follow=True).text

    SentForm.objects.update(sent_at=F("sent_at") - timedelta(minutes=11))
    clear_old_forms()
    assert SentForm.objects.get().answer is None
    late = form.send(client, name="Bot")
    assert "sent before, so nothing more was done" in late.text
    assert Token.objects.count() == 1


def test_a_used_form_with_other_words_is_a_new_submission(game):
    client, form = begin_letter(game)
    for text in ("One", "One", "Two"):
        form.send(client, text=text)
    assert [letter.text for letter in Letter.objects.all()] == ["Two", "One"]


def test_an_answer_that_a_later_form_has_made_untrue_is_not_given_again(game):
    client, letter = begin_letter(game)
    block = form_on(client, letter.page, "Block")
    block.send(client)
    form_on(client, letter.page, "Unblock").send(client)
    asked = block.send(client)
    assert not Block.objects.exists()
    form_in(asked, "Do it once more").send(client)
    assert Block.objects.exists()


def test_a_submission_whose_server_died_is_asked_about_and_not_repeated(game):
    client = browser_of(account("gm"))
    form = form_on(client, f"/admin/games/game/{game.pk}/do/announce/", "Announce")
    form.send(client, text=WORDS)
    SentForm.objects.update(finished=False, answer=None, sent_at=F("sent_at") - timedelta(hours=1))
    asked = form.send(client, text=WORDS)
    announcements = game.acts.filter(kind=Act.Kind.ANNOUNCEMENT)
    assert "See whether it took effect" in asked.text
    assert announcements.count() == 1
    form_in(asked, "Do it once more").send(client)
    assert announcements.count() == 2


def test_a_program_that_sends_no_ticket_is_served_each_time(game):
    client = Client()
    client.force_login(player(game, "WEST"))
    for _ in range(2):
        client.post(f"/games/{game.pk}/letters/with/EAST/", {"text": "Again"})
    assert Letter.objects.count() == 2


def test_a_stale_province_is_refused_and_then_saved_without_undoing_the_other_change(game):
    client, province = browser_of(account("gm")), Province.objects.get(game=game, number=3)
    address = f"/admin/kingdoms/province/{province.pk}/change/"
    first, second = (form_on(client, address, "Save") for _ in range(2))
    assert first.send(client, owner="EAST", ruler="").status_code == 302
    refused = second.send(client, loyalty="37")
    assert "Owner is now “" in refused.text
    assert Province.objects.get(pk=province.pk).loyalty != 37
    assert form_in(refused, "Save").send(client).status_code == 302
    province.refresh_from_db()
    assert (province.owner, province.loyalty) == ("EAST", 37)


def test_stale_options_do_not_undo_the_pace(game):
    client, address = browser_of(account("gm")), f"/admin/games/game/{game.pk}/options/"
    first, second = (form_on(client, address, "Save") for _ in range(2))
    first.send(client, interval="7200", listed="on")
    refused = second.send(client, house_rules=WORDS)
    assert "Time for each turn is now “2 hours”" in refused.text.replace("\xa0", " ")
    form_in(refused, "Save").send(client)
    game.refresh_from_db()
    assert (game.interval, game.listed, game.house_rules) == (timedelta(hours=2), True, WORDS)


def test_a_letter_outlives_its_session_for_its_writer_alone(game):
    client, form = begin_letter(game)
    sign_out(client)
    assert "Sign in, and you will get it back" in form.send(client, text=WORDS, follow=True).text
    sign_in(client, "east")
    assert "Come alone" not in client.get("/unsent/").text
    refused = form.send(client, text=WORDS)
    assert (refused.status_code, "Come alone" in refused.text) == (403, False)
    assert not Letter.objects.exists()

    sign_out(client)
    form_in(sign_in(client, "west"), "Send it now").send(client)
    assert Letter.objects.get().text == "Meet me at the ford.\nCome alone."
    assert not UnsentForm.objects.exists()


def test_a_letter_outlives_signing_out_and_in_again_in_another_tab(game):
    client, form = begin_letter(game)
    sign_out(client)
    sign_in(client, "west")
    form_in(form.send(client, text=WORDS), "Send it now").send(client)
    assert "Come alone" in Letter.objects.get().text


def test_a_password_is_not_kept(db):
    client = browser_of(account("valeria"))
    form = form_on(client, "/accounts/", "Save")
    sign_out(client)
    form.send(client, email="v@example.org", password=PASSWORD)
    kept = bytes(UnsentForm.objects.get().contents).decode()
    assert "v@example.org" in kept
    assert PASSWORD not in kept


def test_a_letter_or_a_block_does_not_pass_unasked_to_a_new_ruler(game):
    client, form = begin_letter(game)
    block = form_on(client, form.page, "Block")
    seat_player(game, "EAST", account("heir"), replace=True)
    refused = form.send(client, text=WORDS)
    assert "has changed hands" in refused.text
    assert "has changed hands" in block.send(client, follow=True).text
    assert (Letter.objects.count(), Block.objects.count()) == (0, 0)
    form_in(refused, "Send").send(client)
    letter = Letter.objects.get()
    assert (letter.recipient.player.username, "Come alone" in letter.text) == ("heir", True)


def test_a_writer_who_has_lost_their_seat_is_handed_their_words(game):
    client, form = begin_letter(game)
    seat_player(game, "WEST", account("heir"), replace=True)
    refused = form.send(client, text=WORDS)
    assert (refused.status_code, "Come alone" in refused.text) == (404, True)
    assert not Letter.objects.exists()


def test_a_second_report_reopens_the_first_and_reaches_the_gm(game):
    west, gm = inbox_of(seat(game, "WEST")), account("gm")
    letter = writing.send(inbox_of(seat(game, "EAST")), west.seat, "Dog!")
    told = gm.notices.filter(kind=Notice.Kind.TROUBLE)
    for _ in range(2):
        writing.complain(west, letter, "Rude")
    assert told.count() == 1
    rule_on(Complaint.objects.get(), gm, struck=False, silenced=False, settled=True)
    writing.complain(west, letter, "Still rude")
    complaint = Complaint.objects.get()
    assert (complaint.settled, complaint.reason) == (False, "Rude\n\nStill rude")
    assert told.count() == 2
