"""The sequence of play."""

from importlib import import_module
from importlib.util import find_spec
from inspect import signature

from kingdoms.rules.play import Play
from orders.rules.sheet.docket import Docket

STEPS = [
    "kingdoms.rules.court.passage:open_turn",
    "orders.rules.forces.movement:leave_armies",
    "orders.rules.diplomacy.gifts:give_gifts",
    "orders.rules.court.ransom:pay_ransoms",
    "orders.rules.missions.steps:guard_and_rescue",
    "orders.rules.court.appointments:appoint",
    "orders.rules.war.defence:set_standing_orders",
    "orders.rules.missions.steps:dispel_and_strike",
    "orders.rules.magic.steps:cast_spells",
    "orders.rules.diplomacy.steps:conduct_diplomacy",
    "orders.rules.forces.movement:move",
    "orders.rules.war.spells:prepare_spells",
    "battles.rules.set_pieces:fight_set_pieces",
    "battles.rules.invasions:invade",
    "battles.rules.raids:raid",
    "orders.rules.missions.steps:other_missions",
    "orders.rules.magic.steps:divine",
    "orders.rules.court.rule:actively_rule",
    "battles.rules.rebellions:rebel",
    "kingdoms.rules.economy.accounts:collect_and_pay",
    "orders.rules.war.intents:prepare_attacks",
    "orders.rules.forces.raising:raise_troops",
    "kingdoms.rules.economy.levies:levy",
    "kingdoms.rules.court.passage:pass_time",
    "orders.rules.court.ransom:set_ransoms",
    "orders.rules.diplomacy.steps:close_diplomacy",
    "kingdoms.rules.muster:count_imperial_armies",
    "kingdoms.rules.empire:judge_empires",
    "kingdoms.rules.victory:judge_victory",
    "battles.rules.peace:close_campaigns",
]


def play_through(play: Play, docket: Docket) -> None:
    """Run every step of one turn."""
    for name in STEPS:
        module, function = name.split(":")
        try:
            found = find_spec(module)
        except ModuleNotFoundError:
            continue
        if found and (step := getattr(import_module(module), function, None)):
            step(*(play, docket)[: len(signature(step).parameters)])
