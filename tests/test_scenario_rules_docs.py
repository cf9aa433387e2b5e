"""The examples in docs/scenario-rules.md, each put into the small scenario and played."""

import re
from pathlib import Path

import pytest

from engine import Game
from engine.world.trait_words import effects_in_words
from engine.world.traits import EFFECTS
from engine.world.tuning import Tuning
from tests.support.other_rules import write_format_2

PAGE = (Path(__file__).parents[1] / "docs" / "scenario-rules.md").read_text(encoding="utf-8")


def examples(file):
    return re.findall(rf"```toml\n# {file}\n(.*?)```", PAGE, re.DOTALL)


def test_no_example_is_passed_over():
    files = ("tuning.toml", "traits.toml", "lore.toml", "kingdoms/WEST.toml")
    assert sum(len(examples(file)) for file in files) == PAGE.count("```toml")


@pytest.mark.parametrize("text", examples("tuning.toml"))
def test_each_tuning_can_be_played(draft, text):
    game = Game(write_format_2(draft, tuning=text).folder)
    for _ in range(3):
        game.play()
    assert (game.turn, game.tuning != Tuning()) == (4, True)


def test_the_faults_are_as_shown(draft):
    text = "war.army_limt = 40\nwar.in_time = 65\ncalendar.ice_age = [22, 18]"
    (shown,) = re.findall(r"```text\n(.*?)```", PAGE, re.DOTALL)
    assert sorted(write_format_2(draft, tuning=text).faults()) == sorted(shown.splitlines())


def test_the_traits_can_be_played(draft):
    (traits,), (kingdom,) = examples("traits.toml"), examples("kingdoms/WEST.toml")
    people, troops = kingdom.split("\n\n")
    file = write_format_2(draft, traits=traits).folder / "kingdoms" / "WEST.toml"
    file.write_text(f"{people}\n{file.read_text()}\n{troops}")
    game = Game(draft.folder)
    game.play()
    assert game.scenario.troop_types["western-spears"].effects.morale == 2
    (folk,) = game.scenario.traits_of(game.scenario.realms["WEST"])
    assert "; ".join(effects_in_words(folk)[:2]) in PAGE


def test_every_effect_and_optional_rule_is_listed():
    names = (*EFFECTS, *Tuning().rules.__struct_fields__)
    assert [name for name in names if not re.search(rf"^\|[^|]*`{name}[` ]", PAGE, re.M)] == []


def test_the_lore_can_be_read(draft):
    (lore,) = examples("lore.toml")
    (write_format_2(draft).folder / "lore.toml").write_text(lore)
    scenario = Game(draft.folder).scenario
    wolves = scenario.troop_types[scenario.creatures["Wolf Pack"].troop_type]
    assert (wolves.beast, wolves.upkeep, scenario.artefacts[0].name) == (True, 0, "a Superb Weapon")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("troops = 2", "troops = 0", "from 1 to 10"),
        ('"light-cavalry"', '"light-ships"', "a class of the land"),
        ('"Wolf Pack"', '"Western Bowmen"', "already the name"),
        ('"Wolf Pack"', '"Wolf 9"', "only letters"),
        ('magic = "POOR"', 'magic = "NONE"', "from POOR to SUPERIOR"),
        ('"FO", "HI"', '"SO"', "Leave the ocean out"),
        ('ability = "combat"', "", "It does nothing"),
        ("turns = 2", "turns = 0", "from 1 to 12"),
    ],
)
def test_faulty_lore_is_explained(draft, old, new, fault):
    (lore,) = examples("lore.toml")
    (write_format_2(draft).folder / "lore.toml").write_text(lore.replace(old, new))
    (found,) = draft.faults()
    assert (found.startswith("lore.toml"), fault in found) == (True, True)
