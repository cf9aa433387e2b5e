"""Kingdoms' arms: who bears which, and where they are shown."""

import gzip
from pathlib import Path
from string import ascii_uppercase
from xml.etree import ElementTree

import pytest
from django.template import Context, Template
from msgspec.structs import replace

from engine.scenarios import default_scenario
from engine.world.arms import Charge, FieldDivision
from kingdoms.arms import arms_of, shield_of, without_arms
from kingdoms.storage import scenario_of
from tests.support.games import player, run

SHAPES = Path(__file__).parents[2] / "static" / "img" / "arms.svg"


def roll_of(scenario):
    return {code: arms_of(scenario, code) for code in scenario.realms}


def test_every_charge_and_division_is_drawn():
    drawn = {shape.get("id") for shape in ElementTree.parse(SHAPES).iter()}
    assert {*Charge, *FieldDivision} <= drawn


def test_no_two_shipped_kingdoms_have_the_same_charge_on_the_same_field():
    given = [realm.arms for realm in default_scenario().realms.values()]
    assert len({(arms.field, arms.charge) for arms in given}) == len(given)


def test_a_game_stored_without_arms_shows_the_shipped_ones():
    assert roll_of(without_arms(default_scenario())) == roll_of(default_scenario())


def test_the_largest_world_gets_distinct_and_legible_arms_from_its_codes():
    model = replace(default_scenario().realms["AQUI"], arms=None)
    codes = [f"QQ{a}{b}" for a in ascii_uppercase for b in ascii_uppercase][:200]

    def world(codes):
        return replace(default_scenario(), realms={c: replace(model, code=c) for c in codes})

    roll = roll_of(world(codes))
    assert len({(arms.field, arms.charge) for arms in roll.values()}) == len(codes)
    assert roll_of(world(reversed(codes))) == roll
    for arms in roll.values():
        under = [arms.field, *[arms.second] * arms.division.is_under_charge]
        assert arms.second is not arms.field
        assert all(each.is_metal != arms.tincture.is_metal for each in under)


def test_a_page_of_shields_costs_few_bytes():
    scenario = default_scenario()
    shields = "".join(shield_of(scenario, code) for code in scenario.realms)
    assert len(gzip.compress(shields.encode())) < 25 * len(scenario.realms)


def test_the_tag_finds_its_world_and_gives_an_area_nothing(game):
    def shown(code, **context):
        return Template("{% load arms %}{% arms code %}").render(Context({"code": code, **context}))

    assert "#serpent" in shown("STYG")
    assert shown("WEST", game=game) == shield_of(scenario_of(game), "WEST") != ""
    assert shown("WILD", game=game) == ""


def test_a_games_pages_show_arms(game, client):
    run(game)
    client.force_login(player(game, "WEST"))
    for page, code in (
        ("chronicle/", "WEST"),
        ("dossiers/", "HILL"),
        ("kingdoms/EAST/", "EAST"),
        ("characters/EAST-1/", "EAST"),
    ):
        assert shield_of(scenario_of(game), code) in client.get(f"/games/{game.pk}/{page}").text


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["", "?as=table", "STYG/"])
def test_the_gallery_shows_arms(client, page):
    assert shield_of(default_scenario(), "STYG") in client.get(f"/kingdoms/{page}").text
