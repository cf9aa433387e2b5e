"""What needs deciding, the most pressing first, and where on the war table it is settled."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.events.campaigns import PeaceEndsCampaigns
from engine.events.captivity import CaptiveHeld
from engine.events.conquest import ProvinceWon
from engine.events.court import SeatVacant
from engine.events.spying import Intelligence
from engine.orders.war.forms.battle import BattleOrders
from engine.orders.war.forms.invasion import InvasionOrders
from engine.orders.war.forms.raid import RaidOrders
from engine.world.bargains import GiftPledge, ReleasePledge, WarPledge
from engine.world.state.kingdom import Account
from engine.world.terms import Rating
from kingdoms.reporting.building import building_matters
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.crown_decisions import crown_matters
from kingdoms.reporting.matter import Matter
from kingdoms.voices.utterances import approach_of

SHOWN = 5  # on the first screen; the rest fold away
GRAVE = 3  # the weight from which a matter stands out


@dataclass(frozen=True)
class Decision:
    text: str
    link: str
    place: str  # on the war table: a line's key, a section, or a province
    grave: bool


def decisions_of(context: ReportContext) -> list[Decision]:
    if context.view.ending:
        return []
    found = [
        matter
        for source in (
            _war,
            _frontier,
            _court,
            _dealings,
            _realm,
            _routine,
            crown_matters,
            building_matters,
        )
        for matter in source(context)
    ]
    # The whole of a decision is one link, so its names are not.
    writer = replace(context.event_writer, game_id=None)
    return [
        Decision(
            writer.say(
                f"decisions/{each.kind}",
                view=context.view,
                variant=writer.variant + each.step,
                **each.values,
            ),
            each.link,
            each.place,
            each.weight >= GRAVE,
        )
        for each in sorted(found, key=lambda each: -each.weight)
    ]


def _dealings(context: ReportContext) -> Iterator[Matter]:
    view = context.view
    for offer in view.dealings.waiting:
        court = offer.bargain.proposer
        approach = approach_of(offer.bargain, allied=court in view.relations.allies)
        values = {"offer": offer, "approach": approach, "team_mate": court in view.team_mates}
        yield Matter("offer", 2.7, "Answer it", f"d-reply-{court}", values)
    for promise in view.dealings.owed_by(view.kingdom):
        deed = isinstance(promise.pledge, GiftPledge | ReleasePledge | WarPledge)
        if deed and promise.due <= view.today.turn + context.tuning.bargains.time_for_war:
            line = f"promises-{promise.to}"
            yield Matter("promise", 2.5, "Keep our word", line, {"promise": promise})


def _war(context: ReportContext) -> Iterator[Matter]:
    wars = context.view.wars
    for step, battle in enumerate(wars.battles.values()):
        counts = {"ours": len(battle.troops), "theirs": sum(battle.estimate.values())}
        line = f"f-{BattleOrders.kind()}-{battle.province}"
        yield Matter("battle", 3.5, "Draw up the battle", line, {"battle": battle, **counts}, step)
    for step, province in enumerate(wars.invasions):
        line = f"f-{InvasionOrders.kind()}-{province}"
        yield Matter("invasion", 2.6, "Order the invasion", line, {"place": province}, step)
    if wars.raids:
        line, places = f"f-{RaidOrders.kind()}-{min(wars.raids)}", sorted(set(wars.raids.values()))
        yield Matter("raids", 2.1, "Order the raiders", line, {"places": places})
    if pool := context.view.forces.pool:
        yield Matter("pool", 1.2, "Assign troops", "troops", {"count": len(pool)})


def _frontier(context: ReportContext) -> Iterator[Matter]:
    view, report = context.view, context.report
    plans = (plan for event in report.events_of(Intelligence) for plan in event.findings.plans)
    for plan in dict.fromkeys(plan for plan in plans if plan.province in view.provinces):
        weight, place = 2 if plan.raid else 3, f"province-{plan.province}"
        yield Matter("threat", weight, "Defend it", place, {"plan": plan})
    armies, lands = view.forces.armies.values(), context.writer.scenario.lands
    manned = {army.province for army in armies if army.troops and not army.kind.is_imperial}
    won = (event.province for event in report.events_of(ProvinceWon))
    if bare := [p for p in won if p in view.provinces and p not in manned and not lands[p].sea]:
        yield Matter("garrison", 1.7, "See to the defence", f"province-{bare[0]}", {"places": bare})


def _court(context: ReportContext) -> Iterator[Matter]:
    view = context.view
    court = view.court
    if captives := [each for each in court.characters.values() if each.captor]:
        royal = any(each.id == court.monarch for each in captives)
        weight = 3.2 if royal else 2.2 if context.report.events_of(CaptiveHeld) else 1.3
        values = {"captives": [each.person for each in captives], "captive": captives[0]}
        yield Matter("captives", weight, "Ransom or rescue", "declarations", values)
    if court.uncrowned and (heir := court.characters.get(court.monarch)):
        link = "Settle the succession"
        yield Matter("uncrowned", 2.8, link, "declarations", {"heir": heir.person})
    if suitors := view.relations.suitors:
        yield Matter("suitors", 1.8, "Answer the offer", "declarations", {"suitors": suitors})


def _realm(context: ReportContext) -> Iterator[Matter]:
    view, lands = context.view, context.writer.scenario.lands
    treasury = view.treasury
    if view.standing.exiled:
        yield Matter("exile", 3.4, "Set the court to work", "characters")
    # A sacked capital is news of its own, and no guide to what the next turn will cost.
    loss = -sum(entry.amount for entry in treasury.ledger if entry.account is not Account.PLUNDER)
    if treasury.in_debt:
        yield Matter("debt", 3.1, "Cut our costs", "declarations", {"owed": -treasury.talents})
    elif loss > 0 and (turns := treasury.talents // loss) < 3:
        yield Matter("drain", 2.3, "Cut our costs", "declarations", {"loss": loss, "turns": turns})
    held = [each for each in view.provinces.values() if not lands[each.id].sea]
    restless = [each.id for each in held if each.loyalty <= Rating.POOR]
    if restless and context.tuning.rules.rebellions:
        place = f"province-{restless[0]}"
        yield Matter("restless", 1.6, "Restore order", place, {"places": restless})
    if rulerless := [each.id for each in held if each.ruler is None]:
        weight = 1.4 if context.report.events_of(SeatVacant) else 0.8
        link, place = "Appoint a ruler", f"province-{rulerless[0]}"
        yield Matter("rulerless", weight, link, place, {"places": rulerless})


def _routine(context: ReportContext) -> Iterator[Matter]:
    view, played = context.view, context.report.played
    if not played:
        yield Matter("first", 2, "Command them", "characters")
    elif played.peace != view.today.peace and not context.report.events_of(PeaceEndsCampaigns):
        yield Matter("season", 1.5 if view.today.peace else 1.1, "Give orders", "declarations")
    if wanting := view.goals_to_take(context.writer.scenario):
        yield Matter("goals", 0.3, "Show me", f"province-{wanting[0]}", {"places": wanting})
