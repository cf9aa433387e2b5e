import re

import pytest

from engine.orders.diplomacy.offers import Offer
from engine.orders.sheet.order import CharacterCommand, Declaration
from kingdoms.storage.world import load_world, save_world
from orders.page.checker import kinds_of
from orders.page.layout import Layout
from orders.working_sheet import SheetEntry, UnfinishedOrder
from orders.writing import OpenSheet
from tests.support.games import run, write
from tests.support.sheets import Tab, spare_the_courts, words


@pytest.fixture
def west(game):
    spare_the_courts(game)
    return Tab(game, "WEST")


def summary(tab):
    return words(re.search(r'<section id="summary".*?</section>', tab.reload().html, re.S)[0])


def test_a_character_is_offered_only_what_she_can_do(west):
    priest, agent = (west.offered(f"c-WEST-{n}-kind") for n in (4, 6))
    assert "bless" in priest
    assert "bless" not in agent
    assert "kidnap" not in agent  # not on turn 1


def test_only_provinces_within_reach_are_offered_for_invasion(west):
    options = west.choices(kind="intent-to-invade", field="province")
    labels = [option["label"] for option in options]
    assert {"Thornfield (5)", "Millbrook (7)"} <= set(labels)
    assert not {"Westhaven (1)", "Southport (9)", "Frostwaste (13)"} & set(labels)


def test_an_illegal_order_is_told_why_and_the_rest_is_kept(west):
    west.write("c-WEST-1", kind="actively-rule")
    line = west.write("d-a", kind="intent-to-invade", province="Southport")
    assert "Southport (9) belongs to your ally" in line
    assert west.orders == ["Intent to Invade 9", "WEST-1 Actively Rule"]
    assert "belongs to your ally" in summary(west)


def test_what_cannot_be_read_stays_on_its_line(west):
    assert "Did you mean Barleyford (2)?" in west.write(
        "c-WEST-4", kind="bless", province="Barlyfrd"
    )
    assert 'value="Barlyfrd"' in west.line("c-WEST-4")
    assert west.orders == []


def test_every_order_has_a_control_for_each_field(west):
    sheet = OpenSheet(west.seat)
    for base, key in ((CharacterCommand, "c-WEST-5"), (Declaration, "d-any")):
        for kind in kinds_of(base):
            typed = (
                {"kingdom": ["EAST"]} if kind is Offer else {}
            )  # its pledges depend on the court
            sheet.working.write(key, SheetEntry(draft=UnfinishedOrder(kind.kind(), typed)))
            html = Layout(sheet).lines[key].html()
            supplied = {"character"} if base is CharacterCommand else set()
            for name in kind.fields().keys() - supplied:
                assert f'name="{name}"' in html, kind


def test_a_line_shows_its_odds(west):
    assert re.search(r"\d+% chance", west.write("c-WEST-3", kind="adventure"))


def test_a_line_says_what_its_odds_cannot_know(west):
    assert "Guards are secret" in west.write("c-WEST-6", kind="spy-on-court", kingdom="EAST")


def test_a_peace_is_forecast_with_a_range(west, game):
    assert re.search(r"From [\d,]+ to [\d,]+, by luck and the length of the peace", summary(west))
    run(game)
    assert "length of the peace" not in summary(west)
    assert "cannot be foreseen" in summary(west)


def test_a_general_is_told_that_a_command_takes_him_from_his_army(west):
    assert "This takes Berrin away from IA-1" in west.write("c-WEST-2", kind="adventure")


def test_a_foreigner_may_be_named_on_hearsay(game, west):
    run(game)
    west.reload()
    west.write("c-WEST-6", kind="kidnap", target="east 5", province="highkeep")
    assert west.orders == ["WEST-6 Province 6 to Kidnap EAST-5"]


def test_the_summary_warns_of_a_crowd_that_no_order_made(west, game):
    assert "Crowding" not in summary(west)
    stored = load_world(game)
    world = stored.copy()
    army = world.armies["WEST"]["IA-1"]
    army.troops = army.troops * 4
    save_world(game, world, stored=stored)
    run(game)

    assert re.search(r"Crowding: \d+ troops will be quartered", summary(west))


def test_the_summary_counts_a_crowd_of_idlers(west, monkeypatch):
    monkeypatch.setattr("orders.page.layout.MOST_IDLERS", 2)
    assert re.search(r"\d characters have no command", summary(west))
    assert "Corin" not in summary(west)


def test_the_summary_forecasts_the_treasury_and_lists_the_idle(west):
    def forecast():
        return int(re.search(r"Forecast \(\w+\) ?([\d,]+)", summary(west))[1].replace(",", ""))

    before = forecast()
    assert "Corin has no command" in summary(west)
    assert "Berrin" not in summary(west)  # he is with his army
    west.write("c-WEST-3", kind="adventure")
    west.write("d-a", kind="raise", troop_type="1", count="2")
    assert west.orders == ["2 Troops type 1 Raised", "WEST-3 Adventure"]
    assert forecast() < before
    assert "Corin has no command" not in summary(west)


def test_exile_is_not_saved_until_it_is_confirmed(west):
    assert "Yes, I am sure" in west.write("d-a", kind="go-into-exile")
    assert west.orders == []
    west.do("confirm", line="d-a", kind="go-into-exile")
    assert len(west.orders) == 1


def test_an_armys_name_stays_text(game, west):
    html = west.do("write", line="d-a", kind="name-army", army="IA-1", name='<b>"Lions"\0')["lines"]
    assert "<b>" not in html["d-a"]
    run(game)
    assert "&lt;b&gt;&quot;Lions&quot;" in west.line("c-IA-1")


def test_an_empty_seat_is_prompted_for_and_then_the_next(west):
    (key,) = re.findall(r'<form id="(d-p\w+)"[^>]*"Appoint a province ruler"', west.html)
    assert "Barleyford (2) has no ruler" in west.line(key)
    west.write(key, kind="appoint-ruler", character="WEST-3", province="Barleyford (2)")
    assert west.orders == ["WEST-3 Rule Province 2"]
    assert "Saltmarket (3) has no ruler" in west.reload().html


def test_one_command_goes_to_all_who_can_obey_and_is_undone_at_once(west):
    west.write("c-WEST-4", kind="adventure")
    to = ["c-WEST-3", "c-WEST-4"]
    said = west.do("many", line="many-characters", kind="bless", province="1", to=to)["said"]
    assert "is given to 1.\nLeft as they were:\nCorin, “Bless”. Corin (WEST-3) does not" in said
    assert west.orders == ["WEST-4 Bless 1"]
    west.do("undo")
    assert west.orders == ["WEST-4 Adventure"]


def test_last_turns_commands_are_repeated_on_blank_lines(game, west):
    write(game, "WEST", "WEST-1 Actively Rule\nWEST-4 Bless 2\nIA-1 Move to Province 4\nA 3")
    run(game)
    west.reload().write("c-WEST-4", kind="bless", province="3")
    _, heading, lost = west.do("repeat")["said"].splitlines()
    assert heading == "No longer possible:"
    assert lost.startswith("Imperial army 1, “Move an army or navy”. IA-1 is already in Oxlea")
    assert west.orders == ["WEST-1 Actively Rule", "WEST-4 Bless 3"]


def test_a_cleared_sheet_can_be_had_back(game, west):
    write(game, "WEST", "WEST-1 Actively Rule\nIntent to Invade 5")
    west.reload().do("clear")
    assert west.orders == []
    west.do("undo")
    assert west.orders == ["Intent to Invade 5", "WEST-1 Actively Rule"]


def test_written_orders_with_no_line_of_their_own_are_shown_and_kept(game, west):
    write(game, "WEST", "WEST-1 Actively Rule\nWEST-1 Adventure\nWEST-40 Adventure\nBattle in 5")
    page = words(west.reload().html)
    assert "keep one of the two" in page
    assert "WEST-40 is not a living member of your court" in page
    assert "You have no set piece to fight in Thornfield (5)" in page
    west.write("c-WEST-3", kind="adventure")
    assert len(west.orders) == 5
