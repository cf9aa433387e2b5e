"""Lessons at court."""

import pytest

from engine.advisers import counsel
from engine.realm.court.death_and_capture import capture
from engine.realm.play import Play
from engine.world.terms import Rating, Spell
from tests.support.heroes import HeroicAge

LESSON = "WEST-3 Learn Combat from WEST-5"


@pytest.fixture
def age():
    return HeroicAge()


def test_a_lesson_raises_an_ability_by_a_step_for_a_fee(age):
    assert age.west(LESSON).outcome_of("WEST-3").carried_out
    assert age.world.character("WEST-3").abilities.combat is Rating.ADEQUATE
    assert age.spent_on("missions") == age.tuning.teaching.fee
    assert "is now ADEQUATE at it" in age.story("WEST")


def test_a_pupil_rises_no_higher_than_the_teacher(age):
    age.gift("WEST-5", combat=Rating.ADEQUATE)
    age.west(LESSON)
    assert "no more combat to teach" in age.refuses(LESSON)


def test_a_life_holds_only_so_many_lessons():
    age = HeroicAge(teaching={"most_lessons": 2})
    age.west(LESSON)
    age.west("WEST-3 Learn Intrigue from WEST-5")
    assert "can learn no more" in age.refuses(LESSON)


def test_a_lesson_that_does_not_take_is_paid_for_and_not_counted():
    age = HeroicAge(teaching={"chances": (0,) * 6})
    assert not age.west(LESSON).outcome_of("WEST-3").carried_out
    assert (age.world.lessons, age.spent_on("missions")) == ({}, age.tuning.teaching.fee)


def test_the_odds_go_by_what_the_pupil_has():
    age = HeroicAge(teaching={"chances": (0.9, 0.6, 0.3, 0.2, 0.1, 0)})
    (order,) = age.read(LESSON).orders
    assert order.odds(age.context("WEST")) == 0.6


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (f"{LESSON}\nWEST-5 Adventure", "has other work"),
        (f"{LESSON}\nWEST-4 Learn Magic from WEST-5", "takes one pupil"),
        ("WEST-3 Learn Combat from WEST-4", "Choose a teacher who has more"),
        ("WEST-3 Learn Combat from WEST-3", "named twice"),
        ("WEST-3 Learn Combat from WEST-ADJ", "whose abilities nobody knows"),
        ("WEST-CHA Learn Combat from WEST-5", "whose abilities nobody knows"),
        ("WEST-3 Study Fear under WEST-5", "has not learnt Fear"),
        ("WEST-3 Study Black Death under WEST-5", "cannot be taught"),
    ],
)
def test_a_lesson_is_refused(age, typed, why):
    assert why in age.refuses(typed)


def test_a_teacher_is_neither_with_an_army_nor_a_captive(age):
    age.west("WEST-5 Join IA-1")
    assert "is with IA-1" in age.refuses(LESSON)
    capture(Play(age.world, age.scenario, age.tuning, ""), age.world.character("WEST-5"), "EAST")
    assert "is a captive" in age.refuses(LESSON)


def test_a_spell_is_learnt_once_and_only_with_some_magic(age):
    age.gift("WEST-5", Spell.FEAR)
    age.gift("WEST-4", magic=Rating.NONE)
    age.west("WEST-3 Learn Fear from WEST-5")
    assert age.world.character("WEST-3").spells == [Spell.FEAR]
    assert "can already cast" in age.refuses("WEST-3 Learn Fear from WEST-5")
    assert "needs magic of POOR" in age.refuses("WEST-4 Learn Fear from WEST-5")


def test_a_spell_that_an_artefact_lends_cannot_be_taught(age):
    age.endow("WEST-5", 3)
    assert "cannot teach it" in age.refuses("WEST-3 Learn Far Sight from WEST-5")


def test_the_council_leaves_a_players_teacher_alone(age):
    advice = counsel(age.context("WEST"), age.read(LESSON).orders)
    assert advice
    assert "WEST-5" not in [each.order.subject for each in advice]
