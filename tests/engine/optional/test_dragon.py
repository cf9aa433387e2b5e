"""The auctions for the dragon and its slayer."""

from engine.optional.dragon.events import DragonFlew, DragonSlain, DragonSuffered, DragonWoke
from engine.world.state.dragon import DragonState
from engine.world.state.kingdom import Account
from tests.support.temple import DarkLands
from tests.support.warfare import FOOT


def test_the_dragon_is_announced_a_turn_before_it_can_be_hired():
    game = DarkLands(dragon={"first_turn": 3})
    assert "until turn 3" in game.refusal("WEST", "Bid 5 for the Dragon on 6")
    game.play()
    assert game.events("HILL", DragonWoke)
    assert not game.review("WEST", "Bid 5 for the Dragon on 6").refused


def test_the_highest_bid_is_paid_and_losers_pay_a_tenth_of_it_at_most():
    game = DarkLands()
    game.play(
        WEST="Bid 200 for the Dragon on 5",
        SOUT="Bid 150 for the Dragon on 12",
        VALE="Bid 7 for the Dragon on 12",
        HILL="Bid 99999 for the Dragon on 1",
    )
    paid = [-game.booked(code, Account.DRAGON) for code in ("WEST", "SOUT", "VALE", "HILL")]
    assert paid == [200, 20, 7, 0]
    assert DragonFlew(province=5, owner="EAST", wild=False) in game.chronicle


def test_at_a_main_castle_it_takes_gold_for_its_hoard_and_kills_troops_and_slaves():
    game = DarkLands().believe(EAST=20)
    game.world.spoils["EAST"].slaves = 100
    left = game.left_after_an_idle_turn("EAST")
    game.play(WEST="Bid 10 for the Dragon on 6")
    (burnt,) = game.events("EAST", DragonSuffered)
    assert burnt.talents == int(0.15 * left) == game.world.dragon.hoard
    assert game.views["HILL"].dragon.hoard == burnt.talents // 250 * 250 != burnt.talents
    assert (burnt.slaves, burnt.faith, bool(burnt.troops)) == (22, 3, True)
    assert "WEST" not in game.views["EAST"].intel.wrongs


def test_at_a_keep_it_kills_troops_and_leaves_the_treasury():
    game = DarkLands(realm={"levy_rate": (0,) * 6})
    for army in game.world.armies["EAST"].values():
        army.troops = [] if army.province == 5 else army.troops
    game.muster("EAST", "PA-5", {FOOT: 8})
    game.play(WEST="Bid 10 for the Dragon on 5")
    assert len(game.army("EAST", "PA-5").troops) == 6
    assert game.booked("EAST", Account.DRAGON) == 0


def test_on_wild_land_it_harms_nobody_and_the_sheet_says_so():
    game = DarkLands()
    assert "harms nobody" in game.cautions("WEST", "Bid 10 for the Dragon on 13")
    assert "open water" in game.refusal("WEST", "Bid 10 for the Dragon on 22")
    game.play(WEST="Bid 10 for the Dragon on 13")
    assert DragonFlew(province=13, owner="WILD", wild=True) in game.chronicle


def test_the_slayer_kills_it_and_no_other_comes_for_three_turns():
    game = DarkLands()
    game.world.dragon = DragonState(hoard=300)
    game.play(WEST="Bid 10 for the Dragon on 5", EAST="Bid 40 for the Dragonslayer")
    assert DragonSlain(province=5, kingdom="EAST", talents=150, returns=6) in game.chronicle
    assert (game.booked("EAST", Account.DRAGON), game.world.dragon.hoard) == (110, 150)
    for _ in range(3):
        assert "until turn 6" in game.refusal("EAST", "Bid 5 for the Dragonslayer")
        game.play()
    assert game.events("WEST", DragonWoke)


def test_a_slayer_whom_another_has_hired_is_no_help():
    game = DarkLands()
    game.play(
        WEST="Bid 10 for the Dragon on 5",
        EAST="Bid 40 for the Dragonslayer",
        HILL="Bid 50 for the Dragonslayer",
    )
    assert game.events("EAST", DragonSuffered)
    assert game.booked("EAST", Account.DRAGON) == -5


def test_it_is_not_sent_against_a_team_mate():
    game = DarkLands(teams=[["WEST", "EAST"]])
    assert "team-mate" in game.refusal("WEST", "Bid 10 for the Dragon on 5")
