"""What each character would gain for the kingdom by an errand, less its price and its risk."""

from math import fsum, inf
from typing import NamedTuple

from engine.orders.attempt import price_of
from engine.orders.court.rule import ActivelyRule
from engine.orders.magic.spells import Casting
from engine.orders.missions.heroism import Adventure
from engine.rulers.court.captives import worth_of
from engine.rulers.court.errand import Errand, Task
from engine.rulers.court.governing import Government
from engine.rulers.court.quests import Quests
from engine.rulers.draft import Role, SheetDraft
from engine.rulers.estimates import left_after_the_turn
from engine.view.court import Courtier
from engine.view.skill import presumed_rating
from engine.world.terms import Ability, CharacterId, Rating, is_officer

PERIL = 0.2  # the chance that one who fails at a dangerous task is lost for good
DARING = 9  # twice the first ability and the second: the least for a dangerous task
SCARCE = 1.5  # what a talent is worth when the treasury is POOR
AMPLE = 0.6  # and when it is overflowing


class Bid(NamedTuple):
    """An order that one character could be given, and what it would gain."""

    gain: float
    order: Task
    reason: str


class Valuer:
    """Finds the best character for each errand, on one sheet."""

    def __init__(self, draft: SheetDraft, government: Government) -> None:
        self._draft, self._context, self._government = draft, draft.context, government
        self._free = draft.free_courtiers()
        crowned = (government.monarch, draft.view.court.monarch)
        self._risked = [w for w in self._free if not (w.id in crowned or is_officer(w.id))]
        self._ranked: dict[type[Task], list[Courtier]] = {}
        self._rated: dict[Ability, dict[CharacterId, int]] = {}
        short = draft.view.treasury.rating <= Rating.POOR
        self._dearness = SCARCE if short else AMPLE if draft.situation.is_rich else 1
        # The talents that errands may cost without running the kingdom into debt.
        self.purse = max(0, left_after_the_turn(draft.context)) if short else inf
        # What each would do if given no errand. Any number can govern a seat or go adventuring.
        self.pursuits: dict[CharacterId, Bid] = {}
        self._find_pursuits()

    def price(self, kind: type[Task]) -> int:
        return price_of(self._context.tuning, kind, exiled=self._draft.view.standing.exiled)

    def best_bid(self, errand: Errand) -> Bid | None:
        """The bid that gains most beyond what its character would otherwise do."""
        if errand.who:
            return self._own_bid(errand, errand.who)
        able = [who for who in self._fit_for(errand.kind) if who.id not in self._draft.busy]
        if errand.post:
            able = [who for who in able if self._may_be_posted(who, errand)]
        if not able:
            return None
        best, price = None, self.price(errand.kind) * self._dearness
        for who in able[: self._draft.situation.craft.contenders]:
            forgone = self.pursuits[who.id].gain if who.id in self.pursuits else 0
            to_beat = best.gain if best else 0
            if errand.worth - price - forgone <= to_beat:
                continue
            order = errand.kind(character=who.id, **errand.fields)
            gain = self._gain(who, order, errand.worth) - price
            if gain - forgone > to_beat:
                best = Bid(gain - forgone, order, errand.reason)
            if gain <= to_beat or not forgone:
                break  # the rest are less able
        return best

    def cost(self, order: Task) -> int:
        return self.price(type(order)) + order.outlay(self._context)

    def _own_bid(self, errand: Errand, who: CharacterId) -> Bid | None:
        """For an errand that is one character's alone."""
        needed = [each for each in (who, errand.partner) if each]
        if not self._draft.busy.isdisjoint(needed):
            return None
        order = errand.kind(character=who, **errand.fields)
        odds = order.roll(self._context)
        forgone = fsum(self.pursuits[each].gain for each in needed if each in self.pursuits)
        gain = errand.worth * (1 if odds is None else odds) - forgone
        gain -= self.cost(order) * self._dearness
        return Bid(gain, order, errand.reason) if gain > 0 else None

    def _fit_for(self, kind: type[Task]) -> list[Courtier]:
        """The ablest first."""
        if kind not in self._ranked:
            fit = self._risked if kind.dangerous else self._free
            if issubclass(kind, Casting):
                fit = [who for who in fit if kind.spell in who.spells]
            first, second = self._ratings(kind.abilities[0]), self._ratings(kind.abilities[:2][-1])
            if kind.dangerous:
                fit = [who for who in fit if 2 * first[who.id] + second[who.id] >= DARING]
            self._ranked[kind] = sorted(fit, key=lambda who: -2 * first[who.id] - second[who.id])
        return self._ranked[kind]

    def _ratings(self, ability: Ability) -> dict[CharacterId, int]:
        if ability not in self._rated:
            self._rated[ability] = {who.id: presumed_rating(who, ability) for who in self._free}
        return self._rated[ability]

    def _may_be_posted(self, who: Courtier, errand: Errand) -> bool:
        stays = who.province == errand.post
        may_move = self._draft.role is not Role.CARETAKER
        return (stays or may_move) and not self._government.holds_office(who)

    def _gain(self, who: Courtier, order: Task, worth: float) -> float:
        """Before its price."""
        context = self._context
        hidden, long_odds = order.hidden_difficulty(context), context.tuning.court.long_odds
        odds = order.roll(context, hidden=hidden)
        if odds is None:
            return worth * self._ratings(order.abilities[0])[who.id] / Rating.SUPERIOR
        # The sheet warns of long odds, as they would be with no guards.
        if order.dangerous and odds < long_odds and (order.roll(context) or 0) < long_odds:
            return 0
        gain = self._at_risk(who, odds, worth) if order.dangerous else worth * odds
        return gain * order.opening(context) if order.abroad and gain > 0 else gain

    def _at_risk(self, who: Courtier, odds: float, worth: float) -> float:
        return worth * odds - (1 - odds) * PERIL * worth_of(self._draft, who)

    def _find_pursuits(self) -> None:
        government, quests = self._government, Quests(self._draft)
        for who in filter(government.holds_office, self._free):
            reigns = who.id == government.monarch
            reason = "Governs the whole realm" if reigns else "Brings in more tax and loyalty"
            if gain := government.worth_in_office(who):
                self.pursuits[who.id] = Bid(gain, ActivelyRule(character=who.id), reason)
        bold = self._draft.role is not Role.CARETAKER
        for who in (
            self._risked if bold and self._context.tuning.rules.allow(Adventure.rule) else ()
        ):
            if (odds := quests.odds(who)) >= self._context.tuning.court.long_odds:
                gain = self._at_risk(who, odds, quests.worth(who)) - self.price(Adventure)
                if gain > (self.pursuits[who.id].gain if who.id in self.pursuits else 0):
                    reason = "Bold enough to win treasure and skill"
                    self.pursuits[who.id] = Bid(gain, Adventure(character=who.id), reason)
