import json

import pytest
from django.test import Client

from hyboria.api.models import Token
from tests.support.games import player


class Caller:
    """A program with a player's token. Paths are under the game's address, or else begin with /."""

    def __init__(self, user, game=None):
        self.token = Token.issue(user, "Tests")
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.root = f"/api/v1/games/{game.pk}/" if game else ""

    def send(self, method, path, data):
        address = f"/api/v1{path}" if path.startswith("/") else self.root + path
        return self.client.generic(method, address, data, "application/json")

    def get(self, path=""):
        return self.send("GET", path, "")

    def post(self, path, **body):
        return self.send("POST", path, json.dumps(body))

    def put(self, path, **body):
        return self.send("PUT", path, json.dumps(body))


@pytest.fixture
def caller(db):
    return Caller


@pytest.fixture
def west(game):
    return Caller(player(game, "WEST"), game)


@pytest.fixture
def soloist(solo_game):
    return Caller(player(solo_game, "WEST"), solo_game)
