"""A whole site in use, built once and copied into the database for each test that asks.

    def test_a_rival_reads_the_map(midgame, client):
        client.force_login(midgame.people["rival"])
        client.get(f"/games/{midgame.keys['game']}/map/")

Its main game is anonymous and unlisted, and on turn 3 WEST and EAST are drawn up for a set piece.
Its team game is anonymous, listed and also on turn 3: see `TEAM_THRONES`.
The texts that people wrote, the scenario's among them, hold `MARK`.
"""

import re
import shutil
import sqlite3
from dataclasses import dataclass, replace
from datetime import date, timedelta
from urllib.parse import quote, urlsplit

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from games import deadlines
from games.accounts.passwords import reset_link
from games.gm_actions import announce
from games.joining import take_seat
from games.letters import writing
from games.letters.models import Complaint
from games.models import Game
from games.motions import MotionKind
from games.seating import seat_player
from hyboria.api.models import Token
from hyboria.letters.enclosures import copy_enclosable
from hyboria.letters.inbox import inbox_of
from hyboria.mail import addresses
from kingdoms.models import Army, Character, Kingdom, Province
from kingdoms.reporting.maps import drawn_land, land_of, shipped_land
from kingdoms.worlds import default_world
from tests.support.games import MARCH, MARCHES, account, form, run, seat, start, write
from tests.support.sheets import Tab, come_to_battle
from tests.support.tunings import TUNING
from turns.new_worlds import WorldRecipe, draw_world
from turns.starting import read_game_files
from turns.suggest import take_counsel
from turns.voting import propose

MARK = "\"'<xss>"
SEED = "the-marches-test-seed"
TURN, SOLO_TURN = 3, 6  # the open ones

# WEST's secrets.
ARMY_NAME, NOTE, LETTER, TOKEN_NAME = "Nightjars", "Poison the well", "Burn this", "Abacus"
REPORTED_LETTER, PLAN_NAME = "Your mother was a ghoul", "Hammer and anvil"

# WEST and SOUT play against EAST and HILL.
TEAM_THRONES = {"WEST": "captain", "SOUT": "team-mate", "EAST": "enemy", "HILL": "organiser"}
# The captain's secrets: two that the team shares, a note, and a letter to the enemy.
TEAM_ARMY_NAME, DRAFT_ARMY_NAME = "Kingfishers", "Wagtails"
CAPTAINS_NOTE, CAPTAINS_LETTER = "Trust no southerner", "Name your price"

PROSE = re.compile(
    r'^((?:name|adjective|summary|history|description|foe|goods|opening|triumph|escape|death) = "'
    r'|(?:hints|surnames) = \[")([^"]*)"',
    re.MULTILINE,
)


@dataclass(frozen=True)
class Midgame:
    people: dict  # accounts, by their part in the main game
    tokens: dict  # for the API, by the same parts
    keys: dict  # what an address may need: ids, and the secrets of links


def marked_scenario(folder):
    shutil.copytree(MARCHES, folder)
    mark = MARK.replace('"', '\\"')
    for file in folder.rglob("*.toml"):
        text = file.read_text()
        for troop in re.findall(r'\[\[troops]]\nname = "(.*)"', text):
            text = text.replace(f'"{troop}" =', f'"{troop}{mark}" =')
        file.write_text(PROSE.sub(lambda found: f'{found[1]}{found[2]}{mark}"', text))
    return replace(read_game_files(folder), tuning=TUNING)


def gather_people():
    staff = {"is_staff": True}
    rights = {"gm": staff, "seated gm": staff, "other gm": staff}
    rights["host"] = staff | {"is_superuser": True}
    parts = ("owner", "rival", "ally", "replaced", "stranger", "bystander", *rights)
    parts += (*TEAM_THRONES.values(), "onlooker")
    return {
        part: account(f"the-{part.replace(' ', '-')}{MARK}", **rights.get(part, {}))
        for part in parts
    }


def play_main_game(people, scenario):
    game = start(
        (),
        seed=SEED,
        scenario=scenario,
        gms=[people["gm"], people["seated gm"]],
        anonymous=True,
        contact=Game.Contact.OPEN,
        interval=timedelta(days=3),
        house_rules=f"No pacts made before the start. {MARK}",
    )
    thrones = {"WEST": "replaced", "EAST": "rival", "SOUT": "ally", "HILL": "seated gm"}
    for kingdom, part in thrones.items():
        seat_player(game, kingdom, people[part])
    come_to_battle(game)
    seat_player(game, "WEST", people["owner"], people["gm"], replace=True)
    name = f"{ARMY_NAME}{MARK}".replace('"', "\\u0022")
    write(game, "WEST", f'Name IA-2 "{name}"', ready=False)
    take_counsel(seat(game, "WEST"), TURN)
    Tab(game, "WEST").do("keep-plan", line="f-battle-orders-5", plan_name=PLAN_NAME + MARK)
    game.notes.create(author=people["owner"], dossier="province", key="5", text=NOTE + MARK)
    announce(game, f"Play on. {MARK}", people["gm"])
    deadlines.pause(game, TURN, f"A storm. {MARK}", people["gm"])
    deadlines.resume(game, TURN, people["gm"])
    holiday = date.today() + timedelta(days=30)
    deadlines.add_holiday(game, TURN, holiday, holiday, people["gm"])
    return game


def write_letters(game):
    """The private letter, and the one that was reported."""
    west, south = seat(game, "WEST"), seat(game, "SOUT")
    working = copy_enclosable(west, "province:5")
    writing.send(inbox_of(west), None, f"Hear ye. {MARK}")
    writing.send(inbox_of(west), south, f"{LETTER}. {MARK}")
    private = writing.send(inbox_of(south), west, f"{LETTER} too. {MARK}", working)
    rude = writing.send(inbox_of(south), west, f"{REPORTED_LETTER}. {MARK}")
    writing.complain(inbox_of(west), rude, f"She was not. {MARK}")
    return private


def play_team_game(people, scenario):
    game = start(
        (),
        seed=SEED,
        scenario=scenario,
        gms=[],
        sides=[["WEST", "SOUT"], ["EAST", "HILL"]],
        organiser=people["organiser"],
        listed=True,
        anonymous=True,
        contact=Game.Contact.OPEN,
        interval=timedelta(days=3),
    )
    for kingdom, part in TEAM_THRONES.items():
        seat_player(game, kingdom, people[part])
    mark = MARK.replace('"', "\\u0022")
    for orders in (f'Name IA-1 "{TEAM_ARMY_NAME}{mark}"', ""):
        for kingdom in TEAM_THRONES:
            write(game, kingdom, orders if kingdom == "WEST" else "")
        run(game)
    write(game, "WEST", f'Name IA-2 "{DRAFT_ARMY_NAME}{mark}"\n{MARCH}', ready=False)
    note = CAPTAINS_NOTE + MARK
    game.notes.create(author=people["captain"], dossier="province", key="5", text=note)
    writing.send(inbox_of(seat(game, "WEST")), seat(game, "EAST"), f"{CAPTAINS_LETTER}. {MARK}")
    return game


def play_alone(player, scenario, turns, **options):
    game = start((), scenario=scenario, seed=None if options.get("listed") else "alone", **options)
    seat_player(game, "WEST", player)
    for number in range(1, turns + 1):
        take_counsel(seat(game, "WEST"), number)
        run(game)
    return game


def build(folder, tuning=None, scenario=None):
    people, scenario = gather_people(), scenario or marked_scenario(folder / "scenario")
    scenario = replace(scenario, tuning=tuning or scenario.tuning)
    game, bystander = play_main_game(people, scenario), people["bystander"]
    letter = write_letters(game)
    vote = propose(seat(game, "SOUT"), TURN, MotionKind.PAUSE)
    vote.reason = f"Harvest time. {MARK}"  # which an anonymous game would not have taken
    vote.save(update_fields=["reason"])
    solo = play_alone(people["owner"], scenario, SOLO_TURN - 1, solo=True, gms=[])
    ending = {"ice_age_earliest": 2, "ice_age_latest": 2}
    finished = play_alone(bystander, scenario, 2, listed=True, gms=[], **ending)
    forming = form(interval=timedelta(days=2), house_rules=MARK)
    forming.gms.set([people["other gm"]])
    take_seat(forming, "WEST", bystander)
    teams = play_team_game(people, scenario)
    for each in Game.objects.all():
        Game.objects.filter(pk=each.pk).update(name=each.name + MARK)
    bystander.email, bystander.calendar_key = "bystander@example.org", "a-calendar-key"
    bystander.save()
    tokens = {
        part: Token.issue(user, (TOKEN_NAME if part == "owner" else "A bot") + MARK)
        for part, user in people.items()
    }
    drawn = draw_world(WorldRecipe(default_world(), 2, "ice"), bystander)
    keys = {
        "game": game.pk,
        "teams": teams.pk,
        "solo": solo.pk,
        "finished": finished.pk,
        "forming": forming.pk,
        "invitation": forming.invitation,
        "letter": letter.pk,
        "vote": vote.pk,
        "complaint": Complaint.objects.get().pk,
        "token": Token.objects.get(user=people["owner"]).pk,
        "user": people["owner"].pk,
        "kingdom": Kingdom.objects.get(game=game, code="WEST").pk,
        "province": Province.objects.get(game=game, number=1).pk,
        "character": Character.objects.get(game=game, code="WEST-1").pk,
        "army": Army.objects.get(game=game, kingdom="WEST", code="IA-1").pk,
        "game_type": ContentType.objects.get_for_model(Game).pk,
        "land": land_of(game).file.digest,
        "shipped_land": shipped_land().address,
        "drawn_kingdom": drawn.scenario.recommended,
        "drawn_land": drawn_land(drawn.scenario, drawn.drawing).digest,
        "profile": quote(bystander.username),
        "calendar": bystander.calendar_key,
        "confirm_link": re.search(
            r"/notices/confirm/\S+", addresses.confirmation_request(bystander).text
        )[0],
        "mute_link": urlsplit(addresses.mute_link(bystander, "report")).path,
        "reset_link": urlsplit(reset_link(bystander)).path,
    }
    return Midgame(people, tokens, keys)


@pytest.fixture(scope="session")
def midgame_store():
    store = {"copy": sqlite3.connect(":memory:")}
    yield store
    store["copy"].close()


@pytest.fixture
def midgame(transactional_db, midgame_store, tmp_path):
    connection.ensure_connection()
    if "site" in midgame_store:
        midgame_store["copy"].backup(connection.connection)
        ContentType.objects.clear_cache()
    else:
        midgame_store["site"] = build(tmp_path)
        connection.connection.backup(midgame_store["copy"])
    return midgame_store["site"]
