"""Connecting, testing and removing a channel, on the game's page and through the API."""

import pytest

from games.models import Game
from games.submissions.models import UnsentForm
from hyboria.api.models import Token
from hyboria.chat import channels
from hyboria.chat.models import ChatChannel
from tests.support.exports import exported, lines_of
from tests.support.forms import browser_of, forms_in
from tests.support.games import player, start
from tests.support.outbound import deliver_all

SECRET = "the-secret-token"
HOOK = f"/api/webhooks/123/{SECRET}"


@pytest.fixture
def game(transactional_db):
    game = start(gms=[])
    Game.objects.update(organiser=player(game, "WEST"))
    return game


@pytest.fixture
def organiser(game):
    return browser_of(player(game, "WEST"))


def button(client, game, label):
    return next(f for f in forms_in(client.get(f"/games/{game.pk}/")) if f.button == label)


def test_the_organiser_connects_tests_and_removes_a_channel(game, organiser, stand_in):
    address = f" {stand_in.url(HOOK)} "
    button(organiser, game, "Connect the channel").send(organiser, webhook_password=address)
    button(organiser, game, "Send a test").send(organiser)
    deliver_all()
    assert len(stand_in.received) == 2
    assert "The last post arrived" in organiser.get(f"/games/{game.pk}/").text

    button(organiser, game, "Send a test").send(organiser)
    button(organiser, game, "Remove the channel").send(organiser)
    deliver_all()
    assert (len(stand_in.received), ChatChannel.objects.count()) == (2, 0)


def test_another_player_has_no_such_section(game):
    assert "Discord" not in browser_of(player(game, "EAST")).get(f"/games/{game.pk}/").text


def test_the_address_is_never_given_back(game, organiser, stand_in, tmp_path):
    channels.connect(game, stand_in.url(HOOK), player(game, "WEST"))
    for address in (f"/games/{game.pk}/", "/accounts/data/"):
        assert SECRET.encode() not in organiser.get(address).getvalue()
    assert SECRET not in str(lines_of(exported(game, tmp_path)))


def test_a_form_sent_after_signing_out_is_kept_without_the_address(game, organiser, stand_in):
    form = button(organiser, game, "Connect the channel")
    organiser.logout()
    form.send(organiser, webhook_password=stand_in.url(HOOK))
    assert UnsentForm.objects.exists()
    assert SECRET not in browser_of(player(game, "WEST")).get("/unsent/").text


@pytest.mark.parametrize("address", ["", "a channel", "https://chat.invalid/api/webhooks/1/a"])
def test_any_other_address_is_refused_with_no_connection(game, organiser, no_network, address):
    button(organiser, game, "Connect the channel").send(organiser, webhook_password=address)
    assert "not the address of a Discord or Slack" in organiser.get(f"/games/{game.pk}/").text
    assert not ChatChannel.objects.exists()


def test_a_stale_page_does_not_remove_a_newer_channel(game, organiser, stand_in):
    west = player(game, "WEST")
    channels.connect(game, stand_in.url(HOOK), west)
    stale = button(organiser, game, "Remove the channel")
    channels.disconnect(game, None, west)
    channels.connect(game, stand_in.url("/newer"), west)
    stale.send(organiser)
    assert ChatChannel.objects.get().address.endswith("/newer")


def test_a_program_does_the_same(game, client, stand_in):
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {Token.issue(player(game, 'WEST'), 'A bot')}"
    address, hook = f"/api/v1/games/{game.pk}/channel/", {"address": stand_in.url(HOOK)}

    assert client.post(address).status_code == 409
    assert client.put(address, hook, "application/json").json()["posting"]
    assert client.put(address, hook, "application/json").status_code == 409
    client.post(address)
    deliver_all()
    state = client.get(address)

    assert len(stand_in.received) == 2
    assert state.json()["posted_at"] and SECRET not in state.text
    assert client.delete(address).json()["service"] is None
    assert not ChatChannel.objects.exists()
