import json
import re

import pytest
from django.core.management import CommandError, call_command

from engine.scenarios import default_scenario, load_scenario
from engine.scenarios.making import make_world


def test_a_shipped_world_is_checked_by_name(capsys):
    call_command("scenario", "check", "hyboria")
    assert capsys.readouterr().out.startswith(f"{default_scenario().name} has no faults")


def test_a_sound_scenario_is_summed_up(draft, capsys):
    call_command("scenario", "check", str(draft.folder))
    assert capsys.readouterr().out.startswith(
        "The Marches has no faults: 4 player kingdoms, 1 computer kingdom, 2 areas, 15 provinces"
    )


def test_a_faulty_scenario_prints_each_fault_and_fails(draft, capsys):
    draft.change("provinces.toml", "OP = 60", "OP = 55")
    with pytest.raises(CommandError, match=r"has 1 fault\."):
        call_command("scenario", "check", str(draft.folder))
    assert capsys.readouterr().out.startswith("provinces.toml: provinces[1].terrains: ")


def test_faults_can_be_had_as_json(draft, capsys):
    draft.change("provinces.toml", "OP = 60", "OP = 55")
    with pytest.raises(CommandError):
        call_command("scenario", "check", str(draft.folder), "--json")
    [fault] = json.loads(capsys.readouterr().out)["faults"]
    assert (fault["file"], fault["field"]) == ("provinces.toml", "provinces[1].terrains")


def test_a_copy_never_overwrites_an_authors_work(draft, untouched):
    with pytest.raises(CommandError, match="is in use"):
        call_command("scenario", "copy", str(draft.folder))
    assert draft.load() == untouched


def test_a_copy_is_the_shipped_scenario(tmp_path):
    call_command("scenario", "copy", str(tmp_path / "my worlds" / "first"))
    assert load_scenario(tmp_path / "my worlds" / "first") == default_scenario()


def test_generate_makes_a_world_whose_map_can_be_drawn_again(tmp_path, capsys):
    call_command("scenario", "generate", str(tmp_path), "--players", "2")
    told = capsys.readouterr().out
    assert "has no faults: 2 player kingdoms" in told
    seed = re.search(r"from the seed (\d+)\.", told)[1]
    drawn = (tmp_path / "map.json").read_text()
    assert drawn == make_world(2, seed)["map.json"]
    (tmp_path / "map.json").unlink()
    call_command("scenario", "draw", str(tmp_path))
    assert (tmp_path / "map.json").read_text() == drawn
    with pytest.raises(CommandError, match="is in use"):
        call_command("scenario", "generate", str(tmp_path), "--players", "2")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--players 37", "for 2 to 36 players, not 37"),
        ("--players -1", "not -1"),
        ("--players six", "invalid int value"),
        ("--players 4 --peoples atlantis", "--peoples: .*name of a world: hyboria"),
    ],
)
def test_generate_refuses_bad_options_and_writes_nothing(tmp_path, options, told):
    with pytest.raises(CommandError, match=told):
        call_command("scenario", "generate", str(tmp_path / "new"), *options.split())
    assert not (tmp_path / "new").exists()
