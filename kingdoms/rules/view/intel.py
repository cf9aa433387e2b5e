"""What a kingdom has learnt of others. Nothing here is refreshed unless an event reveals it."""

from collections.abc import Sequence
from typing import Generic, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import asdict, replace

from kingdoms.rules.events import Event
from kingdoms.rules.facts import (
    AlliesSeen,
    CharacterSeen,
    Fact,
    ForcesSeen,
    LandSurveyed,
    RouteFound,
    StrengthSeen,
    TreasurySeen,
    Wrong,
)
from kingdoms.rules.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of
from kingdoms.rules.view.vantage import Vantage

F = TypeVar("F")


class Dated(Struct, Generic[F], frozen=True, array_like=True):
    fact: F
    turn: int  # on which it was learnt
    source: str


class Intel(Struct, frozen=True, kw_only=True):
    forces: dict[ProvinceId, Dated[ForcesSeen]] = {}
    characters: dict[CharacterId, Dated[CharacterSeen]] = {}
    treasuries: dict[KingdomCode, Dated[TreasurySeen]] = {}
    strengths: dict[KingdomCode, Dated[StrengthSeen]] = {}
    alliances: dict[KingdomCode, Dated[AlliesSeen]] = {}
    surveys: dict[ProvinceId, Dated[LandSurveyed]] = {}
    routes: dict[int, Dated[RouteFound]] = {}
    wrongs: dict[KingdomCode, Dated[Wrong]] = {}  # their gravity added up, dated by the latest


def learn(at: Vantage, last: Intel, events: Sequence[Event]) -> Intel:
    intel = Intel(**{name: dict(known) for name, known in asdict(last).items()})
    turn = at.world.turn - 1
    held = {province.id for province in at.held}
    for number, route in enumerate(at.scenario.routes):
        if number not in intel.routes and not held.isdisjoint(route.path):
            intel.routes[number] = Dated(RouteFound(route=number), turn, "tax collectors")
    for event in events:
        for fact in event.reveals():
            _file(at.code, intel, fact, turn, event.source)
    for province in held:
        intel.forces.pop(province, None)
    return intel


def _file(reader: KingdomCode, intel: Intel, fact: Fact, turn: int, source: str) -> None:
    match fact:
        case ForcesSeen():
            intel.forces[fact.province] = Dated(fact, turn, source)
        case CharacterSeen():
            if kingdom_of(fact.person.id) != reader:
                known = intel.characters.get(fact.person.id)
                intel.characters[fact.person.id] = Dated(_merged(known, fact), turn, source)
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
        case _:
            assert_never(fact)


def _merged(known: Dated[CharacterSeen] | None, seen: CharacterSeen) -> CharacterSeen:
    # An officer's id passes to the successor, of whom nothing is yet known.
    if known is None or known.fact.person != seen.person:
        return seen
    given = {name: value for name, value in asdict(seen).items() if value is not None}
    return replace(known.fact, **given)
