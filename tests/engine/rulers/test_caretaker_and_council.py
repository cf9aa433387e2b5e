"""The caretaker and the council, who write for a player."""

from functools import cache

from engine import Game
from engine.advisers import caretake, counsel
from engine.orders.diplomacy.treaties import NegotiatePeace
from engine.orders.forces.declarations import ChangeStatus, serves_with
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import review
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.scenarios import default_scenario
from engine.turn import Submission, complete_sheets
from engine.world.dice import Dice
from engine.world.terms import Abilities, ArmyStatus, Rating, Spell
from tests.support.advisers import arm
from tests.support.players import played_turns
from tests.support.random_sheets import random_sheet
from tests.support.tabletop import Tabletop, marches
from tests.support.tunings import TUNING
from tests.support.written import read_orders

FORBIDDEN_TO_A_CARETAKER = {
    "intent-to-invade",
    "intent-to-raid",
    "intent-to-ally",
    "intent-to-break-alliance",
    "gift",
    "half-tribute",
    "full-tribute",
    "offer-ransom",
    "set-ransom",
    "disband",
    "join",
    "curse",
    "protect",
    "appoint-ruler",
    "appoint-monarch",
}


@cache
def views_of_a_game():
    steps = played_turns(Game(marches(), "in trust", tuning=TUNING), 24)
    return [view for step in steps for view in step.played.views.values()]


def context_of(view):
    return SheetContext(view, marches(), TUNING)


def test_a_caretaker_starts_nothing_gives_nothing_and_risks_nobody():
    orders = [order for view in views_of_a_game() for order in caretake(context_of(view), None)]

    kinds = {order.kind() for order in orders}
    assert kinds >= {"actively-rule", "assign-troop", "invasion-orders", "battle-orders"}
    assert not kinds & FORBIDDEN_TO_A_CARETAKER
    assert not [order for order in orders if getattr(order, "dangerous", False)]


def test_a_caretaker_sues_for_peace_only_with_a_court_that_is_attacking():
    pleas = [
        (order.kingdom, Situation(context_of(view)).aggressors)
        for view in views_of_a_game()
        for order in caretake(context_of(view), None)
        if isinstance(order, NegotiatePeace)
    ]

    assert pleas
    assert all(court in aggressors for court, aggressors in pleas)


def test_on_a_saved_sheet_the_caretaker_answers_only_the_blank_attack_forms(table):
    arm(table, "WEST", "IA-1", {1: 20, 3: 10}, province=2)
    table.play(WEST="Intent to Invade 5\nIntent to Raid 7\nIntent to Raid 5")

    added = caretake(table.context("WEST"), read_orders("Raid 1 on 5: Cancel"))

    assert [str(order).split(";")[0] for order in added] == [
        "Invasion of 5: Armies IA-1",
        "Raid 2 on 7: Army PA-4",
    ]


def test_the_caretaker_does_not_take_an_army_that_the_player_has_moved(table):
    arm(table, "WEST", "IA-1", {1: 20}, province=2)
    arm(table, "WEST", "IA-2", {})
    table.play(WEST="Intent to Invade 5")

    added = caretake(table.context("WEST"), read_orders("IA-1 Move to Province 1"))

    assert [str(order) for order in added] == ["Invasion of 5: Cancel"]


def test_counsel_fits_round_whatever_is_written_and_leaves_armies_their_leaders():
    for number, view in enumerate(views_of_a_game()[::2]):
        dice = Dice("half a sheet", number)
        saved = [order for order in random_sheet(context_of(view), dice) if dice.chance(0.4)]
        alone = context_of(view)
        before = review(alone, saved)

        advice = counsel(context_of(view), saved)

        together = context_of(view)
        after = review(together, [*saved, *(each.order for each in advice)])
        assert after.refused.keys() <= before.refused.keys()
        assert all(0 < len(each.reason) < 70 for each in advice)
        assert not [each for each in advice if each.order.confirm]
        for key in view.court.characters:
            assert serves_with(alone, key) in (None, serves_with(together, key))


def test_counsel_leaves_a_prepared_spell_alone(table):
    arm(table, "WEST", "IA-1", {1: 20}, province=2)
    table.play(WEST="Intent to Invade 5\nWEST-5 Join IA-1\nFar Sight Spell for WEST-5")
    assert table.world.character("WEST-5").prepared is Spell.FAR_SIGHT

    assert not [each for each in counsel(table.context("WEST")) if "WEST-5" in str(each.order)]


def test_counsel_brings_an_army_up_for_the_players_own_war_and_starts_no_other(table):
    arm(table, "WEST", "IA-1", {1: 20}, province=1)

    orders = [
        str(a.order) for a in counsel(table.context("WEST"), read_orders("Intent to Invade 7"))
    ]

    assert "IA-1 Move to Province 4" in orders
    assert not [order for order in orders if order.startswith("Intent to Invade")]


def test_counsel_is_the_same_whatever_the_games_dice_hold():
    first, second = (counsel(Tabletop(seed).context("WEST")) for seed in ("one", "another"))

    assert first == second != []


def test_a_newcomer_who_takes_all_the_advice_makes_a_conquest_in_four_turns():
    table = Tabletop("newcomer", default_scenario())
    code = table.scenario.recommended
    for _ in range(4):
        sheet = Submission(orders=tuple(each.order for each in counsel(table.context(code))))
        easy = dict.fromkeys(table.views, Level.EASY)
        table.play_sheets(
            complete_sheets(table.scenario, table.tuning, table.views, {code: sheet}, levels=easy)
        )
        if code in table.views[code].conquered.values():
            break

    assert code in table.views[code].conquered.values()


def test_the_council_leaves_no_free_character_idle(table):
    table.gift("WEST-6", **dict.fromkeys(Abilities.__struct_fields__, Rating.NONE))

    advised = {advice.order.subject for advice in counsel(table.context("WEST"))}

    assert {who.id for who in table.world.courts["WEST"].values() if not who.army} <= advised


def test_the_council_makes_no_friend_of_a_kingdom_that_the_player_means_to_attack(table):
    table.world.kingdoms["WEST"].suitors = ["HILL"]
    arm(table, "WEST", "IA-1", {1: 4})

    def advised(sheet):
        return [str(each.order) for each in counsel(table.context("WEST"), read_orders(sheet))]

    assert "Intent to Ally HILL" in advised("")
    assert "Intent to Ally HILL" not in advised("Intent to Raid 11")
    assert "WEST-1 Negotiate Peace with EAST" in advised("")
    assert "WEST-1 Negotiate Peace with EAST" not in advised("Intent to Raid 5")


def test_the_council_keeps_an_army_for_each_invasion_that_the_player_declares(table):
    arm(table, "WEST", "IA-1", {1: 30}, province=2)
    arm(table, "WEST", "IA-2", {1: 30}, province=4).status = ArmyStatus.ACTIVE
    sheet = read_orders("Intent to Invade 5\nIntent to Invade 7")

    advised = [each.order for each in counsel(table.context("WEST"), sheet)]

    assert not [order for order in advised if order.kind() == ChangeStatus.kind()]
