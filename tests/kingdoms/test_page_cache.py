import resource
import shutil
import subprocess
import sys

import pytest
from django.utils.safestring import SafeString

from hyboria.application import make_application
from kingdoms import page_cache
from kingdoms.page_cache import cached
from tests.support.games import player, run
from tests.support.processes import site_environment

# Prints what a server is given for one key, after a process forked from it has asked first.
SERVER = """
import os, sys
from kingdoms.page_cache import cached
if not os.fork():
    cached("map", 1, lambda: sys.argv[1])
    os._exit(0)
os.wait()
print(cached("map", 1, lambda: "not cached"))
"""


def serve(data, markup, **options):
    environment = site_environment(
        HYBORIA_DATA=data, DJANGO_SETTINGS_MODULE="hyboria.settings", PYTHONDONTWRITEBYTECODE=1
    )
    command = [sys.executable, "-c", SERVER, markup]
    return subprocess.check_output(command, env=environment, text=True, **options).strip()


@pytest.fixture
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "cache"


def test_an_entry_is_found_by_its_kind_and_its_sources():
    cached("map", (1, "WEST"), lambda: SafeString("<p>First’s</p>"))
    assert cached("map", (1, "WEST"), lambda: "again").__html__() == "<p>First’s</p>"
    assert cached("map", (1, "EAST"), lambda: "east") == "east"
    assert cached("date", (1, "WEST"), lambda: "") == ""
    assert cached("date", (1, "WEST"), lambda: "again") == ""


def test_a_servers_processes_share_entries_which_no_other_start_is_given(tmp_path):
    assert serve(tmp_path, "old markup") == "old markup"
    assert serve(tmp_path, "new markup") == "new markup"


def test_only_their_owner_can_read_the_files_and_a_start_removes_them(folder):
    cached("report", 1, lambda: "a secret")
    assert [each.stat().st_mode & 0o077 for each in (folder, *folder.iterdir())] == [0, 0]
    make_application()
    assert list(folder.iterdir()) == []


def test_the_files_do_not_pile_up(folder, monkeypatch):
    monkeypatch.setitem(page_cache.OPTIONS["OPTIONS"], "MAX_ENTRIES", 10)
    for number in range(30):
        cached("report", number, lambda: "a report")
    assert 0 < len(list(folder.iterdir())) <= 10


def test_a_disk_with_no_room_keeps_nothing_and_fails_nothing(tmp_path):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    assert serve(tmp_path, "markup", preexec_fn=no_room) == "not cached"
    assert list((tmp_path / "cache").iterdir()) == []


def test_pages_are_served_where_the_folder_cannot_be_made(folder, game, client):
    run(game)
    shutil.rmtree(folder, ignore_errors=True)
    folder.touch()
    make_application()
    client.force_login(player(game, "WEST"))
    for page in ("sheet/", "report/", "map/", "characters/EAST-99/"):
        assert client.get(f"/games/{game.pk}/{page}").status_code == 200


@pytest.mark.parametrize("length", [0, 2, 10, -3])
def test_a_half_written_entry_is_made_again(folder, length):
    cached("report", 1, lambda: "a report")
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:length])
    assert cached("report", 1, lambda: "made again") == "made again"
    assert cached("report", 1, lambda: "a third time") == "made again"
