"""Change what WEST does not know, and nothing that WEST is shown may change."""

from copy import copy

import pytest
from msgspec.structs import replace

from engine.advisers import rule
from engine.catalogue.orders import order_kinds
from engine.forecast import forecast
from engine.orders.sheet.order import WarForm
from engine.orders.sheet.review import review
from engine.world.calendar import draw_calendar
from engine.world.dice import Dice
from engine.world.state.kingdom import Account, LedgerEntry
from engine.world.state.war import Preparation
from engine.world.terms import Abilities, ArmyStatus, Rating, is_officer
from tests.support.chaos import wild_order, wild_sheets
from tests.support.choices import choices
from tests.support.tabletop import Tabletop
from tests.support.warfare import KNIGHTS, on_the_eve


def shown(table):
    """The View, the sheet's choices and messages, the odds, the forecast and the advice."""
    context, dice = table.context("WEST"), Dice("probing")
    offered = {
        (kind, name): choices(context, kind, name)
        for kind in order_kinds().values()
        if not issubclass(kind, WarForm)
        for name in kind.fields()
        if name not in kind.clauses
    }
    verdict = review(context, [wild_order(context, dice) for _ in range(200)], warn=True)
    odds = [order.odds(context) for order in verdict.accepted if hasattr(order, "odds")]
    return context.view, offered, verdict, odds, forecast(context), rule(table.context("WEST"))


def foreign_armies(table):
    world = table.world
    for army in world.all_armies():
        if "WEST" not in (army.kingdom, world.provinces[army.province].owner):
            army.troops, army.status = army.troops[1::2], ArmyStatus.DEFENSIVE


def foreign_treasuries(table):
    for code, kingdom in table.world.kingdoms.items():
        if code != "WEST":
            kingdom.treasury, kingdom.ledger, kingdom.pool = -77, [], []
            kingdom.volunteers, kingdom.on_the_road = 19, [LedgerEntry(Account.ADVENTURE, 77)]
            kingdom.avoidance["WEST"] = 9


def foreign_courts_and_provinces(table):
    for character in table.world.characters():
        if character.kingdom != "WEST":
            character.abilities, character.spells = Abilities.all(Rating.POOR), []
    for province in table.world.provinces.values():
        if province.owner != "WEST":
            province.loyalty, province.defence = 1, replace(province.defence, ambush=True)


def foreign_plans(table):
    table.world.wars.preparations.append(Preparation(kingdom="EAST", province=2))


def our_officers(table):
    for character in table.world.courts["WEST"].values():
        if is_officer(character.id):
            character.abilities = Abilities.all(Rating.SUPERIOR)


def the_seed_and_the_future(table):
    table.seed, world = "another", table.world
    other = draw_calendar(Dice("another"), table.tuning.calendar, 1)
    dates = (*world.calendar.dates[: world.turn], *other.dates[world.turn :])
    world.calendar = replace(other, dates=dates)


@pytest.fixture(scope="module", params=[0, 3, 9])
def midgame(request):
    table, dice = Tabletop(seed="secrets"), Dice("history")
    for _ in range(request.param):
        table.play_sheets(wild_sheets(table, dice))
    return table, shown(table)


@pytest.mark.parametrize(
    "change",
    [
        foreign_armies,
        foreign_treasuries,
        foreign_courts_and_provinces,
        foreign_plans,
        our_officers,
        the_seed_and_the_future,
    ],
)
def test_what_a_kingdom_does_not_know_changes_nothing_that_it_is_shown(midgame, change):
    original, expected = midgame
    table = copy(original)
    table.world = original.world.copy()
    change(table)
    assert table.world != original.world
    assert shown(table) == expected


def test_every_seed_gives_the_same_first_report():
    assert Tabletop(seed="one").reports == Tabletop(seed="two").reports


def test_foreign_orders_that_do_not_touch_a_kingdom_leave_its_report_and_its_luck_alone():
    ours = "WEST-3 Adventure \n WEST-1 N P VALE \n 3 Troops type 1 Raised \n WEST-6 Spy 13 Terrain"
    theirs = "EAST-3 A \n EAST-4 Bless 5 \n 3 T 1 R \n I I 2 \n IA-1 M P 5 \n Good Gift to HILL"
    quiet, busy = Tabletop().seasons(), Tabletop().seasons()
    quiet.play(WEST=ours)
    busy.play(WEST=ours, EAST=theirs)
    assert busy.world != quiet.world
    assert busy.reports["WEST"] == quiet.reports["WEST"]


def test_an_invader_camped_on_our_land_is_known_only_by_the_estimate():
    war = on_the_eve()
    before = war.views["EAST"]
    war.muster("WEST", "IA-1", {KNIGHTS: 30})
    war.world.wars.set_pieces[0].attacker.troops = list(war.army("WEST", "IA-1").troops)
    assert war.views["EAST"] == before


def test_a_kingdom_begins_knowing_only_the_trade_routes_that_it_taxes():
    known = {code: list(view.intel.routes) for code, view in Tabletop().views.items()}
    assert known == {"WEST": [0, 1], "EAST": [0], "SOUT": [1], "HILL": [], "VALE": []}
