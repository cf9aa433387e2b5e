"""The adviser who raises as many of the wanted troops as the treasury will bear."""

from collections import Counter
from math import inf

from engine.orders.forces.raising import (
    Raise,
    at_its_greatest,
    short_of_its_least,
    troops_available,
)
from engine.orders.forces.releasing import Conscript, Detach
from engine.orders.payments.spending import Spending
from engine.orders.sheet.review import fault
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.troop_targets import shortfalls
from engine.world.army_facts import garrison_id
from engine.world.scenario import TroopType
from engine.world.terms import ArmyKind, TroopTypeId

FASTIDIOUS, FASTIDIOUS_IF_RICH = 3, 5  # the power of a troop's quality, against its cost
STRAIN = 0.15  # more upkeep is borne when invaded, and as much again when in danger
AMPLE_PAY = 0.3  # a kingdom that could bear this much more upkeep recruits as the rich do
QUARTERS = 2  # talents a season that one more troop adds to the cost of a camp


def recruit(draft: SheetDraft) -> None:
    if draft.view.standing.exiled or any(isinstance(order, Raise) for order in draft.saved):
        return
    garrisons, imperial = shortfalls(draft.situation)
    if draft.role is Role.CARETAKER:
        imperial = {}
    ships = sum(gap for army, gap in imperial.items() if ArmyKind.of(army).is_naval)
    soldiers = sum(garrisons.values()) + sum(imperial.values()) - ships
    soldiers = max(0, soldiers - _recalled(draft))
    if not soldiers and not ships:
        return
    recruitment = _Recruitment(draft)
    recruitment.call(min(ships, 1 + recruitment.room // 4), naval=True)
    recruitment.call(soldiers, naval=False)
    reason = "The armies are below strength" if imperial else "The garrisons are below strength"
    for number, kind in enumerate(draft.context.realm.troop_types, 1):
        if recruitment.called[kind]:
            draft.offer(Raise(troop_type=number, count=recruitment.called[kind]), reason)


def _recalled(draft: SheetDraft) -> int:
    """The soldiers who are called to the capital on this sheet, and will fill the same gaps."""
    context = draft.context
    emptied = (garrison_id(context.scenario, call.province) for call in context.given(Conscript))
    parties = [(army, len(context.armies[army].troops)) for army in emptied]
    parties += [(each.army, each.count) for each in context.given(Detach)]
    return sum(count for army, count in parties if not ArmyKind.of(army).is_naval)


def _room_at_the_capital(draft: SheetDraft) -> int:
    """For recruits, who are quartered there until they reach an army. Armies can make way."""
    context = draft.context
    there = (f for f in context.armies.values() if f.province == draft.view.capital)
    settled = sum(len(f.troops) for f in there if f.kind is not ArmyKind.IMPERIAL_ARMY)
    return max(0, context.tuning.war.crowded - 1 - settled - _recalled(draft))


class _Recruitment:
    """One turn's call for troops, made one at a time while men and money last."""

    def __init__(self, draft: SheetDraft) -> None:
        context, budget, situation = draft.context, draft.budget, draft.situation
        self.troop_strength, self.seasons = situation.troop_strength, budget.seasons_left + 1
        self.hard_pressed = bool(situation.aggressors) and not context.view.today.peace
        in_danger = bool(situation.oppressors or situation.threats) and context.realm.playable
        kept = budget.reserve if in_danger else max(budget.hoard, budget.reserve)
        self.purse = budget.spare - (budget.reserve / 2 if self.hard_pressed else kept)
        strain = 1 + STRAIN * (self.hard_pressed + in_danger)
        self.pay = budget.bearable_upkeep * strain - budget.upkeep
        self.room = min(troops_available(context), _room_at_the_capital(draft))
        self.most_in_an_order = context.tuning.war.army_limit
        self.serving = Counter(troop.type for troop in context.view.forces.troops())
        self.called: Counter[TroopTypeId] = Counter()
        self.kinds = [
            context.troop_type(number)
            for number in range(1, len(context.realm.troop_types) + 1)
            if not fault(context, Raise(troop_type=number, count=1))
        ]
        # The rich like the best troops. A shrewd ruler has always a use for the money.
        rich = situation.is_rich or self.pay > AMPLE_PAY * budget.upkeep
        self.fastidiousness = FASTIDIOUS_IF_RICH if rich and not situation.shrewd else FASTIDIOUS
        self.kinds.sort(key=self._merit, reverse=True)
        # While a type is below its least share, a call for any other would be answered by it.
        own = (context.scenario.troop_types[key] for key in context.realm.troop_types)
        if short := short_of_its_least(own, self.serving):
            self.kinds = [kind for kind in self.kinds if kind is short]
        # A player is not advised to spend revenue that has yet to come in.
        promised = sum(each.amount for each in context.given(Spending))
        self.cash = inf if draft.sovereign else context.view.treasury.talents - promised

    def call(self, count: int, *, naval: bool) -> None:
        kinds = [kind for kind in self.kinds if kind.troop_class.is_naval == naval]
        for _ in range(min(count, self.room, self.most_in_an_order)):
            due = short_of_its_least(kinds, self.serving + self.called)
            kind = next(filter(self._will_do, [due] if due else kinds), None)
            if kind is None:
                return
            self.called[kind.id] += 1
            self.room -= 1
            self.cash -= kind.price
            self.purse -= self._cost(kind)
            self.pay -= kind.upkeep + QUARTERS

    def _will_do(self, kind: TroopType) -> bool:
        affordable = self._cost(kind) <= self.purse and kind.upkeep <= self.pay
        affordable = affordable and kind.price <= self.cash
        wise = self.hard_pressed or not kind.mercenary
        # The calls go out in an order drawn by lot, so the other types may all come later.
        alone = self.serving + Counter({kind.id: self.called[kind.id]})
        return affordable and wise and not at_its_greatest(kind, alone)

    def _cost(self, kind: TroopType) -> float:
        """Until the next peace."""
        return kind.price + self.seasons * (kind.upkeep + QUARTERS)

    def _merit(self, kind: TroopType) -> float:
        quality = self.troop_strength.quality(kind.id, at_sea=kind.troop_class.is_naval)
        return float(quality**self.fastidiousness) / self._cost(kind)
