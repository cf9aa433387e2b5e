"""Actively Rule."""

from kingdoms.rules.play import Play
from kingdoms.rules.terms import Ability
from orders.rules.sheet.docket import Docket
from orders.rules.sheet.order import CharacterCommand, Family


class ActivelyRule(CharacterCommand, frozen=True, kw_only=True):
    """Spend the turn governing, for more wealth and loyalty.

    A province's ruler helps that province, the monarch helps every province a little, and anyone
    else helps the province they are in.
    """

    title = "Actively rule"
    family = Family.RULERSHIP
    code = "A R"
    words = "Actively Rule"


def actively_rule(play: Play, docket: Docket) -> None:
    for given in docket.of(ActivelyRule):
        play.marks.output[given.actor.province] *= 1 + given.actor.rating(Ability.RULERSHIP) / 20
        given.done()
