"""The whole true state of a game between two turns."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.world.calendar import Calendar, Date
from engine.world.state.army import Army
from engine.world.state.buildings import Builders, Buildings
from engine.world.state.character import Character
from engine.world.state.coven import Coven
from engine.world.state.dragon import DragonState
from engine.world.state.ending import GameEnding
from engine.world.state.heroes import SummonedBand, WorkInHand
from engine.world.state.kingdom import Kingdom
from engine.world.state.province import Province
from engine.world.state.renown import Renown
from engine.world.state.spoils import Spoils
from engine.world.state.temple import Devotion, TempleNotices
from engine.world.state.vassals import Fealty, LentTroop, fellows_of
from engine.world.state.war import WarState
from engine.world.teams import Teams, mates_in
from engine.world.terms import (
    ArmyId,
    CharacterId,
    KingdomCode,
    ProvinceId,
    Talents,
    army_order,
    court_order,
    kingdom_of,
)

K = TypeVar("K")
V = TypeVar("V")


class World(Struct, kw_only=True):
    """Non-unified areas own provinces and armies, but have no entry in `kingdoms` or `courts`."""

    turn: int  # the turn to be played next
    calendar: Calendar
    kingdoms: dict[KingdomCode, Kingdom]
    provinces: dict[ProvinceId, Province]
    courts: dict[KingdomCode, dict[CharacterId, Character]]
    armies: dict[KingdomCode, dict[ArmyId, Army]]
    wars: WarState = msgspec.field(default_factory=WarState)
    ending: GameEnding | None = None
    teams: Teams = ()
    # Of optional rules, and empty without them.
    fealties: dict[KingdomCode, Fealty] = {}
    lent: list[LentTroop] = []
    renown: dict[KingdomCode, Renown] = {}
    castles: dict[ProvinceId, int] = {}  # the class of each
    devotions: dict[KingdomCode, Devotion] = {}
    temple: TempleNotices = TempleNotices()
    spoils: dict[KingdomCode, Spoils] = {}
    bounties: dict[KingdomCode, Talents] = {}  # on the head of each one's monarch
    dragon: DragonState = DragonState()
    covens: dict[KingdomCode, Coven] = {}
    lessons: dict[CharacterId, int] = {}  # how many each pupil has learnt
    forges: dict[CharacterId, WorkInHand] = {}
    summoned: list[SummonedBand] = []
    buildings: dict[ProvinceId, Buildings] = {}
    builders: dict[KingdomCode, Builders] = {}
    tunnels: list[ProvinceId] = []  # the caverns that have been opened

    @property
    def today(self) -> Date:
        return self.calendar.date(self.turn)

    def character(self, character: CharacterId) -> Character | None:
        """The living character with this id."""
        return self.courts.get(kingdom_of(character), {}).get(character)

    def characters(self) -> Iterator[Character]:
        for court in self.courts.values():
            yield from court.values()

    def all_armies(self) -> Iterator[Army]:
        for armies in self.armies.values():
            yield from armies.values()

    def provinces_by_owner(self) -> defaultdict[KingdomCode, list[Province]]:
        """Seazones included."""
        held = defaultdict(list)
        for province in self.provinces.values():
            held[province.owner].append(province)
        return held

    def prisoners_by_captor(self) -> defaultdict[KingdomCode, list[Character]]:
        prisoners = defaultdict(list)
        for character in self.characters():
            if character.captivity:
                prisoners[character.captivity.captor].append(character)
        return prisoners

    def friends_of(self, power: KingdomCode) -> tuple[KingdomCode, ...]:
        """A kingdom, its allies and its dominion: those through whose land its armies may pass."""
        kingdom = self.kingdoms.get(power)
        if kingdom is None:
            return (power,)
        fellows = fellows_of(self.overlords, power) if self.fealties else ()
        return (power, *kingdom.allies, *(each for each in fellows if each not in kingdom.allies))

    @property
    def overlords(self) -> dict[KingdomCode, KingdomCode]:
        """Each vassal's."""
        return {code: self.fealties[code].overlord for code in sorted(self.fealties)}

    def team_mates(self, power: KingdomCode) -> tuple[KingdomCode, ...]:
        return mates_in(self.teams, power)

    def copy(self) -> "World":
        """A deep copy in canonical order."""
        return msgspec.json.decode(msgspec.json.encode(self), type=World).put_in_order()

    def put_in_order(self) -> "World":
        """Sort it in place, so that no rule can feel the order of stored rows."""
        self.kingdoms, self.provinces = _sorted(self.kingdoms), _sorted(self.provinces)
        self.courts = {k: _sorted(each, court_order) for k, each in _sorted(self.courts).items()}
        self.armies = {k: _sorted(each, army_order) for k, each in _sorted(self.armies).items()}
        for name in _OPTIONAL:
            if isinstance(state := getattr(self, name), dict):
                setattr(self, name, _sorted(state))
        for kingdom in self.kingdoms.values():
            kingdom.avoidance = _sorted(kingdom.avoidance)
            kingdom.hardened = _sorted(kingdom.hardened)
            kingdom.dealings.records = {
                court: replace(record, we_said=_sorted(record.we_said))
                for court, record in _sorted(kingdom.dealings.records).items()
            }
        for battle in self.wars.set_pieces:
            for camp in battle.camps:
                camp.bases, camp.estimate = _sorted(camp.bases), _sorted(camp.estimate)
        return self

    def digest(self) -> str:
        """Equal for two worlds exactly when they are the same."""
        # By way of `copy`, which makes 40.0 of an age that somebody has set to 40.
        return self.copy().digest_of_copy()

    def digest_of_copy(self) -> str:
        """The same, for a world that `copy` has just made."""
        plain = msgspec.json.decode(msgspec.json.encode(self))
        for name in _OPTIONAL:
            if not plain[name]:
                del plain[name]  # the stored digests of games that lack it must still match
        return sha256(msgspec.json.encode(plain, order="sorted")).hexdigest()


_OPTIONAL = World.__struct_fields__[World.__struct_fields__.index("teams") :]


def _sorted(mapping: dict[K, V], order: Callable[[K], Any] = lambda key: key) -> dict[K, V]:
    return {key: mapping[key] for key in sorted(mapping, key=order)}
