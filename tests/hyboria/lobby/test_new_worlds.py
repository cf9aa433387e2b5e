"""“A new world”: opening a game on one, drawing it again, and playing one alone."""

from dataclasses import replace

import lxml.html
import pytest
from django.db import connection

from engine.scenarios.loading import open_scenario
from games.joining import enter_draw, take_seat
from games.models import Game, Heartbeat, Notice, User
from games.news import load_news
from games.refusal import Refusal
from hyboria.archive.hall import record_results
from hyboria.lobby.organiser import redrawing
from hyboria.lobby.organiser.new_game import OpenGameForm
from hyboria.lobby.organiser.opening import start_now
from hyboria.lobby.organiser.redrawing import draw_again
from hyboria.profiles.skill import skill_of
from kingdoms.models import Document
from kingdoms.storage import drawing_of, scenario_of, tuning_of
from tests.support.exports import command, exported, imported
from tests.support.forms import browser_of, form_in, form_on
from tests.support.games import account, run, write
from turns import new_worlds
from turns.starting import begin_game
from turns.sweep import sweep

pytestmark = pytest.mark.django_db


def open_game(players=2, **options):
    asked = {"name": "Ours", "players": players, "new_world": True, "world_seed": "one", **options}
    form = OpenGameForm(asked | {"listed": True})
    assert form.is_valid(), form.errors
    return form.save(account("ann"))


def join(game, name, **which):
    return take_seat(game, game.seats.free().filter(**which).first().kingdom, account(name))


def last_notice(name):
    return load_news(Notice.objects.filter(user__username=name).latest("pk").facts)


def playable(game):
    return {code: realm.name for code, realm in scenario_of(game).realms.items() if realm.playable}


def fresh(game):
    return Game.objects.get(pk=game.pk)


def test_a_seed_gives_the_same_map_but_other_dice_and_each_length_is_the_peoples_own():
    short, full = open_game(), open_game(length="full")
    assert (scenario_of(short), drawing_of(short)) == (scenario_of(full), drawing_of(full))
    assert short.seed != full.seed and short.ranked
    assert [tuning_of(game).calendar.ice_age for game in (short, full)] == [(18, 22), (40, 55)]
    page = browser_of().get(f"/games/{short.pk}/").text
    assert "one, for 2 players" in page and "data-atlas" in page
    assert short.seed not in page and "Draw again" not in page


def test_a_lone_team_gets_as_many_rivals():
    game = open_game(teams=1)
    assert (game.seats.count(), game.seats.filter(team=1, in_lobby=True).count()) == (4, 2)
    draw_again(game, 3, "two", account("ann"))
    assert (game.seats.count(), game.seats.filter(team=1, in_lobby=True).count()) == (6, 3)


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"players": 37}, "room for 36 players at most"),
        ({"players": 19, "teams": 1}, "at most 18 players"),
        ({"world_seed": "a b"}, "plain letters, digits and hyphens"),
        ({"heart": "AQUI"}, "A new world has kingdoms of its own"),
        ({"new_world": False, "world_seed": "one"}, "Only a new world has a seed"),
    ],
)
def test_a_world_that_cannot_be_drawn_is_explained(typed, fault):
    assert fault in str(
        OpenGameForm({"name": "Ours", "players": 2, "new_world": True} | typed).errors
    )


def test_a_hosts_world_lends_its_peoples(added_world):
    game = open_game(world="marches")
    assert game.peoples == "marches" and scenario_of(game).wanderer.name == "Torvald Greycloak"
    added_world.write("scenario.toml", "")
    with pytest.raises(Refusal, match="no longer has this world’s peoples"):
        draw_again(game, None, "", account("ann"))


@pytest.mark.parametrize("database", ["db", "postgres_db"])
@pytest.mark.django_db(transaction=True)
def test_everybody_keeps_their_seat_and_side_and_is_told(request, database):
    request.getfixturevalue(database)
    game = open_game(4, teams=2)
    before = [join(game, name, team=team) for name, team in (("bo", 2), ("cy", 2), ("di", 1))]
    tenures = [seat.tenures.get().pk for seat in before]
    draw_again(game, 6, "two", account("ann"))
    after = [game.seats.get(player=seat.player) for seat in before]
    assert [(seat.team, seat.tenures.get().pk) for seat in after] == list(
        zip((2, 2, 1), tenures, strict=True)
    )
    assert dict(game.seats.values_list("kingdom", "kingdom_name")) == playable(fresh(game))
    assert sorted(game.seats.values_list("team", flat=True)) == [1, 1, 1, 2, 2, 2]
    assert f"will rule {after[0].kingdom_name}." in last_notice("bo").without_deadline()

    join(game, "ed", team=2)
    with pytest.raises(Refusal, match="One team has more players than would fit"):
        draw_again(fresh(game), 4, "one", account("ann"))
    assert (fresh(game).world_seed, game.seats.count(), game.seats.held().count()) == ("two", 6, 4)

    sweep(lambda *turn: None)
    assert Document.objects.filter(disposable=True).count() == 2
    start_now(fresh(game), account("ann"))
    assert browser_of(account("bo")).get(f"/games/{game.pk}/report/").status_code == 200


def test_those_in_the_draw_stay_in_it_and_are_asked_for_their_wishes():
    game = open_game(4, allotment="draw")
    for name in ("bo", "cy", "di"):
        enter_draw(game, account(name), list(playable(game))[:2])
    with pytest.raises(Refusal, match="3 have joined"):
        draw_again(game, 2, "", account("ann"))
    draw_again(game, None, "two", account("ann"))
    assert list(game.candidates.values_list("wishes", flat=True)) == [[], [], []]
    assert "make your wishes again" in last_notice("cy").without_deadline()


def test_nothing_that_was_chosen_on_the_old_map_is_acted_on():
    game = open_game(3)
    join(game, "cy")
    ann, bo, page = browser_of(account("ann")), browser_of(account("bo")), f"/games/{game.pk}/"
    pressed, other_tab = (form_on(ann, page, "Draw again") for _ in range(2))
    stale = [
        (ann, other_tab),
        (ann, form_on(ann, f"{page}organise/start/", "Start now")),
        (bo, form_on(bo, page, f"Take {game.seats.free().first().kingdom_name}")),
    ]
    assert "The world is drawn again." in pressed.send(ann, follow=True).text
    seed = fresh(game).world_seed
    pressed.send(ann)
    for client, form in stale:
        assert "The world has been drawn again." in form.send(client, follow=True).text
    game = fresh(game)
    assert game.world_seed == seed != "one" and game.is_forming and game.seats.held().count() == 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("meanwhile", ["started", "drawn", "filled"])
def test_drawing_holds_no_transaction_and_yields_to_what_happened_meanwhile(monkeypatch, meanwhile):
    game, ann = open_game(3), account("ann")
    join(game, "bo")

    def draw_slowly(recipe, asker):
        assert not connection.in_atomic_block
        monkeypatch.undo()
        if meanwhile == "started":
            start_now(fresh(game), ann)
        elif meanwhile == "drawn":
            draw_again(fresh(game), None, "three", ann)
        else:
            join(game, "cy"), join(game, "di")
        return new_worlds.draw_world(recipe, asker)

    monkeypatch.setattr(redrawing, "draw_world", draw_slowly)
    with pytest.raises(Refusal, match=r"already started|changed meanwhile|3 have joined"):
        draw_again(game, 2, "two", ann)
    assert fresh(game).world_seed != "two" and game.seats.count() == 3


def test_a_game_is_not_founded_on_a_world_that_it_no_longer_has():
    game = open_game()
    draw_again(fresh(game), None, "two", account("ann"))
    with pytest.raises(Refusal, match="has just been drawn again"):
        begin_game(game)
    assert fresh(game).is_forming


def test_the_sweep_deletes_only_the_new_worlds_that_no_game_has(game):
    kept, redrawn, deleted = open_game(), open_game(), open_game(world_seed="three")
    draw_again(redrawn, None, "two", account("ann"))
    deleted.delete()
    others = set(Document.objects.filter(disposable=False))
    game.delete()
    Heartbeat.objects.update(tidied_at=None)
    sweep(lambda *turn: None)
    settings = (fresh(kept).setting, fresh(redrawn).setting)
    in_use = {document for each in settings for document in (each.scenario, each.drawing)}
    assert set(Document.objects.all()) == in_use | others


def test_it_counts_for_skill_but_not_for_the_hall_and_travels_in_an_export(monkeypatch, tmp_path):
    monkeypatch.setattr("turns.starting.SHORT_GAME", (2, 2))
    game = open_game()
    seats = [join(game, name) for name in ("ann", "bo")]
    start_now(game, account("ann"))
    for _ in range(2):
        for seat in seats:
            write(game, seat.kingdom, "")
        run(game)
    record_results()
    assert fresh(game).is_finished and not game.results.exists()
    assert skill_of(account("ann").pk).games == 1
    assert browser_of().get(f"/games/{game.pk}/record/").status_code == 200
    path = exported(game, tmp_path)
    command("verify", path)
    copy = imported(path)
    assert (copy.world_seed, copy.peoples) == ("one", "hyboria")
    assert scenario_of(copy) == scenario_of(game)


def test_a_guest_looks_a_world_over_and_nothing_is_stored_until_they_play():
    guest = browser_of()
    first, second = (guest.get("/new-world/?players=2").url for _ in range(2))
    assert first != second
    page = lxml.html.fromstring(guest.get(first).text)
    assert guest.get(page.xpath("//use/@href")[0].partition("#")[0]).status_code == 200
    links = page.xpath("//li[@class='card exhibit']//a")
    assert len(links) == 2 and not (Document.objects.exists() or User.objects.exists())

    exhibit = guest.get(links[1].get("href"))
    name = lxml.html.fromstring(exhibit.text).xpath("//form//button[@class='primary large']")[0]
    report = form_in(exhibit, name.text).send(guest, follow=True)
    game = Game.objects.get()
    assert report.status_code == 200 and game.seats.held().get().title == links[1].text
    assert first == f"/new-world/2/{game.world_seed}/" and game.world_seed != game.seed
    assert game.solo and tuning_of(game).calendar.ice_age == (18, 22)


def test_a_new_world_of_orcs_is_played_for_the_crown_at_its_full_length():
    guest = browser_of()
    page = guest.get("/worlds/ork/new-world/3/one/")
    report = form_in(page, "Play now").send(guest, follow=True)
    tuning = tuning_of(Game.objects.get())
    assert "Wake up, Boss." in report.text
    assert tuning.rules.crown
    assert tuning.calendar.ice_age == open_scenario("ork").tuning.calendar.ice_age


def test_friends_who_open_a_game_of_orcs_are_not_cut_off_from_the_crown():
    ann = browser_of(account("ann"))
    form = form_on(ann, "/games/new/?world=ork&length=short", "Open the game")
    form.send(ann, name="Ours")
    assert tuning_of(Game.objects.get()).calendar.ice_age == (36, 40)


def test_friends_can_be_given_the_map_that_one_has_looked_over():
    ann = browser_of(account("ann"))
    page = lxml.html.fromstring(ann.get("/new-world/3/one/").text)
    link = page.xpath("//a[.='open a game for friends on it']/@href")[0]
    form_on(ann, link, "Open the game").send(ann, name="Ours")
    assert scenario_of(Game.objects.get()).name.lower() == page.xpath("//h1")[0].text.lower()


def test_bad_numbers_and_seeds_draw_nothing(client, settings, monkeypatch):
    monkeypatch.setattr(new_worlds, "make_world", None)
    for players in ("1", "37", "many", ""):
        assert "Give a number from 2 to 36." in client.get(f"/new-world/?players={players}").text
    assert "plain letters" in client.get("/new-world/?players=2&world_seed=a/b").text
    for address in ("/new-world/37/one/", f"/new-world/2/{'x' * 65}/"):
        assert client.get(address).status_code == 404
    settings.HYBORIA_GUESTS = False
    assert client.get("/new-world/2/one/").url == "/accounts/signup/?next=/new-world/2/one/"


def test_drawing_is_limited_but_looking_again_is_not(client, monkeypatch):
    monkeypatch.setattr(new_worlds, "NEW_WORLDS", replace(new_worlds.NEW_WORLDS, count=1))
    seen = [client.get(f"/new-world/2/{seed}/").status_code for seed in ("two", "two", "three")]
    assert seen == [200, 200, 429]
    game, ann = open_game(), browser_of(account("ann"))
    again = form_on(ann, f"/games/{game.pk}/", "Draw again").send(ann)
    assert "The limit is 1 new worlds" in again.text and fresh(game).world_seed == "one"
