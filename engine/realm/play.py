"""The turn that is being resolved, which is handed to every rule."""

from bisect import insort
from collections import defaultdict
from typing import Any, TypeVar

from engine.events import Event
from engine.events.reasons import Reason
from engine.world.dice import Dice
from engine.world.roads import Marches
from engine.world.scenario import Scenario
from engine.world.state.kingdom import Account, LedgerEntry
from engine.world.state.province import Province
from engine.world.state.world import World
from engine.world.terms import KingdomCode, ProvinceId, Talents
from engine.world.tuning import Tuning
from engine.world.turn_flags import TurnFlags

T = TypeVar("T")


class Play:
    """The world as the rules change it, with the turn's dice and the events so far."""

    def __init__(self, world: World, scenario: Scenario, tuning: Tuning, seed: str) -> None:
        self.world = world
        self.scenario = scenario
        self.tuning, self.rules = tuning, tuning.rules
        self.date = world.today
        self.years = world.calendar.years(world.turn)  # how long this turn lasts
        self.flags = TurnFlags()
        # Invasions and voyages that diplomacy has stopped at no cost, and why.
        self.recalled: dict[tuple[KingdomCode, ProvinceId], Reason] = {}
        self.told: defaultdict[KingdomCode, list[Event]] = defaultdict(list)
        self.chronicle: list[Event] = []
        self._seed = seed
        self._notes: dict[type, Any] = {}
        self._held = world.provinces_by_owner()
        self._precedence = {code: self.dice("precedence", code).fraction() for code in world.armies}

    def dice(self, purpose: str, *actors: str | int) -> Dice:
        """Dice for one purpose and actor. Asking twice gives the same rolls twice."""
        return Dice(self._seed, self.date.turn, purpose, *actors)

    def note(self, kind: type[T]) -> T:
        """This turn's one instance of a class, in which some rules keep state between steps."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        note: T = self._notes[kind]
        return note

    def precedence(self, power: KingdomCode) -> float:
        """This turn's lot, by which kingdoms are taken when one must go before another."""
        return self._precedence[power]

    def provinces_of(self, owner: KingdomCode) -> list[Province]:
        """Seazones included, in the order of their numbers."""
        return list(self._held[owner])

    def marches(self, *, naval: bool) -> Marches:
        return Marches(self.scenario, self.tuning, self.world.buildings, naval=naval)

    def set_owner(self, province: Province, owner: KingdomCode) -> None:
        """Change a province's owner. No other code may, since the index by owner must follow."""
        self.flags.first_owners.setdefault(province.id, province.owner)
        self._held[province.owner].remove(province)
        insort(self._held[owner], province, key=lambda each: each.id)
        province.owner = owner

    def tell(self, kingdom: KingdomCode, event: Event) -> None:
        """Add an event to one kingdom's report. A non-unified area has no report."""
        if kingdom in self.world.kingdoms:
            self.told[kingdom].append(event)

    def proclaim(self, event: Event) -> None:
        """Add an event to the public chronicle."""
        self.chronicle.append(event)

    def announce(self, event: Event) -> None:
        """Add an event to the chronicle, and to every kingdom's report."""
        self.proclaim(event)
        for kingdom in self.world.kingdoms:
            self.tell(kingdom, event)

    def book(
        self,
        kingdom: KingdomCode,
        account: Account,
        amount: Talents,
        *,
        province: ProvinceId | None = None,
        other: KingdomCode | None = None,
    ) -> None:
        """Change a treasury and its ledger. No other code may. A non-unified area has neither."""
        if amount and (state := self.world.kingdoms.get(kingdom)):
            state.treasury += amount
            state.ledger.append(LedgerEntry(account, amount, province, other))

    def transfer(
        self, payer: KingdomCode, payee: KingdomCode, account: Account, amount: Talents
    ) -> None:
        self.book(payer, account, -amount, other=payee)
        self.book(payee, account, amount, other=payer)
