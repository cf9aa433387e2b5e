"""The five things that most need the ruler's attention."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.safestring import mark_safe

from engine.events import Chapter, Event, Urgency
from engine.events.bargains import OfferAnswered, OfferReceived, RulerSpoke
from engine.events.campaigns import PeaceEndsCampaigns, SetPieceArranged
from engine.events.captivity import CaptiveHeld
from engine.events.court import HeirStands, SeatVacant
from engine.events.diplomacy import AllianceFormed, AllianceOffered
from engine.events.missions import AdventurerSlain, AdventureWon
from engine.events.orders import Outcome
from engine.events.spying import RumoursHeard
from engine.world.bargains import GiftPledge, ReleasePledge, WarPledge
from engine.world.state.kingdom import Account
from engine.world.terms import KingdomCode, Rating
from kingdoms.reporting.context import ReportContext, anchor_of
from kingdoms.reporting.dealings import other_court
from kingdoms.reporting.mentions import battle_in, mentions_in
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.voices.utterances import approach_of

MOST = 5
# What is taken from an item's weight for each weightier one like it, so that the five are not
# all raids, nor all one campaign.
SAME_KIND = 0.4
SAME_SUBJECT = 1.1
WAR_FIRST = 0.05  # among events of one urgency
LONGEST = 280  # characters, within which further sentences are kept
# The View speaks of these for as long as they last, and says what to do.
TOLD_BY_THE_VIEW = (
    CaptiveHeld,
    HeirStands,
    SeatVacant,
    AllianceOffered,
    SetPieceArranged,
    OfferReceived,
)
SHEET = "sheet"
# Where on the sheet each kind of item is settled.
SHEET_PARTS = {
    **dict.fromkeys(("battle", "invasion", "raids"), "wars"),
    **dict.fromkeys(("captives", "uncrowned", "suitors", "rulerless"), "declarations"),
    **dict.fromkeys(("offer", "promise"), "answers"),
    "pool": "troops",
}
# Not within a name, which is in a link or in quotation marks.
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) (?=[A-Z]|<a )(?![^<]*<(?:/|span))(?![^“]*”)")
_TAG = re.compile(r"<[^>]*>")


@dataclass(frozen=True)
class AttentionItem:
    text: str
    link: str
    target: str  # `SHEET`, or an anchor in the report
    grave: bool
    sheet_part: str = ""


@dataclass(frozen=True)
class _UnwordedItem:
    """An item not yet put into words: by its event, or else by attention/<kind>.html."""

    kind: str
    weight: float  # on the scale of `Urgency`
    link: str
    values: dict[str, object]
    target: str = SHEET
    event: Event | None = None
    step: int = 0
    about: Sequence[object] = ()  # a place, or people


def attention_items(context: ReportContext) -> list[AttentionItem]:
    found = [*_news(context)]
    if context.view.ending is None:
        found += [*_war(context), *_court(context), *_dealings(context)]
        found += [*_realm(context), *_routine(context)]
    kinds, subjects, ranks = Counter[str](), Counter[object](), []
    for item in sorted(found, key=lambda item: -item.weight):
        told = max((subjects[each] for each in item.about), default=0)
        discount = SAME_KIND * kinds[item.kind] + SAME_SUBJECT * told
        ranks.append((item.weight - discount, item))
        kinds[item.kind] += 1
        subjects.update(item.about)
    ranks.sort(key=lambda rank: -rank[0])
    return [_worded(context, item) for _, item in ranks[:MOST]]


def _subjects(event: Event, reader: KingdomCode) -> list[object]:
    """War is about a place, a parley about a court, and other news about people."""
    if event.chapter is Chapter.WAR:
        return [place] if (place := getattr(event, "province", None)) else []
    if isinstance(event, AllianceFormed):
        return [event.kingdom]
    if event.chapter is Chapter.PARLEYS:
        return [other_court(event, reader)]
    return [*sorted(mentions_in(event).characters)]


def _gist(writer: ProseWriter, told: str) -> str:
    """The first sentences of an event's text."""
    words = (told if writer.plain else told.replace("<br>", " ")).split()
    kept, *rest = _BETWEEN_SENTENCES.split(" ".join(words))
    while rest and len(_TAG.sub("", kept + rest[0])) < LONGEST:
        kept += f" {rest.pop(0)}"
    if rest:
        kept = f"{kept.removesuffix('.')}…"
    return kept if writer.plain else mark_safe(kept)


def _worded(context: ReportContext, item: _UnwordedItem) -> AttentionItem:
    writer = context.event_writer
    if isinstance(item.event, AdventureWon | AdventurerSlain):
        # A tale keeps its ending for last, and the ending is what the ruler needs.
        slain = isinstance(item.event, AdventurerSlain)
        text = writer.say("attention/adventure", e=item.event, slain=slain)
    elif isinstance(item.event, RumoursHeard):
        # Its opening says nothing, and its findings are too many.
        about = sorted(mentions_in(item.event).kingdoms - {context.view.kingdom})
        text = writer.say("attention/rumours", e=item.event, about=about)
    elif isinstance(item.event, OfferAnswered | RulerSpoke):
        # A ruler's own words are kept for their place in the report.
        name = "remark" if isinstance(item.event, RulerSpoke) else "answer"
        text = writer.say(f"attention/{name}", e=item.event)
    elif item.event:
        # The next variant, so that the report does not say it twice in the same words.
        text = _gist(writer, context.tell(item.event, item.step + 1))
    else:
        values = {"view": context.view, "variant": writer.variant + item.step, **item.values}
        text = writer.say(f"attention/{item.kind}", **values)
    grave = item.weight >= Urgency.GRAVE
    return AttentionItem(text, item.link, item.target, grave, SHEET_PARTS.get(item.kind, ""))


def _news(context: ReportContext) -> Iterator[_UnwordedItem]:
    for place, event, step in context.stepped():
        if event.chapter is not Chapter.ORDERS and not _is_told_by_the_view(event):
            link = "Read of the battle" if battle_in(event) else "Read more"
            weight = event.urgency + (WAR_FIRST if event.chapter is Chapter.WAR else 0)
            about = _subjects(event, context.view.kingdom)
            yield _UnwordedItem(
                event.kind(), weight, link, {}, anchor_of(place), event, step, about
            )


def _is_told_by_the_view(event: Event) -> bool:
    countered = isinstance(event, OfferAnswered) and event.answer.counter is not None
    return countered or isinstance(event, TOLD_BY_THE_VIEW)


def _dealings(context: ReportContext) -> Iterator[_UnwordedItem]:
    view = context.view
    for offer in view.dealings.waiting:
        court = offer.bargain.proposer
        approach = approach_of(offer.bargain, allied=court in view.relations.allies)
        values = {"offer": offer, "approach": approach}
        yield _UnwordedItem("offer", 2.7, "Answer it", values, about=[court])
    for promise in view.dealings.owed_by(view.kingdom):
        deed = isinstance(promise.pledge, GiftPledge | ReleasePledge | WarPledge)
        if deed and promise.due <= view.today.turn + context.tuning.bargains.time_for_war:
            yield _UnwordedItem(
                "promise", 2.5, "Keep our word", {"promise": promise}, about=[promise.to]
            )


def _war(context: ReportContext) -> Iterator[_UnwordedItem]:
    wars = context.view.wars
    for step, battle in enumerate(wars.battles.values()):
        counts = {"ours": len(battle.troops), "theirs": sum(battle.estimate.values())}
        values = {"battle": battle, **counts}
        about = [battle.province]
        yield _UnwordedItem("battle", 3.5, "Draw up the battle", values, step=step, about=about)
    for step, province in enumerate(wars.invasions):
        yield _UnwordedItem("invasion", 2.6, "Order the invasion", {"place": province}, step=step)
    if wars.raids:
        places = sorted(set(wars.raids.values()))
        yield _UnwordedItem("raids", 2.1, "Give the raiders their orders", {"places": places})
    if pool := context.view.forces.pool:
        yield _UnwordedItem("pool", 1.2, "Assign troops", {"count": len(pool)})


def _court(context: ReportContext) -> Iterator[_UnwordedItem]:
    view = context.view
    court = view.court
    if captives := [each for each in court.characters.values() if each.captor]:
        royal = any(each.id == court.monarch for each in captives)
        weight = 3.2 if royal else 2.2 if context.report.events_of(CaptiveHeld) else 1.3
        people = [each.person for each in captives]
        values = {"captives": people, "captive": captives[0]}
        yield _UnwordedItem(
            "captives", weight, "Ransom or rescue", values, about=[each.id for each in people]
        )
    if court.uncrowned and (heir := court.characters.get(court.monarch)):
        yield _UnwordedItem("uncrowned", 2.8, "Settle the succession", {"heir": heir.person})
    if suitors := view.relations.suitors:
        yield _UnwordedItem("suitors", 1.8, "Answer the offer", {"suitors": suitors})


def _realm(context: ReportContext) -> Iterator[_UnwordedItem]:
    view, lands = context.view, context.writer.scenario.lands
    treasury = view.treasury
    if view.standing.exiled:
        yield _UnwordedItem("exile", 3.4, "See what is left to us", {}, "forces")
    # A sacked capital is news of its own, and no guide to what the next turn will cost.
    loss = -sum(entry.amount for entry in treasury.ledger if entry.account is not Account.PLUNDER)
    if treasury.in_debt:
        yield _UnwordedItem("debt", 3.1, "See the accounts", {"owed": -treasury.talents}, "state")
    elif loss > 0 and (turns := treasury.talents // loss) < 3:
        yield _UnwordedItem(
            "drain", 2.3, "See the accounts", {"loss": loss, "turns": turns}, "state"
        )
    held = [each for each in view.provinces.values() if not lands[each.id].sea]
    if restless := [each.id for each in held if each.loyalty <= Rating.POOR]:
        yield _UnwordedItem("restless", 1.6, "See the provinces", {"places": restless}, "provinces")
    if rulerless := [each.id for each in held if each.ruler is None]:
        weight = 1.4 if context.report.events_of(SeatVacant) else 0.8
        yield _UnwordedItem("rulerless", weight, "Appoint a ruler", {"places": rulerless})


def _routine(context: ReportContext) -> Iterator[_UnwordedItem]:
    view, outcomes = context.view, context.report.events_of(Outcome)
    if any(outcome.by_caretaker for outcome in outcomes):
        yield _UnwordedItem("caretaker", 1.9, "See the orders", {}, "orders")
    if failed := sum(not outcome.carried_out for outcome in outcomes):
        values: dict[str, object] = {"failed": failed, "given": len(outcomes)}
        yield _UnwordedItem("failures", 0.9, "See why", values, "orders")
    played, told = context.report.played, context.report.events_of(PeaceEndsCampaigns)
    if played and played.peace != view.today.peace and not told:
        yield _UnwordedItem("season", 1.5 if view.today.peace else 1.1, "Give your orders", {})
    if wanting := [goal for goal in context.realm.goals if goal not in view.provinces]:
        yield _UnwordedItem("goals", 0.3, "See our standing", {"places": wanting}, "standing")
    yield _UnwordedItem("treasury", 0.2, "See the accounts", {}, "state")
