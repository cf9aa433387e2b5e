"""The five things that most need the ruler's attention."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from kingdoms.reporting.mentions import battle_in, mentions_in
from kingdoms.reporting.reading import Reading, anchor_of
from kingdoms.reporting.voice import Voice
from kingdoms.rules.events import Chapter, Event, Urgency
from kingdoms.rules.events.captivity import CaptiveHeld
from kingdoms.rules.events.court import HeirStands, SeatVacant
from kingdoms.rules.events.diplomacy import AllianceOffered
from kingdoms.rules.events.orders import Outcome
from kingdoms.rules.terms import Rating
from kingdoms.telling import tell_battle

MOST = 5
MOST_OF_A_KIND = 2  # while anything else is left to say
LONGEST = 200  # characters, within which a second sentence is kept
# The View speaks of these for as long as they last, and says what to do.
TOLD_BY_THE_VIEW = (CaptiveHeld, HeirStands, SeatVacant, AllianceOffered)
SHEET = "sheet"


@dataclass(frozen=True)
class Matter:
    kind: str
    weight: float  # on the scale of `Urgency`
    text: str
    link: str
    target: str  # `SHEET`, or an anchor in the report

    @property
    def grave(self) -> bool:
        return self.weight >= Urgency.GRAVE


@dataclass(frozen=True)
class _Concern:
    """A matter not yet put into words, by templates/kingdoms/matters/<kind>.html."""

    kind: str
    weight: float
    link: str
    values: dict[str, object]
    target: str = SHEET


def matters(reading: Reading) -> list[Matter]:
    found = [*_from_events(reading)]
    if reading.view.ending is None:
        found += _from_the_view(reading)
    ranks, seen = [], Counter[str]()
    for matter in sorted(found, key=lambda matter: -matter.weight):
        seen[matter.kind] += 1
        ranks.append((seen[matter.kind] > MOST_OF_A_KIND and not matter.grave, matter))
    return [matter for _, matter in sorted(ranks, key=lambda rank: rank[0])][:MOST]


def gist(voice: Voice, event: Event, step: int = 0) -> str:
    """An event in a line or two of plain text."""
    if record := battle_in(event):
        return f"{tell_battle(record, voice.scenario, voice.reader).headline}."
    text = replace(voice, plain=True).tell(event, step).partition("\n")[0]
    first, *rest = re.split(r"(?<=[.!?]) (?=[A-Z])", text)
    return f"{first} {rest[0]}" if rest and len(first) + len(rest[0]) < LONGEST else first


def _from_events(reading: Reading) -> Iterator[Matter]:
    waiting = reading.view.wars.battles.keys()
    for place, event, step in reading.stepped():
        if event.chapter is Chapter.ORDERS or isinstance(event, TOLD_BY_THE_VIEW):
            continue
        battle = battle_in(event)
        if event.chapter is Chapter.WAR and not battle and waiting & mentions_in(event).provinces:
            continue
        # The next telling, so that the report does not say it twice in the same words.
        text = gist(reading.voice, event, step + 1)
        link = "Read of the battle" if battle else "Read more"
        yield Matter(event.kind(), event.urgency, text, link, anchor_of(place))


def _from_the_view(reading: Reading) -> Iterator[Matter]:
    concerns = (*_war(reading), *_court(reading), *_realm(reading), *_routine(reading))
    for step, each in enumerate(concerns):
        telling = reading.voice.telling + step * (each.kind in ("battle", "invasion"))
        text = reading.voice.say(
            f"matters/{each.kind}", view=reading.view, telling=telling, **each.values
        )
        yield Matter(each.kind, each.weight, text, each.link, each.target)


def _war(reading: Reading) -> Iterator[_Concern]:
    wars = reading.view.wars
    for battle in wars.battles.values():
        counts = {"ours": len(battle.troops), "theirs": sum(battle.estimate.values())}
        yield _Concern("battle", 3.5, "Draw up the battle", {"battle": battle, **counts})
    for province in wars.invasions:
        yield _Concern("invasion", 2.6, "Order the invasion", {"place": province})
    if wars.raids:
        places = sorted(set(wars.raids.values()))
        yield _Concern("raids", 2.1, "Give the raiders their orders", {"places": places})
    if pool := reading.view.forces.pool:
        yield _Concern("pool", 1.2, "Assign troops", {"count": len(pool)})


def _court(reading: Reading) -> Iterator[_Concern]:
    view = reading.view
    court = view.court
    if captives := [each for each in court.characters.values() if each.captor]:
        royal = any(each.id == court.monarch for each in captives)
        weight = 3.2 if royal else 2.2 if reading.report.events_of(CaptiveHeld) else 1.3
        people = [each.person for each in captives]
        values = {"captives": people, "captive": captives[0]}
        yield _Concern("captives", weight, "Ransom or rescue", values)
    if court.uncrowned and (heir := court.characters.get(court.monarch)):
        yield _Concern("uncrowned", 2.8, "Settle the succession", {"heir": heir.person})
    if suitors := view.relations.suitors:
        yield _Concern("suitors", 1.8, "Answer the offer", {"suitors": suitors})


def _realm(reading: Reading) -> Iterator[_Concern]:
    view, lands = reading.view, reading.voice.scenario.lands
    treasury = view.treasury
    if view.standing.exiled:
        yield _Concern("exile", 3.4, "See what is left to us", {}, "forces")
    loss = treasury.previous - treasury.talents
    if treasury.in_debt:
        yield _Concern("debt", 3.1, "See the accounts", {"owed": -treasury.talents}, "state")
    elif loss > 0 and (turns := treasury.talents // loss) < 3:
        yield _Concern("drain", 2.3, "See the accounts", {"loss": loss, "turns": turns}, "state")
    held = [each for each in view.provinces.values() if not lands[each.id].sea]
    if restless := [each.id for each in held if each.loyalty <= Rating.POOR]:
        yield _Concern("restless", 1.6, "See the provinces", {"places": restless}, "provinces")
    if rulerless := [each.id for each in held if each.ruler is None]:
        weight = 1.4 if reading.report.events_of(SeatVacant) else 0.8
        yield _Concern("rulerless", weight, "Appoint a ruler", {"places": rulerless})


def _routine(reading: Reading) -> Iterator[_Concern]:
    view, outcomes = reading.view, reading.report.events_of(Outcome)
    if any(outcome.by_caretaker for outcome in outcomes):
        yield _Concern("caretaker", 1.9, "See the orders", {}, "orders")
    if failed := sum(not outcome.carried_out for outcome in outcomes):
        values: dict[str, object] = {"failed": failed, "given": len(outcomes)}
        yield _Concern("failures", 0.9, "See why", values, "orders")
    if reading.report.played and reading.report.played.peace != view.today.peace:
        yield _Concern("season", 1.5 if view.today.peace else 1.1, "Give your orders", {})
    if wanting := [goal for goal in reading.realm.goals if goal not in view.provinces]:
        yield _Concern("goals", 0.3, "See our standing", {"places": wanting}, "standing")
    yield _Concern("treasury", 0.2, "See the accounts", {}, "state")
