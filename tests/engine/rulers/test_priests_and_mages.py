"""The advisers on faith, booty, bounties, the dragon and black magic."""

import pytest
from msgspec.structs import replace

from engine.advisers import caretake, counsel
from engine.optional.black_magic import adviser as black_magic
from engine.optional.booty import adviser as booty
from engine.optional.bounties import adviser as bounties
from engine.optional.dragon import adviser as dragon
from engine.optional.faith import adviser as faith
from engine.rulers.draft import Role
from engine.rulers.war.raids import send_raiders
from engine.world.ranks import Rank
from tests.support.advisers import hear, warn, wrong
from tests.support.temple import RULES, DarkLands
from tests.support.warfare import FOOT


def lord(rank):
    game = DarkLands(rules={"crown": False}).serve("WEST", "HILL", "VALE")
    return game.set_renown("WEST", rank=rank).fund(WEST=3000)


def amount(orders):
    (order,) = orders
    return int(order.split()[-1])


def test_an_overlord_gives_and_pays_more_when_a_rank_will_ask_for_it():
    def outlays(faith_and_magic):
        game = lord(Rank.WAR_COUNT).believe(WEST=faith_and_magic)
        game.world.covens["WEST"].level, game.world.covens["WEST"].mages = faith_and_magic, 30
        return (
            hear(game, "WEST", each) for each in (faith.tend_the_temple, black_magic.pay_the_mages)
        )

    (keen_gift, keen_pay), (gift, pay) = outlays(40), outlays(80)
    assert amount(keen_gift) > amount(gift)
    assert (amount(keen_pay) > 20, pay) == (True, [])


def test_a_gift_that_cannot_be_kept_up_gives_way_to_the_least():
    game = DarkLands(faith={"most_gift": 5000})
    game.world.devotions["WEST"].greatest_gift = 4000
    assert hear(game, "WEST", faith.tend_the_temple) == ["Donate 2"]


@pytest.mark.parametrize("role", [Role.RULER, Role.STAND_IN, Role.COUNCIL])
def test_only_a_ruler_in_its_own_right_robs_the_temple(role):
    game = DarkLands().believe(WEST=90).fund(WEST=-2000)
    robbed = "Rob the Temple" in hear(game, "WEST", faith.tend_the_temple, role=role)
    assert robbed == (role is Role.RULER)


def test_a_caretaker_repeats_the_usual_gift_and_nothing_else():
    game = DarkLands().teach("WEST", "golden-ass")
    game.world.devotions["WEST"].greatest_gift = 14
    orders = caretake(game.context("WEST"), None)
    assert [str(o) for o in orders if o.rule and o.rule.name.lower() in RULES] == ["Donate 14"]


@pytest.mark.parametrize(("rank", "slaves"), [(Rank.BARON, False), (Rank.COUNT, True)])
def test_a_raid_is_for_what_the_next_rank_asks(rank, slaves):
    game = lord(rank).prepare(WEST="Intent to Raid 5").set_renown("WEST", rank=rank)
    game.muster("WEST", "PA-2", {FOOT: 8})
    orders = hear(game, "WEST", send_raiders, booty.choose_the_booty)
    assert "Army PA-2" in orders[0]
    assert ("Take Slaves in 5" in orders) == slaves


def test_slaves_are_sold_only_when_money_is_short():
    game = DarkLands()
    game.world.spoils["WEST"].slaves = 40
    assert hear(game, "WEST", booty.sell_slaves) == []
    assert hear(game.fund(WEST=-500), "WEST", booty.sell_slaves) == ["Sell 40 Slaves"]


def test_a_screen_comes_before_money_when_the_main_castle_is_threatened():
    game = DarkLands().teach("WEST", "golden-ass", "screen")
    assert hear(game, "WEST", black_magic.cast) == ["Cast Golden Ass"]
    warn(game, "WEST", by="EAST", province=1)
    assert hear(game, "WEST", black_magic.cast) == ["Cast Screen"]


def test_the_vassal_with_the_greatest_following_is_poisoned():
    game = lord(Rank.BARON).teach("WEST", "poison")
    game.world.fealties["VALE"] = replace(game.world.fealties["VALE"], following=2)
    assert hear(game, "WEST", black_magic.cast) == ["Cast Poison on VALE"]


def test_a_useless_spell_is_discarded_only_from_a_full_book():
    game = DarkLands().teach("WEST", "poison")
    assert hear(game, "WEST", black_magic.cast) == ["Discard Poison"]
    game.world.covens["WEST"].level = 30
    assert hear(game, "WEST", black_magic.cast) == []


def test_the_dragon_and_bounties_are_for_enemies_and_for_money_to_spare(monkeypatch):
    monkeypatch.setattr(dragon, "SPITEFUL", 1)
    monkeypatch.setattr(bounties, "SPITE", 1)

    def mischief(talents, enemy):
        game = DarkLands().fund(WEST=talents)
        wrong(game, "WEST", by=enemy)
        return [order.split()[-1] for order in hear(game, "WEST", dragon.bid, bounties.put_a_price)]

    assert mischief(3000, "EAST") == ["6", "EAST"]
    assert mischief(30, "EAST") == []
    assert not {"9", "SOUT"} & set(mischief(3000, "SOUT"))  # an ally


def test_the_council_gives_a_reason_and_leaves_most_of_the_money():
    game = lord(Rank.WAR_COUNT).teach("WEST", "banquet").fund(WEST=1000)
    advice = {each.order.kind(): each for each in counsel(game.context("WEST"))}
    assert advice["donate"].reason == "A coming rank asks for more faith"
    assert "cast-banquet" in advice
    assert sum(getattr(each.order, "amount", 0) for each in advice.values()) < 250
