"""Whatever is wrong with a file, it is refused in one line and nothing is half imported."""

import copy
import gzip
import random
import tracemalloc
from contextlib import suppress

import pytest
from django.apps import apps
from django.core.management import CommandError
from django.db import transaction

from hyboria.export import records
from kingdoms.models.records import FORMAT
from tests.support.exports import altered, command, enrich, exported, find, lines_of, write_lines
from tests.support.games import MARCH, run, start, write

HEADING = b'{"hyboria_export":1}\n'


def played(tmp_path):
    game = start()
    write(game, "WEST", MARCH)
    run(game)
    enrich(game, "WEST", 4321)
    return exported(game, tmp_path)


@pytest.fixture
def path(db, tmp_path):
    return played(tmp_path)


def census():
    return {model: model.objects.count() for model in apps.get_models()}


def refusal(path, *options):
    before = census()
    with pytest.raises(CommandError) as raised:
        command("import", path, "--seat", "WEST=newcomer", *options)
    assert census() == before
    assert "\n" not in str(raised.value)
    return str(raised.value)


@pytest.mark.parametrize(
    "content",
    [b"", b"PK\3\4", HEADING, gzip.compress(b"[1]\n"), gzip.compress(b"\xff" * 5000)],
    # Not the bytes themselves: gzip stamps them with the time, and workers must agree on names.
    ids=lambda content: f"{len(content)} bytes",
)
def test_another_kind_of_file(db, tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert "not a Hyboria export" in refusal(tmp_path / "file")


def test_no_file_at_all(db, tmp_path):
    assert "No such file" in refusal(tmp_path / "missing")
    assert "is not a file" in refusal(tmp_path)


def test_a_file_cut_short_or_with_a_bit_flipped(path):
    whole, dice = path.read_bytes(), random.Random(1)
    for _ in range(10):
        at = dice.randrange(1000, len(whole))
        path.write_bytes(whole[:at])
        assert "cut short" in refusal(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :])
        assert "damaged" in refusal(path)


def test_a_newer_release_format_or_rules(path, monkeypatch):
    monkeypatch.setattr("hyboria.export.reading.__version__", "1.9.0")
    with altered(path) as lines:
        lines[0]["release"] = "1.10.0"
    assert "from Hyboria 1.10.0, and this is 1.9.0. Upgrade" in refusal(path)
    with altered(path) as lines:
        lines[0]["release"] = "1.9.7"
        find(lines, "turn")["rules_version"] += 1
    assert "newer rules. Upgrade" in refusal(path)
    write_lines(path, [{"hyboria_export": FORMAT + 1, "novelty": 1}, "anything"])
    assert "Upgrade Hyboria first" in refusal(path)


@pytest.mark.parametrize(
    ("filling", "limit", "words"),
    [
        (b" " * records.MB, 2000, "line 2 is over 8 MB long"),
        (b'{"record":"report","turn":0,"kingdom":"WEST","report":[%b]}\n', 50, "too large"),
        (b'{"record":"world","world":[%b]}\n', 2000, "come to over 20 MB"),
    ],
    ids=["one line", "reports", "worlds"],
)
def test_a_compression_bomb_is_refused_in_little_memory(
    db, tmp_path, monkeypatch, filling, limit, words
):
    monkeypatch.setattr(records, "MOST_IN_MEMORY", 20 * records.MB)
    megabyte = gzip.compress(filling.replace(b"%b", b" " * records.MB))
    (tmp_path / "bomb").write_bytes(gzip.compress(HEADING) + megabyte * 20_000)

    tracemalloc.start()
    message = refusal(tmp_path / "bomb", "--limit", limit)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert words in message
    assert peak < 40 * records.MB


def test_a_flood_of_lines_or_of_brackets(db, tmp_path):
    holiday = b'{"record":"holiday","first_day":"2030-01-01","last_day":"2030-01-01"}\n'
    nest = b'{"record":"world","world":' + b"[" * 500_000 + b"]" * 500_000 + b"}\n"
    for body, words in ((holiday * records.MOST_LINES, "100,000 lines"), (nest, "cannot be read")):
        (tmp_path / "file").write_bytes(gzip.compress(HEADING + body, 1))
        assert words in refusal(tmp_path / "file")


def test_nothing_packed_is_taken_from_a_file(path):
    """A stored blob is packed here from measured JSON, so none can hide a second bomb."""
    with altered(path) as lines:
        find(lines, "turn")["world"] = "eJztwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAA4N8AJxAAAQ=="
    assert "turn 1 cannot be read" in refusal(path)


@pytest.mark.parametrize("record", ["game", "setting", "world", "seat", "turn"])
def test_a_missing_part(path, record):
    with altered(path) as lines:
        lines.remove(find(lines, record))
    assert "damaged" in refusal(path)


def test_a_missing_report(path):
    with altered(path) as lines:
        lines.remove(find(lines, "report", turn=0, kingdom="EAST"))
    assert "reports are missing" in refusal(path)


@pytest.mark.parametrize("database", ["db", "postgres_db"])
def test_a_value_that_cannot_be_stored_is_refused_on_either_database(request, database, tmp_path):
    request.getfixturevalue(database)
    path = played(tmp_path)
    whole = lines_of(path)
    for spoil in (
        lambda lines: find(lines, "game").update(name="x" * 101),
        lambda lines: find(lines, "game").update(house_rules="a\0b"),
        lambda lines: find(lines, "game").update(time_zone="Hyboria/Tarantia"),
        lambda lines: find(lines, "game").update(seed="another"),
        lambda lines: find(lines, "act").update(kind="x" * 30),
        lambda lines: find(lines, "world")["world"]["kingdoms"]["WEST"].update(treasury=10**19),
        lambda lines: lines.append(find(lines, "sheet")),
    ):
        lines = copy.deepcopy(whole)
        spoil(lines)
        write_lines(path, lines)
        assert "damaged" in refusal(path)


ODD_VALUES = (None, True, -1, 0, 10**30, 1e308, "", "MOON", "\0", "\ud800", "x" * 300, [], {}, [[]])


def mutate(lines, dice):
    """Replace or remove one value, at any depth, in any kind of record."""
    kind = dice.choice(sorted({line.get("record", "") for line in lines}))
    holder = dice.choice([line for line in lines if line.get("record", "") == kind])
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key]) or dice.random() < 0.15:
            break
        holder = holder[key]
    if dice.random() < 0.2:
        del holder[key]
    else:
        holder[key] = dice.choice(ODD_VALUES)


def test_a_fuzzed_file_is_imported_whole_or_refused(path):
    whole, before, refused = path.read_bytes(), census(), 0
    for seed in range(60):
        path.write_bytes(whole)
        with altered(path) as lines:
            mutate(lines, random.Random(seed))
        with suppress(CommandError):
            command("verify", path)
        with transaction.atomic():
            try:
                command("import", path, "--seat", "WEST=west", "--resume")
            except CommandError:
                refused += 1
                assert census() == before, seed
            transaction.set_rollback(True)
    assert 30 < refused < 60
