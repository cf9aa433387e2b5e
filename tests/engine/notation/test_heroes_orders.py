"""The names of abilities, spells, creatures and artefacts, as people type them."""

import pytest
from msgspec.structs import replace

from engine.notation.binding import bind
from engine.notation.parsed import Header
from engine.notation.parsing import parse
from engine.notation.printing import print_sheet
from tests.support.heroes import HeroicAge
from tests.support.written import read_orders


@pytest.fixture(scope="module")
def age():
    return HeroicAge()


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("learn personal combat from WEST-5", "Learn Combat from WEST-5"),
        ("learns leadership from Berrin", "Learn Command from WEST-2"),
        ("lern rulership from Berrin", "Learn Rulership from WEST-2"),
        ("learn diplomacy from Berrin", "Learn Diplomacy from WEST-2"),
        ("learn magic from Berrin", "Learn Magic from WEST-2"),
        ("learn magic blast from Berrin", "Study Magic Blast under WEST-2"),
        ("learn the spell far sight from Berrin", "Study Far Sight under WEST-2"),
        ("study the spell diplomacy under Berrin", "Study Diplomacy Spell under WEST-2"),
        ("study firewall with Berrin", "Study Firewall under WEST-2"),
        ("go on a quest", "Adventure"),
        ("summon wolves to IA-1", "Summon Creature 1 to IA-1"),
        ("summon a wolf pack to IA-1", "Summon Creature 1 to IA-1"),
        ("summon wolf packs for IA-2", "Summon Creature 1 to IA-2"),
        ("summons an elemental to PA-2", "Summon Creature 3 to PA-2"),
        ("Summon Hidra to IA-1", "Summon Creature 4 to IA-1"),
        ("summon death knights to IA-1", "Summon Creature 5 to IA-1"),
        ("forge a superb weapon", "Forge Artefact 1"),
        ("forge the hero's lance", "Forge Artefact 2"),
        ("forge heros lance", "Forge Artefact 2"),
        ("forge artifact far speech", "Forge Artefact 3"),
        ("give the lance to Berrin", "Give Artefact 2 to WEST-2"),
        ("gives WEST-2 the superb weapon", "Give Artefact 1 to WEST-2"),
    ],
)
def test_it_is_read_as_meant(age, typed, order):
    assert age.exact(f"WEST-3 {typed}") == f"WEST-3 {order}"


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("Summon Gryphons to IA-1", "no creature called “Gryphons”"),
        ("Summon Wolf Pack", "<army>"),
        ("Forge Teapot", "no artefact called “Teapot”"),
        ("Learn Spell Diplomacy from Berrin", "Study Diplomacy Spell"),
        ("Learn Combat", "from <character>"),
    ],
)
def test_what_cannot_be_read_is_given_back(age, typed, problem):
    (line,) = age.read(f"WEST-3 {typed}").unreadable
    assert problem in line.problem


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("build a town in Thornfield", "Build City in 5"),
        ("found a city at 3", "Build City in 3"),
        ("build a fort in 3", "Build Fort in 3"),
        ("build a road through 3", "Build Road in 3"),
        ("enlarge the town in 3", "Build City in 3"),
        ("fortify Thornfield", "Build Fort in 5"),
        ("tunnel to 5", "Dig Tunnel to 5"),
        ("dig a tunnel to Thornfield", "Dig Tunnel to 5"),
        ("attack 5 at night", "Attack 5 by Night"),
        ("night attack on 5", "Attack 5 by Night"),
    ],
)
def test_building_digging_and_night_are_read_in_plain_english(age, typed, order):
    assert age.exact(typed) == order


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("WEST-5 teach combat to WEST-3", "WEST-3 Learn Combat from WEST-5"),
        ("Berrin teaches Corin heroism", "WEST-3 Learn Heroism from WEST-2"),
        ("Berrin teach far sight to Corin", "WEST-3 Study Far Sight under WEST-2"),
        ("WEST-5 teach WEST-3 the spell fear", "WEST-3 Study Fear under WEST-5"),
    ],
)
def test_a_lesson_may_begin_with_its_teacher(age, typed, order):
    assert age.exact(typed) == order


def test_no_advice_makes_a_pupil_of_the_teacher(age):
    (line,) = age.read("WEST-5 teach combat").unreadable
    assert "“<pupil> Learn Combat from <teacher>”" in line.problem


def test_the_article_is_not_taken_for_the_code_of_an_ambush(age):
    (line,) = age.read("build a palace in 3").unreadable
    assert line.problem.startswith("This is not an order.")


def test_a_game_without_the_rule_says_so_and_does_not_look_for_the_name(table):
    (line,) = bind(table.context("WEST"), parse("WEST-5 Summon Wolves to IA-1")).unreadable
    assert "without summoning" in line.problem


def printed(context, written):
    orders = read_orders(written)
    text = print_sheet(context, orders, Header(kingdom="WEST", turn=1))
    assert set(bind(context, parse(text)).orders) == set(orders)
    return text


@pytest.mark.parametrize(
    ("exact", "named"),
    [
        ("WEST-5 Summon Creature 1 to IA-1", "WEST-5 Summon Wolf Pack to IA-1"),
        ("WEST-5 Forge Artefact 2", "WEST-5 Forge a Hero's Lance"),
        ("WEST-5 Give Artefact 1 to WEST-3", "WEST-5 Give a Superb Weapon to WEST-3"),
    ],
)
def test_a_printed_sheet_names_creatures_and_artefacts(age, exact, named):
    assert named in printed(age.context("WEST"), exact)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("the Bless or Curse", 'Forge "the Bless or Curse"'),
        ("a Hero's Lance", "Forge Artefact 1"),  # as another is called
        ("Ring " * 20, "Forge Artefact 1"),
    ],
)
def test_a_name_that_would_not_read_back_is_quoted_or_numbered(name, written):
    age = HeroicAge()
    (key, first), *rest = age.scenario.recipes.items()
    renamed = replace(first, name=name)
    age.scenario = replace(age.scenario, recipes={key: renamed, **dict(rest)})
    assert written in printed(age.context("WEST"), "WEST-5 Forge Artefact 1")


@pytest.mark.parametrize(
    "order", ["2 Wolf Pack Detached from IA-1", "Wolf Pack Disbanded from IA-1"]
)
def test_a_printed_sheet_names_the_creatures_that_leave_an_army(order):
    age = HeroicAge()
    age.west("WEST-5 Summon Wolf Pack to IA-1")
    assert f"\n{order}\n" in printed(age.context("WEST"), age.exact(order))
