"""What size, wings, trampling, drill, healing and the dark each do in battle, measured."""

import pytest
from msgspec.structs import replace

from engine.combat import fight_set_piece
from engine.rulers.strength import TroopStrength
from engine.world.battle_record import BattleStage
from engine.world.dice import Dice
from engine.world.terms import Terrain
from engine.world.traits import TraitEffects
from tests.support.battlefield import foe, harm_in, host
from tests.support.tabletop import marches
from tests.support.tunings import TUNING, retuned

HEAVY, UNDEAD, KNIGHTS, BOWS = "heavy-infantry", "undead", "heavy-cavalry", "archers"
TO_US, TO_THEM = 0, 1
# A record gives strengths in tenths, in which a usual volley hardly shows.
SHARP_ARROWS = retuned({"battle.blows.volley_harm": 0.07})


def gifted(gifts):
    types = marches().troop_types
    return types | {k: replace(types[k], effects=TraitEffects(**e)) for k, e in gifts.items()}


def battles(ours, theirs, gifts=(), terrain=Terrain.OPEN, night=False):
    types = gifted(dict(gifts))
    attacker, defender = host(ours, by_night=night), foe(theirs)
    return [
        fight_set_piece(attacker, defender, terrain, types, SHARP_ARROWS, Dice("gifts", run))
        for run in range(40)
    ]


@pytest.mark.parametrize(
    ("enemy", "ours", "theirs", "side", "ratio"),
    [
        (f"8 {UNDEAD}", {"trample": 50}, {}, TO_THEM, 1.5),
        (f"8 {UNDEAD}", {"trample": 50}, {"large": True}, TO_THEM, 1),
        (f"8 {KNIGHTS}", {"trample": 50}, {}, TO_THEM, 1),
        (f"8 {UNDEAD}", {"size": 1}, {"size": -3}, TO_THEM, 1.48),
        (f"8 {KNIGHTS}", {"size": -3}, {}, TO_US, 1.36),
        (f"8 {KNIGHTS}", {"size": -3, "line": 50}, {}, TO_US, 0.68),
        (f"8 {KNIGHTS}", {"line": 50}, {}, TO_US, 1),
        (f"12 {KNIGHTS}", {"line": 50}, {}, TO_US, 0.5),
        (f"8 {KNIGHTS}", {"flight": True}, {}, TO_US, 0.65),
        (f"8 {KNIGHTS}", {"flight": True}, {"flight": True}, TO_US, 1),
        (f"8 {UNDEAD}", {"fear_of_light": 40}, {}, TO_THEM, 0.6),
    ],
)
def test_the_harm_of_the_first_clash(enemy, ours, theirs, side, ratio):
    gifts = {HEAVY: ours, enemy.split()[1]: theirs}
    usual, changed = (
        harm_in(battles(f"8 {HEAVY}", enemy, each), BattleStage.CHARGE, side)
        for each in ({}, gifts)
    )
    assert changed / usual == pytest.approx(ratio, rel=0.12)


def volley(gift=(), **conditions):
    results = battles(f"8 {BOWS}", f"8 {HEAVY}", {BOWS: dict(gift)}, **conditions)
    return harm_in(results, BattleStage.MISSILES, TO_THEM)


def test_wings_are_no_help_against_arrows():
    results = battles(f"8 {BOWS}", f"8 {HEAVY}", {HEAVY: {"flight": True}})
    assert harm_in(results, BattleStage.MISSILES, TO_THEM) == volley()


def test_the_dark_blinds_most_archers_and_frees_those_who_fear_the_light():
    shy = {"fear_of_light": 50}
    assert volley(night=True) / volley() == pytest.approx(0.6, rel=0.12)
    assert volley(shy) / volley() == pytest.approx(0.5, rel=0.12)
    assert volley(shy, night=True) / volley() == pytest.approx(1.2, rel=0.12)
    below = {"terrain": Terrain.UNDER_DARK}
    assert volley(shy, **below) / volley(**below) == pytest.approx(2, rel=0.12)


def test_healers_bring_back_their_own_side_s_lost():
    def lost(gifts):
        results = battles(f"8 {HEAVY}, 4 {BOWS}", f"10 {KNIGHTS}", gifts)
        return sum(each.record.sides[0].losses for each in results)

    assert 0.45 < lost({BOWS: {"healing": 25}}) / lost({}) < 0.85
    assert lost({KNIGHTS: {"healing": 25}}) == pytest.approx(lost({}), rel=0.15)


@pytest.mark.parametrize(
    ("effects", "better"),
    [
        *(({name: 30}, True) for name in ("trample", "line", "healing")),
        *(({"size": 1}, True), ({"flight": True}, True)),
        *(({"size": -2}, False), ({"fear_of_light": 25}, False)),
    ],
)
def test_a_ruler_counts_each_ability(effects, better):
    scenario = replace(marches(), troop_types=gifted({HEAVY: effects}))
    usual, changed = (TroopStrength(s, TUNING).quality(HEAVY) for s in (marches(), scenario))
    assert changed > usual if better else changed < usual
