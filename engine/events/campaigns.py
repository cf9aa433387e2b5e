"""An invasion, from its preparation to the eve of battle and its end."""

from collections.abc import Iterable

from engine.events import Chapter, Event, Urgency
from engine.events.reasons import AnyReason
from engine.world.facts import Fact, ForceSeen, ForcesSeen, Wrong
from engine.world.state.character import Person
from engine.world.terms import (
    ArmyId,
    BattleType,
    KingdomCode,
    ProvinceId,
    Rating,
    Spell,
    Talents,
    Terrain,
    TroopTypeId,
)


class AttackPaidOff(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    raid: bool
    cost: Talents


class AttackLapsed(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    raid: bool
    reason: AnyReason


class InvasionLaunched(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR

    province: ProvinceId
    owner: KingdomCode
    armies: tuple[ArmyId, ...]
    troops: dict[TroopTypeId, int]
    commander: Person | None
    at_sea: bool = False


class InvasionSuffered(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    province: ProvinceId
    invader: KingdomCode
    troops: dict[TroopTypeId, int]  # ours that were there
    relief: dict[TroopTypeId, int]  # and those that came from defensive armies
    commander: Person | None
    at_sea: bool = False

    def reveals(self) -> Iterable[Fact]:
        return [Wrong(kingdom=self.invader, gravity=3, province=self.province)]


class RivalMet(Event, frozen=True, kw_only=True):
    """Two invaders of one province."""

    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    rival: KingdomCode
    allied: bool = False  # and it already holds the field


class StrategicSpellCast(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR

    province: ProvinceId
    caster: Person
    spell: Spell
    took: bool
    slain: int = 0  # troops


class StrategicSpellFelt(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    spell: Spell
    slain: dict[TroopTypeId, int] = {}


class Manoeuvred(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR

    province: ProvinceId
    enemy: KingdomCode
    won: bool
    battle: BattleType
    terrain: Terrain
    preferred: Terrain | None
    hidden: bool | None = None  # whether our hidden movement worked, if it was tried
    declined: bool = False  # we tried to avoid the battle
    late: dict[TroopTypeId, int] = {}  # our patrols that have not come in


class BattleAvoided(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE
    source = "patrols"

    province: ProvinceId
    enemy: KingdomCode
    invading: bool
    estimate: dict[TroopTypeId, int]

    def reveals(self) -> Iterable[Fact]:
        seen = ForceSeen(kingdom=self.enemy, troops=self.estimate)
        return [ForcesSeen(province=self.province, forces=(seen,))] if self.invading else []


class SetPieceArranged(Event, frozen=True, kw_only=True):
    """The Battle Intelligence Summary, as the report tells it."""

    chapter = Chapter.WAR
    urgency = Urgency.GRAVE
    source = "patrols"

    province: ProvinceId
    enemy: KingdomCode
    attacking: bool
    terrain: Terrain
    troops: dict[TroopTypeId, int]
    characters: tuple[Person, ...]
    estimate: dict[TroopTypeId, int]
    confidence: Rating
    short_form: bool = False

    def reveals(self) -> Iterable[Fact]:
        exact = self.confidence is Rating.SUPERIOR
        seen = ForceSeen(kingdom=self.enemy, troops=self.estimate, exact=exact)
        return [ForcesSeen(province=self.province, forces=(seen,))]


class SetPieceAbandoned(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId


class ReinforcementsCame(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR

    province: ProvinceId
    in_time: dict[TroopTypeId, int]
    too_late: dict[TroopTypeId, int]


class InvasionFailed(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    province: ProvinceId
    enemy: KingdomCode


class InvasionRepelled(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.NOTABLE

    province: ProvinceId
    invader: KingdomCode


class PeaceEndsCampaigns(Event, frozen=True, kw_only=True):
    chapter = Chapter.WAR
    urgency = Urgency.PRESSING

    invasions: tuple[ProvinceId, ...]  # that had been prepared
    battles: tuple[ProvinceId, ...]  # that had been waiting
