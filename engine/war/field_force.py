"""The troops and characters that one kingdom brings to one province's fighting."""

from dataclasses import dataclass, field

from engine.combat import Host
from engine.realm.armies import characters_with, passable_for
from engine.realm.common_knowledge import might_of
from engine.realm.court.death_and_capture import at_large
from engine.realm.play import Play
from engine.world.army_facts import response_range
from engine.world.state.army import Army, Troop
from engine.world.state.character import Character
from engine.world.terms import (
    Ability,
    ArmyId,
    ArmyStatus,
    BattleChoice,
    CharacterId,
    KingdomCode,
    ProvinceId,
    Spell,
    Terrain,
    TroopId,
)


@dataclass(frozen=True)
class Stance:
    """The orders that a force follows as it manoeuvres."""

    terrain: Terrain | None = None
    battle: BattleChoice = BattleChoice.DISCRETION
    ambush: bool = False
    hidden: bool = False
    decline: bool = False


@dataclass(eq=False)
class FieldForce:
    """Troops from one or more of a kingdom's armies, which fight as one.

    Its troops stay on their armies' rolls, so a loss in one battle is felt in every other.
    """

    play: Play
    kingdom: KingdomCode
    province: ProvinceId
    drawn_from: list[Army]
    roll: set[TroopId]
    followers: list[Character] = field(default_factory=list)
    named: CharacterId | None = None  # to command
    stance: Stance = Stance()
    bases: dict[ArmyId, ProvinceId] = field(default_factory=dict)
    patrols: set[TroopId] = field(default_factory=set)
    ambushers: set[TroopId] = field(default_factory=set)
    late: set[TroopId] = field(default_factory=set)  # patrols that miss the start of the battle
    spells: list[Spell] = field(default_factory=list)  # strategic spells that have taken
    besieged: bool = False  # it meets an invasion, and so has the help of any castle

    @property
    def armies(self) -> list[Army]:
        standing = self.play.world.armies[self.kingdom]
        return [army for army in self.drawn_from if standing.get(army.id) is army]

    @property
    def troops(self) -> list[Troop]:
        return self.among(self.roll)

    def among(self, roll: set[TroopId]) -> list[Troop]:
        return [troop for army in self.armies for troop in army.troops if troop.id in roll]

    @property
    def characters(self) -> list[Character]:
        away = self.play.flags.away
        return [c for c in self.followers if at_large(self.play, c) and c.id not in away]

    @property
    def commander(self) -> Character | None:
        """Whoever was named, or else the oldest."""
        return max(self.characters, key=lambda c: (c.id == self.named, c.age), default=None)

    @property
    def generalship(self) -> int:
        commander = self.commander
        return commander.rating(Ability.COMMAND) if commander else 0

    @property
    def at_home(self) -> bool:
        return self.play.world.provinces[self.province].owner == self.kingdom

    @property
    def weather(self) -> list[Spell]:
        return [spell for spell in self.spells if spell in (Spell.RAINS, Spell.SUNBANE)]

    def host(self, troops: list[Troop] | None = None) -> Host:
        """The whole force as it goes into battle, or some of its troops with no characters."""
        whole, commander = troops is None, self.commander
        fortunes = [a.fortune for a in self.armies for troop in a.troops if troop.id in self.roll]
        return Host(
            kingdom=self.kingdom,
            troops=self.among(self.roll - self.late) if troops is None else troops,
            characters=self.characters if whole else (),
            commander=commander.id if commander and whole else None,
            reinforcements=self.among(self.late) if whole else (),
            declined=self.stance.decline,
            weather=self.weather,
            by_night=not self.at_home and (self.kingdom, self.province) in self.play.flags.by_night,
            morale=self.play.tuning.war.fortune * sum(fortunes) / max(1, len(fortunes)),
            dispelled=[each.id for each in self.followers if each.id in self.play.flags.dispelled],
            might=might_of(
                self.play.tuning,
                self.play.world,
                self.kingdom,
                self.province if self.besieged else None,
            ),
        ).among_its_people(self.play.scenario, self.province)


def standing_orders(play: Play, province: ProvinceId) -> Stance:
    orders = play.world.provinces[province].defence
    return Stance(orders.terrain, orders.battle, orders.ambush, orders.hidden, orders.decline)


def divide_the_garrison(force: FieldForce) -> None:
    """The faster half of a provincial army patrols, and the other half lays any ambush."""
    types = force.play.scenario.troop_types
    local = (army for army in force.armies if not army.kind.is_imperial)
    troops = [troop for army in local for troop in army.troops if troop.id in force.roll]
    troops.sort(key=lambda troop: -types[troop.type].movement)
    half = len(troops) // 2
    force.patrols = {troop.id for troop in troops[:half]}
    if force.stance.ambush:
        force.ambushers = {troop.id for troop in troops[len(troops) - half :]}


def defenders(play: Play, province: ProvinceId) -> FieldForce:
    """All who meet an invasion: those who are there, and defensive troops within their range."""
    owner = play.world.provinces[province].owner
    stance = standing_orders(play, province)
    force = FieldForce(play, owner, province, [], set(), stance=stance, besieged=True)
    for army in play.world.armies[owner].values():
        troops = army.troops if army.province == province else _responding(play, army, province)
        if troops:
            force.drawn_from.append(army)
            force.roll.update(troop.id for troop in troops)
    court = play.world.courts.get(owner, {})
    force.followers = [each for each in court.values() if each.province == province]
    for army in force.armies:
        if army.province != province:
            force.followers += characters_with(play, army)
    divide_the_garrison(force)
    return force


def _responding(play: Play, army: Army, province: ProvinceId) -> list[Troop]:
    defensive = army.kind.is_imperial and army.status is ArmyStatus.DEFENSIVE
    if not defensive or not army.troops or (army.kingdom, army.id) in play.flags.changing:
        return []
    ranges = [response_range(play.scenario, play.tuning, troop) for troop in army.troops]
    passable = passable_for(play, army.kingdom, naval=army.kind.is_naval)
    marches = play.marches(naval=army.kind.is_naval)
    distance = marches.distances(army.province, passable, max(ranges)).get(province)
    if distance is None:
        return []
    return [troop for troop, reach in zip(army.troops, ranges, strict=True) if reach >= distance]
