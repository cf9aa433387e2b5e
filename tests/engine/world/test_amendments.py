import pytest
from msgspec.structs import replace

from engine.world.amendments import amendable
from engine.world.tuning import Tuning
from engine.world.tuning.rules import OptionalRule, RuleSwitches


def tuned(**switches):
    return replace(Tuning(), rules=RuleSwitches(**switches))


@pytest.fixture
def story():
    @amendable
    def told(tuning, hero):
        return [f"{hero} marches"]

    told.amended_by(OptionalRule.DRAGON)(lambda usual, tuning, hero: [*usual, "and is eaten"])
    told.amended_by(OptionalRule.VASSALS)(lambda usual, tuning, hero: [*usual, "and kneels"])
    told.replaced_by(OptionalRule.NIGHT)(lambda tuning, hero: [f"{hero} creeps"])
    return told


def test_an_amendment_counts_only_in_a_game_with_its_rule(story):
    assert story(tuned(), "Ugh") == ["Ugh marches"]
    assert story(tuned(dragon=True), "Ugh") == ["Ugh marches", "and is eaten"]


def test_amendments_apply_in_the_order_of_the_rules_and_after_a_replacement(story):
    every = tuned(dragon=True, vassals=True, night=True)
    assert story(every, "Ugh") == ["Ugh creeps", "and kneels", "and is eaten"]


def test_two_rules_cannot_replace_one_function(story):
    with pytest.raises(TypeError, match="told is already replaced"):
        story.replaced_by(OptionalRule.FAITH)(lambda tuning, hero: [])
