"""A game's level, length and secrecy, from wherever it is opened to its turns and its export."""

import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from engine.rulers.levels import Level
from engine.world.tuning import Tuning
from games.models import Game
from games.seating import go_away
from kingdoms.storage import tuning_of, view_of
from tests.support.exports import exported, imported
from tests.support.games import MARCHES, account, run, seat, start
from turns import inputs


def options(game):
    assert game.secret_standings != tuning_of(game).calendar.publish_standings
    return game.level, game.length, game.secret_standings


def newgame(*flags):
    call_command("newgame", "Marches", f"--scenario={MARCHES}", *flags, stdout=StringIO())
    return Game.objects.first()


def test_the_computer_rules_at_the_games_level_and_stands_in_at_its_best(db, monkeypatch):
    asked, complete_sheets = {}, inputs.complete_sheets

    def watched(*arguments, levels, **more):
        asked.update(levels)
        return complete_sheets(*arguments, levels=levels, **more)

    monkeypatch.setattr(inputs, "complete_sheets", watched)
    game = start(level="easy")
    go_away(seat(game, "EAST"), 1, 2)
    run(game)

    assert (asked["SOUT"], asked["VALE"], asked["EAST"]) == (Level.EASY, Level.EASY, Level.HARD)


def test_the_site_offers_every_level_of_the_engine():
    assert [value for value, _ in Game._meta.get_field("level").choices] == list(Level)


def test_newgame_takes_the_options_and_an_export_keeps_them(db, tmp_path):
    usual = newgame()
    chosen = newgame("--level=Hard", "--length=short", "--secret-standings")

    assert options(usual) == ("normal", "full", False)
    assert options(chosen) == ("hard", "short", True)
    for game in (usual, chosen):
        folder = tmp_path / str(game.pk)
        folder.mkdir()
        assert options(imported(exported(game, folder))) == options(game)


def test_newgame_names_the_levels_to_one_who_gives_another(db):
    with pytest.raises(CommandError, match=r"easy.*normal.*hard"):
        newgame("--level=brutal")


def test_play_now_offers_a_newcomer_easy_and_a_veteran_their_last_choice(db, client):
    def offered():
        return client.get("/play/").context["options"].initial

    assert offered() == {"level": "easy", "length": "full"}

    client.post("/play/", {"level": "hard", "length": "short"})

    game = Game.objects.get()
    assert options(game) == ("hard", "short", False)
    assert tuning_of(game) == Tuning().short()
    assert offered() == {"level": "hard", "length": "short"}
    assert "<dt>Computer</dt><dd>Hard</dd>" in client.get(f"/games/{game.pk}/").text


@pytest.mark.parametrize("field", ["level", "length"])
def test_play_now_refuses_a_choice_that_it_did_not_offer(db, client, field):
    response = client.post("/play/", {field: "brutal"})

    assert response.status_code == 400
    assert f"There is no such {field}" in response.text
    assert not Game.objects.exists()


def test_the_choice_outlasts_signing_up(db, client, settings):
    settings.HYBORIA_GUESTS = False

    sent_to = client.post("/play/", {"level": "hard", "length": "short"}, follow=True)

    back = sent_to.wsgi_request.GET["next"]
    assert client.get(back).context["options"].initial == {"level": "hard", "length": "short"}


def test_they_are_chosen_in_the_console_and_on_opening_a_game(db, client):
    client.force_login(account("gm", is_staff=True))
    chosen = {"name": "Ours", "level": "easy", "secret_standings": "on", "allotment": "pick"}
    console = {"time_zone": "UTC", "missed_turns_allowed": 3, "contact": "open"}

    client.post(reverse("admin:games_game_add"), chosen | console)
    client.post(reverse("lobby:friends"), chosen | {"players": 2, "heart": "AQUI"})

    assert [options(game) for game in Game.objects.all()] == [
        ("easy", "short", True),
        ("easy", "full", True),
    ]


def test_a_short_game_has_lower_pars_and_ends_after_its_omens_about_turn_twenty(db):
    full, short = newgame("--seed=1"), newgame("--seed=1", "--length=short")
    assert (
        view_of(short, "WEST").standing.pars["land"] < view_of(full, "WEST").standing.pars["land"]
    )

    while not short.is_finished:
        run(short)

    view = view_of(short, "WEST")
    assert view.ending.cause == "ice-age"
    assert 18 <= view.ending.turn <= 22
    assert view.standing.published.turn == view.ending.turn - 1


def test_a_running_game_keeps_its_pars_when_its_scenario_is_refitted(db, tmp_path):
    folder = shutil.copytree(MARCHES, tmp_path / "marches")
    game = start(scenario=folder)
    promised = view_of(game, "WEST").standing.pars
    (file,) = folder.rglob("WEST.toml")
    file.write_text(file.read_text().replace("par = ", "par = 1", 1))

    run(game)

    assert view_of(game, "WEST").standing.pars == promised
    assert view_of(start(scenario=folder), "WEST").standing.pars != promised


def test_my_games_tells_solo_games_apart_by_level_and_length(db, client):
    start(("WEST",), solo=True, gms=[], level="easy")
    start(("WEST",), solo=True, gms=[], level="hard", ice_age_earliest=18, ice_age_latest=22)
    client.force_login(account("west"))

    page = client.get("/games/mine/").text

    assert "Solo game · easy<" in page
    assert "Solo game · hard, short<" in page


def test_the_console_names_the_level_and_says_when_the_standings_are_secret(db, client):
    game = start(level="hard", secret_standings=True)
    client.force_login(account("gm"))

    page = client.get(f"/admin/games/game/{game.pk}/change/").text

    assert "hard computer · secret standings" in page
