"""Joining other people's games, and writing to them."""

from uuid import uuid4

import pytest

from games.accounts.deletion import delete_account
from games.letters.models import Complaint, Letter
from games.models import Game, User
from tests.support.games import account, form, player, run, seat, start
from turns.ending import end_game
from turns.taking_back import ask_to_take_back

pytestmark = pytest.mark.django_db


@pytest.fixture
def pair(caller):
    game = start(contact=Game.Contact.OPEN, anonymous=True)
    return game, caller(account("west"), game), caller(account("east"), game)


def mine(table):
    return [each["kingdom"] for each in table.json()["seats"] if each["mine"]]


def test_a_newcomer_finds_a_game_takes_a_kingdom_and_withdraws(caller):
    game = form()
    valeria, taurus = caller(account("valeria"), game), caller(account("taurus"), game)
    assert [each["id"] for each in valeria.get("/lobby/").json()["results"]] == [game.pk]
    assert mine(valeria.put("seat/", kingdom="west")) == ["WEST"]
    assert "not free" in taurus.put("seat/", kingdom="WEST").json()["message"]
    valeria.post("withdraw/")
    assert mine(taurus.put("seat/", kingdom="WEST")) == ["WEST"]


def test_an_unlisted_draw_is_entered_only_with_its_link(caller):
    game = form(listed=False, allotment="draw")
    valeria, link = caller(account("valeria"), game), f"https://a.test/join/{game.invitation}/"
    assert valeria.get("/lobby/").json()["count"] == 0
    assert valeria.get("table/").status_code == valeria.put("wishes/", wishes=[]).status_code == 404
    assert valeria.get(f"/lobby/?invitation={game.invitation}").json()["count"] == 1
    valeria.put("wishes/", wishes=["EAST", "west"], invitation=link)
    assert valeria.get("table/").json()["wishes"] == ["EAST", "WEST"]


def test_a_player_goes_away_comes_back_and_resigns_to_a_standby(caller):
    game = start(listed=True)
    west, standby = caller(account("west"), game), caller(account("standby"), game)
    assert standby.post("standby/").json()["waiting"]
    west.put("absence/", turn=1, turns=2)
    assert seat(game, "WEST").away_until == 2
    west.put("absence/", turn=1, turns=0)
    assert not seat(game, "WEST").away
    assert west.post("resign/").json()["code"] == "unconfirmed"
    west.post("resign/", confirm=True)
    assert mine(standby.put("seat/", kingdom="WEST")) == ["WEST"]
    assert west.get("view/").status_code == 404


def test_a_player_agrees_to_a_take_back(game, west):
    run(game)
    ask_to_take_back(game, 2, player(game, "EAST"))
    assert west.get("table/").json()["take_back_asked"]
    west.put("take-back/consent/", turn=2, agreed=True)
    assert west.get("log/").json()["results"][0]["text"] == "Turn 1 was taken back."


def test_a_letter_goes_once_with_its_enclosure_and_is_new_until_read(pair):
    _, west, east = pair
    key = west.get("papers/").json()["results"][0]["key"]
    letter = {"text": "Peace?\r\nOr war?", "enclose": key, "seal": str(uuid4())}
    assert [west.post("letters/with/EAST/", **letter).status_code for _ in range(2)] == [201, 201]
    assert east.get("letters/").json()["correspondents"][0]["unread"] == 1

    (got,) = east.get("letters/with/WEST/").json()["results"]

    assert (got["sender"], got["text"], got["new"]) == ("WEST", "Peace?\nOr war?", True)
    assert east.get(f"letters/{got['id']}/enclosure/").text == west.get(f"papers/{key}/").text
    assert east.get("letters/").json()["correspondents"][0]["unread"] == 0


def test_a_letter_to_a_group_says_whom_it_reached(caller):
    game = start(("WEST", "EAST", "HILL"), contact=Game.Contact.OPEN)
    west, hill = caller(account("west"), game), caller(account("hill"), game)
    sent = west.post("letters/group/east-HILL-SOUT/", text="A league?")
    assert (sent.status_code, sent.json()["readers"]) == (201, ["EAST", "HILL"])
    (group,) = hill.get("letters/").json()["groups"]
    assert (group["kingdoms"], group["unread"]) == (["EAST", "SOUT", "WEST"], 1)
    (got,) = hill.get("letters/group/EAST-SOUT-WEST/").json()["results"]
    assert (got["text"], got["new"], got["recipient"]) == ("A league?", True, "HILL")
    assert west.post("letters/group/EAST/", text="Hail").status_code == 404


def test_a_letter_that_cannot_go_says_why(pair):
    _, west, east = pair
    assert "Write something" in west.post("letters/with/EAST/").json()["details"][0]
    assert "20000" in west.post("letters/with/EAST/", text="a" * 20_001).json()["details"][0]
    assert "The computer rules" in west.post("letters/with/HILL/", text="Hail").json()["message"]
    assert east.put("letters/with/WEST/block/", blocked=True).json()["correspondents"][0]["blocked"]
    assert "accepts no letters" in west.post("letters/with/EAST/", text="Hail").json()["message"]
    assert not Letter.objects.exists()


def test_a_proclamation_past_the_limit_is_answered_as_any_request_too_many(pair):
    _, west, _ = pair
    *sent, refused = (west.post("letters/herald/", text="Hear ye") for _ in range(11))
    assert {answer.status_code for answer in sent} == {201}
    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")


def test_a_table_tells_held_seats_from_the_computers_and_names_their_players_at_the_end(pair):
    game, west, _ = pair

    def seats():
        rows = west.get("table/").json()["seats"]
        return {row["kingdom"]: (row["held"], row["player"], row["status"]) for row in rows}

    assert (seats()["EAST"], seats()["HILL"]) == ((True, "", "no-sheet"), (False, "", None))
    end_game(game, 1, account("gm"))
    assert seats()["EAST"] == (True, "east", None)
    winner = west.get().json()["standings"][0]
    assert (winner["place"], winner["kingdom_name"]) == (
        1,
        seat(game, winner["kingdom"]).kingdom_name,
    )


def test_a_reported_proclamation_is_blank_once_struck(pair):
    _, west, east = pair
    sent = west.post("letters/herald/", text="Dogs!", enclose="report:0").json()["id"]
    assert west.post(f"letters/{sent}/report/").status_code == 404
    east.post(f"letters/{sent}/report/", reason="Rude")
    assert Complaint.objects.get().reason == "Rude"
    Letter.objects.update(struck=True)
    assert "Dogs" not in east.get("letters/herald/").text
    assert east.get(f"letters/{sent}/enclosure/").status_code == 404


def test_a_third_kingdom_cannot_reach_a_letter_by_its_number(caller):
    game = start(("WEST", "EAST", "HILL"), contact=Game.Contact.OPEN)
    west, hill = caller(account("west"), game), caller(account("hill"), game)
    sent = west.post("letters/with/EAST/", enclose="report:0").json()["id"]
    assert hill.get(f"letters/{sent}/enclosure/").status_code == 404
    assert hill.post(f"letters/{sent}/report/").status_code == 404


def test_an_anonymous_game_names_nobody_and_no_seed(pair):
    game, west, east = pair
    User.objects.filter(username="west").update(username="valeria")
    west.post("letters/with/EAST/", text="Hail")
    west.post("letters/herald/", text="Hail")
    paths = ("/lobby/", "table/", "log/", "letters/", "letters/with/WEST/", "letters/herald/")
    for answer in map(east.get, paths):
        assert answer.status_code == 200
        assert "valeria" not in answer.text
        assert game.seed not in answer.text


def test_a_deleted_players_letters_stay_with_those_who_got_them(pair, client):
    game, west, east = pair
    west.post("letters/with/EAST/", text="Farewell")
    delete_account(account("west"))
    (letter,) = east.get("letters/with/WEST/").json()["results"]
    assert (letter["text"], letter["earlier_ruler"]) == ("Farewell", True)
    client.force_login(account("east"))
    assert "Farewell" in client.get(f"/games/{game.pk}/letters/with/WEST/").text
    assert west.get("/me/").status_code == 401
