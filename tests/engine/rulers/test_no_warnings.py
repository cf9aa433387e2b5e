"""The council's own sheet draws no warning, and hard rulers heed the same advice."""

import pytest

from engine import Game
from engine.advisers import EVERY_ADVISER, counsel
from engine.forecast import forecast, needless_crowds
from engine.orders.diplomacy.reminders import reminders
from engine.orders.forces.joining import AssignTroop
from engine.orders.forces.marching_orders import MoveArmy
from engine.orders.forces.raising import Raise
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import review
from engine.orders.war.forms import InvasionOrders, RaidOrders
from engine.rulers import recruiting, troops
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.rulers.war import campaigns, invasions
from engine.world.state.kingdom import Account
from engine.world.terms import ArmyStatus, Spell
from tests.support.advisers import arm, hear
from tests.support.players import played_turns
from tests.support.tabletop import Tabletop, marches
from tests.support.warfare import BOWS, FOOT, GALLEYS, KNIGHTS, Campaign


def clean_counsel(context):
    """The council's orders, having checked that nothing was withheld and nothing is amiss."""
    draft = SheetDraft(context, Role.COUNCIL, level=Level.HARD)
    for adviser in EVERY_ADVISER:
        adviser(draft)
    orders = [advice.order for advice in draft.final_advice()]
    sheet = SheetContext(context.view, context.scenario, context.tuning)
    verdict = review(sheet, orders, warn=True)
    forms = [*InvasionOrders.blanks(sheet), *RaidOrders.blanks(sheet)]
    at_home = (who for who in sheet.characters.values() if not who.army and not who.captor)

    assert (verdict.refused, verdict.warnings, draft.withheld) == ({}, {}, [])
    # No order can thin a camp from which no road leads.
    crowds = [
        p for p in needless_crowds(sheet, forecast(sheet)) if len(sheet.reach(p, naval=False)) > 1
    ]
    assert (crowds, reminders(sheet)) == ([], [])
    assert {form.slot for form in forms} <= {order.slot for order in orders}
    assert all(sheet.command_to(who.id) or who.id in sheet.in_battle for who in at_home)
    return orders


@pytest.mark.parametrize("seed", ["first", "second"])
def test_a_player_who_always_takes_counsel_is_never_warned(seed):
    players = dict.fromkeys(("WEST", "HILL"), clean_counsel)

    turns = list(played_turns(Game(marches(), seed), 20, players))

    written = [order for turn in turns for code in players for order in turn.sheets[code].orders]
    assert any(isinstance(order, InvasionOrders) and order.force for order in written)


def rich():
    war = Campaign()
    war.world.kingdoms["WEST"].treasury = 20_000
    return war


def stacked_at_the_capital():
    war = rich()
    for army in ("IA-1", "IA-2"):
        war.muster("WEST", army, {FOOT: 15, BOWS: 5, KNIGHTS: 5}, at=1)
    return war


def a_great_pool():
    war = rich()
    war.muster("WEST", "IA-1", {FOOT: 28}, at=1, status="defensive")
    war.world.kingdoms["WEST"].pool = war.troops("WEST", {FOOT: 25, BOWS: 15})
    return war


def a_garrison_beside_a_guard():
    war = rich()
    war.muster("WEST", "IA-1", {FOOT: 30}, at=2, status="defensive")
    war.muster("WEST", "PA-2", {BOWS: 12})
    return war


def an_invasion_with_a_wizard():
    war = rich().prepare(WEST="Intent to Invade 5\nWEST-5 Join IA-2\nWEST-4 Join IA-2")
    for army in ("IA-1", "IA-2"):
        war.muster("WEST", army, {FOOT: 14}, at=2)
    war.world.courts["WEST"]["WEST-4"].spells = [Spell.FAR_SIGHT]
    return war


def an_invasion_whose_army_is_gone():
    return rich().prepare(WEST="Intent to Invade 5").empty("WEST", "IA-1", "IA-2")


def no_foot_left():
    war = rich()
    for army in war.world.armies["WEST"]:
        war.empty("WEST", army)
    war.muster("WEST", "IA-1", {BOWS: 6, KNIGHTS: 4})
    return war


@pytest.mark.parametrize(
    "situation",
    [
        stacked_at_the_capital,
        a_great_pool,
        a_garrison_beside_a_guard,
        an_invasion_with_a_wizard,
        an_invasion_whose_army_is_gone,
        no_foot_left,
    ],
)
def test_the_council_is_not_warned_in_a_tight_corner(situation):
    assert clean_counsel(situation().context("WEST"))


def test_the_council_withholds_an_unwise_order_but_never_a_form():
    war = stacked_at_the_capital().prepare(WEST="Intent to Invade 5")
    war.muster("WEST", "IA-1", at=2)
    war.muster("WEST", "PA-3", {FOOT: 20}, at=3)
    crowding = MoveArmy(army="IA-2", province=3)
    leaderless = InvasionOrders(province=5, armies=("IA-1",))
    draft = SheetDraft(war.context("WEST"), Role.COUNCIL)

    assert all(draft.offer(order, "") for order in (crowding, leaderless))
    assert [advice.order for advice in draft.final_advice()] == [leaderless]
    assert war.cautions("WEST", str(leaderless))


def test_a_second_great_army_stays_behind_when_the_first_is_enough():
    war = rich().prepare(WEST="Intent to Invade 11")
    for army in ("IA-1", "IA-2"):
        war.muster("WEST", army, {KNIGHTS: 30}, at=10)

    (form,) = (order for order in hear(war, "WEST", invasions.march) if "Invasion" in order)

    assert "Armies IA-1;" in form


def test_two_invasions_each_get_an_army():
    war = rich().prepare(WEST="Intent to Invade 5\nIntent to Invade 7")
    war.muster("WEST", "IA-1", {KNIGHTS: 20}, at=2)
    war.muster("WEST", "IA-2", {KNIGHTS: 20}, at=4)

    assert not any("Cancel" in order for order in hear(war, "WEST", invasions.march))


def test_a_navy_prepares_no_invasion_of_an_inland_province():
    war = rich().empty("WEST", "IA-1", "IA-2")
    war.muster("WEST", "IN-1", {GALLEYS: 30}, at=1)
    war.world.provinces[2].owner = "EAST"

    assert "Intent to Invade 2" not in hear(war, "WEST", campaigns.plan)


def test_spare_troops_are_spread_out_and_not_left_at_the_capital():
    war = a_great_pool()
    orders = clean_counsel(war.context("WEST"))

    assert sum(isinstance(order, AssignTroop) for order in orders) == 40


def test_troops_who_are_called_up_are_not_also_raised_afresh():
    def raised(garrison):
        war = rich()
        war.muster("WEST", "IA-1", {FOOT: 20, BOWS: 6})
        war.muster("WEST", "IA-2", {FOOT: 20, BOWS: 6})
        war.muster("WEST", "PA-3", {FOOT: garrison}, at=3)
        draft = SheetDraft(war.context("WEST"), Role.RULER, level=Level.HARD)
        troops.regroup(draft)
        recruiting.recruit(draft)
        return sum(order.count for order in draft.context.given(Raise))

    assert raised(garrison=12) < raised(garrison=0)


@pytest.mark.parametrize("peace", [True, False])
def test_armies_mass_in_one_camp_for_a_season_but_not_through_a_peace(peace):
    war = Tabletop() if peace else rich()
    war.world.kingdoms["WEST"].treasury = 20_000
    war.world.provinces[2].owner = war.world.provinces[4].owner = "EAST"
    for ally in (9, 10):
        war.world.provinces[ally].owner = "EAST"
    del war.world.armies["WEST"]["PA-2"], war.world.armies["WEST"]["PA-4"]
    for army, province in (("IA-1", 1), ("IA-2", 3)):
        arm(war, "WEST", army, {FOOT: 30}, province).status = ArmyStatus.ACTIVE
    arm(war, "WEST", "PA-1", {FOOT: 12})
    arm(war, "WEST", "PA-3", {FOOT: 12})

    orders = hear(war, "WEST", campaigns.plan)

    assert any(order.startswith("Intent") for order in orders) != peace


def test_a_player_in_debt_is_not_advised_to_pay_for_missions():
    war = Campaign()
    war.world.kingdoms["WEST"].treasury = -500
    sheet = war.context("WEST")

    review(sheet, [advice.order for advice in counsel(war.context("WEST"))])

    assert Account.MISSIONS not in forecast(sheet).lines
