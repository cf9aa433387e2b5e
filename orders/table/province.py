"""The panel of a province that is touched on the war table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.events.reasons.wording import sentence
from engine.optional.building.sacking import Sack
from engine.optional.building.works import BuildCity, BuildFort, BuildRoad
from engine.optional.castles.raising import RaiseCastle
from engine.optional.dragon.bids import BidForDragon
from engine.optional.faith.offerings import Donate
from engine.optional.night.attacks import AttackByNight
from engine.optional.under_dark.tunnels import DigTunnel
from engine.optional.vassals.call_to_war import CallVassal
from engine.optional.vassals.revolt import Rebel
from engine.orders.court.appointments import AppointRuler
from engine.orders.court.rule import ActivelyRule
from engine.orders.diplomacy.acquaintance import known_courts
from engine.orders.diplomacy.offers import Offer
from engine.orders.forces.raising import Raise, troops_available, upsets_the_shares
from engine.orders.magic.spells import Bless, Curse
from engine.orders.missions.heroism import Protect
from engine.orders.missions.intrigue import CounterspyProvince, SpyOnGarrison
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.kinds import Noun
from engine.orders.sheet.order import Family, Order
from engine.orders.sheet.review import fault
from engine.orders.war.forms import DefenceOrders, RaidOrders
from engine.world.bargains import AlliancePledge, TrucePledge
from engine.world.scenario import TroopType
from engine.world.terms import ProvinceId
from games.wording import say
from orders.campaigns import AttackForm, attack_with
from orders.page.bargain_lines import ReplyLine
from orders.page.campaign_plan import CampaignPlan
from orders.page.layout import Layout
from orders.page.lines import SheetLine
from orders.page.offer_form import OfferLine
from orders.page.province_edits import INTENTS
from orders.page.receipt import details_of
from orders.page.war_forms import AttackLine, FormLine
from orders.table import province_facts
from orders.table.campaign_estimate import CampaignEstimate
from orders.table.province_acts import ActChoice, ActFinder, ProvinceAct, governs
from orders.table.rule_acts import is_given_at
from orders.working_sheet import home_of

# The commonest acts, which stand unfolded, under short names. All others are under their families.
AT_HOME: dict[type[Order], str] = {
    ActivelyRule: "Rule",
    AppointRuler: "Appoint a ruler",
    Bless: "Bless",
    Protect: "Protect",
    CounterspyProvince: "Counterspy",
    RaiseCastle: "Raise the castle",
    BuildCity: "Build city",
    BuildFort: "Build fort",
    BuildRoad: "Build road",
    Sack: "Sack",
    Rebel: "Rebel",
    Donate: "Donate",
}
AMONG_ALLIES: dict[type[Order], str] = {CallVassal: "Call to war", Rebel: "Rebel", Bless: "Bless"}
ABROAD: dict[type[Order], str] = {
    SpyOnGarrison: "Spy",
    Curse: "Curse",
    BidForDragon: "Send the dragon",
    Sack: "Sack if taken",
    DigTunnel: "Dig a tunnel",
    AttackByNight: "Attack by night",
}
FEW = 4  # troops; each number up to this has a button, and so has the most that can be raised


class RecruitRow(NamedTuple):
    number: int
    type: TroopType
    counts: list[int]
    ordered: int
    warning: str


class OrderHere(NamedTuple):
    line: SheetLine
    title: str
    details: str


def _readiest(context: SheetContext, blank: AttackForm) -> AttackForm | None:
    """An invasion by every imperial army that can go, or a raid by the largest force that can."""
    raid = isinstance(blank, RaidOrders)
    forces = sorted(context.armies.values(), key=lambda force: len(force.troops), reverse=True)
    armies = [force.id for force in forces if raid or force.kind.is_imperial]
    parties = [[army] for army in armies] if raid else [armies]
    forms = (attack_with(context, blank, party)[0] for party in parties)
    return next((form for form in forms if form.force), None)


@dataclass
class ProvincePanel:
    layout: Layout
    province: ProvinceId

    def __post_init__(self) -> None:
        self.context = context = self.layout.checker.context
        self.land, self.owner = context.scenario.lands[self.province], context.owner(self.province)
        self.own = self.province in context.view.provinces
        self.standing = province_facts.standing_of(context, self.province)
        self.brief = province_facts.in_brief(context, self.province)
        self.threats = list(province_facts.threats(context, self.province))
        self.facts = province_facts.facts(context, self.province)
        self.finder = ActFinder(self.layout.checker, self.province)
        self.campaigns = [] if self.own else list(self._campaigns())
        self.recruits = list(self._recruits()) if self.own else []
        self.common, self.families = self._sorted_acts()

    def _campaigns(self) -> Iterator[CampaignEstimate]:
        for kind in INTENTS.values():
            plan = CampaignPlan(self.layout.checker, kind, self.province)
            estimate = CampaignEstimate(plan, plan.proposed)
            if why := plan.objection(()):
                self.finder.bar(estimate.title, why)
            else:
                yield estimate

    def _recruits(self) -> Iterator[RecruitRow]:
        context = self.context
        ordered = {each.troop_type: each.count for each in context.given(Raise)}
        for number in range(1, len(context.realm.troop_types) + 1):
            kind, given = context.troop_type(number), ordered.get(number, 0)
            if reason := fault(context, Raise(troop_type=number, count=1)):
                self.finder.bar(f"Raise {kind.name}", sentence(reason, context.scenario))
                continue
            most = min(max(0, self.willing + given), context.tuning.war.army_limit)
            counts = sorted({*range(1, min(FEW, most) + 1), most, given} - {0})
            yield RecruitRow(number, kind, counts, given, upsets_the_shares(context, number) or "")

    @cached_property
    def willing(self) -> int:
        """The troops that would come, beyond those that the sheet asks for."""
        asked = sum(each.count for each in self.context.given(Raise))
        return troops_available(self.context) - asked

    @property
    def capital(self) -> str:
        return self.context.place(self.context.view.capital)

    def _sorted_acts(self) -> tuple[list[ProvinceAct], list[tuple[Family, list[ProvinceAct]]]]:
        friendly = self.context.is_friendly(self.province)
        names = AT_HOME if self.own else AMONG_ALLIES if friendly else ABROAD
        acts = self.finder.acts
        common = [act for kind in names for act in acts if act.kind is kind]
        for act in common:
            act.title = names[act.kind]
        if (court := self.finder.court) and not friendly:
            truce = TrucePledge(self.context.tuning.bargains.usual)
            common += self.finder.offers(
                {
                    "Offer a truce": Offer(kingdom=court, gives=(truce,)),
                    "Offer alliance": Offer(kingdom=court, gives=(AlliancePledge(),)),
                }
            )
        common += self.finder.requests()
        rest = [act for act in acts if act.kind not in names]
        families = ((f, [act for act in rest if act.kind.family is f]) for f in Family)
        return common, [(family, held) for family, held in families if held]

    @cached_property
    def waiting(self) -> list[SheetLine]:
        """The battle, the attacks and the offer that this sheet must answer here."""
        sections = self.layout.sections
        wars = (line for line in sections["wars"] if isinstance(line, FormLine))
        offers = (line for line in sections["answers"] if isinstance(line, ReplyLine))
        return [
            *(line for line in wars if line.given["province"] == self.province),
            *(line for line in offers if line.court == self.owner),
        ]

    def ready_attacks(self) -> Iterator[tuple[str, ActChoice]]:
        """For the first attack here whose form is blank, a way to make it with what is at hand."""
        for line in self.waiting:
            if not isinstance(line, AttackLine) or line.is_written:
                continue
            if form := _readiest(self.context, line.blank):
                title = f"{'Raid' if isinstance(form, RaidOrders) else 'March'} now with"
                origin = str(self.context.armies[form.force[0]].province)
                yield f"{title} {', '.join(form.force)}", ActChoice(form, origin=origin)
                return

    @property
    def defence_key(self) -> str:
        return home_of(DefenceOrders(province=self.province)) if self.own else ""

    @cached_property
    def offer_line(self) -> OfferLine | None:
        """That of the offer to its owner, or else a blank one."""
        court = self.finder.court
        lines = [line for line in self.layout.sections["offers"] if isinstance(line, OfferLine)]
        if court not in known_courts(self.context) or not self.context.may_bargain(court):
            return None
        theirs = (line for line in lines if line.court == court)
        return next(theirs, None) or next((line for line in lines if not line.entry.order), None)

    @cached_property
    def orders(self) -> list[OrderHere]:
        """Those already given that bear on it or on its owner's court."""
        shown = {line.key for line in self.waiting}
        return [
            OrderHere(line, say(order.title), self._details(line, order))
            for line in self.layout.lines.values()
            if (order := line.entry.order) and line.key not in shown and self._bears(order)
        ]

    def _bears(self, order: Order) -> bool:
        if isinstance(order, Raise):
            return self.own
        if isinstance(order, ActivelyRule):
            known = order.character in self.context.characters
            return known and governs(self.context, order.character) == self.province
        if is_given_at(self.context, type(order), self.province):
            return True
        aims = (Noun.PROVINCE, self.province), (Noun.KINGDOM, self.owner)
        return any((each.noun, getattr(order, n)) in aims for n, each in order.fields().items())

    def _details(self, line: SheetLine, order: Order) -> str:
        here = self.context.place(self.province)
        told = [
            name.lower() if text == "yes" else text
            for name, text in details_of(self.context, order)
            if text != here
        ]
        return " · ".join(filter(None, (*told, ", ".join(line.entry.armies), line.odds)))
