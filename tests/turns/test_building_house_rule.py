"""Building as a house rule: every way of starting a game offers it, and it is off unless chosen."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.models import Game
from hyboria.api.models import Token
from kingdoms.storage import tuning_of
from tests.support.exports import command, exported, imported
from tests.support.games import MARCHES, account, run, start, write


def builds(game):
    assert game.building == tuning_of(game).rules.building
    return game.building


def test_newgame_takes_it_unless_the_world_has_ranks(db):
    for flags in ((), ("--building",)):
        call_command("newgame", "Marches", f"--scenario={MARCHES}", *flags, stdout=StringIO())
    assert [builds(game) for game in Game.objects.order_by("pk")] == [False, True]
    with pytest.raises(CommandError, match=r"(?i)building"):
        call_command("newgame", "Orcs", "--scenario=ork", "--building", stdout=StringIO())


def test_it_is_chosen_in_the_console_the_lobby_a_solo_game_and_the_api(db, client):
    gm = account("gm", is_staff=True)
    client.force_login(gm)
    chosen = {"name": "Ours", "level": "easy", "building": "on", "allotment": "pick"}
    console = {"time_zone": "UTC", "missed_turns_allowed": 3, "contact": "open"}
    bearer = {"Authorization": f"Bearer {Token.issue(gm, 'Tests')}"}

    client.post(reverse("admin:games_game_add"), chosen | console)
    client.post(reverse("lobby:friends"), chosen | {"players": 2, "heart": "AQUI"})
    client.post("/play/", {"building": "on"})
    body = {"kingdom": "AQUI", "building": True}
    answer = client.post("/api/v1/games/", body, "application/json", headers=bearer)

    assert answer.json()["building"]
    assert [builds(game) for game in Game.objects.all()] == [True] * 4


def test_an_export_keeps_the_rule_and_what_was_built(db, tmp_path):
    game = start(("WEST",), building=True)
    write(game, "WEST", "Build Road in 1")
    run(game)
    path = exported(game, tmp_path)
    assert "none differs" in command("verify", path)
    assert builds(imported(path))
