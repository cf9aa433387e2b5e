import re

import pytest
from msgspec.structs import replace

from engine.catalogue.orders import kinds_in_play, order_kinds
from engine.orders.diplomacy.offers import AcceptOffer, Offer, RefuseOffer
from engine.orders.diplomacy.sharing import ShareIntelligence, StopSharing
from engine.orders.forces.joining import AssignTroop
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import ArmyCommand, Command, WarForm
from games.models import Game
from hyboria.manual.editions import SHIPPED
from hyboria.manual.entries import ManualEntry
from kingdoms.models import Guide
from kingdoms.storage import tuning_of
from orders.page.form_values import typed_of
from orders.table.marks import mark_of
from orders.table.page import LATER
from orders.working_sheet import LOOSE, home_of
from tests.support.games import run, seat, write
from tests.support.sheets import MARCH, Tab, come_to_battle, prepare_invasion, words
from tests.support.tabletop import Tabletop

BUTTONS = {
    Offer: 'name="kind" value="offer"',
    AssignTroop: 'class="line troop',
    AcceptOffer: 'data-do="accept"',
    RefuseOffer: 'data-do="refuse"',
    ShareIntelligence: 'data-do="share"',
    StopSharing: 'data-do="share"',
}


def table(tab):
    return tab.client.get(tab.url("orders:table"))


def later_lines(tab, **changes):
    fields = {"turn": tab.turn, "seen": tab.seen, "sections": " ".join(LATER)} | changes
    return tab.client.post(tab.url("orders:later_lines"), fields)


def all_of_it(tab):
    """The page, and the lines that it fetches for the sections that it has."""
    html, later = table(tab).text, later_lines(tab).json()
    held = (name for name in later["sections"] if f'data-section="{name}"' in html)
    return html + "".join(later["lines"][key] for name in held for key in later["sections"][name])


def marks(game, written=None):
    if written:
        write(game, "WEST", written, ready=False)
    return table(Tab(game, "WEST")).context["state"]["marks"]


def drawn(game, written=None):
    return {
        (m["kind"], m.get("origin"), m["province"], m.get("tone", "")) for m in marks(game, written)
    }


def test_every_kind_of_order_and_every_line_of_the_sheet_is_on_the_table(game):
    prepare_invasion(game)
    pages = [(Tab(game, "WEST").html, all_of_it(Tab(game, "WEST")))]
    write(game, "WEST", f"{MARCH}\nWEST-5 Join IA-1\n1 Troops type 1 Raised")
    write(game, "EAST", "Offer WEST: truce for 3 turns")
    run(game)
    pages.append((Tab(game, "WEST").html, all_of_it(Tab(game, "WEST"))))

    controls = re.compile(r'<form id="([^"]+)" class="line|data-add="([^"]+)"')
    for sheet, at_table in pages:
        assert set(controls.findall(sheet)) <= set(controls.findall(at_table))
    both = "".join(at_table for _, at_table in pages)
    for name, kind in kinds_in_play(tuning_of(game)).items():
        usual = f'<form id="f-{name}-' if issubclass(kind, WarForm) else f'id="blank-{name}"'
        assert BUTTONS.get(kind, usual) in both, name


@pytest.mark.parametrize(
    ("written", "mark"),
    [
        ("WEST-5 Spy 7 Military", ("mission", None, 7)),
        ("WEST-1 Actively Rule", ("rule", None, 1)),
        ("Offer EAST: truce for 3 turns", ("envoy", None, 6)),
        ("1 Troops type 1 Raised", ("recruit", None, 1)),
        ("Ambush in 2", ("defence", None, 2)),
    ],
)
def test_an_order_is_drawn_where_it_takes_effect(game, written, mark):
    assert mark not in {each[:3] for each in drawn(game)}
    assert mark in {each[:3] for each in drawn(game, written)}


def test_any_kind_of_order_has_a_mark_on_the_map():
    """The manual's examples name provinces and people that this small world does not have."""
    table = Tabletop()
    context = SheetContext(table.views["WEST"], table.scenario, table.tuning)

    for kind in order_kinds().values():
        if not issubclass(kind, WarForm):
            mark = mark_of(context, ManualEntry(kind, SHIPPED).example)
            assert mark.province in context.scenario.lands, kind
            assert mark.label


def test_troops_that_are_sent_together_share_a_mark_on_their_line(game):
    write(game, "WEST", "2 Troops type 1 Raised")
    run(game)
    sent = "\n".join(str(AssignTroop(troop=number, army="IA-1")) for number in (1, 2))

    [mark] = [each for each in marks(game, sent) if each["kind"] == "recruit"]
    assert mark["key"] in later_lines(Tab(game, "WEST")).json()["sections"]["troops"]


def test_a_refused_order_is_drawn_as_an_error_even_if_its_province_does_not_exist(game):
    [mark] = [m for m in marks(game, "IA-1 Move to Province 999") if m["kind"] == "march"]

    assert (mark["tone"], mark["key"]) == ("error", "c-IA-1")
    assert "999" in mark["label"]


def test_a_war_is_drawn_from_the_blank_form_to_the_battle(game):
    prepare_invasion(game)
    assert {("intent", None, 5, "warning"), ("ally", None, 9, "")} <= drawn(game)

    [arrow] = [mark for mark in marks(game, MARCH) if mark["kind"] == "invasion"]
    assert (arrow["origin"], arrow["province"], arrow["key"]) == (2, 5, "f-invasion-orders-5")


def test_a_token_reaches_what_the_lines_finder_offers(game):
    west = Tab(game, "WEST")
    token = table(west).context["state"]["armies"][0]
    offered = west.choices(kind="move-army", field="province", line=token["line"])

    assert token["reach"]
    assert sorted(token["reach"]) == sorted(int(each["value"]) for each in offered)


def test_an_army_in_battle_says_why_it_cannot_march(game):
    come_to_battle(game)
    state = table(Tab(game, "WEST")).context["state"]

    assert state["armies"][0]["reach"] == []
    assert "drawn up for the battle in Thornfield" in state["armies"][0]["hint"]
    assert ("battle", 5) in {(mark["kind"], mark["province"]) for mark in state["marks"]}


def test_later_lines_show_the_sheet_as_the_page_saw_it(game):
    west = Tab(game, "WEST")
    before = later_lines(west).json()
    Tab(game, "WEST").write("f-defence-orders-2", ambush="on")

    assert later_lines(west).json() == before
    assert later_lines(west.reload()).json() != before
    assert later_lines(west, seen=Tab(game, "EAST").seen).status_code == 400
    assert later_lines(west, turn=99).status_code == 400


def test_a_section_is_drawn_only_once_the_table_has_opened_it(game):
    west = Tab(game, "WEST")
    html, court = table(west).text, later_lines(west, sections="characters nonsense").json()
    assert '<form id="c-WEST-1"' not in html
    assert f'data-later="{" ".join(court["lines"])}"' in html
    assert court["sections"].keys() == {"characters"}

    answer = west.do("write", line="c-WEST-1", kind="adventure", later="characters defence")
    assert not {"characters", "defence"} & answer["sections"].keys()
    assert "c-WEST-1" not in answer["lines"]
    assert west.orders == ["WEST-1 Adventure"]


def test_a_finished_game_has_the_plain_map(game):
    west = Tab(game, "WEST")
    Game.objects.filter(pk=game.pk).update(status=Game.Status.FINISHED)

    html = table(west).text
    assert "data-atlas" in html
    assert 'id="sheet"' not in html


def test_advice_and_the_guide_come_back_to_the_table(solo_game):
    Guide.objects.create(seat=seat(solo_game, "WEST"))
    west = Tab(solo_game, "WEST")
    assert "Touch a weak neighbouring province" in words(table(west).text)

    here = west.url("orders:table")
    assert west.client.post(west.url("turns:suggest"), {"turn": 1}).url == here
    assert west.client.post(west.url("kingdoms:dismiss_guide"), {"at_table": ""}).url == here


def test_next_leads_with_an_offered_alliance_until_it_is_answered(game):
    def points():
        return [each["words"] for each in table(Tab(game, "WEST")).context["state"]["points"]]

    write(game, "EAST", "Intent to Ally WEST")
    run(game)
    assert "An alliance was offered by Eastmark." in points()[0]

    write(game, "WEST", "Intent to Ally EAST", ready=False)
    assert not any("was offered" in each for each in points())


@pytest.mark.parametrize("world", ["game", "crown_game"])
def test_each_command_and_declaration_is_written_by_the_fields_that_the_table_shows(request, world):
    """Some of the manual's examples are illegal in this small world, but are saved all the same."""
    game = request.getfixturevalue(world)
    west = Tab(game, "WEST")
    blanks = dict(re.findall(r'<template id="blank-(.+?)"(.*?)</template>', table(west).text, re.S))

    for name, kind in kinds_in_play(tuning_of(game)).items():
        if kind in BUTTONS or issubclass(kind, WarForm):
            continue
        order, line = ManualEntry(kind, SHIPPED).example, f"{LOOSE}new"
        courts = [field for field, each in kind.fields().items() if each.noun is Noun.KINGDOM]
        order = replace(order, **dict(zip(courts, ("EAST", "HILL"), strict=False)))
        if isinstance(order, Command):
            own = {"army": "IA-1"} if isinstance(order, ArmyCommand) else {"character": "WEST-1"}
            order = replace(order, **own)
            line = home_of(order)
        shown = re.findall(r'<(?:input|select) [^>]*?name="(\w+)"', blanks[name])
        typed = {field: value for field, value in typed_of(order).items() if field in shown}

        west.do("confirm" if kind.confirm else "write", line=line, kind=name, **typed)
        assert west.orders == [str(order)], name
        west.do("remove", line=line)
