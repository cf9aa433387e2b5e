"""Votes on a game's pages."""

from datetime import timedelta

import lxml.html
import pytest

from games.letters.models import Block
from games.models import Game
from tests.support.forms import browser_of, form_on
from tests.support.games import account, seat, start


@pytest.fixture
def game(db):
    return start(("WEST", "EAST", "HILL"), interval=timedelta(days=2))


def browser(game, kingdom):
    return browser_of(seat(game, kingdom).player)


def press(game, kingdom, button, **typed):
    client = browser(game, kingdom)
    return form_on(client, f"/games/{game.pk}/", button).send(client, follow=True, **typed)


def test_a_pause_is_proposed_seen_from_other_pages_and_carried(game):
    press(game, "WEST", "Propose to pause", reason="A wedding")
    east = browser(game, "EAST")
    for page in ("report/", "sheet/", "letters/"):
        text = east.get(f"/games/{game.pk}/{page}", follow=True).text
        assert "Your vote is wanted" in text
        assert "To pause the game for 1 day" in text
    page = east.get(f"/games/{game.pk}/votes/").text
    assert "A wedding" in page
    assert f"{seat(game, 'WEST').title} proposes to pause" in page

    page = press(game, "EAST", "Vote for").text
    assert "The vote to pause the game for 1 day carried." in page
    assert "The pause ends by itself on" in page
    assert "Propose to resume" in page


def test_those_who_vote_to_end_are_first_told_that_it_unranks_the_game(game):
    warning = "The game is then unranked"
    assert warning in browser(game, "WEST").get(f"/games/{game.pk}/").text
    press(game, "WEST", "Propose to end")
    assert warning in browser(game, "EAST").get(f"/games/{game.pk}/votes/").text
    press(game, "EAST", "Vote for")
    assert "in first place" in press(game, "HILL", "Vote for").text


def test_a_refused_proposal_keeps_its_reason(game):
    west = browser(game, "WEST")
    stale = form_on(west, f"/games/{game.pk}/", "Propose to pause")
    press(game, "EAST", "Propose to pause")
    page = stale.send(west, reason="My long excuse").text
    assert "already open" in page
    assert "My long excuse" in page


@pytest.mark.parametrize("typed", [{"minutes": "9" * 30}, {"motion": "win"}, {"reason": "\0"}])
def test_bad_input_is_explained(game, typed):
    assert "Nothing was proposed." in press(game, "WEST", "Propose to pause", **typed).text


def test_an_onlooker_sees_no_reason_and_nor_does_one_who_blocks_its_writer(game):
    Game.objects.update(listed=True)
    press(game, "WEST", "Propose to pause", reason="A wedding")
    east, west = (seat(game, kingdom).tenures.get() for kingdom in ("EAST", "WEST"))
    Block.objects.create(blocker=east, blocked=west)
    for client in (browser(game, "EAST"), browser_of(account("stranger"))):
        assert "A wedding" not in client.get(f"/games/{game.pk}/").text


@pytest.mark.parametrize("terms", [{"contact": Game.Contact.NONE}, {"anonymous": True}])
def test_a_secret_vote_takes_no_reason_and_names_no_kingdom(game, terms):
    Game.objects.update(**terms)
    form = form_on(browser(game, "WEST"), f"/games/{game.pk}/", "Propose to pause")
    assert list(form.controls) == ["minutes"]
    press(game, "WEST", "Propose to pause")
    for address in (f"/games/{game.pk}/votes/", "/notices/"):
        page = lxml.html.fromstring(browser(game, "EAST").get(address).text)
        text = page.find(".//main").text_content()
        assert "A player proposes to pause" in text
        assert seat(game, "WEST").title not in text


def test_the_only_voter_is_not_said_to_propose(db):
    game = start(("WEST",))
    assert "in first place" in press(game, "WEST", "End the game as it stands").text


def test_ones_own_data_holds_proposals_and_ballots(game):
    press(game, "WEST", "Propose to pause", reason="A wedding")
    data = browser(game, "WEST").get("/accounts/data/").json()
    assert data["proposals"][0]["reason"] == "A wedding"
    assert data["votes_cast"] == [{"agreed": True, "game": game.pk, "turn": 1, "kind": "pause"}]


def test_the_record_says_that_the_players_ended_the_game(game):
    press(game, "WEST", "Propose to end"), press(game, "EAST", "Vote for")
    press(game, "HILL", "Vote for")
    page = browser(game, "WEST").get(f"/games/{game.pk}/record/").text
    assert "The players voted to end the game" in page
    assert "The GM ended" not in page


@pytest.mark.parametrize(("hours", "named"), [(1, False), (7 * 24, True)])
def test_a_vote_on_a_seat_names_its_last_day_only_if_it_may_last_so_long(db, hours, named):
    game = start(("WEST", "EAST", "HILL"), interval=timedelta(hours=hours))
    game.seats.filter(kingdom="HILL").update(missed_in_a_row=1)
    page = press(game, "WEST", "Propose to open the seat").text
    assert ("If it is still open on" in page) == named
