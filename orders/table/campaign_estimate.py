"""What a campaign would cost, and how its forces are thought to compare with the defenders."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from battles.narration.wording import joined
from engine.forecast import forecast
from engine.optional.building.works import built_in
from engine.orders.forces.declarations import serves_with
from engine.orders.forces.joining import Join
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.order import CheckStage
from engine.orders.sheet.review import fault, review, warnings
from engine.realm.economy.upkeep import encampment
from engine.rulers.war.invasions import AMPLE, COMFORTABLE, EVEN, HOPELESS
from engine.view.court import Courtier
from engine.view.skill import presumed_rating
from engine.world.terms import Ability, ArmyId, Rating, Talents
from kingdoms.narration import talents
from orders.page.campaign_plan import ArmyCall, CampaignPlan
from orders.table.province_acts import other_work
from orders.table.province_facts import age_of, prize_of_storming
from orders.working_sheet import WorkingSheet

VERDICTS = (
    (AMPLE, "far stronger"),
    (COMFORTABLE, "stronger"),
    (EVEN, "a little stronger"),
    (HOPELESS, "about even"),
    (HOPELESS / 2, "weaker"),
    (0, "far weaker"),
)


@dataclass
class CampaignEstimate:
    plan: CampaignPlan
    armies: Sequence[ArmyId]

    @property
    def title(self) -> str:
        return "Raid" if self.plan.raid else "Invade"

    @property
    def kind(self) -> str:
        return self.plan.kind.kind()

    @property
    def declared(self) -> bool:
        return self.plan.entry.order is not None

    @property
    def under_way(self) -> bool:
        """Whether such an attack is already to be made or fought out there on this turn."""
        wars = self.plan.context.view.wars
        attacks = (battle.province for battle in wars.battles.values() if battle.attacking)
        fronts = wars.raids.values() if self.plan.raid else (*wars.invasions, *attacks)
        return self.plan.province in fronts

    @property
    def able(self) -> list[ArmyCall]:
        return [call for call in self.plan.calls.values() if call.able]

    @property
    def unable(self) -> list[ArmyCall]:
        return [call for call in self.plan.calls.values() if not call.able]

    @property
    def troops(self) -> int:
        return sum(self.plan.calls[army].troops for army in self.armies)

    @property
    def defenders(self) -> int:
        return round(self.plan.defenders)

    @property
    def strength(self) -> int:
        return round(self.plan.odds(self.armies) * self.plan.defenders)

    @property
    def total(self) -> int:
        return self.strength + self.defenders

    @property
    def verdict(self) -> str:
        odds = self.plan.odds(self.armies)
        return next(words for least, words in VERDICTS if odds >= least)

    @property
    def in_brief(self) -> str:
        return (
            f"{self.troops} troop{'s' * (self.troops != 1)} · {self.verdict}" if self.armies else ""
        )

    @property
    def cost_in_brief(self) -> str:
        return talents(self.cost) if self.cost > 0 else ""

    @property
    def basis(self) -> str:
        context = self.plan.context
        seen = context.view.intel.forces.get(self.plan.province)
        source = f"Its troops were seen {age_of(context, seen)}" if seen else "Theirs is a guess"
        counted = "" if self.plan.raid else "; armies that may come to help are counted"
        walls = not self.plan.raid and self.plan.province in context.view.castles
        strengths = ["both sides’ ranks"] * bool(context.view.renown) + ["the castle"] * walls
        built = built_in(context, self.plan.province)
        if not self.plan.raid:
            strengths += [f"the {built.settlement.label}"] if built.settlement else []
            strengths += ["the fort"] * built.fort
        allowance = f" It allows for {joined(strengths)}." if strengths else ""
        return f"{source}{counted}.{allowance}"

    @property
    def prize(self) -> str:
        return "" if self.plan.raid else prize_of_storming(self.plan.context, self.plan.province)

    def _context_of(self, working: WorkingSheet) -> SheetContext:
        context = self.plan.checker.sheet.context()
        review(context, working.orders)
        return context

    @cached_property
    def _with_it(self) -> SheetContext:
        working = self.plan.working.copy()
        self.plan.write(working, self.armies)
        return self._context_of(working)

    @cached_property
    def cost(self) -> Talents:
        """What it takes from this turn's forecast: preparing, crowded camps, active service."""
        without = self.plan.working.copy()
        self.plan.erase(without)
        return forecast(self._context_of(without)).after - forecast(self._with_it).after

    @property
    def saving(self) -> Talents:
        return -self.cost

    @property
    def camp(self) -> Talents:
        """What the invaders' crowding will cost for each season that they are together."""
        return 0 if self.plan.raid else round(encampment(self.plan.context.tuning, self.troops))

    @property
    def pay_off(self) -> Talents:
        numbers = self.plan.context.tuning.war
        raids = max(1, len(self.armies))
        return numbers.raid_pay_off * raids if self.plan.raid else numbers.invasion_pay_off

    @property
    def cautions(self) -> list[str]:
        if why := self.plan.objection(self.armies):
            return [why]
        return warnings(self._with_it, self.plan.intent(self.armies))

    @cached_property
    def commander(self) -> Courtier | None:
        context = self.plan.context
        company = (
            who
            for who in context.characters.values()
            if not who.captor and serves_with(context, who.id) in self.armies
        )
        return max(company, key=_command, default=None)

    @property
    def led_by(self) -> str:
        return _general(self.commander) if self.commander else ""

    def generals(self) -> list[tuple[str, str]]:
        """Those who could join the first army and would lead it better, the ablest first."""
        if not self.armies:
            return []
        context = self.plan.checker.context_at(CheckStage.COMMAND)
        best = _command(self.commander) if self.commander else 0
        abler = (
            who
            for who in context.characters.values()
            if _command(who) > best
            and not who.captor
            and not fault(context, Join(character=who.id, army=self.armies[0]))
        )
        return [
            (
                who.id,
                "; ".join(filter(None, (_general(who), other_work(self.plan.context, who.id)))),
            )
            for who in sorted(abler, key=_command, reverse=True)
        ]


def _command(who: Courtier) -> int:
    return presumed_rating(who, Ability.COMMAND)


def _general(who: Courtier) -> str:
    rating = (
        Rating(min(_command(who), Rating.PEERLESS)).name.lower() if who.abilities else "unknown"
    )
    return f"{who.name}, {rating} command"
