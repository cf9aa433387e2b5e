"""`from engine import Game`, as a bot's author uses it."""

import copy
import json
import pickle
import shutil
import subprocess
import sys

import pytest

from engine import Game
from tests.support.processes import ROOT
from tests.support.tabletop import MARCHES


@pytest.fixture
def game():
    return Game(MARCHES, seed="library")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"level": "brutal"}, ValueError, "'brutal' is no level. Choose from: easy, normal, hard"),
        ({"level": None}, ValueError, "None is no level"),
        ({"levels": {"WEST": 3}}, ValueError, "3 is no level"),
        ({"levels": {"MARS": "hard"}}, ValueError, "'MARS' is no kingdom's code"),
        ({"levels": "hard"}, TypeError, "under its kingdom's code"),
    ],
)
def test_a_bad_level_is_named(options, error, words):
    with pytest.raises(error, match=words):
        Game(MARCHES, **options)


def reports(game):
    return {code: game.report(code) for code in game.kingdoms}


def outcomes(game, kingdom):
    events = game.report(kingdom)["events"]
    return {each["order"]: each for each in events if each["event"] == "outcome"}


def test_a_turn_is_played_with_no_django():
    script = """
import sys
from engine import Game
game = Game("hyboria", seed="7")
game.play({"AQUI": game.complete("AQUI", "AQUI-1 Adventure")})
print(game.turn, [name for name in sys.modules if name.startswith(("django", "hyboria"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "2 []\n"


def test_a_seed_is_text_or_a_number_and_is_1_unless_given():
    def after_a_turn(*seed):
        game = Game(str(MARCHES), *seed)
        game.play()
        return reports(game)

    assert after_a_turn() == after_a_turn(None) == after_a_turn(1) == after_a_turn("1")
    assert after_a_turn(0) == after_a_turn("0") != after_a_turn(1)


@pytest.mark.parametrize("world", ["atlantis", "no/such/folder", "nul\0"])
def test_an_unknown_world_is_refused_with_the_choices(world):
    with pytest.raises(ValueError, match=r"name of a world: .*hyboria"):
        Game(world)


def test_a_faulty_folder_is_refused_with_its_faults(tmp_path):
    with pytest.raises(ValueError, match=r"scenario\.toml: The file is missing"):
        Game(tmp_path)


def test_a_name_means_the_shipped_world_unless_a_scenario_here_has_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hyboria").mkdir()
    assert "AQUI" in Game("hyboria").kingdoms
    assert "AQUI" in Game("Hyboria").kingdoms
    shutil.copytree(MARCHES, tmp_path / "hyboria", dirs_exist_ok=True)
    assert Game("hyboria").kingdoms == ["EAST", "HILL", "SOUT", "WEST"]


@pytest.mark.parametrize(
    ("code", "fault"), [("NORT", "is no kingdom's code"), ("VALE", "is the computer's")]
)
def test_only_a_playable_kingdom_is_taken(game, code, fault):
    for use in (game.report, game.complete, lambda code: game.play({code: ""})):
        with pytest.raises(ValueError, match=f"{fault}. Choose from: EAST, HILL, SOUT, WEST"):
            use(code)
    assert game.turn == 1


def test_a_code_is_taken_in_any_case_but_only_once(game):
    assert game.report("west") == game.report("WEST")
    with pytest.raises(ValueError, match="WEST has two sheets"):
        game.play({"west": "", "WEST": ""})


def test_a_sheet_must_be_text(game):
    with pytest.raises(TypeError, match="The sheet of WEST must be text, not list"):
        game.play({"WEST": ["WEST-1 Actively Rule"]})


def test_an_empty_sheet_is_no_orders_and_the_computer_plays_the_rest(game):
    game.play({"WEST": ""})
    assert outcomes(game, "WEST") == {}
    assert outcomes(game, "EAST")
    assert (game.turn, game.report("WEST")["turn"]) == (2, 1)


def test_text_is_read_as_a_word_processor_saves_it(game):
    game.play({"WEST": "\ufeffwest–1 actively rule\r\nName IA-1 “The Wolves”\r\n"})
    assert set(outcomes(game, "WEST")) == {"WEST-1 Actively Rule", 'Name IA-1 "The Wolves"'}


def test_every_unreadable_line_is_named_and_nothing_changes(game):
    before = reports(game)
    with pytest.raises(ValueError, match="cannot be read") as raised:
        game.play(
            {
                "WEST": "WEST-1 Actively Rule\nWEST-2 Juggle\n\nIA-1 Fly to 4",
                "EAST": "EAST-1 Sing loudly",
                "HILL": "Orders for HILL, turn 5",
                "SOUT": "x" * 300_000,
            }
        )
    starts = [
        "WEST, line 2: “WEST-2 Juggle”",
        "WEST, line 4: “IA-1 Fly to 4”",
        "EAST, line 1: “EAST-1 Sing loudly”",
        "HILL: These orders are headed turn 5",
        "SOUT: Written orders may be up to",
    ]
    for line, start in zip(str(raised.value).splitlines()[1:], starts, strict=True):
        assert line.startswith(start)
    assert (game.turn, reports(game)) == (1, before)
    with pytest.raises(ValueError, match="WEST, line 1"):
        game.complete("WEST", "WEST-2 Juggle")


def test_an_illegal_order_is_refused_in_the_report(game):
    game.play({"WEST": game.complete("WEST", "IA-1 Move to Province 15")})
    outcome = outcomes(game, "WEST")["IA-1 Move to Province 15"]
    assert outcome["status"] == "refused"
    assert outcome["reason"]


def test_complete_keeps_the_given_orders_and_changes_nothing(game):
    before = reports(game)
    lines = game.complete("WEST", "west-1 adventure").splitlines()
    assert lines[0] == "WEST-1 Adventure"
    assert reports(game) == before
    game.play({"WEST": "\n".join(lines)})
    assert len(outcomes(game, "WEST")) == len(lines) > 1
    assert "refused" not in {each["status"] for each in outcomes(game, "WEST").values()}


def test_complete_gives_no_orders_to_those_marked_so(game):
    def commanded(sheet):
        trial = copy.deepcopy(game)
        trial.play({"WEST": game.complete("WEST", sheet)})
        return {each["subject"] for each in outcomes(trial, "WEST").values()} - {""}

    seen = set()
    for _ in range(6):
        subjects = commanded("")
        seen |= {subject[0] for subject in subjects}
        assert commanded("\n".join(f"{each} (no orders)" for each in subjects)).isdisjoint(subjects)
        game.play()
    assert seen >= {"W", "I", "t"}  # WEST-1, IA-1 or IN-1, and troop 1


@pytest.mark.parametrize("sheets", ["", "WEST-1 Adventure", ["WEST-1 Adventure"]])
def test_a_sheet_under_no_code_is_refused(game, sheets):
    with pytest.raises(TypeError, match="under its kingdom's code"):
        game.play(sheets)
    assert game.turn == 1


def test_completed_sheets_play_the_same_whole_game_as_the_computer(game, monkeypatch):
    """But for rulers' answers and their manner of speaking, which no sheet can hold."""
    monkeypatch.setattr("engine.turn._answered", lambda *closed: {})
    twin = copy.deepcopy(game)
    while not game.over:
        game.play({code: game.complete(code, "") for code in game.kingdoms})
        twin.play()
        assert reports(game) == reports(twin)
    assert twin.over
    assert game.standings() == twin.standings()


def test_standings_are_best_first_from_the_start_to_the_end_after_which_nothing_is_played(game):
    while True:
        ratings = [rating for _, rating in game.standings()]
        assert ratings == sorted(ratings, reverse=True)
        assert dict(game.standings()) == {
            code: report["view"]["standing"]["rating"] for code, report in reports(game).items()
        }
        if game.over:
            break
        game.play()
    (ended,) = [each for each in game.report("WEST")["events"] if each["event"] == "age-ended"]
    assert ended["winner"] == game.standings()[0][0]
    for use in (game.play, lambda: game.complete("WEST")):
        with pytest.raises(ValueError, match="The game is over"):
            use()


def test_the_computer_rules_a_fallen_kingdom_whatever_its_sheet_says(game):
    game.play({"WEST": "Go into Exile"})
    assert game.report("WEST")["view"]["standing"]["abandoned"]
    twin = copy.deepcopy(game)
    game.play({"WEST": game.complete("WEST", "WEST-1 Adventure")})
    twin.play()
    assert reports(game) == reports(twin)


def test_a_report_is_plain_data_of_the_callers_own(game):
    game.play()
    report = game.report("WEST")
    kept = json.loads(json.dumps(report))
    assert report == kept
    report["view"]["court"]["characters"].clear()
    report["events"].clear()
    game.kingdoms.clear()
    assert game.report("WEST") == kept


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_looks_ahead_without_touching_the_game(game, duplicate):
    game.play()
    ahead, before = duplicate(game), reports(game)
    for _ in range(8):
        ahead.play()
    assert (game.turn, reports(game)) == (2, before)
    for _ in range(8):
        game.play()
    assert reports(game) == reports(ahead)
