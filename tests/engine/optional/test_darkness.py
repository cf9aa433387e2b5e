"""Tunnels to the under-dark and attacks by night, on the small scenario, where 5 is a cavern."""

import pytest
from msgspec.structs import replace

from battles.narration import tell_battle
from engine.advisers import counsel
from engine.events.battles import BattleFought
from engine.optional.night.attacks import AttackByNight
from engine.optional.under_dark.events import CavernBreached, TunnelDug
from engine.optional.under_dark.tunnels import DigTunnel
from engine.orders.war.intents import IntentToInvade
from engine.realm.play import Play
from engine.war.field_force import defenders
from engine.world.state.kingdom import Account
from engine.world.terms import Terrain
from engine.world.traits import Trait, TraitEffects
from tests.support.tabletop import marches
from tests.support.warfare import FOOT, Campaign

INVASION = "Invasion of 5: Armies IA-1; Battle Open Field"


def in_the_dark(*, cavern=True, tunnellers=(), shy=()):
    scenario = marches()
    deep = replace(scenario.lands[5], beneath=(2,), terrains={Terrain.UNDER_DARK: 100})
    types = scenario.troop_types
    fear = TraitEffects(fear_of_light=40)
    shy = [kind for code in shy for kind in scenario.realms[code].troop_types]
    scenario = replace(
        scenario,
        lands=scenario.lands | ({5: deep} if cavern else {}),
        traits={"Diggers": Trait(name="Diggers", tunnels=True)},
        realms=scenario.realms
        | {code: replace(scenario.realms[code], traits=("Diggers",)) for code in tunnellers},
        troop_types=types | {kind: replace(types[kind], effects=fear) for kind in shy},
    )
    game = Campaign("dark", scenario)
    game.tuning = replace(
        game.tuning, rules=replace(game.tuning.rules, under_dark=True, night=True)
    )
    game.muster("WEST", "IA-1", {FOOT: 24}, at=2)
    return game


def test_without_the_rules_there_is_no_digging_night_or_cavern_terrain(table):
    assert "without under" in table.refusal("WEST", "Dig Tunnel to 5")
    assert "without night" in table.refusal("WEST", "Attack 5 by Night")
    assert "under-dark" not in table.refusal("WEST", "Defence of 1: Terrain UD")


@pytest.mark.parametrize("intent", ["Intent to Invade 5", "Intent to Raid 5"])
def test_a_cavern_is_shut_to_all_but_tunnellers(intent):
    assert "Dig a tunnel" in in_the_dark().refusal("WEST", intent)
    assert not in_the_dark(tunnellers=["WEST"]).review("WEST", intent).refused


def test_a_tunnel_is_dug_beside_an_intent_and_opens_the_cavern_to_all():
    game = in_the_dark()
    game.prepare(WEST="Intent to Invade 5\nDig Tunnel to 5")
    assert game.booked("WEST", Account.PREPARATIONS) == -game.tuning.war.invasion_cost - 90
    assert game.events("WEST", TunnelDug)
    assert [each.digger for each in game.events("EAST", CavernBreached)] == ["WEST"]
    assert game.views["HILL"].tunnels == (5,)
    assert "need no tunnel" in game.refusal("WEST", "Dig Tunnel to 5")
    game.empty("EAST", *game.world.armies["EAST"]).play(WEST=INVASION)
    assert game.owner(5) == "WEST"


def test_a_tunnel_needs_a_cavern_and_land_beside_it():
    game = in_the_dark()
    assert "need no tunnel" in game.refusal("WEST", "Dig Tunnel to 7")
    assert "nothing above or beside" in game.refusal("HILL", "Dig Tunnel to 5")


@pytest.mark.parametrize("night", [False, True])
def test_a_battle_is_fought_and_told_by_night_only_if_so_ordered(night):
    game = in_the_dark(cavern=False)
    assert "no attack on" in game.refusal("WEST", "Attack 5 by Night")
    game.prepare(WEST="Intent to Invade 5").fight("Open Field", 5)
    game.play(WEST="Attack 5 by Night\n" * night + INVASION)
    record = game.events("EAST", BattleFought)[-1].record
    story = tell_battle(record, game.scenario, game.tuning, "EAST", in_full=True).text
    assert record.night is night
    assert ("after dark" in story or "no moon" in story) is night


def test_a_battle_in_a_cavern_has_no_moon_or_watch_fires():
    game = in_the_dark(tunnellers=["WEST"]).prepare(WEST="Intent to Invade 5")
    game.fight("Open Field", 5).play(WEST=f"Attack 5 by Night\n{INVASION}")
    record = game.events("EAST", BattleFought)[-1].record
    story = tell_battle(record, game.scenario, game.tuning, "EAST", in_full=True).text
    assert "torches" in story or "gallery" in story


@pytest.mark.parametrize(("shy", "night"), [("WEST", True), ("EAST", False)])
def test_a_ruler_attacks_by_night_if_the_dark_suits_its_people(shy, night):
    game = in_the_dark(cavern=False, shy=[shy]).prepare(WEST="Intent to Invade 5")
    game.muster("WEST", "IA-1", {FOOT: 30})
    assert (AttackByNight(province=5) in [e.order for e in counsel(game.context("WEST"))]) is night


def test_nobody_lays_open_the_cavern_of_an_ally():
    game = in_the_dark()
    game.world.kingdoms["WEST"].allies.append("EAST")
    game.world.kingdoms["EAST"].allies.append("WEST")
    assert "need no tunnel" in game.refusal("WEST", "Dig Tunnel to 5")


def test_nobody_digs_into_an_ally_s_cavern():
    game = in_the_dark()
    game.world.provinces[5].owner, game.world.provinces[5].ruler = "SOUT", None
    assert "need no tunnel" in game.refusal("WEST", "Dig Tunnel to 5")


def test_a_conqueror_by_night_does_not_choose_the_hour_of_later_attacks_on_its_prize():
    game = in_the_dark(cavern=False)
    play = Play(game.world, game.scenario, game.tuning, game.seed)
    play.flags.by_night.add(("EAST", 5))
    assert not defenders(play, 5).host().by_night


def test_a_ruler_digs_to_a_cavern_that_it_means_to_invade():
    game = in_the_dark()
    game.world.kingdoms["WEST"].treasury = 2000
    game.world.provinces[7].owner, game.world.provinces[7].ruler = "SOUT", None
    for code in ("EAST", "HILL"):
        game.empty(code, *game.world.armies[code])
    given = [each.order for each in counsel(game.context("WEST"))]
    assert (DigTunnel(province=5) in given, IntentToInvade(province=5) in given) == (True, True)
