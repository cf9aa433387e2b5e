"""Each script does what it says, in orders that are accepted, on the small scenario."""

import pytest
from msgspec.structs import replace

from benchmarks import builders
from benchmarks.strategies.catalogue import tactics_of
from benchmarks.strategies.playing import Matchup, ScriptSeat, play
from benchmarks.strategies.script import write_sheet
from engine.advisers import rule
from engine.orders.forces.raising import Raise
from engine.orders.sheet.review import review
from engine.rulers.levels import Level
from engine.rulers.strength import TroopStrength
from engine.turn import Submission
from engine.view.intel import Dated
from engine.world.bargains import (
    Bargain,
    GiftPledge,
    OpenOffer,
    Promise,
    TrucePledge,
    WarPledge,
)
from engine.world.facts import CharacterSeen
from engine.world.scenario import Aim, Measure
from engine.world.terms import Rating
from tests.support.advisers import arm
from tests.support.tabletop import marches


@pytest.fixture
def table(table):
    """A rich West with one great army, in a war season."""
    table.seasons("spring")
    table.world.kingdoms["WEST"].treasury = 20_000
    arm(table, "WEST", "IA-1", {3: 24}, province=4)
    return table


def sheet_of(table, strategy, friend=None):
    sheet = write_sheet(table.context("WEST"), tactics_of(strategy, friend))
    assert not review(table.context("WEST"), sheet.orders).refused
    return sheet


def kinds(orders):
    return {order.kind() for order in orders}


def targets(table, orders):
    attacks = (order for order in orders if order.kind() in ("intent-to-invade", "intent-to-raid"))
    return {table.world.provinces[order.province].owner for order in attacks}


def promise(table, to, pledge):
    """The West has promised it, and so has the other court if it is mutual."""
    terms = {"pledge": pledge, "proposer": to, "offered": 1, "struck": 1, "due": 9}
    promises = [Promise(by="WEST", to=to, **terms)]
    promises += [Promise(by=to, to="WEST", **terms)] * pledge.mutual
    table.world.kingdoms["WEST"].dealings.promises += promises


def test_a_ruler_who_never_builds_is_compared_with_itself():
    scenario = marches()
    aims = {Measure.CITIES: Aim(weight=100, par=12)}
    realms = {c: replace(r, victory=aims) if r.playable else r for c, r in scenario.realms.items()}
    lost = builders.losses(replace(scenario, realms=realms), "masons", turns=3)
    assert min(lost) > 0


def test_a_script_with_no_tactics_is_the_hard_ruler(table):
    ruled = rule(table.context("WEST"), level=Level.HARD)

    assert write_sheet(table.context("WEST"), ()).orders == ruled


@pytest.mark.parametrize(
    ("strategy", "writes"),
    [
        ("miser", {"negotiate-peace", "intent-to-ally"}),
        ("envoy", {"negotiate-peace"}),
        ("adventurer", {"adventure"}),
        ("warlord", {"raise"}),
        ("veteran", {"raise", "intent-to-invade"}),
        ("emperor", {"raise", "intent-to-invade"}),
        ("ambusher", {"defence-orders"}),
        ("broker", {"offer"}),
        ("faithful", {"offer"}),
        ("faithless", {"offer"}),
    ],
)
def test_a_script_writes_the_orders_that_it_is_known_for(table, strategy, writes):
    table.world.provinces[11].owner = table.world.provinces[10].owner = "HILL"

    assert writes <= kinds(sheet_of(table, strategy).own)


def test_the_miser_neither_raises_troops_nor_attacks(table):
    warlike = {"raise", "intent-to-invade"}

    assert warlike <= kinds(rule(table.context("WEST"), level=Level.HARD))
    assert not warlike & kinds(sheet_of(table, "miser").orders)


def test_the_veteran_marches_on_a_goal(table):
    (intent,) = [o for o in sheet_of(table, "veteran").own if o.kind() == "intent-to-invade"]

    assert intent.province in table.scenario.realms["WEST"].goals


def test_the_elite_raises_the_best_troops_that_will_come(table):
    arm(table, "WEST", "IA-1", {1: 8})
    context, quality = table.context("WEST"), TroopStrength(table.scenario, table.tuning).quality
    raised = [order for order in sheet_of(table, "elite").own if isinstance(order, Raise)]
    ashore = [order.troop_type for order in raised if order.troop_type <= 5]

    assert ashore[0] == max(range(1, 6), key=lambda n: quality(context.troop_type(n).id))


def test_the_kidnapper_goes_for_whoever_was_lately_seen(table):
    table.gift("WEST-5", **dict.fromkeys(("intrigue", "combat", "heroism"), Rating.SUPERIOR))
    mark = table.world.character("EAST-4")
    seen = CharacterSeen(person=mark.person, province=mark.province)
    table.views["WEST"].intel.characters[mark.id] = Dated(seen, 1, "test")

    assert "kidnap" in kinds(sheet_of(table, "kidnapper").own)


def test_the_raider_spares_only_the_player_kingdoms(table):
    arm(table, "WEST", "PA-4", {1: 6})
    assert not targets(table, sheet_of(table, "raider").own)

    table.world.provinces[7].owner = "WILD"
    arm(table, "WEST", "IA-1", {3: 1})
    assert targets(table, sheet_of(table, "raider").own) == {"WILD"}


def test_the_bully_picks_on_the_weakest_until_more_victories_would_not_count(table):
    table.world.provinces[7].owner = "WILD"
    standing = table.views["WEST"].standing

    def with_victories(won):
        pars, reached = {"battles": 4}, standing.measures | {"battles": won}
        counted = replace(standing, pars=pars, measures=reached)
        table.views["WEST"] = replace(table.views["WEST"], standing=counted)
        return targets(table, sheet_of(table, "bully").own)

    assert (with_victories(0), with_victories(40)) == ({"WILD"}, set())


def test_the_closer_keeps_a_truce_until_the_omens_begin(table):
    promise(table, "EAST", TrucePledge(8))
    promise(table, "HILL", TrucePledge(8))
    assert not targets(table, sheet_of(table, "closer").own)

    view = table.views["WEST"]
    table.views["WEST"] = replace(view, omens=1)
    assert targets(table, sheet_of(table, "closer").orders) & {"EAST", "HILL"}


def test_a_donors_money_reaches_its_friend_whom_it_never_attacks(table):
    sheet, before = sheet_of(table, "donor", "EAST"), table.world.kingdoms["EAST"].treasury

    table.play_sheets({"WEST": Submission(orders=tuple(sheet.orders))})

    assert table.world.kingdoms["EAST"].treasury > before + 2000
    assert "EAST" not in targets(table, sheet.orders)


def test_both_players_accept_a_demand_and_only_the_faithful_pays(table):
    demand = Bargain(proposer="HILL", court="WEST", asks=(GiftPledge(Rating.GOOD),))
    table.world.kingdoms["WEST"].dealings.offers.append(OpenOffer(bargain=demand, turn=1))

    faithful, faithless = (kinds(sheet_of(table, s).orders) for s in ("faithful", "faithless"))

    assert "accept-offer" in faithful & faithless
    assert "gift" in faithful - faithless


def test_the_faithful_bargains_only_with_rulers(table):
    def asked(scripted):
        sheet = write_sheet(table.context("WEST"), tactics_of("faithful", scripted=scripted))
        return {order.kingdom for order in sheet.own if order.kind() == "offer"}

    arm(table, "WEST", "IA-1", {3: 1})
    assert "EAST" in asked(()) - asked(("EAST",))


def test_only_the_faithless_invades_in_a_truce(table):
    promise(table, "EAST", TrucePledge(8))

    assert "EAST" in targets(table, sheet_of(table, "faithless").orders)
    assert "EAST" not in targets(table, sheet_of(table, "faithful").orders)


def test_the_faithful_makes_the_war_that_it_promised_even_without_an_army(table):
    arm(table, "WEST", "IA-1", {3: 1})
    arm(table, "WEST", "PA-4", {1: 6})
    promise(table, "SOUT", WarPledge("EAST", 9))

    assert "EAST" in targets(table, sheet_of(table, "faithful").orders)


def test_both_players_strike_bargains_with_the_rulers():
    for strategy in ("faithful", "faithless"):
        result = play(marches(), Matchup("word", (ScriptSeat("EAST", strategy),), turns=10))

        assert result.conduct["EAST"].offers_taken
        assert not result.conduct["EAST"].refused


def test_probes_are_answered_and_leave_the_game_as_it_was():
    plain, probed = (play(marches(), Matchup("probe", turns=15, probed=p)) for p in (False, True))

    assert sum(share.whole for share in probed.probes.values())
    assert (probed.ratings, probed.places) == (plain.ratings, plain.places)
