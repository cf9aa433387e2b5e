"""Everyone tries every route of the site, by every HTTP method that might get an answer."""

import json
import re
from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.test import Client
from django.urls import resolve
from msgspec.structs import fields

from games.models import Seat, User
from hyboria.api.models import Token
from kingdoms.models.notes import Note
from orders.models import Sheet
from tests.support import midgame as story
from tests.support.routes import (
    ANYONE,
    GMS,
    TEAM,
    UNSEATED_GMS,
    addresses_with_access,
    routes,
    team_game_addresses,
)

OUTSIDERS = ("visitor", "stranger", "rival", "replaced", "other gm", "seated gm")
TEAM_CAST = ("organiser", "team-mate", "enemy", "onlooker")
OUTSIDERS += TEAM_CAST
# What would be enough for most buttons, were they pressed by someone with the right.
FORM = {"revision": 0, "do": "ready", "turns": 1, "kingdom": "WEST"}
FORM |= {"text": "Defaced", "answer": "agree", "post": "yes", "settled": "on", "name": "Defaced"}
JSON = {"revision": 0, "ready": True, "text": "Defaced", "kingdom": "WEST"}
JSON |= {"kind": "kidnap", "field": "province", "dossier": "province", "key": "5", "wishes": []}
JSON |= {"blocked": True, "turns": 1, "confirm": True, "agreed": True, "motion": "end"}
JSON |= {"address": "no webhook"}
# Any request may write to these, refused or not.
BOOKKEEPING = ("django_session", "hyboria_cache", 'UPDATE "api_token" SET "used_at"')

SECRETS = {
    story.SEED: (),
    story.ARMY_NAME: ("owner", *UNSEATED_GMS),
    story.NOTE: ("owner",),
    story.PLAN_NAME: ("owner",),
    story.LETTER: ("owner",),
    story.TOKEN_NAME: ("owner",),
    story.REPORTED_LETTER: ("owner", *GMS),
    "the-owner": ("owner", *UNSEATED_GMS),
    "the-ally": UNSEATED_GMS,
    story.TEAM_ARMY_NAME: (*TEAM, "host"),
    story.DRAFT_ARMY_NAME: (*TEAM, "host"),
    story.CAPTAINS_NOTE: ("captain",),
    story.CAPTAINS_LETTER: ("captain", "enemy"),
    "the-captain": ("captain", "host"),
}


class Caller:
    """Each request is rolled back, so that the next finds the site as it was."""

    def __init__(self, midgame, part):
        self.part, self.client = part, Client(raise_request_exception=False)
        if part in midgame.people:
            self.client.force_login(midgame.people[part])
            self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {midgame.tokens[part]}"
        self.cookies, self.wests = self.client.cookies, wests_belongings(midgame)
        self.midgame = midgame

    def faults_at(self, address, admitted, *, must_let_in=True):
        others = [name for name in ("PUT", "PATCH", "DELETE") if handler_of(name, address)]
        let_in = False
        for method in ("GET", "POST", *(others if "/api/" in address else ())):
            with transaction.atomic():
                response, writes = self.send(method, address)
                let_in |= not is_refusal(response)
                for fault in self.faults_of(response, writes, admitted):
                    yield f"{method} {address} as {self.part}: {fault}"
                transaction.set_rollback(True)
        if must_let_in and self.part in admitted and not let_in:
            yield f"{address} shuts out {self.part}"

    def faults_of(self, response, writes, admitted):
        if response.status_code >= 500:
            yield f"crashed with {response.exc_info[1]!r}"
        if self.part not in admitted:
            # The rules, not the guard, refuse what no player of a shared game may do.
            if not is_refusal(response) and (admitted or response.status_code != 409):
                yield f"answered {response.status_code}"
            if writes:
                yield f"ran {writes[0][:60]}"
        elif writes and self.part in OUTSIDERS and wests_belongings(self.midgame) != self.wests:
            yield "changed what is WEST's"
        said = text_of(response)
        for secret, knowers in SECRETS.items():
            if secret in said and self.part not in knowers:
                yield f"told “{secret}”"

    def send(self, method, address):
        writes = []

        def note(execute, sql, *rest):
            writing = sql.startswith(("INSERT", "UPDATE", "DELETE"))
            if writing and not any(words in sql for words in BOOKKEEPING):
                writes.append(sql)
            return execute(sql, *rest)

        solo = f"/games/{self.midgame.keys['solo']}/" in address
        turn = {"turn": story.SOLO_TURN if solo else story.TURN}
        self.client.cookies = deepcopy(self.cookies)
        with connection.execute_wrapper(note):
            if method == "GET":
                return self.client.get(address), writes
            if "/api/" in address:
                body = json.dumps(body_for(method, address, JSON | turn))
                return self.client.generic(method, address, body, "application/json"), writes
            return self.client.post(address, FORM | turn), writes


def handler_of(method, address):
    endpoint = getattr(resolve(address.partition("?")[0]).func, "view_class", None)
    return getattr(endpoint, method.lower(), None)


def body_for(method, address, values):
    """Well formed, so that it is the guard which answers and not the check of its shape."""
    contract = getattr(handler_of(method, address), "contract", None)
    wanted = fields(contract.body) if contract and contract.body else ()
    return {field.name: values[field.name] for field in wanted if field.name in values}


def is_refusal(response):
    if response.status_code == 302:
        # The admin answers for a row that is not one's own by going back to its first page.
        return "/login/" in response.url or response.url == "/admin/"
    signed_out = '"unsaved": "signed-out"' in text_of(response)
    return signed_out or response.status_code in (401, 403, 404, 405)


def text_of(response):
    body = "" if response.streaming else response.content.decode(errors="replace")
    # A GM who seats a player is offered the name of every account, which ties none to a game.
    return re.sub(r'(?s)<datalist id="usernames">.*?</datalist>', "", f"{response.headers} {body}")


def wests_belongings(midgame):
    games = [midgame.keys["game"], midgame.keys["teams"]]
    rulers = [midgame.people["owner"].pk, midgame.people["captain"].pk]
    tables = [
        Seat.objects.filter(game__in=games, kingdom="WEST"),
        Sheet.objects.filter(turn__game__in=games, kingdom="WEST"),
        Note.objects.filter(author__in=rulers),
        Token.objects.filter(user__in=rulers),
        User.objects.filter(pk__in=rulers),
    ]
    return [list(rows.values()) for rows in tables]


def test_every_route_is_in_the_access_table(midgame):
    tried = {
        resolve(address.partition("?")[0]).route for address, _ in addresses_with_access(midgame)
    }
    tried = {route.replace("^", "") for route in tried}
    missing = {route.replace("^", "") for route in routes()} - tried
    assert not missing, "Say who may use these, in tests/support/routes.py"


@pytest.mark.parametrize("part", OUTSIDERS)
def test_an_outsider_reaches_only_their_own_routes_and_learns_no_secret(midgame, part):
    caller = Caller(midgame, part)
    faults = [
        fault
        for address_and_access in addresses_with_access(midgame)
        for fault in caller.faults_at(*address_and_access)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("part", TEAM_CAST)
def test_no_route_of_a_team_game_gives_away_more_than_the_team_shares(midgame, part):
    caller = Caller(midgame, part)
    faults = [
        fault
        for address, allowed in team_game_addresses(midgame)
        for fault in caller.faults_at(address, allowed, must_let_in=False)
    ]
    assert not faults, "\n".join(faults)


def test_the_other_routes_admit_their_users_and_some_not_even_the_host(midgame):
    callers = {part: Caller(midgame, part) for part in ANYONE}
    faults = [
        fault
        for address, admitted in addresses_with_access(midgame)
        if not set(admitted) & set(OUTSIDERS)
        for fault in callers[admitted[0] if admitted else "host"].faults_at(address, admitted)
    ]
    assert not faults, "\n".join(faults)
