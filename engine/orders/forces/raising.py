"""Raising troops."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import ceil

from engine.events.forces import TroopsRaised
from engine.events.reasons import Reason
from engine.events.reasons.forces import (
    AtGreatestShare,
    BeingDisbanded,
    CouldNotPayForMore,
    NoCoastToBuildOn,
    NoHarbourLeft,
    NoLandLeft,
    NoLongerAnEmpire,
    NoMoreRecruits,
    NoRaisingInExile,
    OnlySomeRaised,
    OthersCameFirst,
    RaisingTrouble,
    ServeOnlyAnEmpire,
)
from engine.orders.forces.releasing import Disband
from engine.orders.sheet.checks import not_in_debt
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.fields import Count, TypeNumber
from engine.orders.sheet.order import CheckStage, Declaration, Family
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.armies import depot
from engine.realm.economy.volunteers import recruiting_grounds, willing
from engine.realm.play import Play
from engine.world.army_facts import tally
from engine.world.paths import is_water
from engine.world.scenario import TroopType
from engine.world.state.army import Troop
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode, TroopTypeId
from engine.world.troops import troops_of


def troops_available(context: SheetContext) -> int:
    """How many troops the kingdom can raise on the open turn, with the land that it holds now."""
    view = context.view
    grounds = recruiting_grounds(context.tuning, context.scenario, view, view.provinces)
    people = context.scenario.peoples.get(view.kingdom)
    usual = willing(context.tuning, grounds, peace=view.today.peace, people=people)
    return usual + view.forces.volunteers


def at_its_greatest(kind: TroopType, troops: Counter[TroopTypeId]) -> bool:
    return troops[kind.id] >= ceil(kind.greatest * (troops.total() + 1) / 100)


def short_of_its_least(
    kinds: Iterable[TroopType], troops: Counter[TroopTypeId]
) -> TroopType | None:
    """A type of the kingdom's own soldiery that one more troop would leave below its share."""
    for kind in kinds:
        regular = not (kind.mercenary or kind.imperial or kind.troop_class.is_naval)
        if regular and troops[kind.id] < kind.least * (troops.total() + 1) // 100:
            return kind
    return None


def _troops(context: SheetContext) -> Counter[TroopTypeId]:
    return Counter(troop.type for troop in context.view.forces.troops())


def has_a_capital(context: SheetContext) -> Reason | None:
    return NoRaisingInExile() if context.view.standing.exiled else None


def may_be_raised(context: SheetContext, troop_type: int) -> Reason | None:
    kind = context.troop_type(troop_type)
    if kind.imperial and not context.view.standing.imperial:
        return ServeOnlyAnEmpire(kind.id)
    if kind.troop_class.is_naval and not any(
        is_water(context.scenario, province) for province in context.view.provinces
    ):
        return NoCoastToBuildOn(kind.id)
    if any(each.troop_type == troop_type for each in context.given(Disband)):
        return BeingDisbanded(kind.id)
    return None


def beyond_the_treasury(context: SheetContext) -> str | None:
    cost = sum(
        each.count * context.troop_type(each.troop_type).price for each in context.given(Raise)
    )
    if cost > (talents := context.view.treasury.talents):
        return context.scenario.words.say(
            f"These troops would cost {cost:,} talents in all, and you have {talents:,}."
        )
    return None


def beyond_the_people(context: SheetContext) -> str | None:
    if (asked := sum(each.count for each in context.given(Raise))) > (
        coming := troops_available(context)
    ):
        return f"You ask for {asked} troops in all, and only {coming} will come this turn."
    return None


def upsets_the_shares(context: SheetContext, troop_type: int) -> str | None:
    kind, troops = context.troop_type(troop_type), _troops(context)
    if at_its_greatest(kind, troops):
        return f"{kind.name} may be no more than {kind.greatest}% of your troops, as they are."
    kinds = (context.scenario.troop_types[key] for key in context.realm.troop_types)
    if (short := short_of_its_least(kinds, troops)) and short is not kind:
        return f"{short.name} must be {short.least}% of your troops, and will be raised first."
    return None


class Raise(Declaration, frozen=True, kw_only=True):
    """Raise troops of one type. They muster at the capital, to be assigned next turn.

    You pay only for those who come, and the sheet warns you if you ask for more than will. No type
    may pass its greatest share of your forces, and one that is below its least share is made up
    first. Mercenaries cost nothing to raise and much to keep.
    """

    title = "Raise troops"
    family = Family.FORCES
    code = "{count} T {troop_type} R"
    words = "{count} Troops type {troop_type} Raised"
    stage = CheckStage.AFTERTHOUGHT
    troop_type: TypeNumber
    count: Count
    checks = (not_in_debt, has_a_capital, may_be_raised)
    warnings = (beyond_the_treasury, beyond_the_people, upsets_the_shares)


def raise_troops(play: Play, turn_orders: TurnOrders) -> None:
    asked: defaultdict[KingdomCode, list[GivenOrder[Raise]]] = defaultdict(list)
    for given in turn_orders.of(Raise):
        asked[given.kingdom].append(given)
    for code, orders in asked.items():
        held = [province.id for province in play.provinces_of(code)]
        grounds = recruiting_grounds(play.tuning, play.scenario, play.world, held)
        _Recruiters(play, code, grounds).raise_all(orders)


class _Recruiters:
    """One kingdom's recruiting for one turn."""

    def __init__(self, play: Play, code: KingdomCode, grounds: float) -> None:
        self.play, self.kingdom = play, play.world.kingdoms[code]
        self.dice = play.dice("raising", code)
        self.kinds = [play.scenario.troop_types[k] for k in play.scenario.realms[code].troop_types]
        people = play.scenario.peoples.get(self.kingdom.code)
        asked = willing(play.tuning, grounds, peace=play.date.peace, people=people)
        self.answering = asked + self.kingdom.volunteers
        self.troops = Counter(troop.type for troop in troops_of(play.world, self.kingdom))
        self.raised: list[Troop] = []
        self.cost = 0

    def raise_all(self, orders: list[GivenOrder[Raise]]) -> None:
        """The calls go out in an order drawn by lot, so that no line of the sheet is favoured."""
        came: Counter[GivenOrder[Raise]] = Counter()
        trouble: dict[GivenOrder[Raise], RaisingTrouble] = {}
        for given in self.dice.shuffled(g for g in orders for _ in range(g.order.count)):
            wanted = self.kinds[given.order.troop_type - 1]
            kind = short_of_its_least(self.kinds, self.troops) or wanted
            if reason := self._barred(wanted) or self._call(kind):
                trouble[given] = reason
                continue
            came[given] += 1
            if kind is not wanted:
                trouble[given] = OthersCameFirst(kind.id)
        for given in orders:
            if not came[given]:
                given.fail(trouble[given])
            elif came[given] < given.order.count:
                given.done(OnlySomeRaised(came[given], trouble[given]))
            else:
                given.done(trouble.get(given))
        if self.raised:
            self._muster()

    def _barred(self, kind: TroopType) -> RaisingTrouble | None:
        if self.kingdom.exiled:
            return NoLandLeft()
        if kind.imperial and not self.kingdom.imperial:
            return NoLongerAnEmpire()
        if kind.troop_class.is_naval and depot(self.play, self.kingdom.code, naval=True) is None:
            return NoHarbourLeft()
        if at_its_greatest(kind, self.troops):
            return AtGreatestShare(kind.id, kind.greatest)
        return None

    def _call(self, kind: TroopType) -> RaisingTrouble | None:
        if self.cost + kind.price > self.kingdom.treasury:
            return CouldNotPayForMore()
        if len(self.raised) >= self.answering:
            return NoMoreRecruits()
        self.raised.append(Troop(self.kingdom.next_troop_id(), kind.id))
        self.troops[kind.id] += 1
        self.cost += kind.price
        return None

    def _muster(self) -> None:
        kingdom = self.kingdom
        kingdom.pool += sorted(self.raised, key=lambda troop: troop.type)
        self.play.book(kingdom.code, Account.RAISING, -self.cost)
        event = TroopsRaised(troops=tally(self.raised), cost=self.cost, capital=kingdom.capital)
        self.play.tell(kingdom.code, event)
