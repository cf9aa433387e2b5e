"""The schema is whole, and the server keeps to it whatever it is sent.

HYBORIA_TEST_EXAMPLES=200 makes the fuzzing longer.
"""

import os
import re
from dataclasses import replace
from datetime import timedelta

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from drf_spectacular.validation import validate_schema
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from engine.catalogue.orders import order_kinds
from hyboria.api import games
from hyboria.api.endpoint import CONTRACTS
from hyboria.manual.chapters import chapters
from hyboria.manual.editions import SHIPPED
from tests.support.games import player, run, start
from turns.new_worlds import draw_world

EXAMPLES = int(os.environ.get("HYBORIA_TEST_EXAMPLES", "4"))
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture
def document(client):
    return client.get("/api/v1/schema/").json()


def test_the_schema_is_valid_and_has_every_operation_and_every_order(document):
    validate_schema(document)
    named = [each["operationId"] for path in document["paths"].values() for each in path.values()]
    assert sorted(named) == sorted(contract.name for contract in CONTRACTS)
    orders = document["components"]["schemas"]["Order"]["discriminator"]["mapping"]
    assert set(orders) == set(order_kinds())


def test_no_type_in_the_schema_is_named_for_the_module_that_holds_it(document):
    dotted = [name for name in document["components"]["schemas"] if "." in name]
    assert not dotted, "Rename these, or list them in the schema's PUBLIC_NAMES"


def test_the_guide_lists_every_address(document):
    listed = re.findall(r"^\| `(\w+) (\S+)`", chapters(SHIPPED)["api"].source, re.MULTILINE)
    served = [
        (method.upper(), path.removeprefix("/api/v1/").removeprefix("games/{game_id}/"))
        for path, methods in document["paths"].items()
        for method in methods
    ]
    assert sorted(listed) == sorted(each for each in served if each[1])


@pytest.mark.long
@pytest.mark.django_db(transaction=True)
def test_no_request_causes_a_server_error_or_an_answer_outside_the_schema(caller, monkeypatch):
    monkeypatch.setattr("hyboria.api.endpoint.Endpoint.throttle_classes", ())
    monkeypatch.setattr(games, "TURNS_RUN", replace(games.TURNS_RUN, period=timedelta()))
    game = start(solo=True, gms=[], contact="open")
    run(game, 3)
    # Founding the whole world for each example would take most of the time.
    monkeypatch.setattr(
        games,
        "start_solo_game",
        lambda *args, seed, **options: start(seed=seed, level=options["level"]),
    )
    monkeypatch.setattr(
        games, "draw_world", lambda recipe, asker: draw_world(recipe._replace(kingdoms=2), asker)
    )
    west = caller(player(game, "WEST"), game)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
    # Schemathesis asks for gzip, but does not unpack it when it calls an application directly.
    headers = {"Authorization": f"Bearer {west.token}", "Accept-Encoding": "identity"}
    statuses = set()

    def fuzz(operation, mode):
        @seed(7)
        @settings(
            max_examples=EXAMPLES,
            deadline=None,
            database=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=operation.as_strategy(generation_mode=mode))
        def call(case):
            aim_at_the_game(case, west, game)
            statuses.add(case.call_and_validate(headers=headers, checks=CHECKS).status_code)

        call()

    for found in schema.get_all_operations():
        fuzz(found.ok(), GenerationMode.POSITIVE)
        if found.ok().body or found.ok().query:
            fuzz(found.ok(), GenerationMode.NEGATIVE)
    assert {200, 400} <= statuses


def aim_at_the_game(case, west, game):
    """Left to chance, nearly every request would stop at a wrong game, turn or revision."""
    if "game_id" in (case.path_parameters or {}):
        case.path_parameters["game_id"] = game.pk
    if "kingdom" in (case.path_parameters or {}):
        case.path_parameters["kingdom"] = "EAST"
    if case.path.endswith("/resign/") and isinstance(case.body, dict):
        case.path_parameters["game_id"] = start().pk  # the others still need their game
    if isinstance(case.body, dict) and "revision" in case.body:
        sheet = west.get("sheet/").json()
        case.body |= {"turn": sheet["turn"], "revision": sheet["revision"]}
