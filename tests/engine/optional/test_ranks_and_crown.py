"""Ranks, castles, notoriety and the five claims to the crown."""

import pytest
from msgspec.structs import replace

from engine.combat import fight_open_field
from engine.combat.host import Host
from engine.events.missions import CourtierMurdered
from engine.events.realm import AgeEnded, StandingsPublished
from engine.optional.crown.claims import claims_of
from engine.optional.crown.events import CrownWon
from engine.optional.ranks.events import Honour, NotorietyEarned, Promoted
from engine.optional.ranks.requirements import Asked, ranks_ahead
from engine.realm.common_knowledge import might_of
from engine.realm.play import Play
from engine.war.field_force import defenders
from engine.world.dice import Dice
from engine.world.ranks import Rank
from engine.world.state.ending import Cause, Claim
from engine.world.state.kingdom import Account
from engine.world.state.temple import TempleNotices
from engine.world.terms import Gender, Rating, Terrain
from tests.support.lordship import Lordship
from tests.support.warfare import FOOT

THREE = ("EAST", "HILL", "VALE")


def test_a_monarch_rises_one_rank_a_year_as_far_as_its_vassals_allow():
    game, ranks = Lordship().serve("WEST", "EAST", "HILL"), []
    for _ in range(3):
        game.play()
        ranks.append(game.rank("WEST"))
    assert ranks == [Rank.KNIGHT, Rank.BARON, Rank.BARON]
    game.world.fealties.clear()
    game.play()
    assert game.rank("WEST") is Rank.BARON


def test_each_favour_buys_one_more_step():
    game = Lordship("faith").serve("WEST", *THREE)
    game.world.devotions["WEST"].favours = 5
    game.play()
    (promoted,) = game.events("WEST", Promoted)
    assert (promoted.rank, promoted.favours) == (Rank.ROBBER_BARON, 2)


def test_a_rank_asks_for_a_raid_only_where_raids_bring_booty():
    game = Lordship("booty").serve("WEST", *THREE).set_renown("WEST", rank=Rank.BARON)
    game.play()
    assert game.rank("WEST") is Rank.BARON
    needs = ranks_ahead(game.views["WEST"], game.tuning)[Rank.ROBBER_BARON]
    assert [need.asked for need in needs if not need.met] == [Asked.GOLD_RAIDS]
    game.world.spoils["WEST"].gold_raids = 1
    game.play()
    assert game.rank("WEST") is Rank.ROBBER_BARON


def test_a_woman_has_her_own_titles():
    ranks = Rank.EARL, Rank.BLOOD_COUNT, Rank.HIGH_KING
    assert [r.title_for(Gender.FEMALE) for r in ranks] == ["Earl", "Blood Countess", "High Queen"]


def test_rank_and_castle_strengthen_the_defenders():
    game = Lordship().set_renown("EAST", rank=Rank.WAR_COUNT)
    game.world.castles[6] = 5
    play = Play(game.world, game.scenario, game.tuning, game.seed)
    assert defenders(play, 6).host().might == pytest.approx(
        1.5 * (1 + 5 * game.tuning.castles.defence)
    )
    assert might_of(game.tuning, game.views["WEST"], "EAST", None) == 1.5


def test_the_mightier_of_two_equal_armies_nearly_always_wins():
    game = Lordship()
    host = Host(kingdom="WEST", troops=game.troops("WEST", {FOOT: 12}))

    def wins(might):
        hosts = replace(host, might=might), replace(host, kingdom="EAST")
        setting = Terrain.OPEN, game.scenario.troop_types, game.tuning
        return sum(fight_open_field(*hosts, *setting, Dice(n)).attacker_won for n in range(40))

    assert wins(1) <= 24
    assert wins(2) >= 36


def test_a_castle_needs_vassals_and_money_and_raises_the_tax():
    game = Lordship()
    assert "needs 2 vassals" in game.refusal("WEST", "Raise Castle in 1")
    game.serve("WEST", "EAST", "HILL").play()
    tax = game.views["WEST"].provinces[1].tax
    game.play(WEST="Raise Castle in 1")
    assert (game.views["SOUT"].castles[1], game.booked("WEST", Account.CASTLES)) == (2, -70)
    assert game.views["WEST"].provinces[1].tax > tax
    game.world.kingdoms["WEST"].treasury = 69
    assert "costs 70 talents" in game.refusal("WEST", "Raise Castle in 2")


def test_with_money_for_one_castle_the_main_castle_is_raised():
    game = Lordship().serve("EAST", "WEST", "HILL")
    game.world.kingdoms["EAST"].treasury = 100
    sheet = "Raise Castle in 5\nRaise Castle in 6"
    assert "cannot pay for all" in game.cautions("EAST", sheet)
    game.play(EAST=sheet)
    assert (game.world.castles[5], game.world.castles[6]) == (1, 2)


def test_notoriety_adds_up_and_is_published_every_year():
    game = Lordship(calendar={"peace": False, "standings_every": 1}).serve("HILL", "VALE")
    game.set_renown("HILL", notoriety=10, kills=1).muster("HILL", "IA-1", {FOOT: 30})
    game.muster("HILL", "IA-2", {FOOT: 30})
    game.world.castles[12] = 3
    game.play()
    (earned,) = game.events("HILL", NotorietyEarned)
    assert earned.honours == (Honour.TROOPS,)
    assert (earned.points, earned.total) == (3 + 2 + 1 + 1 + 1, 18)
    first = game.events("WEST", StandingsPublished)[0].standings[0]
    assert (first.kingdom, first.rating) == ("HILL", game.views["HILL"].standing.rating)


def crowned(game):
    game.play()
    ending = game.world.ending
    return ending and (ending.standings[0].kingdom, ending.claim)


def test_a_citadel_wins_the_crown_unless_it_is_matched_or_a_vassals():
    game = Lordship()
    game.world.castles |= {1: 8, 6: 8}
    assert not crowned(game)
    game.world.castles[1] = 9
    assert not crowned(game.serve("HILL", "WEST"))
    game.world.fealties.clear()
    assert crowned(game) == ("WEST", Claim.CASTLE)


def test_power_needs_more_than_half_of_all_kingdoms_and_a_worthy_rank():
    game = Lordship().serve("WEST", *THREE).set_renown("WEST", rank=Rank.BLOOD_COUNT)
    assert not crowned(game)
    game.set_renown("WEST", rank=Rank.DUKE).set_renown("SOUT", rank=Rank.IMPERIAL_COUNT)
    assert not crowned(game)
    assert crowned(game.set_renown("SOUT", rank=Rank.GRAND_COUNT)) == ("WEST", Claim.POWER)


def test_a_rank_above_all_others_together_wins_the_crown():
    game = Lordship().set_renown("WEST", rank=Rank.WAR_COUNT).set_renown("EAST", rank=Rank.MARGRAVE)
    assert not crowned(game)
    assert crowned(game.set_renown("EAST", rank=Rank.EARL)) == ("WEST", Claim.RANK)


def test_the_most_faithful_needs_a_worthy_rank_and_a_great_castle():
    game = Lordship("faith").set_renown("WEST", rank=Rank.WAR_COUNT)
    game.set_renown("EAST", rank=Rank.MARGRAVE).world.devotions["WEST"].faith = 60
    game.world.temple = TempleNotices(holiest="WEST")
    needs = claims_of(game.world, game.scenario, game.tuning, "WEST")[Claim.FAITH]
    assert [need.asked for need in needs if not need.met] == [Asked.CASTLE]
    game.world.castles[1] = 5
    assert crowned(game) == ("WEST", Claim.FAITH)


def test_the_last_free_kingdom_is_crowned_and_comes_first_whatever_its_notoriety():
    game = Lordship().serve("WEST", "SOUT", *THREE).set_renown("EAST", notoriety=500)
    assert crowned(game) == ("WEST", Claim.LAST_FREE)
    assert (game.world.ending.cause, game.rank("WEST")) == (Cause.CROWN, Rank.HIGH_KING)
    assert game.world.ending.standings[1].kingdom == "EAST"
    assert game.events("HILL", CrownWon)[0].kingdom == "WEST"


def test_the_crown_wins_for_its_wearers_team():
    game = Lordship(teams=[["WEST", "SOUT"], ["EAST", "HILL"]]).set_renown("EAST", notoriety=500)
    game.world.castles[1] = 8
    game.play()
    assert game.events("EAST", AgeEnded)[0].team == ("WEST", "SOUT")


def test_notoriety_does_not_give_away_an_assassin_who_left_no_trail():
    kills_by_sender = {}
    for seed in range(40):
        game = Lordship(seed=f"knife {seed}")
        game.gift("WEST-6", intrigue=Rating.SUPERIOR)
        game.play(WEST="WEST-6 Province 6 to Assassinate EAST-1")
        for murder in game.events("EAST", CourtierMurdered):
            kills_by_sender[murder.sender] = game.views["HILL"].renown["WEST"].kills
    assert kills_by_sender == {"WEST": 1, None: 0}
