"""Unassigned troops leave the capital's pool: they march to their armies, or join a garrison."""

from collections import defaultdict

from engine.events.forces import TroopsArrived, TroopsTurnedBack
from engine.events.reasons import Reason
from engine.events.reasons.forces import ArmyWasFull, FoundNoWay, OnItsWay
from engine.orders.forces.joining import AssignTroop
from engine.orders.sheet.turn_orders import GivenOrder, TurnOrders
from engine.realm.armies import depot, enlist, friendly_to, owned_by
from engine.realm.play import Play
from engine.world.army_facts import garrison, is_ship, tally
from engine.world.paths import distances, open_to
from engine.world.state.army import Army, March, Troop
from engine.world.state.kingdom import Kingdom
from engine.world.terms import ArmyId, KingdomCode, ProvinceId


def march_from_the_pool(play: Play, turn_orders: TurnOrders) -> None:
    assigned: defaultdict[KingdomCode, list[GivenOrder[AssignTroop]]] = defaultdict(list)
    for given in turn_orders.of(AssignTroop):
        assigned[given.kingdom].append(given)
    for code, kingdom in play.world.kingdoms.items():
        if kingdom.pool or kingdom.marching:
            _Roads(play, kingdom).march(assigned[code])


class _Roads:
    """One kingdom's troops on the move for one turn."""

    def __init__(self, play: Play, kingdom: Kingdom) -> None:
        self.play, self.kingdom = play, kingdom
        self.armies = play.world.armies[kingdom.code]
        self.arrived: defaultdict[ArmyId, list[Troop]] = defaultdict(list)
        self._ways: dict[tuple[ProvinceId, ArmyId], list[ProvinceId] | None] = {}

    def march(self, orders: list[GivenOrder[AssignTroop]]) -> None:
        kingdom = self.kingdom
        pool, marching = kingdom.pool, kingdom.marching
        kingdom.pool, kingdom.marching = [], []
        stranded: defaultdict[ArmyId, list[Troop]] = defaultdict(list)
        for march in marching:
            if self._advance(march.troop, march.army, march.province):
                stranded[march.army].append(march.troop)
        for given in orders:
            self._set_out(given, pool[given.order.troop - 1])
        for army, troops in self.arrived.items():
            self._welcome(self.armies[army], troops)
        for army, troops in stranded.items():
            self.play.tell(kingdom.code, TroopsTurnedBack(troops=tally(troops), army=army))
        commanded = {given.order.troop for given in orders}
        self._quarter([troop for n, troop in enumerate(pool, 1) if n not in commanded])

    def _set_out(self, given: GivenOrder[AssignTroop], troop: Troop) -> None:
        army = given.order.army
        start = depot(self.play, self.kingdom.code, naval=is_ship(self.play.scenario, troop))
        if trouble := self._advance(troop, army, start):
            given.fail(trouble)
        else:
            given.done(None if troop in self.arrived.get(army, ()) else OnItsWay())

    def _advance(self, troop: Troop, to: ArmyId, start: ProvinceId | None) -> Reason | None:
        """One turn's march. A troop that cannot go on returns to the pool, and this says why."""
        army = self.armies.get(to)
        steps = self._way(start, army) if army and start is not None else None
        if army is None or steps is None:
            self.kingdom.pool.append(troop)
            return FoundNoWay(to)
        movement = self.play.scenario.troop_types[troop.type].movement
        if len(steps) > movement:
            self.kingdom.marching.append(March(troop, to, steps[movement - 1]))
        elif enlist(self.play, army, [troop]):
            self.kingdom.pool.append(troop)
            return ArmyWasFull(to)
        else:
            self.arrived[to].append(troop)
        return None

    def _way(self, start: ProvinceId, army: Army) -> list[ProvinceId] | None:
        """The last step may be into the foreign province where an army waits for battle."""
        if (start, army.id) not in self._ways:
            scenario, friendly = self.play.scenario, friendly_to(self.play, army.kingdom)
            passable = open_to(
                scenario, lambda p: p == army.province or friendly(p), naval=army.kind.is_naval
            )
            marches = self.play.marches(naval=army.kind.is_naval)
            self._ways[start, army.id] = marches.halts(start, army.province, passable)
        return self._ways[start, army.id]

    def _quarter(self, idle: list[Troop]) -> None:
        """Those with no orders join the capital's garrison, or the nearest seazone's."""
        for naval in (False, True):
            troops = [troop for troop in idle if is_ship(self.play.scenario, troop) == naval]
            home = self._quarters(naval=naval) if troops else None
            left = enlist(self.play, home, troops) if home else troops
            self.kingdom.pool += left
            if home and len(left) < len(troops):
                self._welcome(home, troops[: len(troops) - len(left)], unassigned=True)

    def _quarters(self, *, naval: bool) -> Army | None:
        scenario, code = self.play.scenario, self.kingdom.code
        own, start = owned_by(self.play, code), depot(self.play, code, naval=naval)
        if start is None:
            return None
        near = distances(scenario, start, open_to(scenario, own, naval=True)) if naval else [start]
        home = next((p for p in near if own(p) and scenario.lands[p].sea == naval), None)
        return None if home is None else garrison(self.play.world, scenario, home)

    def _welcome(self, army: Army, troops: list[Troop], *, unassigned: bool = False) -> None:
        self.play.flags.posted.update((army.kingdom, troop.id) for troop in troops)
        event = TroopsArrived(
            troops=tally(troops), army=army.id, province=army.province, unassigned=unassigned
        )
        self.play.tell(self.kingdom.code, event)
