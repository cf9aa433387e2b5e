"""With an optional rule off, nothing of it is left in a game."""

import pytest

from engine import Game
from engine.advisers import caretake, counsel
from engine.catalogue.orders import kinds_in_play, order_kinds
from engine.events.missions import HeroWandered
from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.bargains import CourtUnknown
from engine.events.reasons.wording import sentence
from engine.events.rebellion import Rebellion
from engine.orders.sheet.review import could_pass, legal
from engine.world.tuning.rules import OptionalRule, RuleSwitches
from tests.support.other_rules import without
from tests.support.tabletop import Tabletop
from tests.support.tunings import retuned


def test_each_optional_rule_has_a_switch():
    assert {rule.name.lower() for rule in OptionalRule} == set(RuleSwitches.__struct_fields__)


@pytest.mark.parametrize(
    ("rule", "order"),
    [("intrigue", "WEST-1 Spy Court of EAST"), ("adventures", "WEST-1 Adventure")],
)
def test_its_orders_are_refused_and_never_offered(rule, order):
    table = Tabletop(tuning=retuned({f"rules.{rule}": False})).seasons()
    assert (
        table.refusal("WEST", order) == f"This game is played without {rule}; give another order."
    )
    assert table.play(WEST=order)["WEST"].outcome_of("WEST-1").status is OrderStatus.REFUSED
    usual = kinds_in_play(retuned({}))
    gone = [kind for name, kind in usual.items() if name not in kinds_in_play(table.tuning)]
    assert {kind.rule for kind in gone} == {rule}
    context = table.context("WEST")
    assert not [kind for kind in gone if could_pass(context, kind) or list(legal(context, kind))]


@pytest.mark.parametrize("on", [True, False])
def test_provinces_rise_only_with_rebellions(on):
    table = Tabletop(tuning=retuned({"rules.rebellions": on, "realm.rebellion_chance": 1}))
    province = table.seasons().world.provinces[5]
    province.owner, province.loyalty, province.ruler = "WEST", 0, None
    table.world.armies["EAST"] = {
        key: army for key, army in table.world.armies["EAST"].items() if army.province != 5
    }
    assert bool(table.play()["WEST"].events_of(Rebellion)) == on


@pytest.mark.parametrize("on", [True, False])
def test_heroes_wander_only_with_adventures_and_the_odds_know_it(on):
    table = Tabletop(tuning=retuned({"rules.adventures": on, "court.wanderlust": 1})).seasons()
    hero = next(who for who in table.world.courts["WEST"].values() if who.calling == "hero")
    hero.army, order = None, f"{hero.id} Protect Province 1"
    (protect,) = table.review("WEST", order).accepted
    assert protect.obedience(table.context("WEST")) == (not on)
    assert bool(table.play(WEST=order)["WEST"].events_of(HeroWandered)) == on


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_whole_game_with_every_rule_off_has_no_refused_order(level):
    game = Game(scenario := without(*OptionalRule), level=level, tuning=scenario.tuning.short())
    given = []
    while not game.over:
        context = game.context("WEST")
        given += [*caretake(context, None), *(advice.order for advice in counsel(context))]
        for report in game.resolve(game.sheets()).played.reports.values():
            outcomes = report.events_of(Outcome)
            assert not [each for each in outcomes if each.status is OrderStatus.REFUSED]
            given += [each.order for each in outcomes]
    assert {order_kinds()[each.kind()].rule for each in given} == {None}


def test_a_refusal_advises_a_spy_only_where_there_are_spies():
    assert "send a spy" in sentence(CourtUnknown("VALE"), without())
    assert sentence(CourtUnknown("VALE"), without("intrigue")).endswith("seek an alliance first.")
