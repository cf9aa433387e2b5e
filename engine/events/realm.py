"""Events of the treasury, the empire and the end of the age."""

from engine.events import Chapter, Event, Urgency
from engine.world.facts import Fact, RouteFound
from engine.world.state.ending import Cause, Placing
from engine.world.terms import KingdomCode, ProvinceId, TroopTypeId


class Levied(Event, frozen=True, kw_only=True):
    chapter = Chapter.FORCES
    provinces: tuple[ProvinceId, ...]
    troops: dict[TroopTypeId, int]


class TradeDisrupted(Event, frozen=True, kw_only=True):
    chapter, urgency, source = Chapter.REALM, Urgency.NOTABLE, "merchants"
    route: int
    name: str
    provinces: tuple[ProvinceId, ...]

    def reveals(self) -> list[Fact]:
        return [RouteFound(route=self.route)]


class MercenariesLeft(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.FORCES, Urgency.PRESSING
    troops: dict[TroopTypeId, int]


class TroopsDeserted(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.FORCES, Urgency.GRAVE
    troops: dict[TroopTypeId, int]


class EmpireFounded(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.GRAVE
    troops: dict[TroopTypeId, int]


class EmpireLost(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.GRAVE
    goals: tuple[ProvinceId, ...]  # lost, or cut off
    troops: dict[TroopTypeId, int]


class EmpireProclaimed(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.PRESSING
    kingdom: KingdomCode


class Omen(Event, frozen=True, kw_only=True):
    """A sign of the Ice Age. It says how many have come, never how many are to come."""

    chapter, urgency = Chapter.REALM, Urgency.PRESSING
    number: int


class StandingsPublished(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.STANDING, Urgency.NOTABLE
    turn: int
    standings: tuple[Placing, ...]  # the player kingdoms, the leader first


class AgeEnded(Event, frozen=True, kw_only=True):
    chapter, urgency = Chapter.REALM, Urgency.GRAVE
    cause: Cause
    winner: KingdomCode
    team: tuple[KingdomCode, ...] = ()  # in a game of teams, all who win; `winner` is their best
