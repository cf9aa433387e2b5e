"""A guest signs in to an account that already exists."""

import pytest
from django.contrib.auth import get_user

from games import news
from games.accounts.merging import merge_guest
from games.accounts.passwords import reset_link
from games.models import Game, Tenure, User
from games.notices import tell
from games.seating import seat_player
from hyboria.api.models import Token
from hyboria.archive.hall import record_results
from hyboria.archive.models import Result
from hyboria.lobby.home import SOLO_GAMES
from hyboria.mail.models import Subscription
from hyboria.push.models import Device
from tests.support.forms import browser_of, form_in, form_on
from tests.support.games import MARCH, PASSWORD, account, form, run, start, write
from tests.support.services import at_once
from turns.runner import run_now

SIGN_IN = "/accounts/login/"


def a_guest():
    return User.objects.create_user("guest-abcdefgh", is_guest=True)


def solo(player, **options):
    game = start((), solo=True, gms=[], seed=None, **options)
    seat_player(game, "WEST", player)
    return game


@pytest.fixture
def guest(db):
    account("valeria")
    guest = a_guest()
    solo(guest)
    return guest


def sign_in(client, address=SIGN_IN, **typed):
    typed = {"login": "valeria", "password": PASSWORD, **typed}
    return form_on(client, address, "Sign in").send(client, follow=True, **typed)


def test_games_notes_notices_and_results_move_and_the_guest_is_gone(guest):
    valeria, game, client = account("valeria"), Game.objects.get(), browser_of(guest)
    finished = solo(guest, ice_age_earliest=2, ice_age_latest=2)
    for _ in range(2):
        write(finished, "WEST", "WEST-1 Actively Rule")
        run(finished)
    record_results()
    write(game, "WEST", MARCH)
    game.notes.create(author=guest, dossier="province", key="5", text="Poison the well")
    tell([guest.pk, valeria.pk], None, news.PlainText("Hear ye."), key="to-both")
    Subscription.objects.create(user=guest, muted=["report"])
    Subscription.objects.create(user=valeria, muted=["letter"])
    notices = guest.notices.count() + valeria.notices.count()
    while SOLO_GAMES.allows_key(f"user {valeria.pk}"):
        pass

    assert "2 games are now yours" in sign_in(client, games="bring").text

    assert get_user(client) == valeria
    assert not User.objects.filter(is_guest=True).exists()
    assert {tenure.player for tenure in Tenure.objects.all()} == {valeria}
    assert (valeria.notes.get().text, valeria.notices.count()) == ("Poison the well", notices)
    assert Result.objects.get(kingdom="WEST").ruler == "valeria"
    assert Subscription.objects.get().muted == ["letter"]
    assert MARCH in client.get(f"/games/{game.pk}/sheet/text/").text
    assert not game.acts.filter(secret__contains="guest-").exists()


@pytest.mark.parametrize(
    ("typed", "said"),
    [({}, "Say whether"), ({"games": "bring", "password": "wrong"}, "do not match")],
)
def test_nothing_moves_without_an_answer_and_the_right_password(guest, typed, said):
    client = browser_of(guest)
    assert said in sign_in(client, **typed).text
    assert (get_user(client), guest.seats.count()) == (guest, 1)


def test_nothing_moves_to_a_deactivated_account(guest):
    User.objects.filter(username="valeria").update(is_active=False)
    client = browser_of(guest)
    sign_in(client, games="bring")
    assert (get_user(client), guest.seats.count()) == (guest, 1)


def test_on_a_shared_computer_the_guest_is_back_when_the_other_signs_out(guest):
    client = browser_of(guest)
    sign_in(client, games="leave")
    assert (get_user(client).username, get_user(client).seats.count()) == ("valeria", 0)
    form_on(client, "/accounts/logout/", "Sign out").send(client)
    assert (get_user(client), guest.seats.count()) == (guest, 1)


def test_a_guest_with_no_games_is_asked_nothing(db):
    valeria, client = account("valeria"), browser_of(a_guest())
    sign_in(client)
    assert [get_user(client)] == list(User.objects.all()) == [valeria]


def test_an_invitation_and_the_way_onward_outlive_the_signing_in(guest):
    game, client = form(listed=False), browser_of(guest)
    client.get(f"/join/{game.invitation}/")
    onward = f"?next=%2Fgames%2F{game.pk}%2F"
    assert f'href="{SIGN_IN}{onward}"' in client.get(f"/accounts/keep/{onward}").text
    page = sign_in(client, SIGN_IN + onward, games="bring")
    assert (page.status_code, page.wsgi_request.path) == (200, f"/games/{game.pk}/")


def test_a_guest_who_signs_up_keeps_the_way_onward(guest):
    page = browser_of(guest).get("/accounts/signup/?next=/games/")
    assert page.url == "/accounts/keep/?next=%2Fgames%2F"


def test_a_guest_reaches_the_admin_by_signing_in(guest):
    account("host", is_staff=True)
    page = sign_in(browser_of(guest), "/admin/", login="host", games="leave")
    assert page.wsgi_request.path == "/admin/"


def reset(client, name, **typed):
    page = client.get(reset_link(account(name)), follow=True)
    typed = {"password1": "a-new-road-of-kings", "password2": "a-new-road-of-kings", **typed}
    return form_in(page, "Set password").send(client, follow=True, **typed)


def test_a_reset_link_asks_about_the_games_too(guest):
    client = browser_of(guest)
    assert "Say whether" in reset(client, "valeria").text
    assert get_user(client) == guest
    assert account("valeria").check_password(PASSWORD)

    Token.issue(account("valeria"), "A lost laptop")
    assert "game is now yours" in reset(client, "valeria", games="bring", revoke_tokens="on").text
    assert not Token.objects.exists()
    assert (get_user(client).username, get_user(client).seats.count()) == ("valeria", 1)
    assert account("valeria").check_password("a-new-road-of-kings")


def test_a_guest_who_was_left_outlasts_one_reset_link_after_another(guest):
    client = browser_of(guest)
    for name in ("valeria", "belit"):
        reset(client, name, games="leave")
        assert get_user(client).username == name
    form_on(client, "/accounts/logout/", "Sign out").send(client)
    assert (get_user(client), guest.seats.count()) == (guest, 1)


def test_the_way_onward_never_leaves_the_site(guest):
    page = sign_in(browser_of(guest), games="bring", next="https://elsewhere.example/")
    assert page.redirect_chain == [("/", 302)]


@pytest.mark.parametrize("answer", ["bring", "leave"])
def test_the_guests_device_gets_none_of_the_accounts_notices(guest, answer):
    client = browser_of(guest)
    guest.devices.create(session_key=client.session.session_key, endpoint="https://push.invalid/1")
    sign_in(client, games=answer)
    assert not Device.objects.exists()


def test_two_seats_in_one_game_are_not_merged(guest):
    shared, client = start(()), browser_of(guest)
    seat_player(shared, "WEST", guest)
    seat_player(shared, "EAST", account("valeria"))
    assert "have both played in" in sign_in(client, games="bring").text
    assert (get_user(client), guest.seats.count()) == (guest, 2)


@pytest.mark.postgres
def test_two_tabs_and_a_last_turn_together_move_everything_once():
    guest, valeria = a_guest(), account("valeria")
    game = solo(guest, ice_age_earliest=2, ice_age_latest=2)
    run(game)

    *moved, ran = at_once(*[lambda: merge_guest(guest, valeria)] * 2, lambda: run_now(game, 2))

    assert (sorted(moved), ran) == ([0, 1], None)
    assert valeria.seats.get().game.is_finished
    assert valeria.notices.filter(facts__type="GameOver").count() == 1
