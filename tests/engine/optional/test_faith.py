"""Gifts to the temple, and what the priests and their god return."""

import pytest

from engine.forecast import forecast
from engine.optional.faith.events import (
    BanLifted,
    BanPronounced,
    FaithfulNamed,
    FavourGranted,
    GodFrowned,
    GodSmiled,
    Merit,
)
from engine.orders.sheet.review import review
from engine.world.ranks import Rank
from engine.world.state.kingdom import Account
from engine.world.tuning import Tuning
from tests.support.tabletop import why
from tests.support.temple import DarkLands
from tests.support.written import read_orders

ALL = {"WEST": 30, "EAST": 25, "SOUT": 20, "HILL": 15, "VALE": 12}


def merits(game, kingdom):
    return {each.merit: each.favours for each in game.events(kingdom, FavourGranted)}


@pytest.mark.parametrize(
    ("sheet", "faith", "greatest"),
    [("Donate 10", 17, 10), ("Donate 40", 20, 40), ("Donate 9", 15, 10), ("", 14, 10)],
)
def test_a_gift_is_measured_against_the_greatest_before_it(sheet, faith, greatest):
    game = DarkLands().believe(WEST=16)
    game.world.devotions["WEST"].greatest_gift = 10
    game.play(WEST=sheet)
    assert (game.faith("WEST"), game.world.devotions["WEST"].greatest_gift) == (faith, greatest)


def test_the_sheet_says_what_a_gift_will_do():
    game = DarkLands()
    game.world.devotions["WEST"].greatest_gift = 10
    assert "faith to 4" in game.notes("WEST", "Donate 18")
    assert "expect 10 talents" in game.cautions("WEST", "Donate 9")
    assert "2 to 200 talents" in game.refusal("WEST", "Donate 201")


def test_faith_of_fifty_is_within_reach_of_an_overlords_purse():
    numbers, gift = Tuning().faith, 0
    for _ in range(17):
        gift = numbers.gift_for(3, gift)
    assert gift <= 150


def test_no_payment_runs_a_treasury_into_debt_or_spends_money_twice():
    game = DarkLands()
    game.fund(WEST=game.treasury("WEST") - game.left_after_an_idle_turn("WEST") + 100)
    sheet = "Donate 60\nPay Mages 20\nBounty of 60 on EAST\nBid 20 for the Dragonslayer"
    report = game.play(WEST=sheet)["WEST"]
    assert why(report.outcome_of("Bounty")).startswith("The treasury no longer held 60 talents")
    assert report.outcome_of("Bid").carried_out
    assert (game.treasury("WEST"), game.world.bounties) == (0, {})


def test_the_sheet_warns_of_payments_that_together_are_too_much():
    game = DarkLands().fund(WEST=100)
    assert not game.cautions("WEST", "Donate 60")
    assert "20 more than the treasury" in game.cautions("WEST", "Donate 60\nBounty of 60 on EAST")


def test_the_forecast_has_every_line_that_the_turn_books():
    game = DarkLands().teach("WEST", "golden-ass").notice(banner="WEST")
    game.world.spoils["WEST"].slaves = 50
    sheet = (
        "Donate 20\nSell 10 Slaves\nPay Mages 20\nCast Golden Ass\nBounty of 5 on EAST\n"
        "Bid 30 for the Dragon on 6\n2 Troops type 1 Raised"
    )
    context = game.context("WEST")
    review(context, read_orders(sheet))
    lines = forecast(context).lines
    game.play(WEST=sheet)
    for account in (
        Account.TEMPLE,
        Account.SLAVES,
        Account.MAGES,
        Account.BOUNTIES,
        Account.DRAGON,
    ):
        assert lines[account] == game.booked("WEST", account) != 0


def test_the_priests_name_the_faithful_and_favour_only_a_newcomer():
    game = DarkLands().believe(**ALL)
    game.play()
    assert FaithfulNamed(holiest="WEST", second="EAST", least="VALE") in game.chronicle
    assert merits(game, "WEST") == {Merit.HOLIEST: 1}
    game.believe(WEST=40, EAST=40).play()
    assert game.views["HILL"].temple.holiest == "WEST"
    assert Merit.HOLIEST not in merits(game, "WEST")


def test_the_banner_comes_in_its_year_and_halves_the_price_of_troops():
    game = DarkLands(faith={"banner_from": 4}).believe(**ALL)
    game.play()
    assert game.world.temple.banner is None
    game.play()
    game.play(WEST="4 Troops type 1 Raised", EAST="4 Troops type 1 Raised")
    assert game.booked("WEST", Account.TEMPLE) == -game.booked("WEST", Account.RAISING) // 2 > 0
    assert game.booked("EAST", Account.TEMPLE) == 0


def test_a_title_rises_a_step_a_turn_raises_taxes_and_falls_at_once():
    game, titles = DarkLands().believe(WEST=60), []
    for _ in range(3):
        game.play()
        titles.append(game.views["WEST"].devotion.honorary_title.label)
    assert titles == ["Acolyte", "Deacon", "Canon"]
    taxes = sum(held.tax for held in game.views["WEST"].provinces.values())
    game.believe(WEST=5).play()
    assert game.world.devotions["WEST"].title == 0
    assert sum(held.tax for held in game.views["WEST"].provinces.values()) < taxes


def test_the_ban_falls_on_the_least_faithful_of_the_free_and_is_worked_off():
    game = DarkLands().believe(**ALL).serve("WEST", "VALE")
    game.play()
    assert BanPronounced(kingdom="HILL", robber=False) in game.chronicle
    banned = game.views["HILL"].provinces[12].tax
    game.play(HILL="Donate 100")
    assert game.events("HILL", BanLifted)
    assert game.views["HILL"].provinces[12].tax > 1.1 * banned


def test_a_robber_of_the_temple_is_banned_until_pardoned():
    game = DarkLands(faith={"ban_from": 99}).believe(**ALL)
    assert "turn on which you rob it" in game.refusal("WEST", "Rob the Temple\nDonate 5")
    game.play(WEST="Rob the Temple")
    assert (game.booked("WEST", Account.TEMPLE), game.faith("WEST")) == (4 * (30 + 2), 0)
    assert game.world.spoils["WEST"].slaves > 0
    game.play(WEST="Donate 50")
    assert game.world.temple.banned == "WEST"
    assert "until your faith reaches 10" in game.refusal("WEST", "Rob the Temple")
    game.play(WEST="Donate 70")
    assert game.world.temple.banned is None


def test_storming_the_banned_kingdom_earns_two_favours():
    game = DarkLands().believe(**ALL | {"EAST": 0}).storm()
    assert merits(game, "WEST")[Merit.CRUSADE] == 2


def test_kings_and_the_newly_notorious_are_favoured():
    game = DarkLands(rules={"crown": False}).set_renown("EAST", rank=Rank.KING, notoriety=50)
    game.believe(**ALL).play()
    assert merits(game, "EAST") == {Merit.KINGSHIP: 1, Merit.NOTORIETY: 1}
    game.play()
    assert merits(game, "EAST") == {Merit.KINGSHIP: 1}


def test_the_god_blesses_the_faithful_and_smites_the_faithless():
    sure = {"blessing_chance": 0.02, "favour_chance": 0.02, "wrath_chance": 1}
    game, gifts, losses = DarkLands(faith=sure).believe(WEST=99, EAST=0), [], []
    for _ in range(6):
        game.play()
        (smiled,), (frowned,) = game.events("WEST", GodSmiled), game.events("EAST", GodFrowned)
        assert game.booked("WEST", Account.TEMPLE) == smiled.talents
        assert game.booked("EAST", Account.TEMPLE) == -frowned.talents
        assert Merit.PIETY in merits(game, "WEST")
        gifts.append(bool(smiled.troops))
        losses.append(bool(frowned.troops))
    assert set(gifts) == set(losses) == {True, False}


def test_a_robbed_temple_pays_for_a_castle_on_the_same_turn():
    game = DarkLands().serve("WEST", "EAST", "HILL").believe(WEST=90).fund(WEST=0)
    game.play(WEST="Raise Castle in 1\nRob the Temple")
    assert game.world.castles[1] == 2
