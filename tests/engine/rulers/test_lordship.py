"""The advisers of overlords and vassals, and whole games of the Black Empire."""

import pytest

from engine import Game
from engine.advisers import rule
from engine.optional.castles import adviser as castles
from engine.optional.vassals import adviser as vassals
from engine.optional.vassals.subjugation import Submit
from engine.rulers.draft import Role
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.rulers.war import invasions
from engine.rulers.war.province_value import ProvinceValuer
from engine.simulation.record import record_game
from engine.view.intel import Dated
from engine.world.dice import Dice
from engine.world.facts import StrengthSeen
from engine.world.ranks import Rank
from tests.support.advisers import hear
from tests.support.chaos import check_turn, wild_sheets
from tests.support.lordship import Lordship
from tests.support.warfare import FOOT


def test_a_main_castle_is_worth_more_than_a_keep_and_more_again_with_vassals():
    def worth(game, province):
        return ProvinceValuer(Situation(game.context("HILL"))).appraise(province).worth

    assert worth(Lordship().serve("EAST", "VALE"), 6) > worth(Lordship(), 6) > worth(Lordship(), 7)


def test_a_ruler_reckons_with_rank_and_castle():
    def defence(game):
        return Situation(game.context("WEST")).defence_of(6)

    strong = Lordship().set_renown("EAST", rank=Rank.DUKE)
    assert defence(strong) > 1.2 * defence(Lordship())


def test_vassals_are_called_to_a_doubtful_invasion():
    game = Lordship().serve("WEST", "HILL")
    game.muster("WEST", "IA-1", {FOOT: 14})
    game.prepare(WEST="Intent to Invade 5")
    assert "Call HILL to IA-1" in hear(game, "WEST", invasions.march, vassals.call_to_war)


def test_the_council_calls_no_more_vassals_than_surely_find_room():
    game = Lordship(war={"army_limit": 20}).serve("WEST", "HILL", "VALE", "SOUT")
    game.muster("WEST", "IA-1", {FOOT: 20 - game.tuning.vassals.called})
    game.muster("EAST", "PA-5", {FOOT: 8})
    game.prepare(WEST="Intent to Invade 5")
    sheet = hear(game, "WEST", invasions.march, vassals.call_to_war, role=Role.COUNCIL)
    assert sum(line.startswith("Call") for line in sheet) == 1


def test_a_vassal_with_a_great_following_rebels_on_its_spys_count():
    game = Lordship(vassals={"tribute": 0.1}).serve("WEST", "EAST", following=20)
    seen = StrengthSeen(kingdom="WEST", troops={"militia": 77})
    game.views["EAST"].intel.strengths["WEST"] = Dated(seen, game.world.turn - 1, "test")
    assert hear(game, "EAST", vassals.rebel) == ["Rebel against 77 Troops"]


def test_an_overlord_raises_its_main_castle():
    game = Lordship().serve("WEST", "EAST", "HILL")
    assert "Raise Castle in 1" in hear(game, "WEST", castles.raise_castles)


@pytest.mark.parametrize("level", Level)
def test_the_black_empire_is_played_to_its_end_and_nobody_is_knocked_out(level):
    game, steps = Game("ork", "whole", level=level), []
    while not game.over:
        steps.append(game.resolve(game.sheets()))
    record, world = record_game(game.scenario, "whole", steps), steps[-1].played.world
    assert record.refusals == []
    assert len(world.fealties) >= 5
    assert not any(each.exiled or each.abandoned for each in world.kingdoms.values())


@pytest.mark.parametrize("seed", ["one", "two"])
def test_random_orders_leave_a_world_of_vassals_sound(seed):
    more = "faith", "booty", "bounties", "dragon", "black_magic"
    game = Lordship(*more, seed=seed, rules={"crown": False}).serve("WEST", "EAST", "VALE")
    for turn in range(25):
        before, sheets = game.world.copy(), wild_sheets(game, Dice(seed, turn))
        game.play_sheets(sheets)
        check_turn(game, before, sheets)
        overlords = game.world.overlords
        assert overlords.keys().isdisjoint(overlords.values())
        assert overlords.keys() == {k for k in game.world.renown if game.rank(k) is Rank.VASSAL}


def test_a_stand_in_never_gives_up_a_players_freedom(monkeypatch):
    monkeypatch.setattr(vassals, "OVERAWED", -100)
    game = Lordship().serve("WEST", "SOUT", "VALE").set_renown("WEST", notoriety=100)
    game.empty("EAST", *game.world.armies["EAST"])
    assert Submit(kingdom="WEST") in rule(game.context("EAST"))
    assert Submit(kingdom="WEST") not in rule(game.context("EAST"), stand_in=True)


def test_the_council_tells_a_vassal_with_a_following_of_a_fair_chance():
    game = Lordship("faith").serve("WEST", "EAST", following=1)
    game.world.devotions["EAST"].favours = 1
    (advice,) = hear(game, "EAST", vassals.rebel, role=Role.COUNCIL)
    assert advice.startswith("Rebel")
