"""What the poll tells each reader, what it keeps from them, and what it costs."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from games import deadlines
from games.gm_actions import announce
from games.holidays import set_holiday
from games.letters import writing
from games.letters.models import Letter
from games.letters.unread import count_unread
from games.models import Game, Tenure
from games.votes.models import Ballot, Vote
from hyboria.letters.inbox import inbox_of
from tests.support.games import MARCH, OTHER_MARCH, account, player, run, seat, start, write
from turns.ending import end_game
from turns.taking_back import take_back

ALL = ("WEST", "SOUT", "HILL", "EAST")
UNSEEN = {"Hyboria-Live": "unseen"}


class Watcher:
    """A tab, which starts from the version that its page was given."""

    def __init__(self, user, page):
        self.client = Client()
        if user:
            self.client.force_login(user)
        html = self.client.get(page, headers={"Accept": "text/html"}).text
        found = re.search(
            r'id="live" data-address="(.*?)" data-seen="(.*?)" data-turn="(.*?)"', html
        )
        self.address, self.seen, self.turn = found.groups()

    def poll(self):
        return self.client.get(f"{self.address}&seen={self.seen}&turn={self.turn}", headers=UNSEEN)

    def changes(self):
        answer = self.poll().json()
        self.seen = answer.get("seen", self.seen)
        return set(answer["changed"])


def watch(game, kingdom=None):
    return Watcher(kingdom and player(game, kingdom), f"/games/{game.pk}/")


def send(game, sender, recipient):
    writing.send(inbox_of(seat(game, sender)), recipient and seat(game, recipient), "Greetings")


def three_against_one():
    sides = {"teams": 2, "sides": [ALL[:3], ALL[3:]]}
    return start(ALL, listed=True, contact="open", interval=timedelta(days=1), **sides)


@pytest.fixture
def game(db):
    return three_against_one()


def test_each_change_is_named(game):
    west = watch(game, "WEST")
    assert west.changes() == set()
    write(game, "EAST", MARCH)
    assert west.changes() == {"players"}
    send(game, "EAST", "WEST")
    assert west.changes() == {"letters", "notices"}
    send(game, "EAST", None)
    assert west.changes() == {"letters"}
    deadlines.set_deadline(game, 1, timezone.now() + timedelta(days=2), None)
    assert west.changes() == {"clock", "game", "notices"}
    run(game)
    assert {"turn", "notices"} < west.changes()
    assert west.changes() == set()


def test_only_team_mates_learn_that_a_sheet_was_edited(game):
    write(game, "WEST", MARCH, ready=False)
    mate, enemy, onlooker = watch(game, "SOUT"), watch(game, "EAST"), watch(game)
    write(game, "WEST", OTHER_MARCH, ready=False)
    assert (mate.changes(), enemy.changes(), onlooker.changes()) == ({"team"}, set(), set())


def test_nobody_learns_of_others_letters_or_that_their_own_was_read(game):
    enemy, onlooker, member = watch(game, "EAST"), watch(game), watch(game, "HILL")
    send(game, "WEST", "SOUT")
    assert member.changes() == set()
    inbox = inbox_of(seat(game, "WEST"))
    writing.send(inbox, inbox.team, "To arms")
    assert (enemy.changes(), onlooker.changes()) == (set(), set())
    assert "letters" in member.changes()

    sender = watch(game, "WEST")
    watch(game, "SOUT").client.get(f"/games/{game.pk}/letters/with/WEST/")
    writing.set_block(inbox_of(seat(game, "SOUT")), seat(game, "WEST"), True)
    assert sender.changes() == set()


def test_an_onlooker_learns_of_a_turn_but_not_of_what_is_for_players(game):
    onlooker, west = watch(game), watch(game, "WEST")
    east = Tenure.objects.get(seat=seat(game, "EAST"))
    vote = Vote.objects.create(game=game, turn=1, kind="pause", proposer=east)
    Ballot.objects.create(vote=vote, voter=east, agreed=True)
    assert west.changes() == {"votes"}
    send(game, "EAST", None)
    announce(game, "Play fair.", account("gm"))
    assert onlooker.changes() == set()
    run(game)
    assert "turn" in onlooker.changes()


def test_only_the_heir_learns_when_an_office_passes_in_silence(game):
    heir, other = watch(game, "WEST"), watch(game, "EAST")
    Game.objects.update(organiser=player(game, "WEST"))
    assert (heir.changes(), other.changes()) == ({"game"}, set())


def test_my_games_follows_ones_own_games_only(game):
    mine = Watcher(player(game, "WEST"), "/games/mine/")
    write(game, "EAST", MARCH)
    run(start(("EAST",)))
    assert mine.changes() == set()
    write(game, "WEST", MARCH)
    assert mine.changes() == {"games"}
    run(game)
    assert mine.changes() == {"games", "notices"}


def test_the_news_of_a_turn_says_what_happened(game):
    first = watch(game, "WEST")
    run(game)
    assert "Turn 1 has run" in first.poll().json()["parts"]
    second = watch(game, "WEST")
    take_back(game, 2, account("gm"))
    assert "Turn 1 has been taken back" in second.poll().json()["parts"]
    end_game(game, 1, account("gm"))
    assert "The game is over" in first.poll().json()["parts"]


def test_a_page_is_lost_to_another_account_and_to_one_who_is_shut_out(game):
    west, onlooker = watch(game, "WEST"), watch(game)
    west.client.force_login(player(game, "EAST"))
    Game.objects.update(listed=False)
    absent = Client().get("/games/999/live/")
    assert west.poll().json() == onlooker.poll().json() == absent.json() == {"lost": True}


def test_a_solo_game_does_not_poll(solo_game, client):
    client.force_login(player(solo_game, "WEST"))
    page = client.get(f"/games/{solo_game.pk}/report/", headers={"Accept": "text/html"})
    assert "live.js" not in page.text


def test_a_refresh_marks_nothing_read_and_leaves_messages_waiting(game):
    client, thread = watch(game, "WEST").client, f"/games/{game.pk}/letters/with/EAST/"
    client.post(f"/games/{game.pk}/letters/herald/", {"text": "Hear ye"})
    send(game, "EAST", "WEST")

    assert "Greetings" in client.get(thread, headers=UNSEEN).text
    client.get("/notices/", headers=UNSEEN)

    assert count_unread(seat(game, "WEST")) == 1
    assert not player(game, "WEST").notices.exclude(read_at=None)
    assert "It is proclaimed" in client.get("/games/mine/").text


def test_only_what_has_come_into_view_is_marked_read(game):
    client, west = watch(game, "WEST").client, player(game, "WEST")
    for text in ("Play fair.", "Play fast."):
        announce(game, text, account("gm"))
    older = west.notices.all()[1]
    client.get("/notices/", headers={"Hyboria-Live": str(older.pk)})
    assert list(west.notices.exclude(read_at=None)) == [older]

    send(game, "EAST", "WEST")
    send(game, "EAST", "WEST")
    newer, older = Letter.objects.all()
    thread = f"/games/{game.pk}/letters/with/EAST/"
    page = client.get(thread, headers={"Hyboria-Live": str(older.pk)})
    assert list(Letter.objects.filter(read_at=None)) == [newer]
    assert f'data-unread="{newer.pk}"' in page.text


def test_who_is_ready_does_not_single_out_a_kingdom_on_holiday_in_an_anonymous_game(db):
    game = start(ALL, anonymous=True)

    def readiness():
        page = watch(game, "WEST").client.get(f"/games/{game.pk}/sheet/").text
        return strip_tags(re.search(r'(?s)<p id="who-is-ready".*?</p>', page)[0]).strip()

    write(game, "HILL", "")
    others = ", ".join(seat(game, code).kingdom_name for code in ("EAST", "SOUT"))
    assert readiness() == f"1 of 4 ready · waiting for you, {others}"
    east = player(game, "EAST")
    set_holiday(east, east.today(), east.today())
    assert readiness() == "1 of 3 ready · waiting for you and 1 more"


def test_my_games_keeps_the_pace_of_the_quickest_that_is_under_way(game):
    client = watch(game, "WEST").client
    assert client.get("/live/").json()["pause"] == 5000
    quick = start(interval=timedelta(minutes=3))
    assert client.get("/live/").json()["pause"] == 1500
    end_game(quick, 1, account("gm"))
    assert client.get("/live/").json()["pause"] == 5000
    assert client.get(f"/games/{quick.pk}/live/").json()["pause"] == 5000


@pytest.mark.parametrize("page", ["/games/{}/", "/games/mine/"])
def test_an_unchanged_answer_takes_one_query_and_writes_nothing(game, page):
    west = Watcher(player(game, "WEST"), page.format(game.pk))
    with CaptureQueriesContext(connection) as queries:
        answer = west.poll()
    assert answer.json()["changed"] == []
    assert [each["sql"].lstrip("(")[:6] for each in queries] == ["SELECT"]
    assert not answer.cookies


@pytest.mark.postgres
def test_the_same_holds_on_postgresql():
    game = three_against_one()
    west, mine = watch(game, "WEST"), Watcher(player(game, "WEST"), "/games/mine/")
    assert west.changes() == mine.changes() == set()
    write(game, "SOUT", MARCH)
    assert west.changes() == {"players", "team"}
    run(game)
    assert "Turn 1 has run" in west.poll().json()["parts"]
    assert "games" in mine.changes()
