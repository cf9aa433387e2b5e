"""Making artefacts, giving them, and bearing them."""

import pytest

from engine.advisers import caretake, rule
from engine.realm.court.death_and_capture import capture, kill
from engine.realm.play import Play
from engine.world.terms import Ability, Rating, Spell
from tests.support.heroes import HeroicAge

SWORD = "WEST-5 Forge Superb Weapon"


@pytest.fixture
def age():
    return HeroicAge()


def play_of(age):
    return Play(age.world, age.scenario, age.tuning, "")


@pytest.mark.parametrize("then", [SWORD, ""])
def test_it_is_paid_for_once_and_made_over_turns(age, then):
    age.west(SWORD)
    assert (age.borne("WEST-5"), age.spent_on("forging")) == ([], 60)
    assert "needs one more turn" in age.story("WEST")
    assert age.review("WEST", age.exact(then)).warnings == {}
    age.west(then)
    assert (age.borne("WEST-5"), age.spent_on("forging")) == (["a Superb Weapon"], 0)
    assert age.world.character("WEST-5").rating(Ability.COMBAT) == Rating.SUPERIOR
    assert "a second would add nothing" in age.refuses(SWORD)


@pytest.mark.parametrize("other", ["WEST-5 Join IA-1", "WEST-5 Forge Eye of Far Speech"])
def test_another_command_spoils_the_work_after_a_warning(age, other):
    age.west(SWORD)
    ((warning,),) = age.review("WEST", age.exact(other)).warnings.values()
    assert "will be spoilt" in warning
    age.west(other)
    assert (age.borne("WEST-5"), "the work is spoilt" in age.story("WEST")) == ([], True)


def test_capture_spoils_the_work(age):
    age.west(SWORD)
    capture(play_of(age), age.world.character("WEST-5"), "EAST")
    age.west()
    assert (age.world.forges, age.borne("WEST-5")) == ({}, [])


def test_a_smith_needs_magic_and_the_ability_that_it_raises(age):
    age.gift("WEST-3", magic=Rating.GOOD)
    assert "needs combat of GOOD" in age.refuses("WEST-3 Forge Superb Weapon")
    assert "needs magic of GOOD" in age.refuses("WEST-4 Forge Superb Weapon")


def test_an_adventures_artefact_can_be_given_but_not_made(age):
    age.endow("WEST-5", 4)
    assert "only on an adventure" in age.refuses("WEST-3 Forge 4")
    (name,) = age.borne("WEST-5")
    age.west(f"WEST-5 Give {name} to WEST-3")
    assert (age.borne("WEST-5"), age.borne("WEST-3")) == ([], [name])


def test_a_gift_lends_its_spell_to_the_new_bearer(age):
    age.endow("WEST-5", 3)
    assert "does not bear" in age.refuses("WEST-4 Give Far Speech to WEST-3")
    age.west("WEST-5 Give Far Speech to WEST-3\nWEST-3 Actively Rule")
    assert age.world.character("WEST-3").knows(Spell.FAR_SIGHT)


def test_two_gifts_cannot_overload_one_bearer():
    age = HeroicAge(forging={"most_borne": 1})
    age.endow("WEST-4", 1)
    age.endow("WEST-5", 2)
    assert "Give one away first" in age.refuses(SWORD)
    age.west("WEST-4 Give 1 to WEST-3\nWEST-5 Give 2 to WEST-3")
    assert sorted(len(age.borne(f"WEST-{n}")) for n in (3, 4, 5)) == [0, 1, 1]


def test_spoils_that_the_victor_cannot_bear_go_to_the_ablest_who_can(age):
    age.gift("WEST-5", combat=Rating.PEERLESS)
    age.endow("WEST-3", 1)
    age.endow("EAST-3", 1, 2)
    kill(play_of(age), age.world.character("EAST-3"), by=age.world.character("WEST-3"))
    age.west()
    assert age.borne("WEST-3") == ["a Superb Weapon", "a Hero's Lance"]
    assert age.borne("WEST-5") == ["a Superb Weapon"]


def test_neither_a_ruler_nor_a_caretaker_takes_a_smith_from_the_work(age):
    age.west(SWORD)
    for sheet in (rule(age.context("WEST")), caretake(age.context("WEST"), None)):
        assert [str(each) for each in sheet if each.subject == "WEST-5"] == [age.exact(SWORD)]
