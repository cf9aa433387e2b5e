"""A battle as both armies saw it, round by round.

Both sides are sent the same record, so it holds nothing that an enemy on the field could not see:
no ability, no experience, no troop's id, and no reinforcements that never came. A troop is its
number in its side's list and a character likewise, both from 1; 0 is nobody.
"""

from msgspec import Struct

from engine.world.state.character import Person
from engine.world.terms import (
    KingdomCode,
    LossAcceptance,
    Post,
    Spell,
    Term,
    Terrain,
    TroopTypeId,
)

ATTACKER = 0
DEFENDER = 1
FULL_STRENGTH = 10


class Engagement(Term):
    SET_PIECE = "set-piece"
    OPEN_FIELD = "open-field"
    DISPERSAL = "dispersal"
    SKIRMISH = "skirmish"
    AMBUSH = "ambush"


class BattleEnding(Term):
    WITHDRAWAL = "withdrawal"  # the loser left in good order
    ROUT = "rout"  # the loser's withdrawal fell apart
    LAST_STAND = "last-stand"  # the loser had no troop left standing
    BROKEN_OFF = "broken-off"  # neither gave way, or both broke, so the defender keeps the field
    PARTED = "parted"  # a dispersal, skirmish or ambush ran its course


class TroopFate(Term):
    STOOD = "stood"
    RETURNED = "returned"  # routed, and came back afterwards
    LOST = "lost"  # routed, and never came back
    DESTROYED = "destroyed"

    @property
    def survived(self) -> bool:
        return self in (TroopFate.STOOD, TroopFate.RETURNED)


class Harm(Term):
    UNHURT = "unhurt"
    WOUNDED = "wounded"
    SLAIN = "slain"
    TAKEN = "taken"


class BattleStage(Term):
    ARRAY = "array"
    MAGIC = "magic"
    FLANKING = "flanking"
    MISSILES = "missiles"
    CHARGE = "charge"
    MELEE = "melee"  # an hour, or a week of a siege
    NIGHT = "night"
    CHASE = "chase"  # one raiding troop overtaken
    AMBUSH = "ambush"
    RETREAT = "retreat"


class Deed(Term):
    """What happened. `troop` and `person` are of the happening's side; `foe` and `rival` not."""

    CAST = "cast"  # person, spell; count is the troops it touched
    MISCAST = "miscast"  # person, spell
    BREACH = "breach"  # person threw down the enemy's wall
    TURNED_LEFT = "turned-left"  # troop, on its own left, went round foe; person led it
    TURNED_RIGHT = "turned-right"
    VOLLEY = "volley"  # troop's shooting told most, on foe
    OUTSHOT = "outshot"  # the side won the exchange of missiles; person directed it
    CHARGED = "charged"  # troop charged foe
    IMPALED = "impaled"  # troop charged foe, who had pikes
    BURNED = "burned"  # troop charged into a Firewall
    COUNTER_CHARGED = "counter-charged"  # person led troop against foe
    DISENGAGED = "disengaged"  # troop fell back; count is the troop that took its place
    PRESSED = "pressed"  # troop dealt foe the hardest blow of the round
    ROUTED = "routed"  # troop, by foe
    DESTROYED = "destroyed"  # troop, by foe
    STAMPEDED = "stampeded"  # troop ran over its own side's troop, count
    STEADIED = "steadied"  # person kept troop from running
    RALLIED = "rallied"  # troop came back to the fight; person brought it
    STEPPED_UP = "stepped-up"  # troop filled a gap from behind
    COMMITTED = "committed"  # troop filled a gap from the reserve or another file
    GAP = "gap"  # foe came through an unfilled gap on to troop
    WOKE = "woke"  # count troops
    REINFORCED = "reinforced"  # count troops
    EMBROILED = "embroiled"  # person, the army commander, was drawn into the front line
    DUEL = "duel"  # person beat rival, perhaps by a spell
    DUEL_SHUNNED = "duel-shunned"  # person slipped away from rival
    WOUNDED = "wounded"  # person, by foe or rival
    SLAIN = "slain"
    TAKEN = "taken"
    FREED = "freed"  # person, when the captors were routed
    HUNGER = "hunger"  # the garrison began to starve
    FEVER = "fever"  # troop sickened in the siege lines
    OVERTAKEN = "overtaken"  # troop, by foe
    ESCAPED = "escaped"  # troop fought clear
    SPRUNG = "sprung"  # the side's ambush was a surprise
    DISCOVERED = "discovered"  # it was not
    CUT_OFF = "cut-off"  # troop, in the retreat, by foe


class Happening(Struct, frozen=True, array_like=True, omit_defaults=True):
    deed: Deed
    side: int
    troop: int = 0
    foe: int = 0
    person: int = 0
    rival: int = 0
    count: int = 0
    spell: Spell | None = None


class SidePosition(Struct, frozen=True, array_like=True):
    """One side at the end of a round. A troop with strength that is in no file is in reserve."""

    files: tuple[tuple[int, ...], ...]  # a set piece's columns from its own left, each front first
    strengths: tuple[int, ...]  # by troop, in tenths; 0 if destroyed, below 0 if routed
    places: tuple[int, ...]  # by character who has come so far, the troop they stand with


class Round(Struct, frozen=True, array_like=True):
    stage: BattleStage
    number: int  # of a round of close combat or a chase, from 1
    day: int
    happenings: tuple[Happening, ...]
    positions: tuple[SidePosition, SidePosition]


class Figure(Struct, frozen=True, array_like=True):
    """A character on the field."""

    person: Person
    posts: tuple[Post, ...]
    harm: Harm


class SideRoster(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One side: its listed troops, then any raised by magic, then its reinforcements."""

    kingdom: KingdomCode
    troops: tuple[TroopTypeId, ...]
    fates: tuple[TroopFate, ...]
    bearing: LossAcceptance  # an army shows how much it means to bear
    figures: tuple[Figure, ...] = ()
    raised: tuple[int, ...] = ()  # the dead, who serve for this battle alone
    holds_fort: bool = False
    partial: bool = False  # it holds only those whom the other side saw

    @property
    def living(self) -> list[int]:
        return [n for n in range(1, len(self.troops) + 1) if n not in self.raised]

    def counted(self, *fates: TroopFate) -> int:
        return sum(self.fates[number - 1] in fates for number in self.living)

    @property
    def losses(self) -> int:
        return self.counted(TroopFate.LOST, TroopFate.DESTROYED)


class BattleRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    engagement: Engagement
    terrain: Terrain
    sides: tuple[SideRoster, SideRoster]  # the attacker, then the defender
    rounds: tuple[Round, ...]
    victor: int  # ATTACKER or DEFENDER
    ending: BattleEnding
    weather: Spell | None = None  # Rains or Sunbane
    night: bool = False

    @property
    def is_siege(self) -> bool:
        return self.engagement is Engagement.SET_PIECE and self.terrain.is_fort

    @property
    def length(self) -> int:
        """Rounds of close combat."""
        return sum(each.stage is BattleStage.MELEE for each in self.rounds)
