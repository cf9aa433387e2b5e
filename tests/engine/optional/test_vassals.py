"""Vassals: how they are made, what they owe, and how they break free."""

import pytest

from engine.events.campaigns import InvasionFailed, Manoeuvred
from engine.events.realm import MercenariesLeft
from engine.forecast import forecast
from engine.optional.vassals.events import (
    CalledToWar,
    Guess,
    LentTroopsReturned,
    RevoltFaced,
    RevoltMade,
    Subjugated,
    VassalLost,
)
from engine.optional.vassals.revolt import revolt_chance
from engine.orders.sheet.review import review
from engine.world.ranks import Rank
from engine.world.state.kingdom import Account
from engine.world.terms import BattleType
from engine.world.troops import troops_of
from tests.support.lordship import Lordship
from tests.support.warfare import FOOT, SELLSWORDS
from tests.support.written import read_orders

SURE, HOPELESS = {"rebellion_chance": 1}, {"rebellion_chance": 0}


def troops(game, kingdom):
    return len(troops_of(game.world, game.world.kingdoms[kingdom]))


def test_a_stormed_main_castle_makes_a_vassal_who_keeps_it():
    game = Lordship().storm()
    assert game.world.overlords == {"EAST": "WEST"}
    assert (game.owner(6), game.world.kingdoms["EAST"].capital) == ("EAST", 6)
    assert not game.world.kingdoms["EAST"].abandoned
    assert (game.rank("EAST"), game.rank("WEST")) == (Rank.VASSAL, Rank.KNIGHT)
    assert game.events("EAST", Subjugated)[0].by == "WEST"
    assert game.views["HILL"].overlords == {"EAST": "WEST"}


def test_the_victor_of_a_siege_stays_as_the_vassals_guest():
    game = Lordship().storm(battle="Set Piece")
    assert not game.world.overlords
    game.play(WEST="")
    assert game.world.overlords == {"EAST": "WEST"}
    assert game.army("WEST", "IA-1").province == 6


def test_vassals_go_with_a_fallen_overlord_and_their_following_is_halved():
    game = Lordship().serve("EAST", "HILL", "VALE", following=3).storm()
    assert game.world.overlords == dict.fromkeys(("EAST", "HILL", "VALE"), "WEST")
    assert [each.following for each in game.views["WEST"].fealties.values()] == [2, 1, 1]


def test_a_vassals_conquest_goes_to_its_overlord_and_swells_its_following():
    game = Lordship().serve("HILL", "WEST").storm()
    assert game.world.overlords == {"EAST": "HILL", "WEST": "HILL"}
    assert game.world.fealties["WEST"].following == 1


def test_a_vassal_can_be_taken_from_its_overlord():
    game = Lordship().serve("HILL", "EAST")
    game.muster("HILL", "IA-1", at=8)
    game.storm()
    assert game.world.overlords == {"EAST": "WEST"}
    assert game.events("HILL", VassalLost)
    assert game.owner(game.army("HILL", "IA-1").province) == "HILL"


@pytest.mark.parametrize("attacker", ["WEST", "HILL"])
@pytest.mark.parametrize("attack", ["Invade", "Raid"])
def test_a_dominion_is_at_peace_with_itself(attacker, attack):
    game = Lordship().serve("WEST", "EAST", "HILL")
    assert "never attack one another" in game.refusal(attacker, f"Intent to {attack} 7")


def test_an_overlord_marches_through_a_vassal_and_invades_beyond():
    game = Lordship().serve("WEST", "EAST")
    report = game.play(WEST="IA-1 Move to Province 5\nIntent to Invade 14")["WEST"]
    assert report.outcome_of("IA-1").carried_out
    assert report.view.wars.invasions == (14,)


def test_tribute_grows_with_troops_and_following_and_recruits_cost_a_fee():
    game = Lordship().serve("WEST", "EAST", following=2)
    due = 3 * troops(game, "EAST") + 2 * game.tuning.vassals.recruiting_fee
    context = game.context("EAST")
    review(context, read_orders("2 Troops type 1 Raised"))
    assert forecast(context).lines[Account.VASSALAGE] == -due
    game.play(EAST="2 Troops type 1 Raised")
    assert game.booked("WEST", Account.VASSALAGE) == due


def test_tribute_never_brings_debt():
    game = Lordship(vassals={"tribute": 1000}).serve("WEST", "EAST")
    game.play()
    assert game.world.kingdoms["EAST"].treasury == 0


def test_a_rebel_takes_part_of_its_following_along():
    game = Lordship(vassals=SURE | {"following": 0.5}).serve("WEST", "HILL", "VALE")
    game.serve("WEST", "EAST", following=2).muster("WEST", "IA-1", at=7)
    cost = 2 * 3 * troops(game, "EAST")
    game.play(EAST=f"Rebel against {troops(game, 'WEST')} Troops")
    (made,) = game.events("EAST", RevoltMade)
    assert (made.won, made.guess, made.cost) == (True, Guess.CLOSE, cost)
    assert sorted(game.world.overlords.values()) == ["EAST", "WEST"]
    assert game.rank("EAST") is Rank.KNIGHT
    assert game.booked("WEST", Account.REBELLION) == 0
    assert game.owner(game.army("WEST", "IA-1").province) == "WEST"


def test_a_failed_rebel_pays_its_overlord_and_learns_of_its_guess():
    game = Lordship(vassals=HOPELESS).serve("WEST", "EAST")
    cost = 2 * troops(game, "EAST")
    game.play(EAST="Rebel against 3 Troops")
    assert game.world.overlords == {"EAST": "WEST"}
    assert game.events("EAST", RevoltMade)[0].guess is Guess.FAR_TOO_LOW
    assert (
        game.events("WEST", RevoltFaced)[0].fine == game.booked("WEST", Account.REBELLION) == cost
    )


def test_a_favour_is_spent_on_a_rebellion():
    game = Lordship("faith", vassals=HOPELESS | {"favoured": 1}).serve("WEST", "EAST")
    game.world.devotions["EAST"].favours = 1
    game.play(EAST="Rebel against 3 Troops")
    assert game.events("EAST", RevoltMade)[0].favoured
    assert not game.world.overlords


def test_a_nearer_guess_is_a_better_chance():
    tuning = Lordship().tuning
    chances = [revolt_chance(tuning, closeness) for closeness in (1, 0.9, 0.5)]
    assert chances == pytest.approx([0.6, 0.46, 0.11], abs=0.01)


def test_a_vassal_bled_white_by_tribute_can_still_rebel_on_credit():
    game = Lordship(vassals=HOPELESS | {"tribute": 1000}).serve("WEST", "EAST")
    assert "fall into debt" in game.cautions("EAST", "Rebel against 30 Troops")
    game.play(EAST="Rebel against 30 Troops")
    assert game.world.kingdoms["EAST"].treasury == -game.events("EAST", RevoltMade)[0].cost
    assert "in debt" in game.refusal("EAST", "Rebel against 30 Troops")


def test_a_guess_is_not_held_against_a_new_overlord():
    game = Lordship(vassals=SURE).serve("HILL", "EAST").storm(EAST="Rebel against 30 Troops")
    assert game.world.overlords == {"EAST": "WEST"}
    assert game.booked("EAST", Account.REBELLION) == 0


def test_the_free_cannot_rebel_and_nobody_against_a_team_mate():
    assert "You are free" in Lordship().refusal("EAST", "Rebel against 30 Troops")
    game = Lordship(teams=[["WEST", "EAST"]]).serve("WEST", "EAST")
    assert "team-mates" in game.refusal("EAST", "Rebel against 30 Troops")


def test_only_the_much_less_notorious_may_submit():
    game = Lordship()
    assert "much greater" in game.refusal("EAST", "Submit to WEST")
    game.set_renown("WEST", notoriety=100).set_renown("EAST", notoriety=76)
    assert "much greater" in game.refusal("EAST", "Submit to WEST")
    game.set_renown("EAST", notoriety=75).serve("EAST", "VALE").play(EAST="Submit to WEST")
    assert game.world.overlords == {"EAST": "WEST", "VALE": "WEST"}
    assert game.world.fealties["EAST"].willing
    assert "You serve" in game.refusal("EAST", "Submit to HILL")
    assert "is a vassal of" in game.refusal("HILL", "Submit to EAST")


def test_without_ranks_a_kingdom_submits_by_the_number_of_its_provinces():
    game = Lordship(rules={"ranks": False, "crown": False})
    assert "much greater" in game.refusal("EAST", "Submit to HILL")
    game.play(HILL="Submit to EAST")
    assert game.world.overlords == {"HILL": "EAST"}


def test_called_troops_fight_and_the_survivors_go_home():
    game = Lordship().serve("WEST", "HILL")
    game.muster("HILL", "IA-1", {FOOT: 20})
    own = {troop.id for troop in game.army("HILL", "IA-1").troops}
    game.storm(WEST="Call HILL to IA-1")
    (called,), (back,) = game.events("HILL", CalledToWar), game.events("HILL", LentTroopsReturned)
    assert (sum(called.troops.values()), called.pay) == (6, 30)
    assert sum(back.troops.values()) + back.lost == 6
    home = {troop.id for troop in game.army("HILL", "IA-1").troops}
    assert home <= own
    assert len(home) == 20 - back.lost
    assert len(game.army("WEST", "IA-1").troops) <= 24
    assert not game.world.lent


def test_called_troops_stay_for_a_set_piece():
    game = Lordship().serve("WEST", "HILL")
    game.muster("HILL", "IA-1", {FOOT: 20})
    game.storm(battle="Set Piece", WEST="Call HILL to IA-1")
    assert len(game.views["WEST"].wars.battles[6].troops) == 30
    game.play()
    assert game.events("HILL", LentTroopsReturned)
    assert not game.world.lent


def test_a_vassal_keeps_its_main_castles_garrison():
    game = Lordship().serve("WEST", "HILL")
    game.empty("HILL", *(army for army in game.world.armies["HILL"] if army != "PA-12"))
    assert not game.play(WEST="Call HILL to IA-1")["WEST"].outcome_of("Call").carried_out
    assert "no vassal of yours" in game.refusal("WEST", "Call EAST to IA-1")


def test_a_rebel_takes_its_troops_out_of_the_overlords_set_piece():
    game = Lordship(vassals=SURE | {"guess_curve": 0}).serve("WEST", "HILL")
    game.muster("HILL", "IA-1", {FOOT: 20})
    game.storm(battle="Set Piece", WEST="Call HILL to IA-1", HILL="Rebel against 50 Troops")
    assert not game.world.overlords
    assert len(game.army("HILL", "IA-1").troops) == 20
    assert len(game.views["WEST"].wars.battles[6].troops) == 24


def test_called_troops_go_home_from_a_set_piece_that_the_crown_cuts_short():
    game = Lordship(crown={"citadel": 2}).serve("WEST", "HILL")
    game.muster("HILL", "IA-1", {FOOT: 20})
    game.prepare(WEST="Intent to Invade 5").fight("Set Piece", 5).world.castles[1] = 2
    game.play(WEST="Invasion of 5: Armies IA-1; Battle Set Piece\nCall HILL to IA-1")
    assert game.world.ending
    assert game.events("HILL", CalledToWar)
    assert len(game.army("HILL", "IA-1").troops) == 20


def test_rivals_at_one_main_castle_fight_for_it_at_once():
    game = Lordship()
    game.empty("EAST", *game.world.armies["EAST"])
    for rival, base in (("WEST", 5), ("HILL", 8)):
        game.world.provinces[base].owner, game.world.provinces[base].ruler = rival, None
        game.world.armies["EAST"].pop(f"PA-{base}")
        game.muster(rival, f"PA-{base}", {}, at=base)
        game.muster(rival, "IA-1", {FOOT: 24}, at=base)
    game.prepare(WEST="Intent to Invade 6", HILL="Intent to Invade 6")
    game.play(**dict.fromkeys(("WEST", "HILL"), "Invasion of 6: Armies IA-1; Battle Set Piece"))
    (loser,) = {"WEST", "HILL"} - {game.world.overlords["EAST"]}
    assert [each.battle for each in game.events(loser, Manoeuvred)] == [BattleType.OPEN_FIELD]
    assert game.events(loser, InvasionFailed)


def test_the_forecast_promises_no_plunder_from_a_main_castle():
    context = Lordship().prepare(WEST="Intent to Invade 5").context("WEST")
    assert not review(context, read_orders("Invasion of 5: Armies IA-1")).refused
    assert "Plunder" not in " ".join(forecast(context).unknowns)


@pytest.mark.parametrize(("tribute", "unpaid"), [(20, False), (0, True)])
def test_tribute_comes_in_time_to_pay_the_overlords_mercenaries(tribute, unpaid):
    game = Lordship(vassals={"tribute": tribute}).serve("WEST", "EAST")
    game.world.kingdoms["WEST"].treasury = 0
    game.muster("WEST", "IA-1", {FOOT: 20, SELLSWORDS: 4})
    game.play()
    assert bool(game.events("WEST", MercenariesLeft)) == unpaid


def test_nobody_submits_to_a_team_mate():
    game = Lordship(teams=[["WEST", "HILL"]]).set_renown("WEST", notoriety=500)
    assert "team-mates" in game.refusal("HILL", "Submit to WEST")


def test_lent_troops_that_wait_for_a_battle_count_for_their_own_kingdoms_rank():
    game = Lordship().serve("WEST", "HILL")
    game.muster("HILL", "IA-1", {FOOT: 20})
    game.storm(battle="Set Piece", WEST="Call HILL to IA-1")
    lent = len(game.world.lent)
    assert lent
    assert game.views["WEST"].standing.attainments.troops == troops(game, "WEST") - lent
    assert game.views["HILL"].standing.attainments.troops == troops(game, "HILL") + lent
