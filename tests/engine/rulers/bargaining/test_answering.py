"""How a ruler answers offers and suitors. EAST covets WEST's land, and fears HILL."""

import pytest
from msgspec.structs import replace

from engine.events.bargains import OfferAnswered
from engine.rulers.levels import Level
from engine.turn import Submission, complete_sheets
from engine.world.bargains import GiftPledge, TrucePledge, Verdict, WarPledge
from engine.world.speech import Ground, GroundKind, Regard
from engine.world.terms import Rating
from tests.support.advisers import arm, wrong
from tests.support.court import imprison
from tests.support.parleys import (
    answer,
    await_terms,
    overshadow,
    parley,
    remember,
    response,
    run_away,
)
from tests.support.written import read_orders

TRUCE = "Offer EAST: truce for 4 turns"
CALL = "Offer SOUT: nothing in return for war on HILL by turn 6"


def why_not(*arguments):
    said = answer(*arguments)
    assert said.verdict is not Verdict.YES
    return said.ground.kind


def test_a_truce_is_granted_to_a_dangerous_neighbour_and_not_to_one_who_holds_our_goal(table):
    assert answer(table, "HILL", TRUCE).verdict is Verdict.YES
    assert answer(table, "WEST", TRUCE).ground == Ground(kind=GroundKind.AMBITION, province=2)


def test_an_occupier_is_told_which_province_stands_between_us(table):
    table.world.provinces[8].owner = "VALE"

    assert answer(table, "VALE", TRUCE).ground == Ground(kind=GroundKind.OUR_LAND, province=8)


def test_a_helpless_neighbour_is_not_sheltered_for_nothing(table):
    table.world.provinces[14].owner = "HILL"
    table.world.provinces[13].owner = "HILL"
    table.world.provinces[12].owner = "VALE"
    table.world.provinces[15].owner = "HILL"

    assert why_not(table, "VALE", TRUCE) in (GroundKind.NO_FEAR, GroundKind.FREE_HAND)


def test_a_long_truce_is_answered_with_a_shorter_one(table):
    await_terms(table, "HILL", "Offer EAST: truce for 12 turns")
    said = answer(table, "HILL", "Offer EAST: truce for 12 turns")

    assert (said.verdict, said.ground.kind) == (Verdict.COUNTER, GroundKind.TOO_LONG)
    assert (said.counter.gives, said.counter.asks) == ((TrucePledge(6),), ())


@pytest.mark.parametrize(
    ("reply", "ground"),
    [
        ("", None),
        ("Refuse Offer from EAST", None),
        ("Accept Offer from EAST", Ground(kind=GroundKind.ALREADY_PROMISED)),
    ],
)
def test_terms_that_were_not_taken_up_do_not_bar_a_new_offer(table, reply, ground):
    await_terms(table, "HILL", "Offer EAST: truce for 12 turns")
    parley(table, "EAST", HILL="Offer EAST: truce for 12 turns")
    person = {"HILL": Submission(orders=tuple(read_orders(f"{TRUCE}\n{reply}")))}

    sheets = complete_sheets(table.scenario, table.tuning, table.views, person)

    assert [said.ground for said in sheets["EAST"].answers if said.to == "HILL"] == [ground]


def test_the_price_that_is_named_is_the_least_that_would_do(table):
    (gift,) = await_terms(table, "WEST", TRUCE).asks

    def verdict_on(level):
        return answer(table, "WEST", f"{TRUCE}, {GiftPledge(Rating(level))}").verdict

    assert verdict_on(gift.level) is Verdict.YES
    assert verdict_on(gift.level - 1) is Verdict.COUNTER


def test_a_court_that_lets_our_terms_lapse_cannot_stay_our_hand_by_asking_again(table):
    await_terms(table, "WEST", TRUCE)
    parley(table, "EAST", WEST=TRUCE)

    for _ in range(5):
        table.play()
        assert answer(table, "WEST", TRUCE).verdict is Verdict.NO


def test_the_same_truce_cannot_be_sold_twice(table):
    parley(table, "EAST", HILL=TRUCE)
    remember(table, "EAST", "HILL", kept=3)

    again = "Offer EAST: truce for 4 turns in return for Poor gift"
    assert why_not(table, "HILL", again) is GroundKind.ALREADY_PROMISED
    piecemeal = "Offer EAST: keep out of 7 for 4 turns in return for Poor gift"
    assert why_not(table, "HILL", piecemeal) is GroundKind.ALREADY_PROMISED


def test_a_stranger_who_is_not_dreaded_gets_only_a_trifle_for_a_truce(table):
    demand = "Offer VALE: truce for 6 turns in return for Poor gift"
    assert answer(table, "EAST", demand).verdict is Verdict.YES
    assert why_not(table, "EAST", demand.replace("Poor", "Adequate")) is GroundKind.UNPROVEN

    table.world.kingdoms["VALE"].treasury = 0
    assert why_not(table, "EAST", demand) is GroundKind.NO_GOLD


def test_a_heavy_tribute_is_paid_only_to_a_court_that_has_kept_its_word_before(table):
    overshadow(table, "WEST", by="EAST")
    demand = "Offer WEST: truce for 6 turns in return for Excellent gift"
    assert why_not(table, "EAST", demand) is GroundKind.UNPROVEN

    remember(table, "WEST", "EAST", kept=3)
    assert answer(table, "EAST", demand).verdict is Verdict.YES


def test_a_dreaded_neighbour_is_paid_for_a_real_truce_and_for_nothing_less(table):
    overshadow(table, "WEST", by="EAST")
    demand = "Offer WEST: truce for 6 turns in return for Good gift"
    assert answer(table, "EAST", demand).verdict is Verdict.YES
    assert why_not(table, "EAST", "Offer WEST: nothing in return for Poor gift")

    table.world.kingdoms["EAST"].sworn = ["WEST"]
    assert why_not(table, "EAST", demand) is GroundKind.UNPROVEN


def test_too_great_a_demand_is_answered_with_less_gold_and_not_with_a_bare_truce(table):
    overshadow(table, "WEST", by="EAST")

    terms = await_terms(table, "EAST", "Offer WEST: truce for 6 turns in return for Superior gift")

    assert (terms.gives, terms.asks) == ((TrucePledge(6), GiftPledge(Rating.GOOD)), ())


def test_a_court_that_has_kept_its_word_is_not_told_that_it_is_untried(table):
    remember(table, "VALE", "EAST", kept=1)

    demand = "Offer VALE: truce for 6 turns in return for Superior gift"
    assert why_not(table, "EAST", demand) is GroundKind.NO_GOLD


def test_trust_cannot_be_earned_by_truces_of_one_turn(table):
    brief = "Offer EAST: truce for 1 turn"

    assert why_not(table, "HILL", brief) is GroundKind.TOO_SHORT
    assert await_terms(table, "HILL", brief).gives == (TrucePledge(3),)


def test_a_stranger_is_paid_a_little_to_free_one_of_our_people(table):
    imprison(table, "EAST-2", by="HILL")

    sale = "Offer EAST: release EAST-2 in return for Poor gift"
    assert answer(table, "HILL", sale).verdict is Verdict.YES


def test_an_ally_who_refused_our_call_calls_in_vain(table):
    arm(table, "SOUT", "IA-1", {1: 30}, province=10)
    before = answer(table, "WEST", CALL)
    table.play(SOUT="Offer WEST: nothing in return for war on EAST by turn 6")
    table.play(WEST="Refuse Offer from SOUT")
    parley(table, "SOUT")

    after = answer(table, "WEST", CALL.replace("6", "9"))

    assert (before.verdict, before.regard) == (Verdict.YES, Regard.WARM)
    assert (after.ground.kind, after.regard) == (GroundKind.DESERTED, Regard.INDIFFERENT)


def test_nothing_is_given_for_nothing(table):
    remember(table, "EAST", "HILL", kept=3)

    assert why_not(table, "HILL", "Offer EAST: nothing in return for Poor gift") is (
        GroundKind.NO_GOLD
    )
    idle = "Offer EAST: keep out of 1 for 4 turns in return for Poor gift"
    assert why_not(table, "HILL", idle) is GroundKind.WORTHLESS


def test_a_gift_is_valued_by_what_the_giver_has_been_seen_to_have(table):
    bribe = f"{TRUCE}, Superior gift"
    assert answer(table, "WEST", bribe).verdict is Verdict.YES

    table.world.kingdoms["WEST"].treasury = 40
    table.play(WEST="Poor Gift to EAST")

    assert answer(table, "WEST", bribe).verdict is not Verdict.YES


def test_an_oath_breaker_is_believed_in_nothing_until_long_after(table):
    remember(table, "EAST", "HILL", broken=1, last_breach=1)
    said = answer(table, "HILL", f"{TRUCE}, Superior gift")
    assert (said.verdict, said.ground.kind) == (Verdict.NO, GroundKind.DISTRUST)
    assert said.regard is Regard.HOSTILE

    table.world.turn = 35
    assert answer(table, "HILL", f"{TRUCE}, Superior gift").verdict is Verdict.YES


def test_promises_that_were_never_seen_kept_lose_a_court_its_credit(table):
    remember(table, "EAST", "HILL", unseen=3)

    assert answer(table, "HILL", TRUCE).verdict is not Verdict.YES


def test_prisoners_are_swapped_with_a_stranger_but_not_freed_for_its_promise(table):
    imprison(table, "HILL-2", by="EAST")
    imprison(table, "EAST-2", by="HILL")

    swap = "Offer EAST: release EAST-2 in return for release HILL-2"
    assert answer(table, "HILL", swap).verdict is Verdict.YES
    promise = "Offer EAST: Superior gift in return for release HILL-2"
    assert why_not(table, "HILL", promise) is GroundKind.UNPROVEN


def test_an_ally_answers_a_call_to_arms_if_it_has_the_border_the_time_and_the_strength(table):
    arm(table, "SOUT", "IA-1", {1: 30}, province=10)
    assert answer(table, "WEST", CALL).verdict is Verdict.YES
    assert why_not(table, "WEST", CALL.replace("HILL", "EAST")) is GroundKind.TOO_FAR
    hurried = answer(table, "WEST", CALL.replace("6", "4"))
    assert hurried.ground.kind is GroundKind.TOO_SOON
    assert hurried.counter.gives == (WarPledge("HILL", 6),)

    for army in table.world.armies["SOUT"].values():
        army.troops = army.troops[:1]
    assert why_not(table, "WEST", CALL) is GroundKind.NO_WAR


def test_a_ruler_under_attack_does_not_promise_away_its_only_army(table):
    for army in table.world.armies["SOUT"].values():
        army.troops = []
    arm(table, "SOUT", "IA-1", {1: 30}, province=10)
    assert answer(table, "WEST", CALL).verdict is Verdict.YES

    wrong(table, "SOUT", by="HILL")
    assert why_not(table, "WEST", CALL) is GroundKind.NO_WAR


def test_a_secret_alliance_is_not_given_away_by_a_refusal_to_fight(table):
    arm(table, "SOUT", "IA-1", {1: 30}, province=10)
    table.world.kingdoms["SOUT"].allies.append("HILL")
    table.world.kingdoms["HILL"].allies.append("SOUT")

    assert answer(table, "WEST", CALL).ground == Ground(kind=GroundKind.NO_WAR, kingdom="HILL")


def test_no_ruler_promises_one_court_a_truce_and_another_a_war_on_it(table):
    arm(table, "SOUT", "IA-1", {1: 30}, province=10)
    offers = {"WEST": CALL, "HILL": "Offer SOUT: truce for 4 turns, Superior gift"}
    assert {answer(table, *each).verdict for each in offers.items()} == {Verdict.YES}

    verdicts = [each.verdict for each in response(table, "SOUT", **offers).answers]

    assert sorted(verdicts) == [Verdict.NO, Verdict.YES]


def test_a_refusal_to_keep_out_does_not_tell_of_our_attack_on_a_third_kingdom(table):
    arm(table, "EAST", "IA-1", {1: 20}, province=7)
    table.play(EAST="Intent to Invade 11")
    offer = "Offer EAST: Superior gift in return for keep out of 11 for 1 turn"
    invasion = "Invasion of 11: Armies IA-1"

    assert answer(table, "SOUT", offer).verdict is Verdict.YES
    assert why_not(table, "SOUT", offer, invasion) is GroundKind.FREE_HAND
    assert why_not(table, "HILL", offer, invasion) is GroundKind.FIGHTING


def test_no_truce_is_granted_on_the_turn_that_we_march(table):
    arm(table, "EAST", "IA-1", {1: 20}, province=7)
    table.play(EAST="Intent to Invade 11")

    said = answer(table, "HILL", TRUCE, "Invasion of 11: Armies IA-1")

    assert (said.verdict, said.ground.kind) == (Verdict.NO, GroundKind.FIGHTING)


PROBES = [
    (proposer, f"Offer EAST: {terms}")
    for proposer in ("WEST", "HILL", "VALE")
    for terms in (
        "alliance",
        "truce for 4 turns",
        "truce for 4 turns, Good gift",
        "truce for 4 turns in return for Adequate gift",
        "Poor gift in return for keep out of 2 for 3 turns",
        "Good gift in return for keep out of 11 for 3 turns",
        "nothing in return for Good gift",
    )
] + [("HILL", "Offer EAST: Good gift in return for war on WEST by turn 6")]


def test_a_prepared_invasion_changes_no_yes_and_no_ground(table):
    def said(sheet):
        answers = (answer(table, *probe, sheet) for probe in PROBES)
        return [(each.verdict is Verdict.YES, each.ground, each.regard) for each in answers]

    assert said("") == said("Intent to Invade 2") == said("Intent to Invade 11")


@pytest.mark.parametrize(("treasury", "troops"), [(0, 0), (0, 40), (20_000, 0), (20_000, 40)])
def test_a_ground_tells_nothing_of_the_treasury_or_the_armies(table, treasury, troops):
    usual = [answer(table, *probe).ground for probe in PROBES]
    table.world.kingdoms["EAST"].treasury = treasury
    for army in table.world.armies["EAST"]:
        arm(table, "EAST", army, {1: troops})

    grounds = [answer(table, *probe).ground for probe in PROBES]

    assert any(grounds)
    for before, after in zip(usual, grounds, strict=True):
        only_a_price = after and after.kind in (GroundKind.NO_WAR, GroundKind.NO_GOLD)
        assert after in (before, None) or (before is None and only_a_price)


def test_a_ruler_with_no_army_takes_a_truce_that_it_would_otherwise_refuse(table):
    assert answer(table, "WEST", TRUCE).verdict is not Verdict.YES
    for army in table.world.armies["EAST"].values():
        army.troops = []

    assert answer(table, "WEST", TRUCE).verdict is Verdict.YES


def test_a_runaway_leader_finds_no_ally(table):
    run_away(table, "HILL")

    assert why_not(table, "HILL", "Offer EAST: alliance") is GroundKind.TOO_GREAT


def test_an_intent_to_ally_is_met_on_the_same_turn(table):
    person = {"HILL": Submission(orders=tuple(read_orders("Intent to Ally VALE")))}

    table.play_sheets(complete_sheets(table.scenario, table.tuning, table.views, person))

    assert table.views["HILL"].relations.allies == ("VALE",)


def test_a_suitor_who_is_turned_away_hears_why(table):
    wrong(table, "EAST", by="HILL")

    parley(table, "EAST", HILL="Intent to Ally EAST")

    (told,) = table.reports["HILL"].events_of(OfferAnswered)
    assert told.answer.ground.kind is GroundKind.GRIEVANCE
    assert not table.views["HILL"].relations.allies


def test_a_ruler_makes_no_more_alliances_in_a_season_than_a_person_may(table):
    said = response(table, "VALE", EAST="Offer VALE: alliance", HILL="Intent to Ally VALE")

    assert [each.verdict for each in said.answers] == [Verdict.YES, Verdict.NO]
    assert not said.intents


def test_an_easy_ruler_is_of_two_minds_about_what_a_hard_one_always_refuses(table):
    too_little = GiftPledge(Rating(await_terms(table, "WEST", TRUCE).asks[0].level - 1))

    def verdicts(level):
        found = set()
        for year in range(0, 400, 10):
            view = table.views["EAST"]
            table.views["EAST"] = replace(view, today=replace(view.today, year=year))
            said = response(table, "EAST", level=level, WEST=f"{TRUCE}, {too_little}")
            found.add(said.answers[0].verdict is Verdict.YES)
        return found

    assert verdicts(Level.HARD) == {False}
    assert verdicts(Level.EASY) == {False, True}
