"""Every release opens what any earlier one has stored. See “Stored data” in docs/architecture.md.

If a test here fails, mend the code: the fixtures stand for games that people are playing.
"""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from enum import Enum

import pytest
from django.apps import apps
from django.conf import global_settings
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.utils import timezone
from django.utils.html import escape
from msgspec import defstruct

from engine.events.battles import BattleFought
from engine.events.orders import Outcome
from engine.orders.war.forms.attack import Attack
from games.models import Game, HandIn, Turn
from kingdoms.models.records import FORMAT
from kingdoms.storage import report_of, report_turns, tuning_of, view_of
from kingdoms.storage.world import load_world
from orders.sheets import load_sheet
from tests.support.exports import imported
from tests.support.games import account, run, start
from tests.support.processes import ROOT, run_hyboria
from tests.support.sheets import Tab
from tests.support.stored_facts import facts_of
from tests.support.stored_names import broken_promises, names_in, read_names, stored_types
from turns.taking_back import take_back

FIXTURES = ROOT / "tests" / "fixtures"


@pytest.fixture(scope="module", params=range(1, FORMAT + 1), ids="format-{}".format)
def folder(request):
    return FIXTURES / f"format-{request.param}"


@pytest.fixture
def facts(folder):
    return json.loads((folder / "facts.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def upgraded(folder, tmp_path_factory):
    """The old database, as the first start of this release leaves it."""
    file = tmp_path_factory.mktemp("upgraded") / "hyboria.sqlite3"
    file.write_bytes(gzip.decompress((folder / "hyboria.sqlite3.gz").read_bytes()))
    setup = run_hyboria("setup", HYBORIA_DATA=file.parent)
    assert (setup.returncode, setup.stdout, setup.stderr) == (0, "", "")
    return file


@pytest.fixture
def old_games(upgraded, facts, transactional_db):
    """That database takes the place of the tests' own for a while."""
    connection.ensure_connection()
    with closing(sqlite3.connect(":memory:")) as own, closing(sqlite3.connect(upgraded)) as old:
        connection.connection.backup(own)
        old.backup(connection.connection)
        ContentType.objects.clear_cache()
        # The deadline that was frozen has long gone by.
        Turn.objects.filter(state=Turn.State.OPEN).update(deadline=timezone.now() + timedelta(1))
        yield {name: Game.objects.get(pk=key) for name, key in facts["ids"].items()}
        connection.ensure_connection()
        own.backup(connection.connection)
        ContentType.objects.clear_cache()


def page(client, address, **options):
    response = client.get(address, **options)
    assert response.status_code == 200, address
    return response.text


def plays_on(game):
    """Whatever the dice now say, each saved order is answered and the game goes on."""
    number = game.current_turn().number
    saved = {each.kingdom: load_sheet(each).orders for each in game.seats.held()}
    run(game, 3)
    assert game.current_turn().number == number + 3
    for kingdom, orders in saved.items():
        answered = {each.order for each in report_of(game, kingdom, number).events_of(Outcome)}
        # An attack that sends no army is the caretaker's to answer.
        given = {each for each in orders if not isinstance(each, Attack) or each.force}
        assert given
        assert given <= answered


def plays_to_the_end(game):
    while not game.is_finished:
        run(game)
    assert game.standings


def fights_its_set_piece_and_ends(game):
    number = game.current_turn().number
    (province,) = view_of(game, "WEST").wars.battles
    plays_on(game)
    fought = report_of(game, "WEST", number).events_of(BattleFought)
    assert province in {each.province for each in fought}
    plays_to_the_end(game)


def test_an_old_database_says_what_it_said(old_games, facts):
    assert {name: facts_of(game) for name, game in old_games.items()} == facts["games"]


def test_an_old_player_signs_in_and_finds_everything(old_games, facts, client, settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    game = f"/games/{old_games['running'].pk}/"
    client.post("/accounts/login/", {"login": "west", "password": facts["password"]})

    assert "The anvil" in page(client, game + "sheet/")
    assert escape(facts["letter"]) in page(client, game + "letters/with/SOUT/")
    assert escape(facts["note"]) in page(client, game + "provinces/5/")
    notices = page(client, "/notices/") + page(client, "/notices/?page=2")
    assert [text for text in facts["notices"] if escape(text) not in notices] == []
    for ending in ("", "map/", "map/1/", "chronicle/", "dossiers/", "record/", "sheet/2/"):
        page(client, game + ending)
    client.logout()
    bearer = {"Authorization": f"Bearer {facts['token']}"}
    assert "west" in page(client, "/api/v1/me/", headers=bearer)


def test_every_old_report_and_sheet_is_shown(old_games, client):
    game = old_games["running"]
    for each in game.seats.held():
        client.force_login(each.player)
        page(client, f"/games/{game.pk}/sheet/")
        for turn in report_turns(game, each.kingdom):
            for ending in ("/", ".txt"):
                report = page(client, f"/games/{game.pk}/report/{turn}{ending}")
                assert each.kingdom_name.lower() in report.lower()


def test_an_old_finished_game_keeps_its_record_and_its_honours(old_games, client):
    game = old_games["finished"]
    assert game.seed in page(client, f"/games/{game.pk}/record/")
    page(client, f"/games/{game.pk}/record/map/1/")
    page(client, f"/games/{game.pk}/record/reports/EAST/3/")
    assert f"/games/{game.pk}/" in page(client, "/hall-of-fame/WEST/")
    assert "Short games" in page(client, "/hall-of-fame/WEST/")


def test_the_steps_of_an_old_sheet_are_undone_and_redone(old_games):
    west = Tab(old_games["running"], "WEST")
    written = west.orders
    said = [west.do("undo")["said"] for _ in range(2)]
    assert (said, west.orders) == (["Undone: suggested orders.", "Undone: a first plan."], [])
    for _ in range(2):
        west.do("redo")
    assert west.orders == written


def test_an_old_game_plays_to_the_end(old_games):
    fights_its_set_piece_and_ends(old_games["running"])


def test_an_old_game_keeps_its_pars_and_its_secrets(old_games):
    game = old_games["running"]
    promised = {code: view_of(game, code).standing.pars for code in ("WEST", "EAST", "SOUT")}
    assert all(promised.values())

    run(game)

    assert {code: view_of(game, code).standing.pars for code in promised} == promised
    assert (game.level, game.secret_standings) == ("normal", True)
    assert not tuning_of(game).calendar.publish_standings


def test_volunteers_come_on_the_open_turn_of_an_old_game(old_games):
    game = old_games["running"]
    for code in ("WEST", "EAST", "SOUT"):
        promised = view_of(game, code).forces.volunteers
        assert load_world(game).kingdoms[code].volunteers == promised > 0


def test_the_last_turn_of_an_old_game_can_be_taken_back(old_games):
    game = old_games["running"]
    number = game.current_turn().number
    take_back(game, number, account("gm"))
    assert game.current_turn().number == number - 1
    plays_on(game)


def test_old_exports_are_imported_whole_and_play_to_the_end(folder, facts, db):
    games = {}
    for name, kept in facts["games"].items():
        seats = [f"--seat={kingdom}={kingdom.lower()}" for kingdom in kept["sheets"]]
        games[name] = imported(folder / f"{name}.hyboria", *seats, "--resume")

    assert {name: facts_of(game) for name, game in games.items()} == facts["games"]
    assert (games["running"].level, games["running"].secret_standings) == ("normal", True)
    fights_its_set_piece_and_ends(games["running"])


def test_an_old_scenario_folder_plays_a_whole_game(folder, facts, db):
    game = start(scenario=folder / "scenario", ice_age_earliest=10, ice_age_latest=10)
    run(game, 2)
    assert facts_of(game)["scenario"] == facts["games"]["running"]["scenario"]
    assert report_turns(game, "WEST") == [0, 1, 2]
    plays_to_the_end(game)


def test_no_stored_name_is_renamed_or_removed():
    frozen = read_names(FIXTURES / f"format-{FORMAT}" / "names.txt")
    assert list(broken_promises(frozen, names_in(stored_types()))) == []


ID, SPEED = ("id", int), ("speed", int, 1)


def shape(*fields, **options):
    return names_in({"troop": [defstruct("Troop", fields, **options)]})


def one_of(*values):
    return "arm", Enum("Arm", {value: value for value in values})


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (shape(ID), shape(ID, SPEED), None),
        (shape(one_of("bow")), shape(one_of("bow", "pike")), None),
        (shape(ID), shape(("id", int | None)), None),
        (shape(ID, SPEED), shape(ID, ("speed", int, 2)), None),
        (shape(ID, SPEED), shape(ID, ("pace", int, 1)), "troop.speed is renamed"),
        (shape(ID), shape(ID, ("speed", int)), "troop.speed is new, and has no default"),
        (shape(ID), shape(("id", str)), "troop.id can no longer be int"),
        (shape(one_of("bow", "pike")), shape(one_of("bow")), 'can no longer be "pike"'),
        (shape(ID, tag="foot"), shape(ID, tag="infantry"), "troop<foot>.id is renamed"),
        (
            shape(ID, ("age", int), array_like=True),
            shape(("age", int), ID, array_like=True),
            "troop[0]id is renamed, moved",
        ),
        (
            shape(SPEED, omit_defaults=True),
            shape(("speed", int, 2), omit_defaults=True),
            "can no longer be left out when 1",
        ),
    ],
)
def test_the_guard_tells_a_safe_change_from_one_that_is_not(old, new, fault):
    faults = "\n".join(broken_promises(old, new))
    assert fault in faults if fault else not faults


def test_all_the_rules_json_lies_beside_the_one_format_number():
    """The number is a default, so raising it takes a migration, which older releases refuse."""
    covered_by_its_world = {"Kingdom", "Province", "Character", "Army"}
    for model in apps.get_models():
        kinds = {field.get_internal_type() for field in model._meta.concrete_fields}
        rules_own = model._meta.app_label in ("kingdoms", "orders", "turns")
        if rules_own and kinds & {"JSONField", "BinaryField"}:
            assert model.__name__ in covered_by_its_world or model().format == FORMAT


@pytest.mark.parametrize(
    ("change", "command", "words"),
    [
        (
            "INSERT INTO django_migrations VALUES (NULL, 'letters', '9999_later', '2090-01-01')",
            ["runturn", 1],
            "the migration letters.9999_later",
        ),
        ("UPDATE kingdoms_report SET format = 99 WHERE turn = 2", ["setup"], "format 99"),
        ("UPDATE turns_snapshot SET rules_version = 9999", ["setup"], "under newer rules"),
    ],
    ids=["migration", "format", "rules"],
)
def test_a_database_from_a_newer_release_is_refused(upgraded, tmp_path, change, command, words):
    with closing(sqlite3.connect(shutil.copy(upgraded, tmp_path))) as database, database:
        database.execute(change)

    refused = run_hyboria(*command, HYBORIA_DATA=tmp_path)

    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert words in line
    assert "Upgrade Hyboria" in line


def test_an_old_finished_game_counts_on_a_profile(old_games, client):
    game, west = old_games["finished"], account("west")
    # The frozen game had one player, and skill needs an opponent.
    game.seats.get(kingdom="EAST").tenures.create(player=account("east"), first_turn=1)

    profile = client.get("/players/@west/").context["profile"]
    assert [each.game for each in profile.games] == [game]
    assert list(profile.skill.changes) == [game.pk]
    assert (
        profile.share.handed_in
        == HandIn.objects.filter(seat__player=west, turn__state=Turn.State.DONE).count()
    )
    assert profile.share.handed_in
