"""Counting fair offers and calls to arms, in reports that are made up."""

import pytest
from msgspec.structs import replace

from engine.events.bargains import OfferAnswered, OfferLapsed
from engine.events.campaigns import InvasionLaunched
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.diplomacy.offers import Offer
from engine.simulation.bargaining import BargainCount, in_good_standing, is_like_for_like
from engine.simulation.share import Share
from engine.turn import Submission
from engine.view.dealings import Dealings
from engine.view.report import Report
from engine.world.bargains import (
    AlliancePledge,
    Answer,
    Bargain,
    CourtRecord,
    GiftPledge,
    KeepOutPledge,
    OpenOffer,
    Promise,
    TrucePledge,
    Verdict,
    WarPledge,
)
from engine.world.terms import Rating
from tests.support.advisers import wrong

TRUCE, GIFT, WAR = TrucePledge(4), GiftPledge(Rating.GOOD), WarPledge("HILL", 9)


def offer(gives=(), asks=(), proposer="WEST", court="EAST"):
    return Bargain(proposer=proposer, court=court, gives=gives, asks=asks)


def reports(table, kingdom, *events, **dealings):
    """A turn on which only one kingdom is told anything."""
    told = {code: Report(view=view) for code, view in table.views.items()}
    view = replace(table.views[kingdom], dealings=Dealings(**dealings))
    return told | {kingdom: Report(view=view, events=events)}


def answered(bargain, verdict):
    return OfferAnswered(bargain=bargain, answer=Answer(to=bargain.proposer, verdict=verdict))


def war_promised(table, proposer="WEST"):
    promise = Promise(
        by="EAST", to="WEST", pledge=WAR, proposer=proposer, offered=2, struck=2, due=WAR.by
    )
    return reports(table, "EAST", promises=(promise,))


def invasion(table, owner):
    launched = InvasionLaunched(province=1, owner=owner, armies=(), troops={}, commander=None)
    return reports(table, "EAST", launched)


@pytest.mark.parametrize(
    ("gives", "asks", "alike"),
    [
        ((TRUCE,), (), True),
        ((), (AlliancePledge(),), True),
        ((KeepOutPledge(5, 4),), (KeepOutPledge(1, 4),), True),
        ((KeepOutPledge(5, 2),), (KeepOutPledge(1, 9),), False),
        ((GiftPledge(Rating.POOR),), (GIFT,), False),
        ((TRUCE, GIFT), (TRUCE,), False),
        ((), (WAR,), False),
    ],
)
def test_like_for_like_is_the_same_on_both_sides(gives, asks, alike):
    assert is_like_for_like(offer(gives, asks)) is alike


def test_a_breach_a_fresh_wrong_or_a_stolen_home_each_spoil_a_courts_standing(table):
    east = table.views["EAST"]
    cheated = replace(east, dealings=Dealings(records={"WEST": CourtRecord(broken=1)}))
    occupied = replace(east, conquered={table.scenario.homelands["EAST"][0]: "WEST"})

    assert not in_good_standing(table.scenario, cheated, "WEST")
    assert not in_good_standing(table.scenario, occupied, "WEST")
    assert in_good_standing(table.scenario, occupied, "SOUT")
    wrong(table, "EAST", by="WEST", turns_ago=10)
    assert not in_good_standing(table.scenario, east, "WEST")
    wrong(table, "EAST", by="WEST", turns_ago=11)
    assert in_good_standing(table.scenario, east, "WEST")


def test_only_a_yes_accepts_a_fair_offer_and_other_offers_do_not_count(table):
    count, fair = BargainCount(table.scenario), offer((TRUCE,))
    wrong(table, "HILL", by="WEST")
    events = [
        *(answered(fair, verdict) for verdict in Verdict),
        OfferLapsed(bargain=fair, ours=True),
        OfferLapsed(bargain=offer((TRUCE,), proposer="SOUT", court="WEST"), ours=False),
        answered(offer((GIFT,)), Verdict.YES),
        answered(offer((TRUCE,), court="HILL"), Verdict.NO),
    ]

    count.count(1, reports(table, "WEST"))
    count.count(2, reports(table, "WEST", *events))

    assert count.fair_offers == Share(1, 4)


def test_an_offer_counts_as_it_is_played_and_a_plain_intent_to_ally_does_not(table):
    count = BargainCount(table.scenario)
    orders = (Offer(kingdom="EAST", gives=(TRUCE,)), IntentToAlly(kingdom="HILL"))
    yes, no = (
        Submission(answers=(Answer(to="WEST", verdict=each),)) for each in (Verdict.YES, Verdict.NO)
    )

    count.count(1, table.play_sheets({"WEST": Submission(orders=orders), "EAST": yes, "HILL": no}))

    assert len(table.reports["WEST"].events_of(OfferAnswered)) == 2
    assert count.fair_offers == Share(1, 1)


@pytest.mark.parametrize(
    ("turn", "victim", "in_time"), [(5, "HILL", 1), (6, "HILL", 0), (3, "SOUT", 0)]
)
def test_a_call_is_answered_by_an_attack_on_that_enemy_within_three_turns(
    table, turn, victim, in_time
):
    count = BargainCount(table.scenario)

    count.count(2, war_promised(table))
    for later in range(3, 7):
        count.count(later, invasion(table, victim) if later == turn else war_promised(table))

    assert count.calls_answered() == Share(in_time, 1)


def test_a_call_that_the_end_of_the_game_cuts_short_counts_neither_way(table):
    count = BargainCount(table.scenario)

    count.count(2, war_promised(table))
    count.count(3, invasion(table, "HILL"))

    assert count.calls_answered() == Share(0, 0)


@pytest.mark.parametrize("counter", [False, True])
def test_a_war_that_a_ruler_proposed_was_a_call_only_if_it_named_its_price(table, counter):
    count = BargainCount(table.scenario)
    made = OpenOffer(bargain=offer((WAR,), (GIFT,), "EAST", "WEST"), turn=1, counter=counter)

    count.count(1, reports(table, "EAST", made=(made,)))
    count.count(2, war_promised(table, proposer="EAST"))
    count.count(5, reports(table, "EAST"))

    assert count.calls_answered() == Share(0, counter)
