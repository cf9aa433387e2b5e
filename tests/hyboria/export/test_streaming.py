"""An export is read and sent a piece at a time, while its game goes on."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.refusal import Refusal
from hyboria.export import writing
from hyboria.export.writing import Export
from tests.support.exports import command, enrich
from tests.support.games import MARCH, account, run, start, write
from turns import taking_back
from turns.taking_back import take_back


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(writing, "PIECE", 1)


def play_on(game):
    write(game, "WEST", MARCH)
    enrich(game, "WEST", 777)
    run(game, 2)


def play_the_last_turn_otherwise(game):
    take_back(game, game.current_turn().number, None)
    play_on(game)


@pytest.mark.parametrize("meanwhile", [play_on, play_the_last_turn_otherwise])
def test_an_export_is_of_the_moment_at_which_it_began(game, meanwhile):
    for _ in range(4):
        write(game, "WEST", MARCH)
        run(game)
    undisturbed, export = b"".join(Export(game)), Export(game)
    meanwhile(game)
    assert b"".join(export) == undisturbed


def test_an_export_whose_past_is_gone_is_never_finished(game, monkeypatch):
    monkeypatch.setattr(taking_back, "can_take_back", lambda *_: True)  # as with no minor kingdoms
    run(game, 4)
    taken_back, deleted = Export(game), Export(game)
    for number in (5, 4):
        take_back(game, number, None)
    with pytest.raises(Refusal, match="Export it again"):
        list(taken_back)
    game.delete()
    with pytest.raises(Refusal, match="Export it again"):
        list(deleted)


def test_no_more_is_read_under_the_lock_as_a_game_grows(game):
    def queries():
        run(game, 2)
        with CaptureQueriesContext(connection) as made:
            Export(game)
        return len(made)

    queries()
    assert queries() == queries()


def test_a_slow_client_holds_no_connection_and_no_turn(transactional_db, client, tmp_path):
    run(game := start(), 3)
    client.force_login(account("gm"))
    pieces = client.post(reverse("export:console", args=[game.pk])).streaming_content
    first = next(pieces)
    assert connection.connection is None

    run(game)

    (tmp_path / "file").write_bytes(first + b"".join(pieces))
    assert "Verified" in command("verify", tmp_path / "file")
