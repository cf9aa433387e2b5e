from datetime import timedelta
from uuid import uuid4

import pytest

from games.accounts.limits import Limit
from games.letters import writing
from games.letters.models import Complaint, Letter
from games.letters.rulings import rule_on
from games.letters.unread import count_unread
from games.models import Game, Notice, User
from games.seating import seat_player
from games.submissions.changes import SEEN, seen_field
from hyboria.letters.inbox import inbox_of
from tests.hyboria.letters.test_letters import Ruler
from tests.support.games import account, player, run, seat, start, write
from tests.support.services import at_once

ALL = ("WEST", "EAST", "SOUT", "HILL")
THREE_AGAINST_ONE = {"teams": 2, "sides": [["WEST", "SOUT", "HILL"], ["EAST"]]}


def court(**options):
    game = start(ALL, **{"contact": Game.Contact.OPEN, **options})
    return game, *(Ruler(game, player(game, code)) for code in ALL)


def post(ruler, group, text, **more):
    return ruler.client.post(ruler.url("group", group), {"text": text, **more}, follow=True).text


def readers(text):
    return sorted(each.recipient.seat.kingdom for each in Letter.objects.filter(text=text))


def unread(game):
    return [count_unread(seat(game, code)) for code in ALL]


def notices(game, kingdom):
    return Notice.objects.filter(user=player(game, kingdom), key__startswith="letter", read_at=None)


def test_each_reader_sees_the_others_and_can_answer_all(db):
    game, west, east, sout, hill = court()
    assert post(west, "EAST-SOUT", "A league?").count("A league?") == 1
    assert unread(game) == [0, 1, 1, 0]
    page = east.reads("group", "SOUT-WEST")
    assert f"To you and {seat(game, 'SOUT').kingdom_name}" in page
    post(east, "SOUT-WEST", "Gladly.")
    assert unread(game) == [1, 0, 2, 0]
    assert sout.url("group", "EAST-WEST") in sout.reads("letters")
    assert "A league?" not in east.reads("correspondence", "WEST")
    for group in ("EAST-SOUT", "EAST-SOUT-WEST"):
        assert "A league?" not in hill.reads("group", group)


def test_one_notice_serves_a_group_until_it_is_read(db):
    game, west, east, sout, _ = court()
    post(west, "EAST-SOUT", "One")
    post(east, "SOUT-WEST", "Two")
    west.writes("SOUT", "Apart")
    assert notices(game, "SOUT").count() == 2
    sout.reads("group", "EAST-WEST")
    assert notices(game, "SOUT").count() == 1
    post(west, "EAST-SOUT", "Three")
    assert notices(game, "SOUT").count() == 2


def test_a_refresh_that_nobody_has_seen_marks_nothing_read(db):
    game, west, east, *_ = court()
    post(west, "EAST-SOUT", "Hail")
    page = east.client.get(east.url("group", "SOUT-WEST"), headers={"Hyboria-Live": "unseen"})
    assert "data-unread" in page.text
    assert unread(game) == [0, 1, 1, 0]


def test_a_group_gets_round_no_block_and_the_writer_is_told_beforehand(db):
    game, west, east, sout, _ = court()
    east.client.post(east.url("block", "WEST"))
    assert "accepts no letters from you" in west.reads("group", "EAST-SOUT")
    post(west, "EAST-SOUT", "Hail")
    assert readers("Hail") == ["SOUT"]
    assert "To you</p>" in sout.reads("group", "EAST-WEST")
    assert not notices(game, "EAST")


def test_answering_all_opens_no_correspondence(db):
    game, west, east, *_ = court(contact=Game.Contact.BY_REQUEST)
    assert "not sent" in post(west, "EAST-SOUT", "Too soon")
    write(game, "WEST", "Address Request EAST\nAddress Request SOUT")
    run(game)
    post(west, "EAST-SOUT", "Hail")
    assert "first make an address request" in post(east, "SOUT-WEST", "Well met")
    assert [readers(text) for text in ("Too soon", "Hail", "Well met")] == [
        [],
        ["EAST", "SOUT"],
        ["WEST"],
    ]


@pytest.mark.parametrize("contact", [Game.Contact.NONE, Game.Contact.BY_REQUEST])
def test_team_mates_may_always_write_to_each_other_and_to_nobody_else(db, contact):
    _, west, _, sout, _ = court(contact=contact, **THREE_AGAINST_ONE)
    assert "Your team" in west.reads("letters")
    post(west, "HILL-SOUT", "Team")
    post(west, "EAST-SOUT", "Mixed")
    sout.writes("HILL", "Mate")
    assert "not sent" in west.writes("EAST", "Enemy")
    assert [readers(text) for text in ("Team", "Mixed", "Mate", "Enemy")] == [
        ["HILL", "SOUT"],
        ["SOUT"],
        ["HILL"],
        [],
    ]


def test_a_team_game_with_no_contact_has_no_herald(db):
    _, west, *_ = court(contact=Game.Contact.NONE, **THREE_AGAINST_ONE)
    assert "not sent" in west.writes(None, "Hear ye")


def test_the_writer_is_warned_that_a_letter_may_give_an_alliance_away(db):
    game, west, east, *_ = court()
    page = west.client.get(west.url("choose-group") + "?allies").text
    assert 'value="SOUT" checked' in page
    assert 'value="EAST" checked' not in page
    ally = seat(game, "SOUT").kingdom_name
    assert f"give away your alliance with {ally}" in post(west, "EAST-SOUT", "Hail")
    assert (
        "alliance" not in east.reads("group", "SOUT-WEST").partition("<main")[2].split("<form")[0]
    )
    assert "give away" not in west.reads("group", "EAST-HILL")


def test_choosing_kingdoms_leads_to_their_thread(db):
    _, west, *_ = court()

    def choose(*codes):
        return west.client.get(west.url("choose-group"), {"to": codes, "chosen": 1})

    assert choose("SOUT", "EAST").url == west.url("group", "EAST-SOUT")
    assert choose("EAST").url == west.url("correspondence", "EAST")
    assert "Tick the kingdoms" in choose("NONE").text
    for group in ("EAST", "EAST-WEST", "EAST-SOUT-NONE", "EAST-EAST"):
        assert west.client.get(west.url("group", group)).status_code == 404


def test_a_new_ruler_reads_no_old_letter_and_gets_none_that_was_begun_before(db):
    game = start(ALL[:3], contact=Game.Contact.OPEN)
    west = Ruler(game, player(game, "WEST"))
    post(west, "EAST-HILL", "Old")
    seen = seen_field(west.client.get(west.url("group", "EAST-HILL")).context["form"].facts())
    seat_player(game, "HILL", account("heir"))
    assert "readers have changed" in post(west, "EAST-HILL", "Begun", **{SEEN: seen})
    assert readers("Begun") == []
    assert "Old" not in Ruler(game, player(game, "HILL")).reads("group", "EAST-WEST")


def test_one_readers_complaint_strikes_the_letter_for_all(db):
    _, west, east, sout, _ = court()
    post(west, "EAST-SOUT", "Abuse", enclose="report:0")
    hers = Letter.objects.get(recipient__seat__kingdom="SOUT")
    assert sout.client.get(sout.url("enclosure", hers.pk)).status_code == 200
    sout.client.post(sout.url("complain", hers.pk))
    gm = User.objects.get(username="gm")
    rule_on(Complaint.objects.get(), gm, struck=True, silenced=False, settled=True)
    assert "Abuse" not in east.reads("group", "SOUT-WEST")
    assert "Abuse" not in west.reads("group", "EAST-SOUT")


def test_each_reader_counts_against_the_limit_but_the_team_counts_once(db, monkeypatch):
    monkeypatch.setattr(writing, "LETTERS", Limit("letters", 4, timedelta(hours=1)))
    _, west, *_ = court(**THREE_AGAINST_ONE)
    post(west, "HILL-SOUT", "One")
    post(west, "EAST-SOUT", "Three")
    assert "The limit is 4 letters" in post(west, "EAST-HILL", "Five")
    assert [len(readers(text)) for text in ("One", "Three", "Five")] == [2, 2, 0]


def test_a_group_names_nobody_in_an_anonymous_game(db):
    game = start((), contact=Game.Contact.OPEN, anonymous=True)
    for code in ALL[:3]:
        seat_player(game, code, account(f"masked-{code}"))
    west, east = (Ruler(game, player(game, code)) for code in ALL[:2])
    post(west, "EAST-SOUT", "Hail")
    pages = east.reads("letters") + east.reads("choose-group") + east.reads("group", "SOUT-WEST")
    assert "Hail" in pages
    assert "masked-WEST" not in pages
    assert "masked-SOUT" not in pages


def test_a_letter_sent_twice_at_once_reaches_each_reader_once(transactional_db):
    game, *_ = court()
    seal = uuid4()

    def send():
        inbox = inbox_of(seat(game, "WEST"))
        writing.send(inbox, inbox.group_of(["EAST", "SOUT"]), "Hail", seal=seal)

    at_once(send, send)
    assert readers("Hail") == ["EAST", "SOUT"]
