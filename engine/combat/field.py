"""The state of a battle while it is fought. Nothing here outlives it."""

from engine.combat.host import Host, TroopTypes
from engine.combat.profile import LOOSE, Profile, prevailing_weather, profile_of
from engine.world.battle_record import (
    ATTACKER,
    DEFENDER,
    FULL_STRENGTH,
    BattleStage,
    Deed,
    Happening,
    Harm,
    Round,
    SidePosition,
    TroopFate,
)
from engine.world.dice import Dice
from engine.world.state.army import Troop
from engine.world.state.character import Character
from engine.world.terms import (
    Ability,
    CharacterId,
    LossAcceptance,
    Post,
    Spell,
    Terrain,
    TroopClass,
    TroopTypeId,
)
from engine.world.tuning import Tuning


class Unit:
    """A troop on the field. One raised by magic has no `troop`."""

    def __init__(
        self, side: "Side", number: int, profile: Profile, troop: Troop | None, tuning: Tuning
    ) -> None:
        blows, kind = tuning.battle.blows, profile.type
        seasoning = blows.experience * min(troop.experience, blows.veteran) if troop else 0.0
        self.side, self.number, self.profile, self.troop = side, number, profile, troop
        self.melee = blows.melee_base + kind.melee + seasoning
        self.missile = profile.missile * (kind.missile + seasoning) if kind.missile else 0.0
        self.morale = kind.morale + seasoning + profile.heart
        self.fearless = profile.fights_as is TroopClass.UNDEAD or bool(
            kind.effects and kind.effects.fearless
        )
        self.place = LOOSE
        self.strength = 1.0
        self.standing = True
        self.destroyed = False
        self.rallied = False
        self.asleep = False
        self.champions: list[Champion] = []
        self.inspiration = 0.0  # points of melee and morale
        self.hurt = 0.0  # harm taken in this exchange, which tells only when it is over
        self.hardest = 0.0
        self.struck_by: Unit | None = None
        self.fate = TroopFate.STOOD


class Champion:
    """A character on the field."""

    def __init__(self, side: "Side", number: int, character: Character) -> None:
        self.side, self.number, self.character = side, number, character
        self.command = character.rating(Ability.COMMAND)
        self.heroism = character.rating(Ability.HEROISM)
        self.combat = character.rating(Ability.COMBAT)
        self.unit: Unit | None = None
        self.harm = Harm.UNHURT
        self.wounds = 0
        self.harmed_by: CharacterId | None = None
        self.duelled = False

    @property
    def fighting(self) -> bool:
        return self.harm in (Harm.UNHURT, Harm.WOUNDED)


class Side:
    """One host on the field. Without a set piece's lines, all its troops are in `reserve`."""

    enemy: "Side"

    def __init__(self, index: int, host: Host) -> None:
        self.index, self.host = index, host
        self.acceptance = list(LossAcceptance).index(host.acceptance)
        self.share = host.acceptance.share
        self.units: list[Unit] = []
        self.champions = [Champion(self, n, each) for n, each in enumerate(host.characters, 1)]
        self.posts: dict[Post, Champion] = {}
        self.front: list[Unit | None] = []
        self.behind: list[list[Unit]] = []
        self.reserve: list[Unit] = []
        self.routed: list[Unit] = []
        self.size = 0  # living troops that have come to the field
        self.broken = 0  # those of them that are routed or destroyed
        self.morale = host.morale
        self.fortune = 1.0
        self.edge = 1.0  # multiplies every blow
        self.overview = 0  # the army commander's points, while the whole field is in view
        self.embroiled = False
        self.walls = 0.0
        self.turned: list[int] = []  # its own columns that strike from beyond the enemy's flank
        self.shield = 0.0
        self.phantoms = 0.0
        self.firewall = 0.0
        self.counter_charged = False

    def officer(self, post: Post) -> Champion | None:
        holder = self.posts.get(post)
        return holder if holder and holder.fighting else None

    def skill(self, post: Post) -> int:
        holder = self.officer(post)
        return holder.command if holder else 0

    def standing(self) -> list[Unit]:
        return [unit for unit in self.units if unit.standing]

    @property
    def beaten(self) -> bool:
        return self.broken >= self.share * self.size

    def position(self) -> SidePosition:
        files = [
            (first.number if first else 0, *[unit.number for unit in rest])
            for first, rest in zip(self.front, self.behind, strict=True)
        ]
        strengths = [
            0 if u.destroyed else round(u.strength * FULL_STRENGTH) * (1 if u.standing else -1)
            for u in self.units
        ]
        places = [each.unit.number if each.unit else 0 for each in self.champions]
        return SidePosition(tuple(files), tuple(strengths), tuple(places))


class Field:
    """A battle in progress: both sides, the terrain, the dice and the record so far."""

    def __init__(
        self,
        hosts: tuple[Host, Host],
        terrain: Terrain,
        troop_types: TroopTypes,
        tuning: Tuning,
        dice: Dice,
    ) -> None:
        self.terrain, self.troop_types, self.dice = terrain, troop_types, dice
        self.all_tuning, self.tuning = tuning, tuning.battle
        self.weather = prevailing_weather([*hosts[0].weather, *hosts[1].weather])
        self.night = any(host.by_night for host in hosts)
        self.attacker, self.defender = Side(ATTACKER, hosts[0]), Side(DEFENDER, hosts[1])
        self.attacker.enemy, self.defender.enemy = self.defender, self.attacker
        self.sides = (self.attacker, self.defender)
        self.pace = 1.0  # multiplies all harm in close combat
        self.day = 1
        self.struck: list[Unit] = []
        self.happenings: list[Happening] = []
        self.rounds: list[Round] = []
        self._profiles: dict[TroopTypeId, Profile] = {}
        for side in self.sides:
            self._muster(side)

    def _muster(self, side: Side) -> None:
        blows, morale, siege = self.tuning.blows, self.tuning.morale, self.tuning.siege
        side.reserve = [self.enlist(side, troop.type, troop) for troop in side.host.troops]
        side.morale += morale.resolve[side.acceptance] + morale.daunting[side.enemy.acceptance]
        side.fortune = self.dice.uniform(1 - blows.fortune, 1 + blows.fortune)
        if side is self.defender:
            side.fortune *= blows.defence
        side.fortune *= side.host.might
        if people := side.host.people:
            side.fortune *= people.in_battle(self.terrain, at_home=side.host.at_home)
        if side.host.holds_fort and self.terrain.is_fort:
            side.walls = siege.walls_a if self.terrain is Terrain.FORT_A else siege.walls_b

    def enlist(self, side: Side, kind: TroopTypeId, troop: Troop | None) -> Unit:
        if kind not in self._profiles:
            troop_type = self.troop_types[kind]
            self._profiles[kind] = profile_of(
                troop_type, self.terrain, self.tuning, self.weather, night=self.night
            )
        unit = Unit(side, len(side.units) + 1, self._profiles[kind], troop, self.all_tuning)
        side.units.append(unit)
        side.size += troop is not None
        return unit

    @property
    def decided(self) -> bool:
        return self.attacker.beaten or self.defender.beaten

    def note(
        self,
        deed: Deed,
        side: Side,
        troop: Unit | None = None,
        foe: Unit | None = None,
        person: Champion | None = None,
        rival: Champion | None = None,
        count: int = 0,
        spell: Spell | None = None,
    ) -> None:
        self.happenings.append(
            Happening(
                deed,
                side.index,
                troop.number if troop else 0,
                foe.number if foe else 0,
                person.number if person else 0,
                rival.number if rival else 0,
                count,
                spell,
            )
        )

    def end_round(self, stage: BattleStage, number: int = 0) -> None:
        positions = (self.attacker.position(), self.defender.position())
        self.rounds.append(Round(stage, number, self.day, tuple(self.happenings), positions))
        self.happenings.clear()
