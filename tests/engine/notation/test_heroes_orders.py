"""The names of abilities, spells, creatures and artefacts, as people type them."""

import pytest

from tests.support.heroes import HeroicAge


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
        ("dig a tunnel to Thornfield", "Dig Tunnel to 5"),
        ("attack 5 at night", "Attack 5 by Night"),
        ("night attack on 5", "Attack 5 by Night"),
    ],
)
def test_building_digging_and_night_are_read_in_plain_english(age, typed, order):
    assert age.exact(typed) == order
