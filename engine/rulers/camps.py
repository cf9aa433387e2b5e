"""Where a kingdom's troops will be quartered, and what it costs to put more of them together."""

from collections import Counter

from engine.orders.forces.joining import AssignTroop, turns_to_join
from engine.orders.forces.marching_orders import camp_of
from engine.orders.forces.releasing import Conscript, Detach
from engine.orders.sheet.context import SheetContext
from engine.realm.economy.upkeep import encampment
from engine.view.forces import Force
from engine.world.army_facts import garrison_id
from engine.world.terms import ProvinceId

PITTANCE = 12  # talents a season: camps that differ by less are as good as each other


class Camps:
    """The camps as the orders written so far leave them.

    A troop on the road counts both at the capital, which pays for it now, and with its army.
    """

    def __init__(self, context: SheetContext) -> None:
        self._tuning, forces = context.tuning, context.view.forces
        sizes = Counter({army: len(force.troops) for army, force in context.armies.items()})
        sizes.update(march.army for march in forces.marching)
        waiting = len(forces.pool) + len(forces.marching)
        for joining in context.given(AssignTroop):
            sizes[joining.army] += 1
            waiting -= turns_to_join(context, joining.troop, joining.army) == 1
        recalled = [(each.army, each.count) for each in context.given(Detach)]
        for call in context.given(Conscript):
            garrison = garrison_id(context.scenario, call.province)
            recalled.append((garrison, len(context.armies[garrison].troops)))
        for army, count in recalled:
            sizes[army] -= count
            waiting += count
        self.sizes, self.waiting = sizes, waiting
        self._places = {army: camp_of(context, army) for army in context.armies}
        self._troops = Counter({context.view.capital: waiting})
        for army, province in self._places.items():
            self._troops[province] += sizes[army]

    def suppose(self, force: Force, province: ProvinceId) -> None:
        """Count a force as if it were ordered there."""
        self._troops[self._places[force.id]] -= self.sizes[force.id]
        self._troops[province] += self.sizes[force.id]
        self._places[force.id] = province

    def room(self, province: ProvinceId, *, less: int = 0) -> int:
        """How many more troops it can quarter before it is crowded, if `less` were to leave."""
        return max(0, self._tuning.war.crowded - 1 - self._troops[province] + less)

    def excess(self, province: ProvinceId) -> int:
        """How many troops must leave before it is no longer crowded."""
        return max(0, self._troops[province] + 1 - self._tuning.war.crowded)

    def beside(self, force: Force, province: ProvinceId) -> int:
        """The other troops that a force would share a province with."""
        return self._troops[province] - self.sizes[force.id] * (self._places[force.id] == province)

    def would_crowd(self, force: Force, province: ProvinceId) -> bool:
        return self.beside(force, province) + self.sizes[force.id] >= self._tuning.war.crowded

    def surcharge(self, troops: int, others: int) -> float:
        """What two bodies of troops cost in a season together, beyond what they would apart."""
        apart = encampment(self._tuning, troops) + encampment(self._tuning, others)
        return encampment(self._tuning, troops + others) - apart

    def dearness(self, force: Force, province: ProvinceId) -> tuple[bool, int]:
        """A key that sorts the cheapest quarters for a force first."""
        surcharge = self.surcharge(self.sizes[force.id], self.beside(force, province))
        return self.would_crowd(force, province), int(surcharge / PITTANCE)
