"""What a ruler does about its promises, and about those who break theirs."""

import pytest
from msgspec.structs import replace

from engine.advisers import counsel, rule
from engine.orders.diplomacy.alliances import IntentToBreakAlliance
from engine.orders.diplomacy.offers import Offer, OfferReply
from engine.orders.diplomacy.sharing import ShareIntelligence
from engine.orders.payments.ransom import OfferRansom
from engine.orders.sheet.review import review
from engine.rulers import diplomacy
from engine.rulers.bargaining import keeping
from engine.rulers.bargaining.obligations import Obligations
from engine.rulers.court import assignments, embassies
from engine.rulers.court.enemies import Enemies
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.situation import Situation
from engine.turn import Submission, complete_sheets
from engine.world.bargains import PromiseState, Verdict, WarPledge
from engine.world.terms import Rating, Season
from tests.support.advisers import arm, hear, wrong
from tests.support.bargains import agree
from tests.support.court import imprison
from tests.support.parleys import answer, await_terms, parley, remember
from tests.support.tabletop import Tabletop, marches
from tests.support.written import read_orders

GREAT_PRIZE = 10


def obligations(table, kingdom):
    return Obligations(Situation(table.context(kingdom)))


def play_rulers(table, *rulers):
    """The computer rules these, and the rest give no orders."""
    sheets = complete_sheets(table.scenario, table.tuning, table.views, {})
    return table.play_sheets({code: sheets[code] for code in rulers})


def test_a_promised_gift_is_sent_and_a_promised_captive_freed(table):
    imprison(table, "WEST-3", by="EAST")
    agree(table, "nothing in return for Good gift, release WEST-3")

    play_rulers(table, "EAST")

    assert table.views["WEST"].dealings.record("EAST").kept == 2


@pytest.mark.parametrize("troops", [7, 30], ids=["too few to invade", "a host"])
def test_an_accepted_call_to_arms_brings_an_attack_within_three_turns(table, troops):
    arm(table, "SOUT", "IA-1", {1: troops}, province=10)
    table.world.armies["HILL"]["IA-1"].province = 12
    parley(table, "SOUT", WEST="Offer SOUT: nothing in return for war on HILL by turn 5")
    assert obligations(table, "SOUT").wars == {"HILL": 5}

    for _ in range(3):
        play_rulers(table, "SOUT")

    promises = table.views["WEST"].dealings.promises
    assert [(each.pledge, each.state) for each in promises] == [
        (WarPledge("HILL", 5), PromiseState.KEPT)
    ]


def test_a_prepared_invasion_is_called_off_for_a_truce_that_the_ruler_granted(table):
    arm(table, "EAST", "IA-1", {1: 30}, province=7)
    parley(table, "EAST", "Intent to Invade 11", HILL="Offer EAST: truce for 4 turns")
    assert table.views["EAST"].wars.invasions == (11,)

    for _ in range(4):
        play_rulers(table, "EAST")

    record = table.views["HILL"].dealings.record("EAST")
    assert (record.kept, record.broken) == (1, 0)


def test_terms_that_a_ruler_named_are_honoured_when_a_person_accepts_them(table):
    arm(table, "EAST", "IA-1", {1: 30})
    terms = await_terms(table, "WEST", "Offer EAST: truce for 4 turns")
    parley(table, "EAST", WEST="Offer EAST: truce for 4 turns")
    paid = read_orders(f"Accept Offer from EAST\n{terms.asks[0].level.name} Gift to EAST")

    for orders in (paid, [], [], []):
        person = {"WEST": Submission(orders=tuple(orders))}
        sheets = complete_sheets(table.scenario, table.tuning, table.views, person)
        table.play_sheets({code: sheets[code] for code in ("WEST", "EAST")})

    record = table.views["WEST"].dealings.record("EAST")
    assert (record.kept, record.broken) == (1, 0)


def test_no_treaty_is_sought_from_a_kingdom_on_which_we_have_promised_war(table):
    def pleads():
        orders = hear(table, "WEST", assignments.assign_errands)
        return any("Negotiate Peace with EAST" in order for order in orders)

    for army in table.world.armies["WEST"].values():
        army.troops = army.troops[:2]
    assert pleads()

    agree(table, "war on EAST by turn 8", court="SOUT")
    assert not pleads()


def test_the_envoys_of_one_on_whom_we_have_promised_war_are_shunned(table):
    def worth_of_shunning():
        draft = SheetDraft(table.context("WEST"), Role.RULER)
        errands = embassies.for_war(draft, Enemies(draft))
        return max(each.worth for each in errands if "East" in each.reason)

    assert worth_of_shunning() < embassies.FREE_HAND

    agree(table, "war on EAST by turn 8", court="SOUT")
    assert worth_of_shunning() > embassies.FREE_HAND


def test_a_treaty_is_not_thrown_away_for_a_promised_raid(table):
    agree(table, "war on EAST by turn 8", court="SOUT")
    assert hear(table, "WEST", keeping.raid_as_promised) == ["Intent to Raid 5", "Intent to Raid 7"]

    table.world.kingdoms["EAST"].sworn = ["WEST"]
    assert hear(table, "WEST", keeping.raid_as_promised) == []


def test_a_promised_raid_is_not_left_to_an_army_too_large_to_raid(table):
    for army in table.world.armies["WEST"].values():
        army.troops = []
    arm(table, "WEST", "IA-1", {1: 30}, province=2)
    agree(table, "war on EAST by turn 8", court="SOUT")

    assert hear(table, "WEST", keeping.raid_as_promised) == []


def test_an_attack_that_was_under_way_is_followed_by_the_one_that_was_promised(table):
    table.play(WEST="Intent to Raid 5")
    agree(table, "war on EAST by turn 8", court="SOUT", WEST="Raid 1 on 5: Army PA-2")
    assert not table.views["WEST"].dealings.owed_by("WEST")
    assert obligations(table, "WEST").wars == {"EAST": 8}

    table.play()
    assert not obligations(table, "WEST").wars


def test_a_truce_covers_all_their_land_and_keeping_out_only_one_province(table):
    agree(table, "truce for 4 turns in return for keep out of 11 for 4 turns")

    assert [p for p in (2, 4, 11, 12) if obligations(table, "EAST").forbids(p)] == [2, 4, 11]


def test_terms_that_we_have_named_bind_us_while_they_may_be_accepted(table):
    await_terms(table, "WEST", "Offer EAST: truce for 4 turns")
    parley(table, "EAST", WEST="Offer EAST: truce for 4 turns")
    assert obligations(table, "EAST").forbids(2)
    assert not obligations(table, "EAST").would_break_for(2, GREAT_PRIZE)

    table.play(WEST="Refuse Offer from EAST")
    assert not obligations(table, "EAST").forbids(2)


def breaches(temperament, worth, turns_later=3):
    """On how many of eight truces, each made on another turn, EAST would attack."""
    scenario = marches()
    realm = scenario.realms["EAST"]
    realm = replace(realm, temperament=replace(realm.temperament, **temperament))
    scenario = replace(scenario, realms=scenario.realms | {"EAST": realm})
    count = 0
    for turn in range(2, 10):
        table = Tabletop(scenario=scenario).seasons()
        table.world.turn = turn
        agree(table, "truce for 6 turns")
        table.world.turn += turns_later - 1
        count += obligations(table, "EAST").would_break_for(2, worth)
    return count


def test_only_a_faithless_ruler_breaks_its_word_and_only_for_a_great_prize():
    faithless = {"aggression": Rating.SUPERIOR, "intrigue": Rating.SUPERIOR}

    assert 0 < breaches(faithless, GREAT_PRIZE) < 8
    assert not breaches(faithless, worth=1)
    assert not breaches(faithless, GREAT_PRIZE, turns_later=1)
    assert not breaches({}, GREAT_PRIZE)


def test_a_truce_does_not_shelter_one_who_invaded_while_asking_for_it(table):
    arm(table, "HILL", "IA-1", {1: 20}, province=11)
    table.play(HILL="Intent to Invade 7")

    parley(table, "EAST", HILL="Invasion of 7: Armies IA-1\nOffer EAST: truce for 4 turns")

    assert not obligations(table, "EAST").forbids(11)
    assert table.views["EAST"].dealings.record("HILL").broken == 1


def test_a_truce_does_not_shelter_one_who_paid_for_it_from_an_empty_chest(table):
    def sheltered(treasury):
        table = Tabletop().seasons()
        table.world.kingdoms["WEST"].treasury = treasury
        parley(table, "EAST", WEST="Offer EAST: truce for 4 turns, Superior gift")
        table.play(WEST="Superior Gift to EAST")
        return not obligations(table, "EAST").would_break_for(2, worth=1)

    assert sheltered(2400)
    assert not sheltered(100)


def test_one_who_scorns_our_threat_or_cheats_us_is_marked_for_war(table):
    parley(table, "EAST", "Offer VALE: truce for 3 turns in return for Good gift")
    assert obligations(table, "EAST").defiers == []

    table.play(VALE="Refuse Offer from EAST")
    remember(table, "EAST", "HILL", broken=1, last_breach=2)
    assert obligations(table, "EAST").defiers == ["HILL", "VALE"]

    table.world.turn += 10
    assert obligations(table, "EAST").defiers == []


def test_one_who_pays_the_tribute_is_not(table):
    parley(table, "EAST", "Offer VALE: truce for 3 turns in return for Good gift")
    table.play(VALE="Accept Offer from EAST\nGood Gift to EAST")

    assert obligations(table, "EAST").defiers == []


def test_waiting_terms_are_accepted_if_they_are_good_and_paid_at_once(table):
    remember(table, "VALE", "EAST", kept=1)
    table.play(
        EAST="Offer VALE: truce for 6 turns in return for Poor gift",
        HILL="Offer VALE: nothing in return for Good gift",
    )

    assert set(
        hear(table, "VALE", keeping.answer_waiting_offers, keeping.pay_what_is_promised)
    ) == {
        "Accept Offer from EAST",
        "Refuse Offer from HILL",
        "Poor Gift to EAST",
    }


def test_a_stand_in_and_the_council_keep_promises_but_give_no_new_word(table):
    remember(table, "VALE", "EAST", kept=1)
    table.world.kingdoms["VALE"].allies, table.world.kingdoms["SOUT"].allies = ["SOUT"], ["VALE"]
    agree(table, "nothing in return for Poor gift", proposer="HILL", court="VALE")
    advice = [each.order for each in counsel(table.context("VALE"))]

    for orders in (rule(table.context("VALE"), stand_in=True), advice):
        assert "Poor Gift to HILL" in map(str, orders)
        assert not [o for o in orders if isinstance(o, Offer | OfferReply | ShareIntelligence)]
    assert not review(table.context("VALE"), advice, warn=True).warnings


def test_a_stand_in_leaves_a_waiting_offer_alone_and_pays_nothing_on_it(table):
    remember(table, "VALE", "EAST", kept=1)
    table.play(EAST="Offer VALE: truce for 6 turns in return for Poor gift")
    advisers = keeping.answer_waiting_offers, keeping.pay_what_is_promised

    assert hear(table, "VALE", *advisers, role=Role.STAND_IN) == []


def test_a_ruler_shares_what_it_sees_with_an_ally_once(table):
    assert hear(table, "WEST", keeping.share_with_allies) == ["Share Intelligence with SOUT"]

    table.play(WEST="Share Intelligence with SOUT")
    assert hear(table, "WEST", keeping.share_with_allies) == []


def test_an_alliance_that_was_bargained_for_is_not_cast_off_for_gain(table):
    table.seasons(Season.SPRING, Season.PEACE)
    arm(table, "WEST", "IA-1", {1: 30})
    agree(table, "alliance")
    assert "Intent to Break Alliance with EAST" not in hear(table, "WEST", diplomacy.tend_alliances)

    table.world.kingdoms["WEST"].dealings.promises = []
    assert "Intent to Break Alliance with EAST" in hear(table, "WEST", diplomacy.tend_alliances)


def test_a_ruler_pays_no_ransom_for_one_whose_release_is_promised(table):
    def buys_back():
        return any(isinstance(order, OfferRansom) for order in rule(table.context("EAST")))

    table.world.kingdoms["EAST"].treasury = 20_000
    imprison(table, "EAST-2", "WEST", Rating.POOR)
    assert buys_back()

    agree(table, "release EAST-2")

    assert not buys_back()


def test_a_release_buys_nothing_from_a_ruler_who_is_paying_the_ransom(table):
    imprison(table, "EAST-2", "WEST", Rating.POOR)
    offer = "Offer EAST: release EAST-2"

    assert answer(table, "WEST", offer).verdict is Verdict.YES
    assert answer(table, "WEST", offer, "Poor Ransom EAST-2").verdict is not Verdict.YES


def test_a_stand_in_renounces_no_alliance_that_its_player_promised_to_keep(table):
    def renounces(*, stand_in):
        orders = rule(table.context("WEST"), stand_in=stand_in)
        return IntentToBreakAlliance(kingdom="EAST") in orders

    agree(table, "alliance")
    wrong(table, "WEST", by="EAST", gravity=9)

    assert renounces(stand_in=False)
    assert not renounces(stand_in=True)
