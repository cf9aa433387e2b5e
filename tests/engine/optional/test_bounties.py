"""Prices on monarchs' heads."""

from engine.optional.bounties.events import BountyCollected, BountyPaidOut, BountyProclaimed
from engine.optional.faith.events import FavourGranted, Merit
from engine.world.state.kingdom import Account
from tests.support.temple import DarkLands
from tests.support.warfare import FOOT


def monarch(game, kingdom):
    return game.world.character(game.world.kingdoms[kingdom].monarch)


def test_bounties_add_up_and_are_secret_until_they_are_large():
    game = DarkLands()
    game.play(WEST="Bounty of 15 on EAST")
    assert game.views["EAST"].bounties == game.views["WEST"].bounties == {}
    assert not game.events("EAST", BountyProclaimed)
    game.play(HILL="Bounty of 10 on EAST")
    assert game.views["SOUT"].bounties == {"EAST": 25}
    assert BountyProclaimed(kingdom="EAST", talents=25) in game.chronicle
    assert "Nobody will say whose money" in game.story("EAST")


def test_the_killer_takes_even_what_was_offered_on_the_same_turn():
    game = DarkLands().serve("WEST", "EAST").teach("WEST", "poison")
    game.world.bounties["EAST"] = 40
    game.play(WEST="Cast Poison on EAST", HILL="Bounty of 10 on EAST")
    assert (game.booked("WEST", Account.BOUNTIES), game.world.bounties) == (50, {})
    assert BountyPaidOut(kingdom="EAST", talents=50) in game.chronicle
    assert Merit.REGICIDE in [each.merit for each in game.events("WEST", FavourGranted)]


def test_a_monarch_who_falls_among_the_troops_earns_the_bounty_too():
    for seed in range(60):
        game = DarkLands(seed=f"fray {seed}")
        game.world.bounties["EAST"] = 40
        for character in game.world.courts["WEST"].values():
            character.army = None
        late = monarch(game, "EAST")
        late.army = game.muster("EAST", "PA-6", {FOOT: 2}).id
        if monarch(game.storm(), "EAST").id != late.id:
            break
    assert game.events("WEST", BountyCollected) == [BountyCollected(kingdom="EAST", talents=40)]


def test_a_bounty_stays_on_the_throne_if_the_monarch_dies_in_bed():
    game = DarkLands()
    game.world.bounties["EAST"] = 40
    late = monarch(game, "EAST")
    late.age = late.span + 1
    game.play()
    assert monarch(game, "EAST").id != late.id
    assert game.world.bounties == {"EAST": 40}


def test_no_price_is_put_on_a_team_mate():
    game = DarkLands(teams=[["WEST", "EAST"]])
    assert "team-mates" in game.refusal("WEST", "Bounty of 50 on EAST")
