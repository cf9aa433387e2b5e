"""What goes into a battle, and what comes out."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.world.battle_record import ATTACKER, BattleEnding, BattleRecord, Harm, TroopFate
from engine.world.scenario import Scenario, TroopType
from engine.world.state.army import Troop
from engine.world.state.battle_plan import BattlePlan
from engine.world.state.character import Character
from engine.world.terms import (
    CharacterId,
    KingdomCode,
    LossAcceptance,
    ProvinceId,
    Spell,
    TroopId,
    TroopTypeId,
)
from engine.world.traits import TraitEffects

TroopTypes = Mapping[TroopTypeId, TroopType]


class Host(Struct, frozen=True, kw_only=True):
    """All that one kingdom brings to one battle."""

    kingdom: KingdomCode
    troops: Sequence[Troop]  # in list order: a plan's troop 1 is the first
    characters: Sequence[Character] = ()
    plan: BattlePlan | None = None  # the commander decides whatever it leaves blank
    listed: Sequence[TroopId] = ()  # the list that the plan's numbers mean, if it has since changed
    commander: CharacterId | None = None  # unless the plan names one; else the ablest present
    loss_acceptance: LossAcceptance | None = None  # if not given, the plan's; else standard
    reinforcements: Sequence[Troop] = ()
    latecomers: Sequence[Character] = ()  # who come with the reinforcements, and hold no post
    reinforced_from: int = 2  # the round of close combat in which they join the reserve
    estimate: Mapping[TroopTypeId, int] | None = None  # of the enemy; without one, it sees them all
    declined: bool = False  # it tried to decline battle, and so retreats the more easily
    holds_fort: bool = False
    weather: Sequence[Spell] = ()  # Rains or Sunbane that it has called down; they fall on both
    morale: float = 0.0  # points of the standard scale: 0.3 for a late victory, 1 for fanatics
    dispelled: Sequence[CharacterId] = ()  # who can cast nothing this turn
    magic: bool = False  # battle magic is allowed, as it is only in an invasion's set piece
    people: TraitEffects | None = None  # its kingdom's traits
    at_home: bool = False  # the battle is in one of its kingdom's home provinces
    might: float = 1.0  # what its monarch's rank and its castle multiply its blows by
    by_night: bool = False  # it attacks after dark, and so both sides fight in it

    def among_its_people(self, scenario: Scenario, province: ProvinceId) -> "Host":
        """With its kingdom's traits, for a battle in this province."""
        people = scenario.peoples.get(self.kingdom)
        at_home = scenario.lands[province].home == self.kingdom
        return replace(self, people=people, at_home=at_home) if people else self

    @property
    def acceptance(self) -> LossAcceptance:
        planned = self.plan.loss_acceptance if self.plan else LossAcceptance.STANDARD
        return self.loss_acceptance or planned


class CharacterFate(Struct, frozen=True):
    """One who is taken is the other kingdom's captive."""

    harm: Harm = Harm.UNHURT
    by: CharacterId | None = None  # the enemy character who did it, if it was done in a duel
    wounds: int = 0  # taken in this battle


class HostResult(Struct, frozen=True, kw_only=True):
    """What became of one host."""

    kingdom: KingdomCode
    troops: dict[TroopId, TroopFate]  # reinforcements too; those that came too late STOOD
    characters: dict[CharacterId, CharacterFate]
    survivors: tuple[Troop, ...]  # in list order, with the experience that they have gained
    commander: CharacterId | None

    @property
    def lost(self) -> list[TroopId]:
        return [troop for troop, fate in self.troops.items() if not fate.survived]


class BattleResult(Struct, frozen=True, kw_only=True):
    attacker: HostResult
    defender: HostResult
    record: BattleRecord

    @property
    def attacker_won(self) -> bool:
        return self.record.victor == ATTACKER

    @property
    def winner(self) -> KingdomCode:
        return (self.attacker if self.attacker_won else self.defender).kingdom

    @property
    def rout(self) -> bool:
        """The loser did not leave the field as an army."""
        return self.record.ending in (BattleEnding.ROUT, BattleEnding.LAST_STAND)

    @property
    def broken_off(self) -> bool:
        return self.record.ending is BattleEnding.BROKEN_OFF
