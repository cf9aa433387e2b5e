from msgspec.structs import replace

from kingdoms.rules.court.skill import Grade
from kingdoms.rules.events.missions import AdventureWon, HeroWandered
from kingdoms.rules.terms import Rating, Spell
from tests.support.court import booked, staged

MILL, WORM, LIBRARY = range(3)


def with_only(number, grade, **numbers):
    table = staged(grade, **numbers)
    table.scenario = replace(table.scenario, adventures=(table.scenario.adventures[number],))
    return table


def test_an_adventure_brings_wealth_and_a_triumph_experience_too():
    table = with_only(MILL, Grade.TRIUMPH)
    table.play(WEST="WEST-3 Adventure")
    assert booked(table, "WEST", "adventure") == 200
    assert table.world.character("WEST-3").abilities.intrigue is Rating.ADEQUATE
    assert "The robbers fled, and he carted their hoard home." in table.story("WEST")


def test_an_adventure_can_teach_a_spell_to_one_without_magic():
    table = with_only(LIBRARY, Grade.SUCCESS)
    fenna = table.play(WEST="WEST-6 A")["WEST"].view.court.characters["WEST-6"]
    assert (fenna.spells, fenna.abilities.magic) == ((Spell.FAR_SIGHT,), Rating.POOR)
    assert "She has learnt the spell Far Sight" in table.story("WEST")


def test_the_world_holds_one_of_each_artefact():
    table = with_only(WORM, Grade.SUCCESS)
    table.play(WEST="WEST-3 A", EAST="EAST-3 A")
    assert sum(len(each.artefacts) for each in table.world.characters()) == 1
    stories = table.story("WEST") + table.story("EAST")
    assert "He bears the Wormtooth Sword" in stories
    assert "proved a copy" in stories


def test_an_adventure_can_come_to_nothing_or_to_death():
    table = with_only(WORM, Grade.FAILURE)
    assert not table.play(WEST="WEST-5 A")["WEST"].outcome_of("WEST-5").carried_out
    assert "A rockfall let him crawl away." in table.story("WEST")
    table = with_only(WORM, Grade.DISCOVERED, pursuit=1000)
    assert [each.id for each in table.play(WEST="WEST-5 A")["WEST"].view.court.fallen] == ["WEST-5"]
    assert "Only his shield came down the mountain." in table.story("WEST")


def test_a_restless_hero_ignores_his_command_unless_he_is_with_an_army():
    table = with_only(MILL, Grade.SUCCESS, wanderlust=1)
    soldier = table.world.character("EAST-3")
    soldier.army, soldier.province = "IA-1", table.world.armies["EAST"]["IA-1"].province
    reports = table.play(WEST="WEST-3 C K \n WEST-6 C C", EAST="EAST-3 C K", HILL="HILL-3 A")
    assert reports["WEST"].outcome_of("WEST-3").reason == "Corin went adventuring instead."
    assert len(reports["WEST"].events_of(AdventureWon)) == 1
    assert "Corin followed a trail" in table.story("WEST")
    assert not reports["EAST"].events_of(HeroWandered) + reports["HILL"].events_of(HeroWandered)


def test_an_adventure_can_raise_an_ability_without_a_triumph():
    table = with_only(WORM, Grade.SUCCESS)
    table.play(WEST="WEST-3 A")
    assert table.world.character("WEST-3").abilities.heroism is Rating.SUPERIOR
