import re
from html import unescape

import pytest
from django.http import QueryDict

from engine.catalogue.orders import kinds_in_play
from engine.orders.sheet.kinds import Noun
from engine.scenarios.loading import scenario_folder
from orders.page.layout import Layout
from orders.table.province import ProvincePanel
from orders.table.province_acts import APART
from orders.writing import OpenSheet
from tests.support.games import run, seat, start, write
from tests.support.sheets import Tab, come_to_battle, prepare_invasion, spare_the_courts, words
from turns.starting import read_game_files


@pytest.fixture
def west(game):
    spare_the_courts(game)
    return Tab(game, "WEST")


def shown(tab, province, **query):
    return tab.client.get(tab.url("orders:province", province), query).text


def panel(game, province):
    return ProvincePanel(Layout(OpenSheet(seat(game, "WEST"))), province)


def act(game, province, name):
    return next(each for each in panel(game, province).finder.acts if each.name == name)


def touch(tab, province, after):
    """Press the first button that gives an order after some text."""
    posted = re.search(rf'{after}.*?data-give="([^"]*)"', shown(tab, province), re.S)[1]
    return tab.do("give-here", **dict(QueryDict(unescape(posted)).lists()))


def test_one_touch_sends_the_ablest(west):
    touch(west, 5, 'id="act-spy-on-garrison"')
    touch(west, 5, 'id="act-offer-truce"')
    touch(west, 1, 'id="raise-1"')
    assert [order.split(" ")[0] for order in west.orders] == ["1", "Offer", "WEST-6"]
    assert "Spy on a province's military Fenna (WEST-6)" in words(shown(west, 5))


def test_the_free_come_first_and_the_busy_say_what_they_give_up(game, west):
    assert act(game, 1, "protect").choices[0].who == "Corin"
    west.write("c-WEST-3", kind="adventure")
    best, *rest = act(game, 1, "protect").choices
    assert not best.other_work
    work = {choice.who: choice.other_work for choice in rest}
    assert (work["Corin"], work["Berrin"]) == ("gives up “Adventure”", "leaves IA-1")


def test_every_order_that_names_a_province_or_court_is_offered_or_explained(game, west):
    finder = panel(game, 5).finder
    told = {each.kind.title for each in finder.acts} | set().union(*finder.barred.values())
    aimed = {
        kind.title
        for kind in kinds_in_play(finder.context.tuning).values()
        if {Noun.PROVINCE, Noun.KINGDOM} & {each.noun for each in kind.fields().values()}
        and not issubclass(kind, APART)
    }
    assert aimed <= told


@pytest.mark.parametrize("province", [1, 5, 9, 13, 22])
def test_whatever_is_offered_is_legal(game, west, province):
    choices = [each.choices[-1] for each in panel(game, province).finder.acts]
    assert choices
    for choice in choices:
        sheet = OpenSheet(west.seat)
        sheet.working.hold_only([choice.order])
        assert Layout(sheet).checker.verdict.accepted == [choice.order]


def test_an_ally_cannot_be_invaded_and_the_panel_says_why(west):
    html = shown(west, 9)
    assert 'id="act-invade"' not in html
    assert re.search("Invade, Raid ?Southport \\(9\\) belongs to your ally", words(html))


def test_news_is_dated(game, west):
    assert "defenders unknown" in shown(west, 5)
    write(game, "WEST", "WEST-5 Far Sight into 5\nWEST-6 Spy 5 Military")
    run(game)
    assert re.search(r"\d+ troops last turn", shown(west, 5))
    run(game)
    assert "2 turns ago" in shown(west, 5)


def test_the_cost_of_a_campaign_is_what_it_takes_from_the_forecast(game, west):
    before = Layout(OpenSheet(west.seat)).forecast.after
    asked = {"kind": "intent-to-invade", "province": 5, "armies": ["IA-1"]}
    estimate = words(west.client.get(west.url("orders:province", 5), asked).text)
    west.do("campaign", **asked)
    cost = before - Layout(OpenSheet(west.seat)).forecast.after
    assert cost > 0
    assert f"It costs {cost} talents this turn" in estimate


def test_a_blank_invasion_form_leads_the_panel_and_one_touch_fills_it(game):
    prepare_invasion(game)
    west = Tab(game, "WEST")
    html = shown(west, 5)
    assert html.index("Invasion of Thornfield (5)") < html.index('id="province-common"')
    touch(west, 5, "province-march")
    assert west.orders == ["Invasion of 5: Armies IA-1; Commander WEST-2"]


def test_a_waiting_battle_leads_the_panel(game):
    come_to_battle(game)
    assert [line.key for line in panel(game, 5).waiting] == ["f-battle-orders-5"]


def test_what_is_no_province_or_no_whole_order_is_refused(west):
    assert west.client.get(west.url("orders:province", 999)).status_code == 404
    assert west.send(do="give-here", kind="bless").status_code == 400
    assert west.send(do="give-here", kind="go-into-exile").status_code == 400


def test_the_panel_names_what_lies_above_a_cavern_and_below_its_stair(db):
    dwarves = Tab(start(("DWAR",), scenario=read_game_files(scenario_folder("moros"))), "DWAR")
    stair, cavern, plain = (shown(dwarves, each) for each in (17, 97, 1))

    assert "<dt>Below</dt><dd>The Deep Forges (97)</dd>" in stair
    assert "<dt>Above</dt><dd>Ironstair (17)</dd>" in cavern
    assert "Above" not in stair + plain
    assert "Below" not in cavern + plain
