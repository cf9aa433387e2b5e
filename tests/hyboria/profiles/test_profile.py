import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Game, User
from hyboria.api.models import Token
from tests.support.careers import begin, finished, play
from tests.support.comparing import without_tokens
from tests.support.games import account


def address(name):
    return reverse("profiles:profile", args=[name])


def by_api(client, name, reader="reader"):
    token = {"Authorization": f"Bearer {Token.issue(account(reader), 'a bot')}"}
    return client.get(f"/api/v1{address(name)}", headers=token)


@pytest.mark.parametrize("database", ["db", "postgres_db"])
def test_a_profile_gives_finished_games_skill_and_share(request, database, client):
    request.getfixturevalue(database)
    game = finished("ann", "bo")
    play(begin(9, WEST="ann", EAST="bo"), missing=["WEST"])

    profile = by_api(client, "ANN").json()
    (row,) = profile.pop("games")["results"]
    assert profile == {
        "username": "ann",
        "skill": 1105,
        "provisional": True,
        "rated_games": 1,
        "share": 66,
        "turns_handed_in": 2,
        "turns_due": 3,
        "shared_games": 1,
        "wins": 1,
    }
    assert (row["id"], row["kingdom"], row["place"], row["turns"]) == (game.pk, "WEST", 1, 2)
    page = client.get(address("ann")).text
    assert all(words in page for words in ("1105", "+105", "66%", "2 of the last 3", "Won"))


def test_nothing_in_an_anonymous_game_changes_a_profile_until_it_ends(db, client):
    def shown():
        pages = [without_tokens(client.get(address(name)).text) for name in ("ann", "bo")]
        return pages, by_api(client, "ann").content

    finished("ann", "bo")
    before = shown()
    game = begin(3, WEST="ann", EAST="bo", anonymous=True, missed_turns_allowed=1)
    for _ in range(2):
        assert shown() == before
        play(game, missing=["WEST"])
    assert shown() == before
    assert "/players/" not in client.get(reverse("lobby:game", args=[game.pk])).text

    play(game)
    assert by_api(client, "ann").json()["share"] == 60


def test_an_unlisted_game_is_named_only_to_those_who_may_see_it(db, client):
    game = finished("ann", "bo", listed=False)
    Game.objects.update(name="Our secret war")

    page = client.get(address("ann")).text
    assert "A private game" in page
    assert "secret war" not in page
    assert f"/games/{game.pk}/" not in page
    (row,) = by_api(client, "ann").json()["games"]["results"]
    assert (row["id"], row["name"]) == (None, None)

    assert "secret war" in by_api(client, "ann", reader="bo").text
    client.force_login(account("bo"))
    assert "secret war" in client.get(address("ann")).text


@pytest.mark.parametrize("change", [{"is_guest": True}, {"is_active": False}, {"username": "x"}])
def test_a_name_is_linked_only_while_it_has_a_profile(db, client, change):
    game = finished("ann", "bo")
    pages = [f"/games/{game.pk}/", f"/games/{game.pk}/record/"]
    pages += ["/hall-of-fame/", "/hall-of-fame/WEST/"]
    assert all(address("ann") in client.get(page).text for page in pages)

    User.objects.filter(username="ann").update(**change)
    assert not any(address("ann") in client.get(page).text for page in pages)
    assert client.get(address("ann")).status_code == by_api(client, "ann").status_code == 404


@pytest.mark.parametrize("name", ["..", "Конан", "a+b@c", "1" * 25, "a/b?c#d%20 <e>"])
def test_an_odd_name_has_a_profile(db, client, name):
    client.force_login(account(name))
    assert address(name) in client.get(reverse("account")).text
    assert client.get(address(name)).context["profile"].username == name
    assert by_api(client, name).json()["username"] == name


def test_more_games_take_no_more_queries(db, client):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(address("ann"))
        return len(made)

    finished("ann", "bo")
    cold, warm = queries(), queries()
    for rival in ("cy", "di", "ed"):
        finished(rival, "ann")
    assert (queries(), queries()) == (cold, warm)


@pytest.mark.parametrize("anonymous", [False, True])
def test_the_organiser_is_linked_unless_the_game_is_anonymous(db, client, anonymous):
    game = begin(WEST="ann", organiser=account("bo"), anonymous=anonymous)
    page = client.get(reverse("lobby:game", args=[game.pk])).text
    assert (address("bo") in page) != anonymous
