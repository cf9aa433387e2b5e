import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from engine import Game
from tests.support.players import played_turns
from tests.support.tabletop import MARCHES
from turns.simulating import seeds_from

MANAGE = Path(__file__).parents[2] / "manage.py"


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", "--scenario", str(MARCHES), *arguments, stdout=out)
    return out.getvalue()


def in_a_process(hash_seed, data, *arguments):
    environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "HYBORIA_DATA": str(data)}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    command = [sys.executable, MANAGE, "simulate", "--scenario", MARCHES, "--json", *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["games"]


def test_a_seed_plays_the_same_game_in_any_process_alone_or_in_a_batch(tmp_path):
    first, second = in_a_process("1", tmp_path / "data", "--seed", "6", "--games", "2")
    (alone,) = in_a_process("2", tmp_path / "data", "--seed", "7")

    assert (first["seed"], second["seed"]) == (6, 7)
    assert first["digest"] != second["digest"] == alone["digest"]
    assert alone["winner"] in alone["kingdoms"]
    assert not (tmp_path / "data").exists()


def test_a_game_cut_short_has_no_winner_and_says_what_it_cannot_judge():
    summary = json.loads(simulate("--turns", "3", "--json"))

    (game,) = summary["games"]
    assert (game["turns"], game["winner"], game["refused_orders"]) == (3, None, 0)
    assert game["orders"] == sum(game["order_kinds"].values()) > 0
    verdicts = {each["measure"]: each["verdict"] for each in summary["measures"]}
    assert verdicts["Orders refused"] == "met"
    assert verdicts["Provinces that changed hands"] == "too-few"
    assert summary["kingdoms"]["WEST"]["first_provinces"] == 4


def test_the_tables_name_each_kingdom_and_keep_a_seed_as_typed():
    printed = simulate("--turns", "2", "--seed", "[/bold]")

    assert "[/bold]" in printed
    assert "(WEST)" in printed
    assert "Orders refused" in printed


def test_the_library_plays_the_same_game_in_a_world_given_by_name():
    (simulated,) = json.loads(simulate("--scenario", "hyboria", "--turns", "2", "--json"))["games"]
    game = Game("hyboria")
    game.play()
    assert game.resolve(game.sheets()).played.world.digest() == simulated["digest"]


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_the_rulers_play_at_the_level_that_is_asked_for(level):
    summary = json.loads(simulate("--level", level, "--turns", "8", "--json"))

    (*_, last) = played_turns(Game(MARCHES, level=level), 8)
    assert (summary["level"], summary["games"][0]["digest"]) == (level, last.played.world.digest())
    verdicts = {each["measure"]: each["verdict"] for each in summary["measures"]}
    assert verdicts["Great falls in a game"] == ("too-few" if level == "hard" else "hard-only")


def test_the_short_game_is_played_to_its_end_and_held_to_its_own_targets():
    summary = json.loads(simulate("--length", "short", "--json"))

    (game,) = summary["games"]
    rows = {each["measure"]: each for each in summary["measures"]}
    assert game["winner"]
    assert 18 <= game["turns"] <= 22
    assert rows["Games won by the best kingdom"]["target"] == "at most 20%"
    assert rows["Different winners"]["verdict"] == "full-game-only"


def test_a_word_will_do_for_a_seed():
    assert seeds_from("crom", 3) == ["crom", "crom-2", "crom-3"]
    assert seeds_from("007", 1) == ["007"]


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--turns", "0"),
        ("--games", "many"),
        ("--seed", " "),
        ("--level", "cruel"),
        ("--length", "20"),
        ("--scenario", "no-such-folder"),
    ],
)
def test_a_bad_argument_gets_one_line_that_names_it(option, value):
    with pytest.raises(CommandError, match=f"^{option}: [^\n]+$"):
        simulate(option, value)
