"""Traits: how they are written, and what each effect measures."""

import pytest
from msgspec.structs import replace

from battles.narration import tell_battle
from engine.combat import fight_set_piece
from engine.forecast import forecast
from engine.orders.forces.raising import Raise
from engine.orders.war.forms import BattleOrders
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.rulers.strength import TroopStrength
from engine.war.trial_plan import try_plan
from engine.world.battle_record import BattleStage, Deed
from engine.world.dice import Dice
from engine.world.state.kingdom import Account
from engine.world.terms import Terrain, TroopClass
from engine.world.trait_words import effects_in_words
from engine.world.traits import EFFECTS, Trait, TraitEffects, combined
from tests.support.battlefield import foe, happenings, harm_in, host
from tests.support.other_rules import give_traits, write_format_2
from tests.support.prose import slips_in
from tests.support.tabletop import Tabletop, marches
from tests.support.tunings import TUNING, retuned

TRAITS = """
[[traits]]
name = "Woodwise"
terrain = { forest = 25, HI = 25, OP = -10 }

[[traits]]
name = "Stubborn"
morale = 2
terrain = { FO = 10 }

[[traits]]
name = "Thrifty"
tax = 20
"""


def test_traits_are_given_by_name_and_add_up(draft):
    write_format_2(draft, traits=TRAITS, regions='[regions.marsh]\ntraits = ["thrifty"]')
    give_traits(draft, "WEST", ["WOODWISE", "Thrifty"], Footmen=["woodwise", "Stubborn"])
    draft.change("kingdoms/WEST.toml", "playable =", 'region = "marsh"\nplayable =')
    scenario = draft.load()
    footmen = scenario.troop_types["western-footmen"]
    assert footmen.traits == ("Woodwise", "Stubborn")
    assert (footmen.effects.morale, footmen.effects.terrain[Terrain.FOREST]) == (2, 35)
    assert scenario.realms["WEST"].traits == ("Thrifty", "Woodwise")
    assert (list(scenario.peoples), scenario.peoples["WEST"].tax) == (["WEST"], 20)


@pytest.mark.parametrize(
    ("more", "people", "troop", "fault"),
    [
        ("", ["Thrify"], [], 'WEST.toml: traits: traits.toml has no trait "Thrify". Did you mean'),
        ("", ["Stubborn"], [], "WEST.toml: traits: Stubborn has morale, which only a troop type"),
        ("", [], ["Thrifty"], "troops[Western Footmen].traits: Thrifty has tax, which only a king"),
        ("", [], ["Stubborn"] * 2, "Footmen].traits: Stubborn is listed more than once."),
        (
            "trade = 900",
            [],
            [],
            "traits[Thrifty].trade: 900 is out of range. Give a number from -75",
        ),
        ("tax_in = { FO = -100 }", [], [], "traits.toml: traits[Thrifty].tax_in.FO: -100 is out"),
        ("recovery = -5", [], [], "recovery: -5 is out of range. Give a number from 0 to 90."),
        ("levys = 5", ["Thrifty"], [], 'levys: There is no such field. Did you mean "levies"?'),
        ("against = { orcs = 5 }", [], [], 'against.orcs: "orcs" is not one of: light-infantry'),
        ('[[traits]]\nname = "THRIFTY"', [], [], "name: Two traits have this name. Rename one."),
    ],
)
def test_a_fault_is_named_by_file_and_field(draft, more, people, troop, fault):
    give_traits(write_format_2(draft, traits=TRAITS + more), "WEST", people, Footmen=troop)
    (found,) = draft.faults()
    assert fault in found


def test_effects_are_put_in_words():
    ground = {Terrain.FOREST: 25, Terrain.OPEN: -10, Terrain.HILLS: 25}
    assert effects_in_words(Trait(name="Elven", fearless=True, terrain=ground)) == [
        "never runs",
        "+25% power in forest and hills",
        "−10% power in open country",
    ]
    usual = TraitEffects()
    every = {n: {Terrain.BOG: 5} if getattr(usual, n) == {} else 5 for n in EFFECTS}
    assert len(set(effects_in_words(Trait(name="All", **every)))) == len(EFFECTS)


# Troops

# A record gives strengths in tenths, in which a usual volley hardly shows.
SHARP_ARROWS = retuned({"battle.blows.volley_harm": 0.07})


def gifted(kind, **effects):
    types = marches().troop_types
    return types | {kind: replace(types[kind], effects=combined([Trait(name="T", **effects)]))}


def battles(ours, theirs, people=None, at_home=False, **effects):
    """Eight of our type, with these effects, attack eight of theirs."""
    types = gifted(ours, **effects)
    attacker = host(f"8 {ours}", people=people, at_home=at_home)
    return [
        fight_set_piece(
            attacker, foe(f"8 {theirs}"), Terrain.OPEN, types, SHARP_ARROWS, Dice("traits", run)
        )
        for run in range(40)
    ]


FOOT, HEAVY, KNIGHTS, BOWS = "medium-infantry", "heavy-infantry", "heavy-cavalry", "archers"
VOLLEY, CHARGE = BattleStage.MISSILES, BattleStage.CHARGE
TO_US, TO_THEM = 0, 1


@pytest.mark.parametrize(
    ("ours", "theirs", "stage", "side", "effects", "ratio"),
    [
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"power": 50}, 1.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"missiles": 50}, 1.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"terrain": {Terrain.OPEN: -50}}, 0.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"terrain": {Terrain.FOREST: 50}}, 1),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"against": {TroopClass.HEAVY_INFANTRY: 50}}, 1.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"against": {TroopClass.FLYERS: 50}}, 1),
        (HEAVY, BOWS, VOLLEY, TO_US, {"cover": 100}, 0.5),
        (HEAVY, "undead", CHARGE, TO_THEM, {"power": 50}, 1.5),
        (HEAVY, "undead", CHARGE, TO_THEM, {"charge": 50}, 1.5),
        (HEAVY, "undead", CHARGE, TO_THEM, {"against_charge": 50}, 1),
        (HEAVY, KNIGHTS, CHARGE, TO_THEM, {"against_charge": 100}, 2),
        (HEAVY, KNIGHTS, CHARGE, TO_US, {"protection": 100}, 0.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"people": TraitEffects(home_ground=50)}, 1),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"people": TraitEffects(home_ground=50), "at_home": 1}, 1.5),
        (BOWS, HEAVY, VOLLEY, TO_THEM, {"people": TraitEffects(terrain={Terrain.OPEN: 50})}, 1.5),
    ],
)
def test_harm_changes_by_what_the_trait_says(ours, theirs, stage, side, effects, ratio):
    usual = harm_in(battles(ours, theirs), stage, side)
    changed = harm_in(battles(ours, theirs, **effects), stage, side)
    assert changed / usual == pytest.approx(ratio, rel=0.12)


def test_slow_troops_with_a_trait_for_it_make_a_true_charge():
    def charges(**effects):
        return len(happenings(battles("undead", FOOT, **effects), Deed.CHARGED, side=0))

    assert 0 == charges() < charges(charge=30)


def test_morale_keeps_troops_in_the_line_and_the_fearless_never_run():
    usual, steady, fearless = (
        len(happenings(battles(FOOT, HEAVY, **effects), Deed.ROUTED, side=0))
        for effects in ({}, {"morale": 3}, {"fearless": True})
    )
    assert 0 == fearless < steady < 0.7 * usual


def test_recovery_brings_back_its_share_of_the_lost():
    usual, mended = (
        sum(len(each.attacker.lost) for each in battles(FOOT, HEAVY, **effects))
        for effects in ({}, {"recovery": 50})
    )
    assert mended / usual == pytest.approx(0.5, abs=0.1)


def test_a_battle_from_which_the_destroyed_recover_is_told():
    scenario = replace(marches(), troop_types=gifted(FOOT, recovery=90, fearless=True))
    for result in battles(FOOT, KNIGHTS, recovery=90, fearless=True)[:10]:
        story = tell_battle(result.record, scenario, TUNING, "WEST", in_full=True).text
        assert not slips_in(story)


@pytest.mark.parametrize(
    "effects",
    [
        *({name: 50} for name in ("power", "missiles", "charge", "against_charge")),
        *({name: 50} for name in ("protection", "cover", "recovery")),
        *({"morale": 2}, {"fearless": True}, {"against": {TroopClass.PIKEMEN: 50}}),
    ],
)
def test_a_ruler_counts_a_troop_s_trait(effects):
    scenario = replace(marches(), troop_types=gifted(BOWS, **effects))
    assert TroopStrength(scenario, TUNING).quality(BOWS) > TroopStrength(marches(), TUNING).quality(
        BOWS
    )


def test_a_ruler_counts_a_trait_for_terrain_only_on_that_terrain():
    ground = {Terrain.FOREST: 50, Terrain.OPEN: 20}
    ours = TroopStrength(replace(marches(), troop_types=gifted(FOOT, terrain=ground)), TUNING)
    usual = TroopStrength(marches(), TUNING)
    assert ours.quality(FOOT) == pytest.approx(usual.quality(FOOT))
    for terrain, ratio in ((Terrain.FOREST, 1.5), (Terrain.HILLS, 1)):
        assert ours.footing({FOOT: 4}, terrain) == ratio * usual.footing({FOOT: 4}, terrain)


# Peoples


def table_with(kingdom="WEST", tuning=None, **effects):
    realms = marches().realms | {kingdom: replace(marches().realms[kingdom], traits=("T",))}
    scenario = replace(marches(), realms=realms, traits={"T": Trait(name="T", **effects)})
    return Tabletop(scenario=scenario, tuning=tuning)


def earned(table, *accounts, province=None):
    table.play()
    entries = (each for each in table.world.kingdoms["WEST"].ledger if each.account in accounts)
    return sum(each.amount for each in entries if province in (None, each.province))


def test_tax_rises_by_the_trait_and_by_the_share_of_a_terrain():
    usual, shares = earned(table_with(), Account.TAX, province=2), marches().lands[2].terrains
    assert earned(table_with(tax=50), Account.TAX, province=2) == pytest.approx(1.5 * usual, abs=2)
    terrain = min(shares, key=shares.get)
    by_terrain = earned(table_with(tax_in={terrain: 100}), Account.TAX, province=2)
    assert by_terrain == pytest.approx(usual * (1 + shares[terrain] / 100), abs=2)
    assert earned(table_with("EAST", tax=50), Account.TAX, province=2) == usual


def test_trade_and_tariffs_rise():
    usual, rich = (earned(table_with(trade=n), Account.TRADE, Account.TARIFFS) for n in (0, 100))
    assert rich == pytest.approx(2 * usual, abs=3)
    assert usual > 0


def test_the_forecast_knows_a_people_s_traits():
    usual, ours = (forecast(table_with(tax=n, trade=n).context("WEST")).lines for n in (0, 100))
    for account in (Account.HARVEST, Account.TRADE):
        assert ours[account] == pytest.approx(2 * usual[account], rel=0.03)


@pytest.mark.parametrize("effects", [{"levies": 100}, {"levies_in": dict.fromkeys(Terrain, 100)}])
def test_levies_rise(effects):
    def levied(**effects):
        tuning = retuned({"realm.levy_rate": (4,) * 6, "realm.levy_limit": (30,) * 6})
        table = table_with(tuning=tuning, **effects).seasons()
        before = sum(len(army.troops) for army in table.world.armies["WEST"].values())
        table.play()
        return sum(len(army.troops) for army in table.world.armies["WEST"].values()) - before

    assert levied(**effects) / levied() == pytest.approx(2, rel=0.15)


def test_more_recruits_come():
    def raised(percent):
        table = table_with(recruits=percent).seasons()
        west = table.world.kingdoms["WEST"]
        west.treasury, west.volunteers = 10_000, 0
        table.play(WEST=str(Raise(troop_type=1, count=20)))
        return len(table.world.kingdoms["WEST"].pool)

    assert (raised(0), raised(100)) == (2, 4)


def test_loyalty_settles_higher_or_lower():
    def settled(points):
        table = table_with(tuning=retuned({"realm.loyalty_drift": 1}), loyalty=points).seasons()
        table.play()
        return table.world.provinces[3].loyalty

    assert (settled(10) - settled(0), settled(-20) - settled(0)) == (10, -20)


def test_home_ground_counts_in_a_ruler_s_estimate_in_try_it_and_in_the_battle():
    def invasion(percent):
        tuning = retuned({"war.manoeuvre.set_piece": 1, "war.manoeuvre.pull": (0, 0)})
        table = table_with("EAST", tuning, home_ground=percent).seasons()
        feared = Situation(table.context("WEST"), Level.HARD).defence_of(5)
        table.world.armies["WEST"]["IA-1"].troops = table.troops("WEST", {1: 20})
        table.world.armies["WEST"]["IA-1"].province = 2
        table.play(WEST="Intent to Invade 5")
        table.play(WEST="Invasion of 5: Armies IA-1; Battle Set Piece")
        tried = try_plan(table.context("WEST"), BattleOrders(province=5), 20, Dice(1))
        table.play()
        return feared, tried, len(table.world.armies["WEST"]["IA-1"].troops)

    (feared, tried, left), (more_feared, harder, fewer) = invasion(-75), invasion(300)
    assert more_feared > 2 * feared
    assert harder.own_losses > tried.own_losses + 1
    assert fewer < left
