import pytest
from django.urls import reverse

from hyboria.export.views import EXPORTS
from tests.support.exports import command
from tests.support.games import account, start
from turns.ending import end_game

pytestmark = pytest.mark.django_db


def console(game):
    return reverse("export:console", args=[game.pk])


def test_a_gm_is_warned_of_the_secrets_and_the_export_is_logged(client, game, tmp_path):
    client.force_login(account("gm"))
    assert console(game) in client.get(reverse("admin:games_game_change", args=[game.pk])).text
    assert "holds all its secrets" in client.get(console(game)).text

    response = client.post(console(game), headers={"Accept-Encoding": "gzip"})

    assert response["Content-Encoding"] == "identity"  # it is not compressed a second time
    assert response["Content-Disposition"] == 'attachment; filename="the-marches-turn-1.hyboria"'
    (tmp_path / "file").write_bytes(response.getvalue())
    assert "Verified" in command("verify", tmp_path / "file")
    client.force_login(account("west"))
    assert "The GM exported the game" in client.get(reverse("archive:game", args=[game.pk])).text


def test_a_gm_who_plays_must_wait_for_the_end_even_if_the_host(client):
    host = account("west", is_staff=True, is_superuser=True)
    game = start(gms=[host])
    client.force_login(host)

    assert console(game) not in client.get(reverse("admin:games_game_change", args=[game.pk])).text
    refused = client.post(console(game))
    assert refused.status_code == 403
    assert "You play in this game" in refused.text

    end_game(game, 1, host)
    assert client.post(console(game)).status_code == 200


def test_players_and_other_gms_get_no_export_of_a_running_game(client, game):
    for user, status in ((account("west"), 302), (account("rival", is_staff=True), 404)):
        client.force_login(user)
        assert client.post(console(game)).status_code == status
        assert client.post(reverse("export:download", args=[game.pk])).status_code == 404


def test_anyone_signed_in_may_download_a_finished_game_up_to_a_limit(client):
    game = start(listed=True)
    end_game(game, 1, account("gm"))
    url = reverse("export:download", args=[game.pk])
    assert client.post(url).status_code == 302

    client.force_login(account("stranger"))
    statuses = [client.post(url).status_code for _ in range(EXPORTS.count + 1)]

    assert statuses == [200] * EXPORTS.count + [429]
