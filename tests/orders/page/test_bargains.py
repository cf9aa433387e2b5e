import pytest

from engine.orders.payments.gifts import gift_of
from engine.world.terms import Rating
from games.models import Game
from kingdoms.storage import view_of
from tests.support.bargaining import run_with_rulers
from tests.support.games import start, write
from tests.support.sheets import Tab, spare_the_courts, words
from tests.support.tunings import TUNING

OFFER, REPLY, ALLY = "d-offer1", "d-reply-EAST", "d-ally-SOUT"


def offered(game, offer, west=""):
    """WEST's sheet, on the turn after EAST has made an offer."""
    spare_the_courts(game)
    write(game, "EAST", offer)
    write(game, "WEST", west)
    run_with_rulers(game)
    return Tab(game, "WEST")


@pytest.fixture
def west(game):
    return Tab(game, "WEST")


def test_an_offer_is_composed_a_pledge_at_a_time(west):
    west.write(OFFER, kind="offer", kingdom="EAST")
    assert west.orders == []
    assert "is only half filled in" in west.reload().html

    west.write(OFFER, kind="offer", kingdom="EAST", gives="truce for 4 turns", gives_measure="")
    west.write(
        OFFER,
        kind="offer",
        kingdom="EAST",
        gives=["truce for 4 turns", "Poor gift", ""],
        gives_measure=["turns 6", "level 3", ""],
        asks="war on VALE by turn 5",
        asks_measure="turns 6",  # left over from the pledge that was on this row
    )
    assert west.orders == [
        "Offer EAST: truce for 6 turns, Good gift in return for war on VALE by turn 5"
    ]
    assert "EAST" not in west.offered("d-offer2-kingdom")


def test_only_sensible_pledges_are_listed(west):
    west.write(OFFER, kind="offer", kingdom="EAST", gives="truce for 4 turns")
    assert west.offered(f"{OFFER}-gives-2") == [
        "alliance",
        "Poor gift",
        "keep out of 7 for 4 turns",
        "keep out of 5 for 4 turns",
    ]
    asks = west.offered(f"{OFFER}-asks-1")
    assert {"war on HILL by turn 5", "keep out of 2 for 4 turns"} <= set(asks)
    assert not [each for each in asks if "WEST" in each or "SOUT" in each or "truce" in each]

    west.write(OFFER, kind="offer", kingdom="SOUT")
    assert not {"alliance", "truce for 4 turns"} & set(west.offered(f"{OFFER}-gives-1"))


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"kingdom": "EAST", "gives": "<b>the moon</b>"}, "is not one of the choices"),
        ({"kingdom": "Atlantis", "gives": "alliance"}, "No kingdom called “Atlantis”"),
        ({"kingdom": "EAST", "gives": "truce for 99 turns"}, "lasts from 1 to 12 turns"),
        ({"kingdom": "EAST", "asks": "war on ZZZZ by turn 5"}, "ZZZZ"),
        ({"kingdom": "EAST", "asks": "keep out of 999 for 2 turns"}, "999"),
        ({"kingdom": "WEST", "gives": "alliance"}, "own"),
    ],
)
def test_a_bad_offer_is_kept_and_explained(west, fields, complaint):
    assert complaint in west.write(OFFER, kind="offer", **fields)
    assert 'data-state="error"' in west.line(OFFER)
    assert "<b>the moon" not in west.html


def test_a_link_addresses_the_blank_offer_and_saves_nothing(west):
    html = west.client.get(west.url("orders:sheet"), {"offer": "HILL"}).text
    assert '<option value="HILL" selected>' in html
    assert f'id="{OFFER}-asks-1"' in html
    assert west.reload().revision == 0


def test_a_pasted_offer_gets_the_same_controls(game):
    write(game, "WEST", "Offer HILL: alliance", ready=False)
    assert '<option value="alliance" selected>' in Tab(game, "WEST").html


def test_accepting_writes_our_side_and_one_undo_takes_it_all_back(game):
    west = offered(game, "Offer WEST: truce for 3 turns in return for Good gift", "I R 7")
    west.write("d-war", kind="intent-to-invade", province="5")
    assert "has no answer, and will lapse" in west.reload().html

    said = west.do("accept", line=REPLY)["said"]
    accepted = ["Accept Offer from EAST", "Good Gift to EAST", "Raid 1 on 7: Cancel"]
    assert west.orders == accepted
    assert "“Good Gift to Eastmark (EAST)”" in said
    assert "Taken off: “Intent to Invade Thornfield (5)”" in said
    assert "This sheet keeps your promise to send a GOOD gift" in words(west.line(REPLY))

    west.do("accept", line=REPLY)
    assert west.orders == accepted
    assert west.do("undo")["said"] == "Undone: accepting the offer from Eastmark."
    assert west.orders == ["Intent to Invade 5"]


def test_accepting_says_what_remains_to_be_done(game):
    west = offered(game, "Offer WEST: Poor gift in return for war on VALE by turn 8")
    assert "Still to do: attack the Vale by turn 8." in west.do("accept", line=REPLY)["said"]


def test_refusing_takes_back_what_accepting_wrote(game):
    west = offered(game, "Offer WEST: nothing in return for Good gift")
    assert "Demand from Eastmark" in west.line(REPLY)
    cost = gift_of(TUNING, view_of(game, "WEST").treasury.talents, Rating.GOOD)
    assert f"Your gift would be {cost} talents today." in west.line(REPLY)
    west.do("accept", line=REPLY)
    west.do("refuse", line=REPLY)
    assert west.orders == ["Refuse Offer from EAST"]


def test_refusing_puts_back_the_attacks_that_accepting_took_off(game):
    west = offered(game, "Offer WEST: truce for 3 turns", "Intent to Invade 5")
    write(game, "WEST", "Invasion of 5: Armies IA-1\nIntent to Raid 7", ready=False)
    planned = west.reload().orders

    assert "must be paid off with" in west.do("accept", line=REPLY)["said"]
    assert west.orders == ["Accept Offer from EAST", "Invasion of 5: Cancel"]
    assert "Put back: " in west.do("refuse", line=REPLY)["said"]
    assert west.orders == [*planned, "Refuse Offer from EAST"]


def test_refusing_leaves_a_line_that_was_rewritten_after_accepting(game):
    west = offered(game, "Offer WEST: nothing in return for Good gift")
    west.write("d-gift", kind="gift", kingdom="EAST", level="Poor")
    west.do("accept", line=REPLY)
    west.write("d-gift", kind="gift", kingdom="HILL", level="Poor")
    west.do("refuse", line=REPLY)
    assert west.orders == ["Poor Gift to HILL", "Refuse Offer from EAST"]


def test_a_gift_that_outlives_its_acceptance_is_warned_of(game):
    one = offered(game, "Offer WEST: nothing in return for Good gift")
    other = Tab(game, "WEST")
    one.do("accept", line=REPLY)
    other.do("refuse", line=REPLY)
    other.choose("mine")
    assert "You have not accepted, yet you order “Good Gift to Eastmark" in other.line(REPLY)

    other.do("refuse", line=REPLY)
    assert other.orders == ["Refuse Offer from EAST"]


def test_two_tabs_that_answer_differently_are_asked_which_should_stand(game):
    one, other = offered(game, "Offer WEST: alliance"), Tab(game, "WEST")
    one.do("accept", line=REPLY)
    assert other.do("refuse", line=REPLY)["unsaved"] == "clash"
    other.choose("mine")
    assert other.orders == ["Refuse Offer from EAST"]


def test_an_answer_given_in_writing_shows_on_the_offer(game):
    west = offered(game, "Offer WEST: alliance")
    write(game, "WEST", "Refuse Offer from EAST", ready=False)
    assert 'data-do="refuse" aria-pressed="true"' in west.line(REPLY)
    assert "<h3>Refuse an offer" not in west.html
    west.do("accept", line=REPLY)
    assert west.orders == ["Accept Offer from EAST"]


def test_a_promise_that_falls_due_is_warned_of_and_kept_with_one_press(game):
    offered(game, "Offer WEST: Good gift in return for truce for 4 turns")
    write(game, "WEST", "Accept Offer from EAST")
    write(game, "EAST", "")
    run_with_rulers(game)
    east = Tab(game, "EAST")
    promises = words(east.line("promises-WEST"))
    assert "You both promised to keep a truce to the end of turn 5." in promises
    assert "You owe Westmark a gift this turn." in promises
    assert 'data-doubt="• Promises with Westmark: this sheet does not keep your' in east.html

    east.do("keep-word", line="promises-WEST")
    assert east.orders == ["Good Gift to WEST"]
    assert "You owe" not in east.reload().html
    assert "Keep your word" not in east.html
    assert "data-doubt" not in east.html


def test_the_turns_one_gift_goes_to_the_court_that_must_be_paid_first(game):
    offered(game, "Offer WEST: nothing in return for Good gift")
    write(game, "WEST", "Accept Offer from EAST")
    run_with_rulers(game, HILL={"orders": "Offer WEST: alliance in return for Poor gift"})
    west = Tab(game, "WEST")
    assert "another court must be paid first" in west.do("accept", line="d-reply-HILL")["said"]
    assert west.orders == ["Accept Offer from HILL"]

    west.write("d-gift", kind="gift", level="Poor", kingdom="HILL")
    assert "this sheet’s goes to Hillmark" in west.line("promises-EAST")
    west.do("keep-word", line="promises-EAST")
    assert west.orders == ["Accept Offer from HILL", "Good Gift to EAST"]


def test_a_promised_war_is_prepared_with_one_press_and_launched_with_another(game):
    spare_the_courts(game)
    run_with_rulers(
        game, SOUT={"orders": "Offer WEST: nothing in return for war on EAST by turn 4"}
    )
    west = Tab(game, "WEST")
    assert "Call to arms from Southmark" in west.line("d-reply-SOUT")
    assert "The attack is prepared" in west.do("accept", line="d-reply-SOUT")["said"]
    assert west.orders == ["Accept Offer from SOUT", "Intent to Raid 5"]

    write(game, "EAST", "")
    run_with_rulers(game)
    assert (
        "Written: “Raid 1 on Thornfield"
        in west.reload().do("keep-word", line="promises-SOUT")["said"]
    )
    assert len(west.orders) == 1
    west.do("ready")
    run_with_rulers(game)
    assert view_of(game, "WEST").dealings.record("SOUT").we_kept == 1


def test_sharing_is_a_switch(game, west):
    west.do("share", line=ALLY, share="on")
    west.do("share", line=ALLY, share="on")
    assert west.orders == ["Share Intelligence with SOUT"]
    run_with_rulers(game)
    assert 'aria-checked="true"' in west.line(ALLY)
    west.do("share", line=ALLY, share="")
    assert west.orders == ["Stop Sharing with SOUT"]
    west.do("share", line=ALLY, share="on")
    assert west.orders == []


def test_a_call_to_arms_joins_the_offer_that_the_ally_is_to_get(west):
    west.write(OFFER, kind="offer", kingdom="SOUT", gives="Poor gift")
    west.do("call", line=ALLY, enemy="HILL")
    west.do("call", line=ALLY, enemy="HILL")
    assert west.orders == ["Offer SOUT: Poor gift in return for war on HILL by turn 5"]
    assert west.do("call", line=ALLY, enemy="WEST")["unsaved"] == "refused"


def test_buttons_work_only_on_their_own_lines(west):
    assert west.send(do="accept", line=ALLY).status_code == 400
    assert west.send(do="write", line=ALLY, kind="abdicate").status_code == 400
    assert west.do("accept", line=REPLY)["unsaved"] == "refused"


def test_a_game_with_no_contact_has_no_offers(db):
    west = Tab(start(contact=Game.Contact.NONE), "WEST")
    shown = words(west.html)
    assert "Make an offer" not in shown
    assert "Call to arms" not in shown


def test_an_offer_is_not_called_our_side_of_a_bargain_until_it_is_accepted(game):
    west = offered(game, "Offer WEST: truce for 4 turns in return for Poor gift")
    assert "Offer from" in west.reload().html
    assert "Your side of the bargain" not in west.html
    west.do("accept", line=REPLY)
    assert "Your side of the bargain" in west.reload().html
