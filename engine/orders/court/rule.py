"""Actively Rule."""

from collections import defaultdict

from engine.events.reasons import Reason
from engine.events.reasons.court import (
    GovernedProvince,
    GovernedTheRealm,
    HelpedToGovern,
    NothingToGovern,
)
from engine.orders.missions.mission import Mission, has_some
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import Family
from engine.orders.sheet.turn_orders import TurnOrders
from engine.realm.court.province_effects import affect_province
from engine.realm.court.skill import score, together, weigh
from engine.realm.play import Play
from engine.world.state.character import Character
from engine.world.terms import Ability, CharacterId, ProvinceId


def can_govern(context: SheetContext, character: CharacterId) -> str | None:
    return has_some(context, character, Ability.RULERSHIP)


def has_subjects(context: SheetContext, character: CharacterId) -> str | None:
    who = context.characters[character]
    if who.rules or who.captor or who.province in context.view.provinces:
        return None
    if character == context.view.court.monarch and context.view.provinces:
        return None
    return f"{context.who(character)} must be in a province of yours to govern; declare a move."


class ActivelyRule(Mission, frozen=True, kw_only=True):
    """Spend the turn governing, for more wealth, levies and loyalty; much more in peace years.

    It asks for rulership, and a little diplomacy. A province's ruler helps that province, the
    monarch helps every province a little, and anyone else helps the province they are in.
    """

    title = "Actively rule"
    help_without = {"calendar.peace": {"; much more in peace years": ""}}
    family = Family.RULERSHIP
    code = "A R"
    words = "Actively Rule"
    abilities = (Ability.RULERSHIP, Ability.RULERSHIP, Ability.DIPLOMACY)
    warnings = (can_govern, has_subjects)

    def roll(self, context: SheetContext, lent: int = 0, hidden: float = 0) -> float | None:
        return None


def actively_rule(play: Play, turn_orders: TurnOrders) -> None:
    """Carry out the Actively Rule commands.

    Where several govern one province, each after the best does less than the last.
    """
    efforts: defaultdict[ProvinceId, list[float]] = defaultdict(list)
    for given in turn_orders.of(ActivelyRule):
        shares, remark = _charge(play, given.actor)
        points = max(0, score(play, given.actor, *ActivelyRule.abilities)) / weigh(play.tuning, [1])
        for each, share in shares.items():
            efforts[each].append(points * share)
        (given.done if shares else given.fail)(remark)
    numbers = play.tuning.court
    for each, found in efforts.items():
        total = together(found, numbers.further_governor)
        affect_province(
            play, each, "rule", total * numbers.ruler_output, total * numbers.ruler_loyalty
        )


def _charge(play: Play, governor: Character) -> tuple[dict[ProvinceId, float], Reason]:
    """A character's share of a ruler's effect in each province, and the remark for the outcome."""
    numbers = play.tuning.court
    held = [province.id for province in play.provinces_of(governor.kingdom)]
    seats = {each: 1.0 for each in held if play.world.provinces[each].ruler == governor.id}
    if held and play.world.kingdoms[governor.kingdom].monarch == governor.id:
        return dict.fromkeys(held, numbers.monarch_share) | seats, GovernedTheRealm(governor.named)
    if seats:
        return seats, GovernedProvince(governor.named, min(seats))
    here = governor.province
    if here in held:
        return {here: numbers.deputy_share}, HelpedToGovern(governor.named, here)
    return {}, NothingToGovern(governor.named, here)
