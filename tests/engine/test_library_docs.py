"""The examples of docs/library.md run as they are printed."""

import re

from tests.support.processes import ROOT
from tests.support.tabletop import MARCHES

PAGE = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")


def run(heading):
    example = re.search(rf"^## {heading}\n.*?^```python\n(.*?)^```", PAGE, re.M | re.S)[1]
    names = {}
    exec(example, names)
    return names["game"]


def test_every_example_is_run_below():
    assert PAGE.count("```python") == 5


def test_a_whole_game(capsys, tmp_path, monkeypatch):
    """A scenario named hyboria in this directory is played instead, so a small one saves time."""
    for path in MARCHES.rglob("*.*"):
        renamed = tmp_path / "hyboria" / str(path.relative_to(MARCHES)).replace("WEST", "AQUI")
        renamed.parent.mkdir(parents=True, exist_ok=True)
        renamed.write_bytes(path.read_bytes().replace(b"WEST", b"AQUI"))
    monkeypatch.chdir(tmp_path)
    game = run("A whole game")
    assert game.over
    assert capsys.readouterr().out.startswith(f"{game.standings()[0][0]} wins with a rating of")


def test_a_bot(capsys):
    assert run("A bot").turn == 4
    assert re.search(r"CIMM-\d+ Adventure (carried-out|failed)", capsys.readouterr().out)


def test_levels_and_length(capsys):
    game = run("Levels and length")
    assert (game.levels["TURA"], game.levels["NEME"]) == ("hard", "easy")
    assert game.tuning.calendar.ice_age == (18, 22)
    assert capsys.readouterr().out.startswith("Turan's rating is ")


def test_teams(capsys):
    assert run("Teams").turn == 2
    told = capsys.readouterr().out
    assert {frozenset(re.findall("[A-Z]{4}", line)) for line in told.splitlines()} == {
        frozenset(("AQUI", "NEME")),
        frozenset(("TURA", "STYG")),
    }


def test_looking_ahead(capsys):
    assert run("Looking ahead").turn == 1
    assert capsys.readouterr().out == "AQUI-1 Actively Rule\n"
