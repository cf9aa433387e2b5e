import re

import pytest

from engine.world.bargains import Answer, Bargain, GiftPledge, TrucePledge, Verdict
from engine.world.speech import Ground, GroundKind, Regard, Remark, RemarkKind
from engine.world.terms import Rating
from games.models import Game
from kingdoms import page_cache
from kingdoms.reporting.stored import report_text
from tests.support.bargaining import run_with_rulers
from tests.support.games import player, start, write
from tests.support.prose import slips_in
from tests.support.sheets import spare_the_courts, words

TRUCE = "Offer HILL: truce for 4 turns"
GROUND = Ground(kind=GroundKind.TOO_LITTLE)
NO = Answer(to="WEST", verdict=Verdict.NO, ground=GROUND, regard=Regard.COLD)
PRICE = Bargain(
    proposer="HILL", court="WEST", gives=(TrucePledge(4),), asks=(GiftPledge(Rating.GOOD),)
)
COUNTER = Answer(to="WEST", verdict=Verdict.COUNTER, ground=GROUND, counter=PRICE)


@pytest.fixture
def read(game, client, strict_templates):
    spare_the_courts(game)
    client.force_login(player(game, "WEST"))
    return lambda path: client.get(f"/games/{game.pk}/{path}").text


def play(game, west="", east="", **rulers):
    write(game, "WEST", west)
    write(game, "EAST", east)
    run_with_rulers(game, **rulers)


def section(game, title, turn=None):
    text = report_text(game, "WEST", turn)
    return " ".join(re.search(rf"(?s)\n{title}[^\n]*\n-+\n(.*?)\n[^\n]+\n---", text)[1].split())


def speeches(text):
    return re.findall(r"“(.*?)”", text)


def test_a_ruler_refuses_in_new_words_each_time_and_a_report_never_changes(game, read):
    first = []
    for _ in range(5):
        play(game, TRUCE, HILL={"answers": (NO,)})
        first += speeches(section(game, "From other courts"))
    assert len(set(first[:4])) == 4
    assert first[3] != first[4]

    page_cache.clear()
    for turn, speech in enumerate(first, 1):
        assert speeches(section(game, "From other courts", turn)) == [speech]
        assert speech in words(read(f"report/{turn}/"))
    assert speeches(words(read("kingdoms/HILL/")))[:5] == first[::-1]


def test_a_ruler_demands_in_character_and_a_person_offers_plainly(game, read):
    threat = Remark(to="WEST", kind=RemarkKind.THREAT)
    demand = {"orders": "Offer WEST: nothing in return for Good gift", "remarks": (threat,)}
    play(game, east="Offer WEST: alliance", HILL=demand)

    person, ruler = section(game, "From other courts").split("the offer lapses.", 1)
    assert person.startswith("An offer has come from Eastmark. The terms: an alliance.")
    assert len(speeches(ruler)) == 2
    assert not slips_in(ruler)
    decisions = section(game, "To decide")
    assert "We must answer an offer from Eastmark: an alliance." in decisions
    assert "A demand has come from Hillmark: we send a GOOD gift, for nothing" in decisions
    assert 'map/#d-reply-EAST" data-orders>Answer it</a>' in read("report/1/")


def test_a_dossier_follows_a_bargain_from_the_offer_to_the_breach(game, read):
    dossier = read("kingdoms/HILL/")
    assert "It has not said" in dossier
    assert "No promises stand between us." in dossier
    assert "map/?offer=HILL#offers" in dossier

    play(game, TRUCE, HILL={"answers": (NO,)})
    play(game, TRUCE, HILL={"answers": (COUNTER,)})
    dossier = words(read("kingdoms/HILL/"))
    assert "Cold as it said on turn 1" in dossier
    assert "waits for our answer: a truce for four turns; we send a GOOD gift." in dossier

    play(game, "Accept Offer from HILL")
    owed = "We have promised Hillmark to send a GOOD gift by turn 4."
    assert owed in section(game, "To decide")
    assert "Both promised to keep a truce to the end of turn 6" in words(read("kingdoms/HILL/"))

    play(game)
    assert "to send a GOOD gift by turn 4, and have not done it" in section(game, "From other c")
    dossier = words(read("kingdoms/HILL/"))
    assert "0 kept, 1 broken" in dossier
    assert "Broken turn 4" in dossier


def test_no_dossier_speaks_of_offers_in_a_game_with_no_contact(db, client):
    game = start(contact=Game.Contact.NONE)
    client.force_login(player(game, "WEST"))
    assert "offer" not in words(client.get(f"/games/{game.pk}/kingdoms/HILL/").text)


def test_a_letter_to_the_computer_leads_to_an_offer(read):
    assert "map/?offer=HILL#offers" in read("letters/with/HILL/")


def test_the_report_and_the_sheet_recall_an_offer_that_a_person_has_yet_to_answer(game, read):
    play(game, "Offer EAST: truce for 4 turns")
    assert "Our offer has reached Eastmark (a truce for four turns)." in section(game, "From oth")
    assert "Awaiting an answer from Eastmark “A truce for four turns.”" in words(read("sheet/"))

    play(game)
    assert "has reached" not in section(game, "From other courts")
    assert "Awaiting an answer" not in read("sheet/")


def test_when_both_break_a_bargain_on_one_turn_neither_is_said_to_have_been_first(game, read):
    play(game, "Offer EAST: truce for 5 turns, Good gift")
    play(game, east="Accept Offer from WEST\nIntent to Raid 2")
    play(game, east="Raid 1 on 2: Army PA-5")

    told = section(game, "From other courts")
    assert "to keep a truce holds no longer, for they have broken the bargain." in told
    assert "first" not in told


def test_a_joint_war_is_told_once(game, read):
    play(game, east="Offer WEST: war on HILL by turn 5 in return for war on HILL by turn 5")
    assert "The terms: we both attack Hillmark by turn 5. " in section(game, "From other courts")
