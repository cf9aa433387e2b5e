"""No money from another court counts as wealth, by whatever road it came."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.realm.rating import measures
from engine.world.scenario import Measure
from engine.world.state.kingdom import Account, RatingHistory
from engine.world.treasury import norm
from tests.engine.orders.diplomacy.test_treaties import SURE, make
from tests.support.court import imprison, staged
from tests.support.warfare import Campaign


def uncounted(table, code="WEST"):
    """The talents by which the rated wealth falls short of the mean treasury."""
    world, homeland = table.world, table.scenario.homelands[code]
    rated = measures(world, table.scenario, table.tuning, code, [], turns=1)[Measure.WEALTH]
    treasuries = world.kingdoms[code].record.treasuries
    return round(
        sum(treasuries) / len(treasuries) - rated * norm(table.tuning, len(homeland)) / 100
    )


def received(table, account, code="WEST"):
    ledger = table.world.kingdoms[code].ledger
    return sum(each.amount for each in ledger if each.account is account and each.amount > 0)


def rich(table):
    """Wealth is a mean over two turns, and far from the floor of nothing."""
    for kingdom in table.world.kingdoms.values():
        kingdom.treasury = 20_000
    return make(table, wealth_turns=2)


def gift():
    table = rich(staged())
    table.play(EAST="Superior Gift to WEST")
    return table, Account.GIFTS


def tribute():
    table = make(rich(staged()), peace_difficulty=SURE)
    table.play(EAST="EAST-1 Negotiate Peace with WEST \n Full Tribute to WEST")
    return table, Account.TRIBUTE


def ransom():
    table = rich(staged())
    imprison(table, "EAST-3", by="WEST")
    table.play(EAST="Good Ransom EAST-3")
    assert uncounted(table) == 0  # it is still on the road
    table.play()
    return table, Account.RANSOMS


def loot():
    war = rich(Campaign()).prepare(WEST="Intent to Raid 5").empty("EAST", "PA-5")
    war.play(WEST="Raid 1 on 5: Army PA-2")
    return war, Account.LOOT


def plunder():
    war = rich(Campaign())
    war.world.kingdoms["EAST"].capital = 5
    war.prepare(WEST="Intent to Invade 5")
    for army in war.world.armies["EAST"].values():
        army.troops = []
    war.play(WEST="Invasion of 5: Armies IA-1")
    return war, Account.PLUNDER


@pytest.mark.parametrize("road", [gift, tribute, ransom, loot, plunder])
def test_money_from_another_court_is_still_uncounted_many_turns_later(road):
    table, account = road()
    talents = received(table, account)
    assert talents > 0
    for _ in range(4):
        table.play()
        assert uncounted(table) == talents


def test_a_ransom_paid_on_the_last_turn_does_not_count():
    table = make(rich(staged()), wealth_turns=1)
    imprison(table, "EAST-3", by="WEST")
    table.world.calendar = replace(table.world.calendar, ice_age=table.world.turn)
    table.play(EAST="Good Ransom EAST-3")
    assert uncounted(table) == received(table, Account.RANSOMS) > 0


def test_money_passed_back_and_forth_counts_for_neither_court():
    table, _ = gift()
    there = received(table, Account.GIFTS)
    table.play(WEST="Superior Gift to EAST")  # a quarter of its own money, and of EAST's
    back = received(table, Account.GIFTS, "EAST")
    table.play()
    assert (uncounted(table), uncounted(table, "EAST")) == (there - round(there / 4), back)


def gives_a_gift(war):
    war.play(EAST="Good Gift to HILL", SOUT="Poor Gift to EAST")
    return Account.GIFTS


def pays_tribute(war):
    make(war, peace_difficulty=SURE).play(
        EAST="EAST-1 Negotiate Peace with HILL \n Full Tribute to HILL"
    )
    return Account.TRIBUTE


def is_sacked(war):
    war.world.kingdoms["EAST"].capital = 5
    war.prepare(WEST="Intent to Invade 5")
    for army in war.world.armies["EAST"].values():
        army.troops = []
    war.play(WEST="Invasion of 5: Armies IA-1")
    return Account.PLUNDER


def pays_a_ransom(war):
    imprison(war, "EAST-3", by="WEST")
    war.play(EAST="Good Ransom EAST-3")
    return Account.RANSOMS


@pytest.mark.parametrize("loss", [gives_a_gift, pays_tribute, is_sacked, pays_a_ransom])
def test_a_gift_makes_a_later_loss_neither_dearer_nor_cheaper(loss):
    def own_money(gift):
        war = make(rich(Campaign()), wealth_turns=1)
        war.play(SOUT=gift)
        account, east = loss(war), war.world.kingdoms["EAST"]
        assert any(each.account is account and each.amount < 0 for each in east.ledger)
        return war.views["EAST"].standing.wealth.own

    assert own_money("Superior Gift to EAST") == pytest.approx(own_money(""), abs=2)  # rounding


def test_a_gift_that_is_spent_does_not_spare_the_kingdoms_own_wealth():
    def wealth(gift, orders):
        table = rich(staged())
        table.play(EAST=gift)
        table.play(WEST=orders)
        reports = [table.play()["WEST"] for _ in range(3)]
        return reports[-1].view.standing.measures[Measure.WEALTH]

    troops = "2 Troops type 3 Raised"
    assert wealth("Superior Gift to WEST", troops) == wealth("", troops) < wealth("", "")


def test_loot_from_land_that_has_no_court_counts():
    war = rich(Campaign()).prepare(VALE="Intent to Raid 13").empty("WILD", "PA-13")
    war.play(VALE="Raid 1 on 13: Army PA-14")
    assert received(war, Account.LOOT, "VALE") > 0
    assert uncounted(war, "VALE") == 0


def test_a_record_stored_by_the_first_release_goes_on_from_the_windfalls_that_it_holds():
    table = rich(staged())
    stored = b'{"first_court": 50, "treasuries": [20000, 20000], "windfalls": [300, 0]}'
    table.world.kingdoms["WEST"].record = msgspec.json.decode(stored, type=RatingHistory)
    assert uncounted(table) == 300
    table.play()
    assert uncounted(table) == 300
