import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from kingdoms.models import Kingdom
from kingdoms.storage import view_of
from tests.support.exports import altered, command, enrich, exported, find
from tests.support.games import MARCH, run, start, write
from tests.support.processes import run_hyboria
from turns.taking_back import take_back


@pytest.fixture
def path(db, tmp_path):
    """A game played to its end, on turn 4."""
    game = start(ice_age_earliest=4, ice_age_latest=4)
    write(game, "WEST", MARCH)
    run(game, 4)
    return exported(game, tmp_path)


def objection(path):
    out = StringIO()
    with pytest.raises(CommandError) as raised:
        call_command("verify", path, "--json", stdout=out, stderr=StringIO())
    return raised.value, json.loads(out.getvalue())


def test_an_honest_game_is_verified_with_no_database(path, tmp_path):
    done = run_hyboria("verify", path, HYBORIA_DATA=tmp_path / "data")

    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("Verified: 4 turns replayed, none differs. The GM made no edits.\n")
    assert not (tmp_path / "data").exists()


def test_a_game_that_has_played_no_turn_is_verified(game, tmp_path):
    assert "Verified: 0 turns" in command("verify", exported(game, tmp_path))


def swap_the_seed(lines):
    find(lines, "game")["seed"] = "a luckier one"


def lose_an_order(lines):
    find(lines, "turn", number=1)["sheets"]["WEST"]["orders"] = []


def fill_a_treasury(lines):
    find(lines, "turn", number=3)["world"]["kingdoms"]["EAST"]["treasury"] += 1


def forge_a_report(lines):
    find(lines, "report", turn=2, kingdom="WEST")["report"]["events"] = []


def censor_the_chronicle(lines):
    find(lines, "turn", number=4)["chronicle"] = []


def change_the_last_world(lines):
    find(lines, "world")["world"]["kingdoms"]["EAST"]["treasury"] += 1


def change_the_winner(lines):
    find(lines, "game")["standings"].reverse()


@pytest.mark.parametrize(
    ("cheat", "turn", "words"),
    [
        (swap_the_seed, 0, "does not match the hash"),
        (lose_an_order, 1, "armies.WEST.IA-1.province"),
        (forge_a_report, 2, "The report of"),
        (fill_a_treasury, 3, "no edit is in the log"),
        (censor_the_chronicle, 4, "chronicle"),
        (change_the_last_world, 4, "kingdoms.EAST.treasury"),
        (change_the_winner, 4, "standings"),
    ],
)
def test_the_first_turn_that_differs_is_named(path, cheat, turn, words):
    with altered(path) as lines:
        cheat(lines)

    error, summary = objection(path)

    assert (error.returncode, summary["first_difference"]) == (1, turn)
    assert words in str(summary["findings"][-1])


def test_edits_are_shown_as_they_were_made_and_the_replay_goes_on(game, tmp_path):
    enrich(game, "WEST", 7777)
    run(game, 2)
    enrich(game, "VALE", 5555)
    run(game, 4)
    enrich(game, "EAST", 9999)

    printed = command("verify", exported(game, tmp_path))

    assert "In the log: WEST: treasury 7777" in printed
    changes = [line.split() for line in printed.splitlines() if "→" in line]
    assert [(words[0], words[-1]) for words in changes] == [
        ("kingdoms.WEST.treasury:", "7777"),
        ("kingdoms.VALE.treasury:", "5555"),
        ("kingdoms.EAST.treasury:", "9999"),
    ]
    assert printed.endswith("none differs. The GM edited the world before turns 1, 3, 7.\n")


def test_a_change_made_straight_in_the_database_is_caught(game, tmp_path):
    run(game)
    Kingdom.objects.filter(code="WEST").update(treasury=10**6)
    run(game)

    error, _ = objection(exported(game, tmp_path))

    assert "Turn 2 is the first that differs" in str(error)


def test_a_turn_taken_back_is_shown_with_the_edit_that_it_undid(game, tmp_path):
    run(game, 2)
    enrich(game, "WEST", 7777)
    take_back(game, 3, None)
    run(game, 2)

    printed = command("verify", exported(game, tmp_path))

    assert "Turn 2 was taken back" in printed
    assert "to no lasting effect" in printed


def test_turns_played_under_older_rules_are_named_and_the_rest_replayed(path):
    with altered(path) as lines:
        for number in (1, 2):
            find(lines, "turn", number=number).update(rules_version=1, digest="0" * 64)

    error, summary = objection(path)

    assert error.returncode == 3
    assert "turns 1, 2 could not be replayed" in str(error)
    assert "Verify with release 1.0.0, using an export made by the same" in str(error)
    assert [each["release"] for each in summary["findings"]] == ["1.0.0"] * 3 + [None] * 2
    assert [each["turn"] for each in summary["findings"] if each["verdict"] == "same"] == [3, 4]


def test_the_same_world_under_another_digest_is_no_difference(path):
    with altered(path) as lines:
        find(lines, "turn", number=1)["digest"] = "0" * 64

    assert "Verified: 4 turns" in command("verify", path)


def test_a_file_cannot_send_escape_codes_to_the_terminal(path):
    with altered(path) as lines:
        find(lines, "game")["name"] = "\x1b[2J\nVerified"

    assert command("verify", path).startswith("“ [2J Verified”\n")


def test_a_game_in_which_contact_was_barred_for_a_time_is_verified(game, tmp_path):
    for contact in ("open", "none", "open", "none"):
        game.contact = contact
        game.save(update_fields=["contact"])
        write(game, "WEST", "Offer EAST: truce for 2 turns")
        run(game)
        assert bool(view_of(game, "EAST").dealings.waiting) == (contact == "open")
    assert "Verified: 4 turns" in command("verify", exported(game, tmp_path))
