"""What a kingdom has learnt of others. Nothing here is refreshed unless an event reveals it."""

from collections.abc import Sequence
from typing import Generic, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import asdict, replace

from engine.events import Event
from engine.view.sources import ViewSource
from engine.world.facts import (
    AlliesSeen,
    CharacterSeen,
    DeathForetold,
    Fact,
    ForcesSeen,
    GiftSeen,
    LandLost,
    LandSurveyed,
    MonarchKnown,
    PlanSeen,
    RouteFound,
    StrengthSeen,
    TreasurySeen,
    WarForetold,
    Wrong,
)
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of

F = TypeVar("F")
FAME = "common fame"


class Dated(Struct, Generic[F], frozen=True, array_like=True, omit_defaults=True):
    """A fact, with when and how it was learnt."""

    fact: F
    turn: int  # on which it was learnt
    source: str
    ally: KingdomCode | None = None  # who shared it, if we did not see it for ourselves


class Intel(Struct, frozen=True, kw_only=True):
    """All that a kingdom has learnt of others."""

    forces: dict[ProvinceId, Dated[ForcesSeen]] = {}
    characters: dict[CharacterId, Dated[CharacterSeen]] = {}
    treasuries: dict[KingdomCode, Dated[TreasurySeen]] = {}
    strengths: dict[KingdomCode, Dated[StrengthSeen]] = {}
    alliances: dict[KingdomCode, Dated[AlliesSeen]] = {}
    surveys: dict[ProvinceId, Dated[LandSurveyed]] = {}
    routes: dict[int, Dated[RouteFound]] = {}
    wrongs: dict[KingdomCode, Dated[Wrong]] = {}  # their gravity added up, dated by the latest
    losses: dict[ProvinceId, Dated[LandLost]] = {}  # added up likewise
    monarchs: dict[KingdomCode, Dated[MonarchKnown]] = {}  # of neighbours and allies, ever
    plans: dict[str, Dated[PlanSeen]] = {}  # only those that threaten on the open turn
    wars: dict[int, Dated[WarForetold]] = {}  # by the turn of peace years before each
    dooms: dict[CharacterId, Dated[DeathForetold]] = {}  # only those that are still to come
    gifts: dict[KingdomCode, Dated[GiftSeen]] = {}  # the latest from each


def learn(source: ViewSource, last: Intel, events: Sequence[Event]) -> Intel:
    """The last Intel, with the facts that this turn's events reveal."""
    intel = Intel(**{name: dict(known) for name, known in asdict(last).items()})
    turn = source.world.turn - 1
    held = {province.id for province in source.held}
    for number in source.index.routes_taxed[source.code]:
        if number not in intel.routes:
            intel.routes[number] = Dated(RouteFound(route=number), turn, "tax collectors")
    for event in events:
        for fact in event.reveals():
            _file(source.code, intel, fact, turn, event.source)
    for province in held:
        intel.forces.pop(province, None)
    _forget(intel, turn, source.tuning.court.memory)
    for code in sorted({*intel.monarchs, *_neighbours(source)}):
        _hear_of_monarch(source, intel, code, turn)
    return intel


def _forget(intel: Intel, turn: int, memory: int) -> None:
    """Plans are good for one turn, and nobody outlives several peaces."""
    for plan in [key for key, known in intel.plans.items() if known.turn < turn]:
        del intel.plans[plan]
    for key in [key for key, known in intel.characters.items() if known.turn < turn - memory]:
        del intel.characters[key]
    for key in [key for key, known in intel.dooms.items() if known.fact.turn <= turn]:
        del intel.dooms[key]


def _neighbours(source: ViewSource) -> set[KingdomCode]:
    lands, provinces = source.scenario.lands, source.world.provinces
    near = {provinces[other].owner for held in source.held for other in lands[held.id].neighbours}
    friends = source.world.friends_of(source.code)
    return {code for code in (*near, *friends) if code in source.world.kingdoms} - {source.code}


def _hear_of_monarch(source: ViewSource, intel: Intel, code: KingdomCode, turn: int) -> None:
    """Fame places a monarch at the capital, until a spy knows better."""
    kingdom, court = source.world.kingdoms[code], source.world.courts[code]
    monarch = court.get(kingdom.monarch)
    if monarch is None:
        return
    fame = MonarchKnown(person=monarch.person, seat=kingdom.capital)
    before = intel.monarchs.get(code)
    if before and before.fact == fame and monarch.id in intel.characters:
        return
    if before and before.fact.person.id not in court:
        _file(source.code, intel, CharacterSeen(person=before.fact.person, dead=True), turn, FAME)
    intel.monarchs[code] = Dated(fame, turn, FAME)
    known = intel.characters.get(monarch.id)
    if not known or known.turn < turn or known.source == FAME:
        _file(source.code, intel, CharacterSeen(person=fame.person, province=fame.seat), turn, FAME)


def _file(reader: KingdomCode, intel: Intel, fact: Fact, turn: int, source: str) -> None:
    match fact:
        case ForcesSeen():
            intel.forces[fact.province] = Dated(fact, turn, source)
        case CharacterSeen():
            if kingdom_of(fact.person.id) != reader:
                known = intel.characters.get(fact.person.id)
                intel.characters[fact.person.id] = Dated(merged(known, fact), turn, source)
        case PlanSeen():
            attack = "raid" if fact.raid else "invasion"
            intel.plans[f"{fact.kingdom} {attack} {fact.province}"] = Dated(fact, turn, source)
        case TreasurySeen():
            intel.treasuries[fact.kingdom] = Dated(fact, turn, source)
        case StrengthSeen():
            intel.strengths[fact.kingdom] = Dated(fact, turn, source)
        case AlliesSeen():
            intel.alliances[fact.kingdom] = Dated(fact, turn, source)
        case LandSurveyed():
            intel.surveys[fact.province] = Dated(fact, turn, source)
        case RouteFound():
            intel.routes.setdefault(fact.route, Dated(fact, turn, source))
        case Wrong():
            earlier = intel.wrongs[fact.kingdom].fact.gravity if fact.kingdom in intel.wrongs else 0
            total = replace(fact, gravity=earlier + fact.gravity)
            intel.wrongs[fact.kingdom] = Dated(total, turn, source)
        case GiftSeen():
            intel.gifts[fact.kingdom] = Dated(fact, turn, source)
        case LandLost():
            before = intel.losses[fact.province].fact.times if fact.province in intel.losses else 0
            intel.losses[fact.province] = Dated(replace(fact, times=before + 1), turn, source)
        case WarForetold():
            intel.wars[turn] = Dated(fact, turn, source)
        case DeathForetold():
            intel.dooms[fact.character] = Dated(fact, turn, source)
        case _:
            assert_never(fact)


def merged(known: Dated[CharacterSeen] | None, seen: CharacterSeen) -> CharacterSeen:
    # An officer's id passes to the successor, of whom nothing is yet known.
    if known is None or known.fact.person != seen.person:
        return seen
    given = {name: value for name, value in asdict(seen).items() if value is not None}
    return replace(known.fact, **given)
