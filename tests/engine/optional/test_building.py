"""Towns, forts, roads and sacking, on the small scenario."""

from collections import Counter

import pytest
from msgspec.structs import replace

from engine import Game
from engine.events.orders import OrderStatus, Outcome
from engine.forecast import forecast
from engine.optional.building.events import ProvinceSacked, SackSuffered, SettlementGrew, WorkLost
from engine.optional.building.settlements import first_buildings, new_settlers, terms_of_work
from engine.optional.building.works import BuildRoad
from engine.orders.forces.raising import troops_available
from engine.orders.sheet.review import review
from engine.realm.common_knowledge import might_of
from engine.world.scenario import Measure
from engine.world.settlement_size import SettlementSize
from engine.world.state.buildings import Builders, Buildings, Structure
from engine.world.state.kingdom import Account
from engine.world.terms import Terrain
from engine.world.traits import Trait
from tests.support.lordship import Lordship
from tests.support.tabletop import Tabletop, marches
from tests.support.warfare import FOOT
from tests.support.written import read_orders

ONLY_BUILDING = dict.fromkeys(("vassals", "ranks", "castles", "crown"), False)


def building(**numbers):
    """With nothing built, and no hard country."""
    game = Lordship("building", rules=ONLY_BUILDING, building={"hard_country": {}} | numbers)
    game.world.buildings.clear()
    game.world.kingdoms["WEST"].treasury = 2000
    return game


def with_land(scenario, province, **changes):
    return replace(
        scenario, lands=scenario.lands | {province: replace(scenario.lands[province], **changes)}
    )


def test_without_the_rule_nothing_is_built_or_measured(table):
    assert "without building" in table.refusal("WEST", "Build City in 1")
    assert not table.world.buildings
    assert Measure.CITIES not in table.views["WEST"].standing.measures


def test_first_settlements_follow_from_the_map_unless_the_scenario_names_any():
    assert first_buildings(marches())[1].settlement is SettlementSize.CITY
    named = with_land(marches(), 2, settlement=SettlementSize.TOWN, road=True)
    assert first_buildings(named) == {2: Buildings(size=1, road=True)}


def test_a_town_takes_talents_settlers_and_time_and_then_pays():
    game = building()
    tax = game.views["WEST"].provinces[2].tax
    game.play(WEST="Build City in 2")
    assert game.booked("WEST", Account.BUILDING) == -100
    assert game.world.builders["WEST"].people == 16 - 8 + 3
    assert "wait 1 more turn" in game.refusal("WEST", "Build City in 2")
    assert not game.views["EAST"].projects and 2 not in game.views["EAST"].buildings
    game.play()
    assert game.events("WEST", SettlementGrew)[0].settlement is SettlementSize.TOWN
    assert game.views["EAST"].buildings[2].size == 1
    assert game.views["WEST"].provinces[2].tax > 1.25 * tax
    assert game.views["WEST"].standing.measures[Measure.CITIES] == 1


def test_a_sheet_cannot_use_the_same_settlers_or_talents_twice():
    game = building()
    game.world.builders["WEST"] = Builders(people=10)
    assert "2,000 are free" in game.refusal("WEST", "Build City in 1\nBuild City in 2")
    game.world.kingdoms["WEST"].treasury = 150
    assert "has 30 left" in game.refusal("WEST", "Build Fort in 1\nBuild Fort in 2")


def test_nothing_is_built_at_sea_or_twice_or_beyond_a_huge_city():
    game = building()
    game.world.buildings[1] = Buildings(size=5, fort=True)
    assert "seazone" in game.refusal("WEST", "Build Road in 21")
    assert "fort already" in game.refusal("WEST", "Build Fort in 1")
    assert "none grows larger" in game.refusal("WEST", "Build City in 1")


def test_a_huge_city_brings_recruits_and_has_upkeep_which_the_forecast_knows():
    game = building()
    before = troops_available(game.context("WEST"))
    game.world.buildings[1] = Buildings(size=5, fort=True)
    assert troops_available(game.context("WEST")) > before
    context = game.context("WEST")
    context.accept(BuildRoad(province=2))
    foreseen = forecast(context)
    game.play(WEST="Build Road in 2")
    assert game.booked("WEST", Account.BUILDING) == foreseen.lines[Account.BUILDING] == -37


def test_mountains_slow_the_work_and_a_peoples_gifts_speed_it():
    tuning, hilly = marches().tuning, with_land(marches(), 2, terrains={Terrain.MOUNTAINS: 100})
    masons = replace(
        hilly,
        traits={"Masons": Trait(name="Masons", building=100, growth=50)},
        realms=hilly.realms | {"WEST": replace(hilly.realms["WEST"], traits=("Masons",))},
    )
    assert terms_of_work(hilly, tuning, {}, "WEST", 2, Structure.CITY) == (100, 4, 8)
    assert terms_of_work(masons, tuning, {}, "WEST", 2, Structure.CITY) == (50, 2, 8)
    usual, faster = (new_settlers(each, tuning, {}, "WEST", [1, 2]) for each in (hilly, masons))
    assert faster == 1.5 * usual


def test_peace_years_finish_any_work():
    game = Tabletop(tuning=marches().tuning.with_building())
    game.play(WEST="Build Fort in 2")
    assert game.world.buildings[2].fort


def test_a_fort_and_a_city_strengthen_only_those_who_defend_them():
    game = building()
    game.world.buildings[5] = Buildings(size=3, fort=True)
    view = game.views["WEST"]
    assert might_of(game.tuning, view, "EAST", 5) == pytest.approx(1.35)
    assert might_of(game.tuning, view, "EAST", None) == 1


def test_an_army_marches_twice_as_far_by_road_and_the_road_brings_trade():
    game = building()
    game.world.kingdoms["WEST"].allies = ["EAST", "HILL", "SOUT", "VALE"]
    game.muster("WEST", "IA-1", {FOOT: 4}, at=1)
    far = game.context("WEST").reach(1, naval=False)[15]
    trade = game.views["WEST"].provinces[1].tariffs
    game.world.buildings.update(dict.fromkeys(range(1, 16), Buildings(road=True)))
    assert far > game.context("WEST").reach(1, naval=False)[15] == (far + 1) // 2
    assert game.views["WEST"].provinces[1].tariffs > trade
    game.play(WEST="IA-1 Move to Province 15")
    assert game.army("WEST", "IA-1").province == 15


def invaded(**written):
    """WEST takes 5, in which EAST has a city and a fort, and is building a road."""
    game = building(road_turns=5)
    game.world.buildings |= {5: Buildings(size=3, fort=True), 6: Buildings(size=1)}
    game.muster("WEST", "IA-1", {FOOT: 24}, at=2)
    game.empty("EAST", *game.world.armies["EAST"])
    game.prepare(WEST="Intent to Invade 5", EAST="Build Road in 5").fight("Open Field", 5)
    game.play(WEST="Invasion of 5: Armies IA-1; Battle Open Field\n" + written.get("WEST", ""))
    assert game.owner(5) == "WEST"
    return game


def test_a_sack_gives_loot_and_leaves_refugees_and_a_ruin_that_is_cheaper_to_rebuild():
    game = invaded(WEST="Sack 5")
    assert game.events("WEST", ProvinceSacked)[0].loot == game.booked("WEST", Account.LOOT) == 250
    assert game.events("EAST", SackSuffered)[0].refugees == 14_000
    assert game.world.buildings[5] == Buildings(ruin=3, ruined_fort=True)
    assert "for 50 talents" in str(game.notes("WEST", "Build City in 5"))


def test_a_conquest_keeps_its_city_but_not_its_work_and_can_be_sacked_for_one_turn_more():
    game = invaded()
    assert game.world.buildings[5].size == 3
    assert game.events("EAST", WorkLost) and not game.world.builders["EAST"].projects
    assert not game.review("WEST", "Sack 5").refused
    game.world.builders["WEST"] = Builders(people=80)
    assert "also building" in game.refusal("WEST", "Sack 5\nBuild City in 5")
    game.play()
    assert "as it falls" in game.refusal("WEST", "Sack 5")


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_computer_rulers_build_and_no_order_of_theirs_is_refused(level):
    game = Game(marches(), seed="masons", level=level, tuning=marches().tuning.with_building())
    given = Counter()
    for _ in range(8):
        for report in game.resolve(game.sheets({})).played.reports.values():
            given.update((each.order.kind(), each.status) for each in report.events_of(Outcome))
    assert not [kind for kind, status in given if status is OrderStatus.REFUSED]
    assert (
        given["build-city", OrderStatus.CARRIED_OUT]
        and given["build-road", OrderStatus.CARRIED_OUT]
    )


def test_the_sheet_warns_when_a_gift_will_leave_too_little_for_the_builders():
    game = building()
    game.world.kingdoms["WEST"].treasury = game.tuning.building.fort_cost
    both = "Build Fort in 3\nGood Gift to EAST"
    assert not game.cautions("WEST", "Build Fort in 3")
    assert "too little" in game.cautions("WEST", both)
    game.play(WEST=both)
    assert not game.views["WEST"].projects


def test_the_forecast_says_that_the_loot_of_an_invasion_is_not_sure():
    game = building()
    game.world.buildings[5] = Buildings(size=2)
    game.muster("WEST", "IA-1", {FOOT: 24}, at=2)
    game.prepare(WEST="Intent to Invade 5")
    context = game.context("WEST")
    review(context, read_orders("Invasion of 5: Armies IA-1\nSack 5"))
    ahead = forecast(context)
    assert ahead.lines[Account.LOOT] == 110
    assert any("only if the province falls" in each for each in ahead.unknowns)
