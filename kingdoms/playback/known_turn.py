"""What a kingdom knows of one turn's marches and conquests, from its Views before and after."""

from collections.abc import Iterable, Iterator

from battles.narration.wording import capital
from engine.events.campaigns import InvasionLaunched
from engine.events.conquest import ProvinceLost, ProvinceWon
from engine.events.orders import Outcome
from engine.orders.forces.marching_orders import MoveArmy
from engine.view import View
from engine.world.paths import open_to
from engine.world.roads import Marches
from engine.world.terms import ArmyId, KingdomCode, ProvinceId
from kingdoms.atlas.known import bonds_changed
from kingdoms.atlas.marks import Mark, MarkKind, MarkTone
from kingdoms.reporting.context import ReportContext, anchor_of


class KnownTurn:
    def __init__(self, context: ReportContext, last: View) -> None:
        self.context, self.report, self.last = context, context.report, last
        self.scenario, self.us = context.writer.scenario, last.kingdom
        lands, armies = self.scenario.lands, last.forces.armies
        self.before = {province: last.owner(self.scenario, province) for province in lands}
        self.after = {province: context.view.owner(self.scenario, province) for province in lands}
        taken = [province for province in lands if self.before[province] != self.after[province]]
        self.won = [province for province in taken if self.after[province] == self.us]
        self.lost = [province for province in taken if self.before[province] == self.us]
        self.bonds = dict(bonds_changed(self.scenario, last.overlords, context.view.overlords))
        ours = {*self.won, *self.lost}
        self.taken_abroad = [each for each in taken if each not in ours and not lands[each].sea]
        # A navy attacks by a move, which is drawn as its invasion.
        attacks = {
            (army, launched.province)
            for launched in self.report.events_of(InvasionLaunched)
            for army in launched.armies
        }
        self.moves: dict[ArmyId, ProvinceId] = {
            order.army: order.province
            for outcome in self.report.events_of(Outcome)
            if outcome.carried_out
            and isinstance(order := outcome.order, MoveArmy)
            and order.army in armies
            and (order.army, order.province) not in attacks
        }
        # Where each army stood when the fighting began.
        self.camps = {key: army.province for key, army in armies.items()} | self.moves

    def place(self, province: ProvinceId) -> str:
        return self.scenario.lands[province].name

    def power(self, code: KingdomCode) -> str:
        return self.scenario.power(code).name

    def dry(self, provinces: Iterable[ProvinceId]) -> int:
        """How many of these are land."""
        return sum(not self.scenario.lands[each].sea for each in provinces)

    def borders_us(self, province: ProvinceId) -> bool:
        return self.border_of(self.us, province) is not None

    def border_of(self, kingdom: KingdomCode, province: ProvinceId) -> ProvinceId | None:
        """A province of the kingdom's beside this one, on land if there is one."""
        lands = self.scenario.lands
        held = (each for each in lands[province].neighbours if self.before[each] == kingdom)
        return min(held, key=lambda each: (lands[each].sea, each), default=None)

    def marches(self) -> Iterator[Mark]:
        friends = {self.us, *self.last.relations.allies, *self.last.fellows}
        for key, goal in self.moves.items():
            army = self.last.forces.armies[key]
            naval = army.kind.is_naval
            passable = open_to(self.scenario, lambda at: self.before[at] in friends, naval=naval)
            marches = Marches(self.scenario, self.context.tuning, self.last.buildings, naval=naval)
            yield Mark(
                kind=MarkKind.MARCH,
                province=goal,
                origin=army.province,
                via=tuple(marches.way(army.province, goal, passable) or ())[:-1],
                label=f"{key} {'sails' if naval else 'marches'} to {self.place(goal)}.",
            )

    def homage(self) -> Iterator[Mark]:
        """At the main castle of each kingdom that has changed its overlord, in the new colour."""
        view = self.context.view
        for code, label in self.bonds.items():
            head = view.overlords.get(code, code)
            yield Mark(
                kind=MarkKind.RULE,
                province=view.capitals.get(code, self.scenario.realms[code].capital),
                label=label,
                tone="" if head == self.us else "error" if code == self.us else "foreign",
                kingdom=head,
            )

    def conquest(self, province: ProvinceId) -> Mark:
        place, winner, loser = self.place(province), self.after[province], self.before[province]
        taker, key = winner, ""
        # A province may change hands twice in a turn, and the report names whom we fought for it.
        for number, event in enumerate(self.report.events):
            if isinstance(event, ProvinceWon) and event.province == province and winner == self.us:
                loser, key = event.loser, anchor_of(number)
            elif (
                isinstance(event, ProvinceLost) and event.province == province and loser == self.us
            ):
                taker, key = event.winner, anchor_of(number)
        # A power may be named for its one province, and is then not named twice.
        by, whom = self.power(taker), self.power(loser)
        source = "" if whom == place else f" from {whom}"
        tone: MarkTone
        if winner == self.us:
            label, tone = f"We take {place}{source}.", ""
        elif province in self.lost:
            label, tone = f"We lose {place} to {'its own people' if by == place else by}.", "error"
        elif by == place:
            label, tone = f"{place} is freed{source}.", "foreign"
        else:
            label, tone = capital(f"{by} takes {place}{source}."), "foreign"
        return Mark(
            kind=MarkKind.CONQUEST,
            province=province,
            key=key,
            label=label,
            tone=tone,
            kingdom=winner,
        )
