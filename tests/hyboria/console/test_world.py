import json

import pytest
from django.urls import reverse

from kingdoms.models import Army, Character, Kingdom, Province
from kingdoms.storage import report_of, view_of
from kingdoms.storage.world import load_world
from tests.support.games import account, run, start
from turns import position
from turns.ending import end_game
from turns.rules.game import play_turn

pytestmark = pytest.mark.django_db

ROWS = {
    "kingdom": (Kingdom, {"code": "WEST"}),
    "province": (Province, {"number": 4}),
    "capital": (Province, {"number": 1}),
    "character": (Character, {"code": "WEST-CHA"}),
    "army": (Army, {"kingdom": "WEST", "code": "IA-1"}),
}


@pytest.fixture
def gm(client, game):
    client.force_login(account("gm"))
    return client


def url_of(name):
    model, key = ROWS[name]
    row = model.objects.get(**key)
    return reverse(f"admin:kingdoms_{model._meta.model_name}_change", args=[row.pk])


def edit(client, name, /, **changes):
    """Open a row's form, change some of its fields and save it. Returns its errors, as text."""
    form = client.get(url_of(name)).context["adminform"].form
    response = client.post(url_of(name), {field.name: field.value() for field in form} | changes)
    return response.context["adminform"].form.errors.as_text() if response.context else ""


def test_an_edit_reaches_the_view_but_not_the_report_and_players_learn_no_details(gm, game):
    run(game, 3)
    report, rival = report_of(game, "WEST"), view_of(game, "EAST")

    assert edit(gm, "character", name="Olmec the Red", wounds=1) == ""

    courtier = view_of(game, "WEST").court.characters["WEST-CHA"]
    assert (courtier.name, courtier.wounds) == ("Olmec the Red", 1)
    assert (report_of(game, "WEST"), view_of(game, "EAST")) == (report, rival)
    assert "Olmec" in game.acts.get(kind="edit").secret
    notice = account("east").notices.first().text
    assert "edited the world" in notice
    assert "Olmec" not in notice


@pytest.mark.parametrize("name", ROWS)
def test_saving_a_form_untouched_is_no_edit(gm, game, name):
    run(game)
    assert edit(gm, name) == ""
    assert not game.acts.filter(kind="edit").exists()


def test_a_province_given_away_changes_its_garrison_and_the_game_plays_on(gm, game):
    assert edit(gm, "province", owner="east") == ""
    armies = load_world(game).armies
    assert ("PA-4" in armies["WEST"], "PA-4" in armies["EAST"]) == (False, True)
    assert 4 in view_of(game, "EAST").provinces
    run(game, 2)


def test_troops_are_edited_by_count_and_newcomers_get_ids_of_their_own(gm, game):
    before = load_world(game)
    veteran = before.armies["WEST"]["IA-1"].troops[0]

    assert edit(gm, "army", troops=f"1 {veteran.type}\r\n2 Mammoths", province=3) == ""

    first, *newcomers = load_world(game).armies["WEST"]["IA-1"].troops
    raised = before.kingdoms["WEST"].troops_raised
    assert first == veteran
    assert [troop.id for troop in newcomers] == [raised + 1, raised + 2]


@pytest.mark.parametrize(
    ("name", "changes", "complaint"),
    [
        ("kingdom", {"monarch": "EAST-1"}, "is not at the court of WEST"),
        ("kingdom", {"capital": 999}, "no land province 999"),
        ("kingdom", {"rest": "{}"}, "Keep exactly these keys"),
        ("capital", {"owner": "EAST"}, "Move the capital first"),
        ("province", {"owner": "OZ"}, "not the code of a kingdom"),
        ("province", {"ruler": "EAST-1"}, "must be at the court of WEST"),
        ("character", {"army": "IA-9"}, "has no army"),
        ("character", {"province": 999, "army": ""}, "no province 999"),
        ("army", {"province": 21}, "is a seazone"),
        ("army", {"province": 999}, "no province 999"),
        ("army", {"province": 6}, "neither its own nor an ally’s"),
        ("army", {"troops": "3 dragons"}, "no type “dragons”"),
        ("army", {"troops": "many archers"}, "a number and then a type"),
        ("army", {"turn": 7}, "Turn 7 is not open"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused_in_words(gm, game, name, changes, complaint):
    before = load_world(game)
    assert complaint in edit(gm, name, **changes)
    assert load_world(game) == before


def test_other_details_of_the_wrong_type_are_refused(gm):
    rest = Kingdom.objects.get(code="WEST").rest | {"allies": 3}
    assert "cannot be read" in edit(gm, "kingdom", rest=json.dumps(rest))


def test_an_edit_after_which_the_turn_would_crash_is_refused(gm, monkeypatch):
    def play(scenario, tuning, seed, world, *rest):
        assert world.kingdoms["WEST"].treasury != 13
        return play_turn(scenario, tuning, seed, world, *rest)

    monkeypatch.setattr(position, "play_turn", play)
    assert "would fail after this edit" in edit(gm, "kingdom", treasury=13)


def test_a_host_who_plays_sees_no_row_or_history_until_the_game_ends(client):
    host = account("west", is_staff=True, is_superuser=True)
    game = start()
    client.force_login(host)
    for name, (model, _) in ROWS.items():
        listing = client.get(reverse(f"admin:kingdoms_{model._meta.model_name}_changelist"))
        assert listing.context["cl"].result_count == 0
        assert "because you play there" in listing.text
        for url in (url_of(name), url_of(name).replace("change", "history")):
            assert client.get(url).url == reverse("admin:index")

    end_game(game, 1, account("gm"))

    assert {client.get(url_of(name)).status_code for name in ROWS} == {200}
    assert client.post(url_of("army")).status_code == 403


def test_a_table_shows_one_game_at_a_time_and_offers_only_the_latest(gm, game, monkeypatch):
    monkeypatch.setattr("hyboria.console.world.GAMES_OFFERED", 1)
    middle, latest = start(), start()

    def listing(**query):
        page = gm.get(reverse("admin:kingdoms_kingdom_changelist"), query)
        offered = [each for each in (game, middle, latest) if f'"?game={each.pk}"' in page.text]
        return {row.game for row in page.context["cl"].result_list}, offered

    assert listing() == ({latest}, [latest])
    assert listing(game=game.pk) == ({game}, [game, latest])
