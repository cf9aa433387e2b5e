"""The holiday on a player's account."""

import json
from datetime import date, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import joining
from games.holidays import end_holiday, set_holiday
from games.models import Tenure, Turn
from games.refusal import Refusal
from games.seating import come_back, go_away
from hyboria.api.models import Token
from hyboria.lobby.game_page import thrones_of
from hyboria.lobby.own_data import data_of
from tests.support.clock import told
from tests.support.games import account, form, run, seat, start, write
from turns.inputs import load_inputs
from turns.starting import begin_game

DAY, HOUR = timedelta(days=1), timedelta(hours=1)
pytestmark = pytest.mark.usefixtures("clock")  # it is noon on Monday 1 March


@pytest.fixture
def go(clock):
    return clock.go


def march(day):
    return date(2027, 3, day)


def away(game, kingdom="WEST"):
    return seat(game, kingdom).away


def test_it_begins_and_ends_by_itself_at_midnight_in_the_players_zone(go):
    west = account("west", time_zone="Asia/Tokyo")  # midnight there is 15:00 UTC
    game, solo = start(interval=10 * DAY), start(("WEST",), solo=True, gms=[])
    set_holiday(west, march(2), march(3))
    go(HOUR, 2)
    assert not away(game)
    go(HOUR)
    assert (away(game), away(solo), load_inputs(game, 1).away) == (True, False, {"WEST"})
    go(2 * DAY - HOUR)
    assert away(game)
    go(HOUR)
    assert not away(game)
    assert told("west")[-1].startswith("Your holiday is over")


def test_no_turn_is_missed_or_held_up_and_one_nearly_due_is_not_handed_back(go):
    game = start(interval=DAY, grace=DAY)
    go(13 * HOUR)
    write(game, "WEST", "")
    run(game)  # deadlines now fall at one in the morning
    set_holiday(account("west"), march(2), march(3))
    for _ in range(2):
        write(game, "EAST", "")
        go(HOUR, 24)
    assert (game.current_turn().number, away(game)) == (4, False)
    assert Tenure.objects.get(player__username="west").missed_turns == []


def test_it_covers_games_joined_or_begun_later(go):
    ann, running, forming = account("ann"), start(("EAST",)), form()
    set_holiday(ann, march(1), march(9))
    for game in (running, forming):
        joining.take_seat(game, "WEST", ann)
    assert (away(running), away(forming)) == (True, False)
    begin_game(forming)
    go(HOUR)
    assert away(forming)


def test_it_can_be_changed_ended_or_left_in_one_game(go):
    one, other = start(), start()
    west = account("west")
    set_holiday(west, march(1), march(2))
    come_back(seat(one, "WEST"))
    go(DAY)
    set_holiday(west, march(1), march(9))
    go(DAY, 3)
    assert (away(one), away(other)) == (False, True)
    end_holiday(west)
    assert not away(other)


@pytest.mark.parametrize(("turns", "still_away"), [(1, False), (3, True)])
def test_a_hand_over_and_a_holiday_each_run_their_course(turns, still_away):
    game = start()
    go_away(seat(game, "WEST"), 1, turns)
    set_holiday(account("west"), march(1), march(9))
    run(game, 2)
    assert away(game)
    end_holiday(account("west"))
    assert away(game) is still_away


def test_a_turn_that_is_being_run_is_left_for_the_next_sweep(go):
    game = start()
    game.turns.update(state=Turn.State.CLOSED)
    set_holiday(account("west"), march(1), march(9))
    assert not away(game)
    game.turns.update(state=Turn.State.OPEN)
    go(HOUR)
    assert away(game)


def test_with_everyone_on_holiday_the_game_waits_for_the_first_back(go):
    game = start(interval=DAY, run_when_ready=True)
    set_holiday(account("west"), march(1), march(5))
    set_holiday(account("east"), march(1), march(20))
    go(12 * HOUR, 8)
    game.refresh_from_db()
    assert (game.current_turn().number, game.is_paused, game.dormant) == (1, True, False)
    assert told("gm") == []
    go(12 * HOUR)
    game.refresh_from_db()
    assert (game.is_paused, game.current_turn().deadline) == (False, timezone.now() + DAY)


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [
        (march(5), march(4), "before its first"),
        (date(2027, 2, 1), date(2027, 2, 2), "already over"),
        (date(2027, 2, 28), march(2), "in the past"),
        (march(1), date(2027, 4, 1), "That is 32 days"),
        (date.max, date.max, "within a year"),
    ],
)
def test_bad_dates_are_refused_and_the_old_ones_stand(first, last, why):
    set_holiday(account("ann"), march(1), march(31))
    with pytest.raises(Refusal, match=why):
        set_holiday(account("ann"), first, last)
    assert str(account("ann").holiday) == "1 March to 31 March"


@pytest.mark.parametrize(
    ("anonymous", "seen"),
    [(False, ["away", "ready", "no-sheet"]), (True, [None, None, "no-sheet"])],
)
def test_an_anonymous_game_tells_how_many_are_away_but_not_which(client, anonymous, seen):
    game = start(("WEST", "EAST", "HILL"), anonymous=anonymous)
    set_holiday(account("west"), march(1), march(9))
    write(game, "EAST", "")
    shown = {t.realm.code: t.status for t in thrones_of(game, game.current_turn(), account("hill"))}
    assert [shown[code] for code in ("WEST", "EAST", "HILL")] == seen
    client.force_login(account("hill"))
    page = client.get(f"/games/{game.pk}/").text
    assert "1 of 2 ready · 1 away" in page
    assert "9 March" not in page


def test_a_team_game_tells_how_many_are_away_too(client):
    game = form(teams=1)
    for code in ("WEST", "EAST"):
        joining.take_seat(game, code, account(code.lower()))
    begin_game(game)
    set_holiday(account("west"), march(1), march(9))
    client.force_login(account("east"))
    assert "0 of 1 ready · 1 away" in client.get(f"/games/{game.pk}/").text


def test_a_gm_who_plays_an_anonymous_game_is_not_shown_either(client):
    game = start(("WEST", "EAST"), anonymous=True, gms=[account("east", is_staff=True)])
    set_holiday(account("west"), march(1), march(9))
    client.force_login(account("east"))
    page = client.get(f"/admin/games/game/{game.pk}/change/").text
    assert page.count('class="standing hidden-for-now"') == 2


def test_the_page_saves_refuses_and_ends(client):
    game = start()
    client.force_login(account("west"))
    dates = {"first_day": "2027-03-01", "last_day": "2027-05-01"}
    page = client.post("/accounts/holiday/", dates).text
    assert "at most 31" in page
    assert 'value="2027-05-01"' in page
    client.post("/accounts/holiday/", dates | {"last_day": "2027-03-05"})
    for address in ("/accounts/", f"/games/{game.pk}/"):
        assert "until the end of Friday 5 March" in client.get(address).text
    assert data_of(account("west"))["holiday"] == {"first_day": march(1), "last_day": march(5)}
    client.post("/accounts/holiday/end/")
    assert not away(game)


def test_the_api_does_the_same():
    game = start()
    client = Client(headers={"Authorization": f"Bearer {Token.issue(account('west'), 'bot')}"})
    address, dates = "/api/v1/me/holiday/", {"first_day": "2027-03-01", "last_day": "2027-03-05"}
    assert client.put(address, json.dumps(dates | {"last_day": "soon"})).status_code == 400
    assert client.put(address, json.dumps(dates | {"last_day": "2028-01-01"})).status_code == 409
    client.put(address, json.dumps(dates))
    assert (client.get(address).json(), away(game)) == (dates | {"under_way": True}, True)
    assert (client.delete(address).json()["last_day"], away(game)) == (None, False)
