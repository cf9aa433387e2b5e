"""Which armies could invade or raid a province next turn, and the orders that bring them up."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from engine.events.reasons.attacks import TooFewToInvade, TooLargeToRaid
from engine.events.reasons.wording import sentence
from engine.orders.forces.declarations import ChangeStatus
from engine.orders.forces.marching_orders import MoveArmy, camp_of, in_its_element
from engine.orders.forces.releasing import fit_for_service
from engine.orders.sheet.order import CheckStage, Order
from engine.orders.sheet.review import fault, fault_in_words
from engine.orders.war.forms.attack import Attack
from engine.orders.war.forms.invasion import can_pick_up
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.realm.common_knowledge import might_of
from engine.rulers.levels import Level
from engine.rulers.situation import Situation
from engine.rulers.strength import QUALITY_POWER
from engine.rulers.war.invasions import AMPLE
from engine.view.forces import Force
from engine.world.terms import ArmyId, ArmyStatus, ProvinceId, army_order
from orders.page.checker import SheetChecker
from orders.working_sheet import SheetEntry, WorkingSheet

IntentKind = type[IntentToInvade] | type[IntentToRaid]


@dataclass(frozen=True)
class ArmyCall:
    """What it would take for one army to join a campaign."""

    force: Force
    troops: int
    strength: float
    how: str  # what it would do or, if it cannot come, why
    able: bool = True
    order: MoveArmy | ChangeStatus | None = None
    other_work: str = ""  # from which it would be taken

    @property
    def march(self) -> ProvinceId | None:
        return self.order.province if isinstance(self.order, MoveArmy) else None


class CampaignPlan:
    def __init__(self, checker: SheetChecker, kind: IntentKind, province: ProvinceId) -> None:
        self.checker, self.kind, self.province = checker, kind, province
        self.context, self.working = checker.context, checker.sheet.working
        self.raid = kind is IntentToRaid
        self.border = self.context.scenario.lands[province].neighbours
        # The hard ruler's reckoning is the one with no error put into it.
        self.situation = Situation(self.context, Level.HARD)
        intent = kind(province=province)
        self.key = self.working.keys_for([intent])[intent]
        self.entry = self.working.entries.get(self.key) or SheetEntry()

    def intent(self, armies: Collection[ArmyId] = ()) -> Order:
        if self.raid:
            return IntentToRaid(province=self.province, times=max(1, len(armies)))
        return IntentToInvade(province=self.province)

    @cached_property
    def defenders(self) -> float:
        """The strength that it should expect to meet. No relief comes in time for a raid."""
        if not self.raid:
            return max(1, self.situation.defence_of(self.province))
        view, tuning, owner = (
            self.context.view,
            self.context.tuning,
            self.context.owner(self.province),
        )
        theirs, ours = (might_of(tuning, view, each, None) for each in (owner, view.kingdom))
        outranked = theirs / ours
        return max(1, self.situation.garrison_of(self.province) * pow(outranked, QUALITY_POWER))

    @cached_property
    def calls(self) -> dict[ArmyId, ArmyCall]:
        """Every imperial army, and the provincial ones on the border; the readiest first."""
        forces = [
            force
            for force in self.context.armies.values()
            if force.kind.is_imperial or (force.troops and force.province in self.border)
        ]
        camps: Counter[ProvinceId] = Counter()
        for force in self.context.armies.values():
            camps[camp_of(self.context, force.id)] += len(force.troops)
        calls = []
        for force in sorted(forces, key=lambda each: army_order(each.id)):
            calls.append(call := self._call(force, camps))
            if call.march and call.march != camp_of(self.context, force.id):
                camps[call.march] += len(force.troops)
        calls.sort(
            key=lambda call: (
                not call.able,
                bool(call.other_work),
                not call.force.kind.is_imperial,
                call.force.kind.is_naval,
                -call.strength,
            )
        )
        return {call.force.id: call for call in calls}

    def _call(self, force: Force, camps: Counter[ProvinceId]) -> ArmyCall:
        context, troops = self.context, fit_for_service(self.context, force.id)
        at_sea = context.scenario.lands[self.province].sea
        strength = self.situation.troop_strength.weigh(troops, at_sea=at_sea)
        if self.raid and not context.view.today.peace and troops:
            strength *= min(1, context.tuning.war.raid.limit / troops.total())
        size = force, troops.total(), strength
        if why := self._unfit(force, troops.total()):
            return ArmyCall(*size, why, able=False)
        work, camp = self._other_work(force), camp_of(context, force.id)
        there = context.place(force.province)
        if force.id in context.in_battle or any(force.id in a.force for a in context.given(Attack)):
            field = context.in_battle.get(force.id, camp)
            fights = "fights this turn"
            if field in self.border:
                how = f"Sets out from {context.place(field)}, if all goes well."
                return ArmyCall(*size, how, other_work=work or fights)
            return ArmyCall(*size, f"It {fights}, too far away.", able=False)
        if force.status is ArmyStatus.DEFENSIVE and force.kind.is_imperial:
            if force.province in self.border:
                order = ChangeStatus(army=force.id)
                return ArmyCall(*size, f"Turns active in {there}.", order=order, other_work=work)
            why = f"It is defensive in {there}, and cannot both turn active and march in one turn."
            return ArmyCall(*size, why, able=False)
        if camp == force.province and camp in self.border:
            return ArmyCall(*size, f"Stands ready in {there}.", other_work=work)
        if force.province in self.border and camp not in self.border:
            return ArmyCall(*size, f"Stays in {there}.", other_work=work)
        if base := (camp if camp in self.border else self._base(force, camps)):
            march = MoveArmy(army=force.id, province=base)
            how = f"Marches to {context.place(base)}."
            return ArmyCall(*size, how, order=march, other_work=work)
        return ArmyCall(*size, f"From {there} it cannot reach the border in one turn.", able=False)

    def _unfit(self, force: Force, troops: int) -> str:
        numbers = self.context.tuning.war
        reason = in_its_element(self.context, force.id, self.province)
        if not reason and force.kind.is_imperial:
            if self.raid and troops > numbers.raid.limit:
                reason = TooLargeToRaid(force.id, troops, numbers.raid.limit)
            if not self.raid and troops < numbers.invasion_least:
                reason = TooFewToInvade(force.id, troops, numbers.invasion_least)
        why = re.sub(rf"^{force.id}\b", "It", sentence(reason, self.context.scenario))
        return why or ("" if troops else "It has no troops.")

    def _base(self, force: Force, camps: Counter[ProvinceId]) -> ProvinceId | None:
        """The bordering province within a march that is least crowded."""
        context = self.checker.context_at(CheckStage.COMMAND)
        bases = (
            province
            for province in self.border
            if context.is_friendly(province)
            and not fault(context, MoveArmy(army=force.id, province=province))
        )
        return min(bases, key=lambda province: (camps[province], province), default=None)

    def _other_work(self, force: Force) -> str:
        context = self.context
        for key, entry in self.working.campaigns.items():
            other = entry.order
            rival = key != self.key and force.id in entry.armies
            if rival and isinstance(other, IntentToInvade | IntentToRaid):
                return f"is meant for {context.place(other.province)}"
        march = context.command_to(force.id)
        if isinstance(march, MoveArmy) and march.province not in self.border:
            return f"is marching to {context.place(march.province)}"
        if force.status is ArmyStatus.ACTIVE and ChangeStatus(army=force.id) in self.working.orders:
            return "is turning defensive"
        threatened = (known.fact.province for known in context.view.intel.plans.values())
        if not force.kind.is_imperial and force.province in threatened:
            return "guards a province that is to be attacked"
        return ""

    @cached_property
    def proposed(self) -> tuple[ArmyId, ...]:
        """Those already chosen or else, of those with no other work, as many as are of use."""
        able = [call for call in self.calls.values() if call.able]
        if self.entry.armies:
            return tuple(call.force.id for call in able if call.force.id in self.entry.armies)
        free = [call for call in able if not call.other_work]
        if self.raid:
            return tuple(call.force.id for call in free[:1])
        chosen: list[ArmyId] = []
        for call in free:
            wanted = not chosen or (not call.force.kind.is_naval and self.odds(chosen) < AMPLE)
            if call.force.kind.is_imperial and wanted:
                chosen.append(call.force.id)
        return tuple(chosen)

    def odds(self, armies: Collection[ArmyId]) -> float:
        """Their strength against the defenders'. Raiders go one force at a time."""
        strengths = [self.calls[army].strength for army in armies]
        return (min(strengths, default=0) if self.raid else sum(strengths)) / self.defenders

    def objection(self, armies: Collection[ArmyId]) -> str:
        """Why it cannot be made with these armies."""
        for army in armies:
            if army not in self.calls:
                return f"{army} is not on the border of {self.context.place(self.province)}."
            if not self.calls[army].able:
                return f"{army} cannot come. {self.calls[army].how}"
        forces = [] if self.raid else [self._brought_up(self.calls[army]) for army in armies]
        for local in forces:
            if not any(can_pick_up(self.context.scenario, leader, local) for leader in forces):
                force = self.context.scenario.words.say("an imperial force")
                return f"{local.id} invades only with {force} that sets out from nearby."
        return fault_in_words(self.context, self.intent(armies))

    def _brought_up(self, call: ArmyCall) -> Force:
        """A force where it will stand next turn."""
        camp = camp_of(self.context, call.force.id)
        base = call.march or (camp if camp in self.border else call.force.province)
        return replace(call.force, province=base)

    def write(self, working: WorkingSheet, armies: Collection[ArmyId]) -> None:
        """Declare it on a copy of the sheet, with these armies and no others."""
        self.erase(working, but=armies)
        for key, entry in working.campaigns.items():
            left = tuple(army for army in entry.armies if army not in armies)
            other, taken = entry.order, len(entry.armies) - len(left)
            if isinstance(other, IntentToRaid) and left:
                other = replace(other, times=max(1, other.times - taken))
            if isinstance(other, IntentToInvade | IntentToRaid):
                working.write(key, SheetEntry(other, reason=entry.reason, armies=left))
        for army in armies:
            order = self.calls[army].order
            _strike(working, army, but=order)
            if order and order not in working.orders:
                working.write(working.keys_for([order])[order], SheetEntry(order))
        chosen = tuple(sorted(armies, key=army_order))
        working.write(self.key, SheetEntry(self.intent(armies), armies=chosen))

    def erase(self, working: WorkingSheet, but: Collection[ArmyId] = ()) -> None:
        """Take off the intent, and the orders that bring its armies up."""
        for army in self.entry.armies:
            order = self.calls[army].order if army in self.calls and army not in but else None
            for key in [key for key, e in working.entries.items() if order and e.order == order]:
                working.write(key, None)
        if not but:
            working.write(self.key, None)


def _strike(working: WorkingSheet, army: ArmyId, but: Order | None) -> None:
    """Take off any march or change of status that would keep an army away."""
    for key, entry in list(working.entries.items()):
        order = entry.order
        if isinstance(order, MoveArmy | ChangeStatus) and order.army == army and order != but:
            working.write(key, None)
