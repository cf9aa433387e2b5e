"""The addresses of land files."""

import gzip
import re
from dataclasses import replace
from hashlib import sha256

import pytest

from engine.scenarios import HYBORIA
from kingdoms.arms import without_arms
from kingdoms.reporting.maps import land_of, shipped_land
from tests.support.games import account, player, start
from turns.starting import read_game_files

pytestmark = pytest.mark.django_db

FOR_A_YEAR = {"max-age=31536000", "immutable"}


def address_in(page):
    (address,) = set(re.findall(r'<use [^>]*href="(/(?!static/)[^#]*)#', page.text))
    return address


def test_the_shipped_land_is_named_by_its_content_and_kept_by_any_cache(client):
    address = address_in(client.get("/kingdoms/"))
    plain = client.get(address)
    packed = client.get(address, headers={"Accept-Encoding": "gzip, br"})

    assert address == f"/land/{sha256(plain.content).hexdigest()[:20]}.svg"
    assert "Content-Encoding" not in plain
    assert gzip.decompress(packed.content) == plain.content
    assert packed.content == shipped_land().file.gzipped
    for response in (plain, packed):
        assert response["Content-Type"] == "image/svg+xml"
        assert set(response["Cache-Control"].split(", ")) == {"public", *FOR_A_YEAR}
        assert response["Vary"] == "Accept-Encoding"
        assert not response.cookies


def test_a_game_in_the_shipped_world_shares_its_address():
    assert land_of(start(["AQUI"], scenario=read_game_files(HYBORIA))) == shipped_land()


def test_a_game_stored_before_kingdoms_had_arms_shares_it_too():
    files = read_game_files(HYBORIA)
    older = replace(files, scenario=without_arms(files.scenario))
    assert land_of(start(["AQUI"], scenario=older)) == shipped_land()


def test_an_uploaded_world_is_served_only_to_those_who_may_see_its_game(client, game):
    client.force_login(player(game, "WEST"))
    pages = ("map/", "report/", "provinces/3/", "sheet/map/")
    (address,) = {address_in(client.get(f"/games/{game.pk}/{page}")) for page in pages}
    response = client.get(address)

    assert "Thornfield" in response.text
    assert set(response["Cache-Control"].split(", ")) == {"private", *FOR_A_YEAR}
    assert response["Vary"] == "Accept-Encoding"
    client.force_login(account("stranger"))
    assert client.get(address).status_code == 404
    assert client.get(address.removeprefix(f"/games/{game.pk}")).status_code == 404


def test_an_unknown_digest_is_not_found_and_the_refusal_is_not_kept(client, game):
    client.force_login(player(game, "WEST"))
    for root in ("/", f"/games/{game.pk}/"):
        for digest in ("0" * 20, game.setting.scenario_id):
            response = client.get(f"{root}land/{digest}.svg")
            assert response.status_code == 404
            assert "immutable" not in response.get("Cache-Control", "")
