"""Teaching, summoning and forging together: under wild orders, and in a new world."""

from engine.optional.summoning.creatures import Summon
from engine.orders.sheet.review import legal
from engine.scenarios import load_scenario
from engine.scenarios.files import write_folder
from engine.scenarios.loading import SHIPPED
from engine.scenarios.making.world import make_world
from engine.turn import Submission
from engine.world.dice import Dice
from tests.support.chaos import check_turn, wild_sheets
from tests.support.heroes import HeroicAge


def test_wild_orders_leave_no_stray_creature_and_no_overloaded_bearer():
    age, seen = HeroicAge(summoning={"turning": 0.5}, forging={"most_borne": 2}), set()
    for turn in range(10):
        before, sheets = age.world.copy(), wild_sheets(age, Dice("wild heroes", turn))
        for code, sheet in sheets.items():
            if calls := list(legal(age.context(code), Summon)):
                call = Dice("calls", code, turn).pick(calls)
                rest = (order for order in sheet.orders if order.subject != call.subject)
                sheets[code] = Submission(orders=(call, *rest))
        age.play_sheets(sheets)
        check_turn(age, before, sheets)
        seen |= {event.kind() for report in age.reports.values() for event in report.events}
        assert max(len(who.artefacts) for who in age.world.characters()) <= 2
        for view in age.views.values():
            called = {t.id for t in view.forces.troops() if t.type in age.scenario.summoned_types}
            assert called <= {troop for band in view.summoned for troop in band.troops}
    assert {"creatures-came", "creatures-left", "artefact-forged"} <= seen


def test_a_new_world_takes_the_lore_with_the_peoples(tmp_path):
    write_folder(tmp_path, make_world(2, "lore", SHIPPED / "moros"))
    made, lender = load_scenario(tmp_path), load_scenario(SHIPPED / "moros")
    assert (made.creatures, made.recipes) == (lender.creatures, lender.recipes)
    assert all(realm.leanings.creatures for realm in made.realms.values() if realm.playable)
