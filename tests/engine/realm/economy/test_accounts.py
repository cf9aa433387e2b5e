from itertools import pairwise

import pytest

from engine.events.realm import Levied, MercenariesLeft, TroopsDeserted
from engine.realm.economy.upkeep import encampment
from engine.realm.economy.yields import caravan_dues
from engine.realm.founding import found_world
from engine.scenarios import default_scenario
from engine.world.state.kingdom import Account
from engine.world.terms import ArmyStatus, Rating, Season
from engine.world.treasury import norm, rate_treasury
from tests.engine.orders.diplomacy.test_treaties import make
from tests.support.court import staged
from tests.support.tabletop import Tabletop
from tests.support.tunings import retuned


def booked(report, account, province=None):
    return sum(
        entry.amount
        for entry in report.view.treasury.ledger
        if entry.account is account and province in (None, entry.province)
    )


def west(change=lambda table: None, season=Season.SPRING, years=20):
    table = Tabletop().seasons(season, peace_years=years)
    change(table)
    return table.play()["WEST"]


def test_the_ledger_sums_to_the_change_in_the_treasury(table):
    before = table.world.kingdoms["WEST"].treasury
    treasury = table.play()["WEST"].view.treasury
    assert treasury.previous == before != treasury.talents


def test_the_harvest_comes_in_the_fall_and_in_turns_of_years():
    harvests = {season: booked(west(season=season), Account.HARVEST) for season in Season}
    reaped = [season for season in Season if harvests[season]]
    assert reaped == [Season.PEACE, Season.FALL, Season.YEAR]


def test_a_war_season_drains_the_treasury_and_a_long_peace_fills_it():
    def gain(report):
        return report.view.treasury.talents - report.view.treasury.previous

    short, long = (gain(west(season=Season.PEACE, years=years)) for years in (2, 25))
    assert gain(west()) < 0 < short < long


def test_the_treasury_is_rated_against_the_norm_for_the_kingdoms_size():
    tuning = retuned({"realm.treasury_bands": (0, 40, 80, 120, 160)})
    usual = norm(tuning, 4)
    percents = (-5, 0, 1, 40, 41, 80, 81, 120, 121, 160, 161)
    ratings = [rate_treasury(tuning, usual * percent // 100, 4) for percent in percents]
    assert ratings == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5]


def test_a_conquered_province_is_taxed_harder_and_levies_nothing():
    def conquer(table):
        table.world.provinces[13].owner = "WEST"
        table.world.armies["WILD"].clear()

    report = west(conquer, Season.PEACE)
    assert booked(report, Account.TAX, 13) > booked(report, Account.TAX, 2)
    assert 13 not in report.events_of(Levied)[0].provinces
    assert not report.view.forces.armies["PA-13"].troops


def test_a_good_ruler_raises_a_provinces_tax_and_disloyalty_lowers_it():
    def govern(table):
        table.gift("WEST-4", rulership=Rating.SUPERIOR)
        table.world.provinces[2].ruler = "WEST-4"
        table.world.provinces[4].loyalty = 40

    report = west(govern, Season.PEACE)
    assert booked(report, Account.TAX, 2) > booked(report, Account.TAX, 3)
    assert booked(report, Account.TAX, 3) > booked(report, Account.TAX, 4)


def test_loyalty_drifts_back_to_its_level(table):
    table.world.provinces[4].loyalty = 40
    table.play()
    assert 40 < table.world.provinces[4].loyalty < table.tuning.realm.loyalty_home


def test_a_route_pays_tariffs_on_its_way_and_trade_at_its_end(table):
    reports = table.play()
    assert booked(reports["EAST"], Account.TARIFFS, 5) > 0
    assert booked(reports["EAST"], Account.TRADE) == 0
    assert booked(reports["WEST"], Account.TRADE, 1) > 0


def test_a_raid_on_a_route_costs_its_market_more_than_the_raided_province(table):
    def dues(taken, province):
        earned = caravan_dues(table.world, table.scenario, table.tuning, taken)
        return sum(talents for _, place, talents in earned if place == province)

    lost = {province: dues({}, province) - dues({5: 1.0}, province) for province in (1, 5, 6)}
    assert lost[1] > lost[5] > lost[6] == 0


def test_a_defensive_army_is_cheaper_than_an_active_one():
    def stand_down(table):
        table.world.armies["WEST"]["IA-1"].status = ArmyStatus.DEFENSIVE

    assert booked(west(stand_down), Account.UPKEEP) > booked(west(), Account.UPKEEP)


def test_encampment_grows_exponentially():
    tuning = retuned({"realm.encampment_free": 10, "realm.encampment_growth": 1.07})
    costs = [encampment(tuning, troops) for troops in (10, 20, 30, 40, 50)]
    assert costs[0] == 0
    assert all(later > 2 * earlier for earlier, later in pairwise(costs[1:]))


def test_foreign_troops_crowd_a_province_but_less_than_our_own():
    def guests(table):
        table.world.armies["SOUT"]["IA-1"].province = 2

    def own(table):
        table.world.armies["WEST"]["PA-2"].troops += table.troops("WEST", {1: 12})

    costs = [-booked(west(change), Account.ENCAMPMENT, 2) for change in (lambda t: 0, guests, own)]
    assert costs == sorted(set(costs))


def test_in_debt_the_mercenaries_leave_and_then_the_troops_desert(table):
    hired = table.troops("WEST", {6: 3})
    table.world.armies["WEST"]["IA-1"].troops += hired
    table.world.kingdoms["WEST"].treasury = -1000
    first = table.play()["WEST"]
    assert first.events_of(MercenariesLeft)[0].troops == {hired[0].type: 3}
    assert not first.events_of(TroopsDeserted)
    assert "three troops of" in table.story("WEST")
    second = table.play()["WEST"]
    deserted = sum(second.events_of(TroopsDeserted)[0].troops.values())
    assert len(second.view.forces.troops()) == len(first.view.forces.troops()) - deserted
    assert "as long as the treasury is in debt" in table.story("WEST")


def test_levies_refill_a_provincial_army_up_to_its_limit():
    table = Tabletop().seasons(*[Season.PEACE] * 12)
    table.world.armies["WEST"]["PA-3"].troops = []
    for _ in range(12):
        table.play()
    limit = table.tuning.realm.levy_limit[table.scenario.lands[3].levy]
    assert len(table.world.armies["WEST"]["PA-3"].troops) == limit


def test_the_great_crossroads_is_worth_two_or_three_excellent_provinces(table):
    scenario = default_scenario()
    zamboula = scenario.realms["ZAMB"].capital
    world = found_world(scenario, table.tuning, "crossroads")
    dues = caravan_dues(world, scenario, table.tuning, {})
    tariffs = sum(t for account, p, t in dues if (account, p) == (Account.TARIFFS, zamboula))
    assert 2 <= tariffs / table.tuning.realm.tax[Rating.EXCELLENT] <= 3


def test_the_chancellors_hidden_rulership_shows_in_the_taxes_but_not_in_the_forecast():
    forecasts, taxes = [], []
    for rating in (Rating.POOR, Rating.SUPERIOR):
        table = Tabletop().seasons(Season.PEACE)
        table.gift("WEST-CHA", rulership=rating)
        forecasts.append(table.views["WEST"])
        taxes.append(booked(table.play()["WEST"], Account.TAX, province=1))
    assert forecasts[0] == forecasts[1]
    assert taxes[0] < taxes[1]


def test_troops_waiting_in_the_pool_crowd_the_capital():
    def overflow(waiting):
        def change(table):
            table.world.armies["WEST"]["PA-1"].troops = table.troops("WEST", {1: 30})
            table.world.kingdoms["WEST"].pool = table.troops("WEST", {1: waiting})

        return -booked(west(change), Account.ENCAMPMENT, 1)

    assert overflow(10) > overflow(0)


@pytest.mark.parametrize(("spell", "sign"), [("Bless", 1), ("Curse", -1)])
def test_a_blessing_raises_the_levy_and_a_curse_lowers_it(spell, sign):
    def levied(orders):
        table = make(staged(peace=True), levy_rate=(1,) * 6, levy_limit=(30,) * 6)
        return len(table.play(WEST=orders)["WEST"].view.forces.armies["PA-3"].troops)

    assert sign * (levied(f"WEST-4 {spell} 3") - levied("")) > 0
