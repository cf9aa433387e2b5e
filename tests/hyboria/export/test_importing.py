"""A long game comes in by short steps, unseen until it is whole, and remembers who ruled."""

import gzip
import tracemalloc
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from games.access import games_in_sight
from games.lookup import find_game
from games.models import Game
from games.refusal import Refusal
from games.seating import seat_player
from hyboria.archive.reigns import thrones_of
from hyboria.export import importing, records
from hyboria.export.contents import open_export
from tests.support.exports import altered, command, exported, find, imported
from tests.support.games import account, run, write
from turns.ending import end_game


def test_an_export_of_a_long_games_size_is_read_by_default_in_little_memory(game, tmp_path):
    path = exported(game, tmp_path)
    whole = path.read_bytes()
    lines = gzip.decompress(whole).splitlines(keepends=True)
    report = next(line for line in lines if line.startswith(b'{"record":"report"'))
    padded = report.replace(b'"report":{', b'"report":{' + b" " * 2 * records.MB)
    path.write_bytes(whole + gzip.compress(padded) * 110)

    tracemalloc.start()
    verdict = command("verify", path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert "Verified" in verdict
    assert peak < 30 * records.MB


def test_nobody_sees_the_game_until_it_is_whole_and_no_lock_spans_it(
    transactional_db, game, tmp_path, monkeypatch
):
    run(game, 3)
    path, host = exported(game, tmp_path), account("host", is_staff=True, is_superuser=True)
    game.delete()
    glimpses = []

    def between_steps(seconds):
        assert not connection.in_atomic_block
        assert not games_in_sight(host, []).exists()
        with pytest.raises(Refusal):
            find_game("The Marches")
        glimpses.append(Game.objects.get().turns.count())

    with monkeypatch.context() as patch:
        patch.setattr(importing.time, "sleep", between_steps)
        copy = imported(path)

    assert set(glimpses) == {0, 1, 2, 3}
    assert list(games_in_sight(host, [])) == [copy]


def test_what_a_killed_import_left_is_deleted_by_a_later_one(game, tmp_path):
    path = exported(game, tmp_path)
    killed = importing.staged(open_export(path))
    leftover = Game.objects.filter(pk=killed.__enter__().pk)
    imported(path)
    assert leftover.exists()  # it might still be under way

    leftover.update(created_at=timezone.now() - timedelta(days=2))
    imported(path)

    assert not leftover.exists()
    killed.__exit__(None, None, None)


def test_a_log_too_long_for_memory_is_refused(game, tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MOST_IN_MEMORY", records.MB)
    path = exported(game, tmp_path)
    with altered(path) as lines:
        lines += [find(lines, "act") | {"text": "x" * 100_000}] * 11
    with pytest.raises(CommandError, match="log come to over 1 MB"):
        imported(path)


def test_an_imported_record_says_who_ruled(game, tmp_path):
    for turn in range(3):
        if turn == 2:
            seat_player(game, "WEST", account("heir"), replace=True)
        write(game, "WEST", "")
        write(game, "EAST", "")
        run(game)
    end_game(game, 4, account("gm"))

    def rulers(copy):
        thrones = thrones_of(copy)
        return [[(r.name, r.turns) for r in thrones[k].reigns] for k in ("WEST", "EAST", "SOUT")]

    copy = imported(exported(game, tmp_path), "--seat", "WEST=valeria")
    unnamed = "An unnamed player"
    assert rulers(copy) == [[(unnamed, 2), ("valeria", 1)], [(unnamed, 3)], []]
    assert rulers(imported(exported(copy, tmp_path))) == [[(unnamed, 3)], [(unnamed, 3)], []]
