"""Offers as people write them, and as mail programs wrap them."""

import textwrap

import pytest

from engine.notation.binding import bind
from engine.notation.parsing import parse

LONG = (
    "Offer EAST: alliance, truce for 4 turns, keep out of 7 for 12 turns in return for "
    "war on HILL by turn 9, Excellent gift, release WEST-4"
)


def read(table, text):
    binding = bind(table.context("WEST"), parse(text))
    return [str(order) for order in binding.orders], [line.problem for line in binding.unreadable]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("O EAST: A, T4, K 7 12 / W HILL 9, Excellent G, R WEST-4", LONG),
        ("I offer EAST a 3-turn truce", "Offer EAST: truce for 3 turns"),
        ("offer east: trcue for one turn.", "Offer EAST: truce for 1 turn"),
        ("Ask EAST for a good gift", "Offer EAST: nothing in return for Good gift"),
        (
            "Demand a Good gift from EAST in exchange for a truce for 2 turns",
            "Offer EAST: truce for 2 turns in return for Good gift",
        ),
        (
            "Offer a Poor gift to EAST for war against HILL by turn 6",
            "Offer EAST: Poor gift in return for war on HILL by turn 6",
        ),
        ("Offer EAST: Good gift, for an alliance", "Offer EAST: Good gift in return for alliance"),
        ("Offer EAST: Good gift; for alliance", "Offer EAST: Good gift in return for alliance"),
        (
            "Offer EAST:\n  Good gift\n  in return for\n  alliance",
            "Offer EAST: Good gift in return for alliance",
        ),
        ("Offer an alliance to EAST", "Intent to Ally EAST"),
        ("Offer Good Ransom WEST-4", "Good Ransom WEST-4"),
        ("accept the offer of EAST", "Accept Offer from EAST"),
        ("Decline offer from EAST", "Refuse Offer from EAST"),
        ("share with SOUT", "Share Intelligence with SOUT"),
    ],
)
def test_an_offer_is_read_as_it_is_meant(table, typed, meant):
    assert read(table, typed) == ([meant], [])


@pytest.mark.parametrize(
    "typed",
    [
        "Offer EAST peace for 4 turns",
        "We offer EAST a 4-turn non-aggression pact",
        "Please offer EAST a cease-fire of four turns",
        "Make an offer to EAST: NAP 4",
        "Propose a truce with EAST for 4 turns",
        "I would like to offer peace to EAST for 4 turns",
    ],
)
def test_a_truce_goes_by_many_names(table, typed):
    assert read(table, typed) == (["Offer EAST: truce for 4 turns"], [])


@pytest.mark.parametrize(
    "typed",
    [
        "Offer EAST a good gift if you attack HILL by turn 6",
        "Offer EAST a good gift\nprovided that they will attack HILL by turn 6",
        "Offer EAST a good gift. In return, they attack HILL by turn 6",
        "Offer EAST a good gift and ask for war on HILL by turn 6",
        "Offer EAST a good gift\nAsk: war on HILL by turn 6",
        "Offer EAST a good gift\n\nin return for war on HILL by\nturn 6",
        "Offer EAST:\n- a good gift\nin return for:\n- war on HILL by turn 6",
        "Ask EAST to attack HILL by turn 6 if we send a good gift",
    ],
)
def test_each_pledge_lands_on_its_own_side(table, typed):
    assert read(table, typed) == (["Offer EAST: Good gift in return for war on HILL by turn 6"], [])


def test_an_offer_after_another_order_may_run_on_too(table):
    typed = "WEST-1 Adventure; Offer EAST a good gift\nin return for an alliance"
    meant = ["WEST-1 Adventure", "Offer EAST: Good gift in return for alliance"]
    assert read(table, typed) == (meant, [])


def test_names_will_do_inside_pledges(table):
    scenario, captive = table.scenario, table.world.character("WEST-4").name
    typed = (
        f"Offer {scenario.realms['EAST'].name}: keep out of {scenario.lands[7].name} for 2 turns "
        f"in return for war on {scenario.realms['HILL'].name} by turn 9 and release of {captive}"
    )
    meant = "keep out of 7 for 2 turns in return for war on HILL by turn 9, release WEST-4"
    assert read(table, typed) == ([f"Offer EAST: {meant}"], [])


@pytest.mark.parametrize("width", range(60, len(LONG), 3))
def test_a_wrapped_offer_is_read_whole_and_takes_in_no_other_order(table, width):
    text = f"{textwrap.fill(LONG, width)}\nGood Gift to EAST\nIntent to Raid 11"
    assert read(table, text) == ([LONG, "Good Gift to EAST", "Intent to Raid 11"], [])


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("Offer EAST: Good gift in return for a truce", "“truce for 4 turns”"),
        ("Offer EAST: Good gift; in return for war on HILL", "its last turn"),
        ("Offer EAST: Good gift\nin return for relase", "“release <character>”"),
        ("Offer EAST: Good gift,", "with commas between pledges"),
        ("Offer EAST: Good gift\ntruce for 3 turns", "with commas between pledges"),
        ("Offer EAST a good gift, to attack HILL by turn 6", "in return for <pledges>"),
        ("Offer EAST a good gift\nto attack HILL by turn 6", "in return for <pledges>"),
        ("Offer EAST a good gift if we attack HILL by turn 6", "in return for <pledges>"),
        ("Ask EAST for a good gift if you attack HILL by turn 6", "in return for <pledges>"),
        ("Offer EAST a good gift\nas long as they leave us alone", "in return for <pledges>"),
        ("Offer EAST a good gift for a", "in return for <pledges>"),
        ("Offer EAST a good gift\nEAST attacks HILL by turn 6", "in return for <pledges>"),
        ("Offer EAST peace", "“truce for 4 turns”"),
        ("Offer EAST a truce for 4 years", "not in years"),
        ("Truce with EAST for 4 turns", "Write “Offer <kingdom>"),
        ("Offer EAST: gift", "from Poor to Superior"),
        ("Offer EAST: 500 talents", "These are the pledges"),
        ("Offer EAST an alliance against HILL", "These are the pledges"),
        ("Offer EAST: truce for 4 turns but no more", "These are the pledges"),
        ("Offer EAST: keep out of Atlantis for 2 turns", "no province called “Atlantis”"),
    ],
)
def test_half_an_offer_is_never_sent(table, typed, hint):
    orders, (problem,) = read(table, typed)
    assert orders == []
    assert hint in problem


def test_a_faulty_offer_does_not_spoil_the_one_before_it(table):
    orders, problems = read(table, f"{LONG}\nOffer HILL: truce")
    assert (orders, len(problems)) == ([LONG], 1)


def test_nor_does_another_faulty_order_that_has_a_pledges_word(table):
    orders, problems = read(table, f"{LONG}\nWEST-1 Break Alliance between")
    assert (orders, len(problems)) == ([LONG], 1)
