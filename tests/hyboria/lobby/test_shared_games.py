from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse
from icalendar import Calendar

from engine.scenarios import default_scenario
from games.deadlines import set_deadline
from games.gm_actions import announce, renew_invitation
from games.models import Game
from games.seating import seat_player
from tests.support.games import MARCH, OTHER_MARCH, account, form, run, seat, start, write
from turns.neighbourhood import neighbourhood

pytestmark = pytest.mark.django_db

NOON = datetime(2100, 7, 4, 12, tzinfo=UTC)


def page(client, route, *args):
    return client.get(reverse(route, args=args), follow=True)


def press(client, route, game, **fields):
    return client.post(reverse(f"lobby:{route}", args=[game.pk]), fields, follow=True)


def test_an_unlisted_game_is_reached_only_by_its_link_until_that_is_renewed(client):
    game = form(listed=False)
    client.force_login(account("valeria"))
    assert page(client, "lobby:game", game.pk).status_code == 404
    assert press(client, "take", game, kingdom="WEST").status_code == 404
    assert "The Marches" not in page(client, "lobby:games").text

    invited = page(client, "lobby:invitation", game.invitation).text
    assert "Choose your kingdom" in invited
    assert game.invitation not in invited
    assert "By invitation" in page(client, "lobby:games").text

    renew_invitation(game, account("gm"))
    assert page(client, "lobby:game", game.pk).status_code == 404
    assert "does not work" in page(client, "lobby:invitation", game.invitation).text


def test_nobody_joins_or_sees_anothers_solo_game(client, solo_game):
    Game.objects.update(listed=True)
    client.force_login(account("valeria"))
    assert page(client, "lobby:invitation", solo_game.invitation).status_code == 404
    assert page(client, "lobby:game", solo_game.pk).status_code == 404


def test_a_solo_game_can_be_deleted_after_being_asked(client, solo_game):
    client.force_login(account("west"))
    assert "Delete this game" in page(client, "lobby:game", solo_game.pk).text
    assert "cannot be undone" in page(client, "lobby:resign", solo_game.pk).text
    press(client, "resign", solo_game)
    assert not Game.objects.exists()


def test_the_games_page_keeps_text_as_text_and_announcements_for_its_players(client):
    game = start(listed=True, house_rules="No <b>ganging</b> up")
    announce(game, "Meet <i>here</i>", account("gm"))
    write(game, "EAST", "")
    public = page(client, "lobby:game", game.pk).text
    client.force_login(account("west"))
    own = page(client, "lobby:game", game.pk).text

    assert "No &lt;b&gt;ganging" in public
    assert "Meet" not in public
    assert "Meet &lt;i&gt;here" in own
    assert "1 of 2 ready" in own
    assert game.seed_hash in own
    assert game.seed not in own


@pytest.mark.parametrize("kingdom", ["", "NOWHERE", "WE\0ST?", "x" * 5000])
def test_a_kingdom_that_does_not_exist_is_refused_in_words(client, kingdom):
    client.force_login(account("valeria"))
    assert "not free" in press(client, "take", form(), kingdom=kingdom).text
    assert "that are free" in press(client, "wish", form(allotment="draw"), wish=f"{kingdom}!").text


def test_an_absence_must_be_of_a_sensible_length_and_name_the_open_turn(client, game):
    client.force_login(account("west"))
    assert "1 to 10 turns" in press(client, "away", game, turn=1, turns=99).text
    run(game)
    assert "already been run" in press(client, "away", game, turn=1, turns=2).text
    assert not seat(game, "WEST").away


def test_my_games_puts_the_nearest_deadline_first_in_the_players_own_zone(client):
    client.force_login(account("west", time_zone="Asia/Tokyo"))
    sooner, later, done = start(), start(), start()
    set_deadline(sooner, 1, NOON, None)
    set_deadline(later, 1, NOON + timedelta(days=1), None)
    write(done, "WEST", MARCH)

    response = page(client, "lobby:my_games")

    groups = {name: [s.game for s in seats] for name, seats in response.context["groups"].items()}
    assert groups == {"Awaiting your orders": [sooner, later], "Nothing due": [done]}
    assert "Sun 4 Jul, 21:00 JST" in response.text


def test_a_reader_with_no_zone_is_told_in_which_the_log_is_kept(client):
    game = start(time_zone="Asia/Tokyo")
    announce(game, "Play on.", account("gm"))
    game.acts.update(at=NOON)
    client.force_login(account("west"))
    text = client.get(f"/games/{game.pk}/").text
    assert "4 July, 21:00 JST" in text
    assert "4 Jul, 21:00 JST" in text


def test_the_calendar_follows_a_deadline_and_its_old_address_dies(client, game):
    name = "Blood, iron; and\r\nEND:VEVENT " + "é" * 60
    Game.objects.update(name=name)
    client.force_login(account("west"))
    address = client.post(reverse("lobby:renew_calendar"), follow=True).context["calendar"]

    def only_event():
        [event] = Calendar.from_ical(type(client)().get(address).content).events
        return event

    set_deadline(game, 1, NOON, None)
    first = only_event()
    set_deadline(game, 1, NOON + timedelta(hours=5), None)

    assert first["summary"] == f"{name}: turn 1 is due".replace("\r", "")
    assert (first.start, only_event().start) == (NOON, NOON + timedelta(hours=5))
    assert first["uid"] == only_event()["uid"]
    client.post(reverse("lobby:renew_calendar"))
    assert client.get(address).status_code == 404


def test_a_download_holds_ones_own_orders_and_letters_and_not_an_heirs(client, game):
    east = account("east").tenures.get()
    east.letters_sent.create(recipient=account("west").tenures.get(), turn=1, text="Peace?")
    write(game, "WEST", MARCH)
    run(game)
    seat_player(game, "WEST", account("heir"), replace=True)
    write(game, "WEST", OTHER_MARCH)
    east.letters_sent.create(recipient=account("heir").tenures.get(), turn=2, text="War!")
    client.force_login(account("west"))

    response = page(client, "lobby:my_data")

    [reign] = response.json()["reigns"]
    assert (reign["kingdom"], list(reign["orders"])) == ("WEST", ["1"])
    assert [(each["from"], each["text"]) for each in reign["letters_received"]] == [
        ("EAST", "Peace?")
    ]
    for secret in (game.seed, account("west").password, "heir"):
        assert secret not in response.text


def test_each_kingdom_offered_to_friends_borders_another():
    scenario = default_scenario()
    group = neighbourhood(scenario, "AQUI", 5)
    assert len(set(group)) == 5
    for place, code in enumerate(group[1:], 1):
        borders = {n for home in scenario.homelands[code] for n in scenario.lands[home].neighbours}
        assert {scenario.lands[province].home for province in borders} & set(group[:place])


def test_a_conquered_player_is_offered_the_computers_kingdoms_and_takes_one(client, game):
    game.seats.update(in_lobby=False)
    game.seats.filter(kingdom="WEST").update(fallen=True)
    client.force_login(account("west"))
    offer = page(client, "lobby:game", game.pk).text
    assert "Your reign in Westmark is over" in offer
    assert 'name="kingdom" value="HILL"' in offer
    assert "You rule Hillmark" in press(client, "take", game, kingdom="HILL").text


@pytest.mark.parametrize("onward", ["/games/", "//elsewhere.example/", "lobby:nowhere"])
def test_a_guest_who_keeps_the_account_goes_back_only_to_a_page_of_this_site(client, onward):
    client.force_login(account("guest-1", is_guest=True))
    details = {"username": "valeria", "password1": "red-nails-1936"}
    response = client.post(reverse("keep_account", query={"next": onward}), details)
    assert response.url == (onward if onward == "/games/" else "/")


def test_the_lobby_turns_its_pages(client, monkeypatch):
    monkeypatch.setattr("hyboria.lobby.lists.GAMES_A_PAGE", 1)
    for name in ("First", "Second", "Third"):
        form(name=name)
    page = client.get("/games/?page=2").text
    assert "Second" in page and "Page 2 of 3" in page
    assert '"?page=1">← Previous' in page and '"?page=3">Next' in page
