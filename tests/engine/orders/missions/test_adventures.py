from msgspec.structs import replace

from engine.events.missions import AdventureWon, HeroWandered
from engine.forecast import forecast
from engine.realm.conquest import take_provinces
from engine.realm.court.skill import Grade
from engine.world.state.kingdom import Account
from engine.world.terms import Rating, Spell
from tests.support.court import booked, in_play, staged
from tests.support.prose import narrate
from tests.support.tabletop import why
from tests.support.tunings import TUNING

MILL, WORM, LIBRARY = range(3)
HOARD = TUNING.court.hoards[Rating.GOOD]  # the mill's


def with_only(number, grade, **numbers):
    table = staged(grade, **numbers)
    table.scenario = replace(table.scenario, adventures=(table.scenario.adventures[number],))
    return table


def test_an_adventure_brings_wealth_and_a_triumph_experience_too():
    table = with_only(MILL, Grade.TRIUMPH)
    table.play(WEST="WEST-3 Adventure")
    assert f"Treasure worth {HOARD} talents is on the road home." in table.story("WEST")
    assert table.world.character("WEST-3").abilities.intrigue is Rating.ADEQUATE
    assert "The robbers fled, and he carted their hoard home." in table.story("WEST")


def treasure_won():
    table = with_only(MILL, Grade.SUCCESS, wanderlust=0)
    table.play(WEST="WEST-3 Adventure")
    return table


def test_treasure_reaches_the_treasury_on_the_next_turn_and_only_once():
    table = treasure_won()
    paid = [booked(table, "WEST", "adventure")]
    for _ in range(2):
        table.play()
        paid.append(booked(table, "WEST", "adventure"))
    assert paid == [0, HOARD, 0]


def test_the_forecast_counts_treasure_on_the_road():
    assert forecast(treasure_won().context("WEST")).lines[Account.ADVENTURE] == HOARD


def test_treasure_arrives_though_its_finder_is_dead():
    table = treasure_won()
    del table.world.courts["WEST"]["WEST-3"]
    table.play()
    assert booked(table, "WEST", "adventure") == HOARD


def test_treasure_follows_a_court_into_exile():
    table = treasure_won()
    play = in_play(table)
    take_provinces(play, {held.id: "EAST" for held in play.provinces_of("WEST")})
    assert table.world.kingdoms["WEST"].exiled
    table.play()
    assert booked(table, "WEST", "adventure") == HOARD


def test_treasure_won_on_the_last_turn_counts_towards_victory():
    table = treasure_won()
    table.world.calendar = replace(table.world.calendar, ice_age=table.world.turn)
    table.play(WEST="WEST-3 Adventure")
    west = table.world.kingdoms["WEST"]
    assert table.world.ending
    assert (booked(table, "WEST", "adventure"), west.on_the_road) == (2 * HOARD, [])
    assert west.record.treasuries[-1] == west.treasury
    assert f"The treasury is the richer by {HOARD} talents." in table.story("WEST")


def test_a_stored_report_of_treasure_paid_at_once_still_says_so():
    table = treasure_won()
    (won,) = table.reports["WEST"].events_of(AdventureWon)
    told = narrate(replace(won, on_the_road=False), table.scenario, "WEST", plain=True)
    assert f"The treasury is the richer by {HOARD} talents." in told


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
    assert why(reports["WEST"].outcome_of("WEST-3")) == "Corin went adventuring instead."
    assert len(reports["WEST"].events_of(AdventureWon)) == 1
    assert "Corin followed a trail" in table.story("WEST")
    assert not reports["EAST"].events_of(HeroWandered) + reports["HILL"].events_of(HeroWandered)


def test_an_adventure_can_raise_an_ability_without_a_triumph():
    table = with_only(WORM, Grade.SUCCESS)
    table.play(WEST="WEST-3 A")
    assert table.world.character("WEST-3").abilities.heroism is Rating.SUPERIOR
