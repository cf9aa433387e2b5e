"""All that a check or an adviser may read while a sheet is written."""

from collections import defaultdict
from functools import cached_property
from typing import Any, Protocol, TypeVar

from engine.view import View
from engine.world.paths import open_to
from engine.world.roads import Marches
from engine.world.scenario import Scenario, TroopType
from engine.world.state.character import NamedCharacter
from engine.world.teams import mates_in, on_rival_teams
from engine.world.terms import ArmyId, CharacterId, KingdomCode, ProvinceId
from engine.world.tuning import Tuning


class AcceptedOrder(Protocol):
    """All that the context asks of an order. `Order` itself is built on the context."""

    @property
    def subject(self) -> str: ...


T = TypeVar("T", bound=AcceptedOrder)


class SheetContext:
    """A kingdom's View, the scenario, and the orders accepted so far on its sheet."""

    def __init__(self, view: View, scenario: Scenario, tuning: Tuning) -> None:
        self.view, self.scenario, self.tuning = view, scenario, tuning
        self.rules = tuning.rules
        self.realm = scenario.realms[view.kingdom]
        self.characters = view.court.characters
        self.armies = view.forces.armies
        self.team_mates = view.team_mates
        self.fellows = view.fellows  # the rest of its dominion
        self.friends = (*view.relations.allies, *self.fellows)  # whose land its armies may cross
        self._by_kind: defaultdict[type, list[Any]] = defaultdict(list)
        self._commands: dict[str, AcceptedOrder] = {}
        self._reach: dict[tuple[ProvinceId, bool], dict[ProvinceId, int]] = {}

    def accept(self, order: AcceptedOrder) -> None:
        for kind in type(order).__mro__:
            self._by_kind[kind].append(order)
        if subject := order.subject:
            self._commands[subject] = order

    def given(self, kind: type[T]) -> list[T]:
        """The accepted orders of a kind or of its subclasses."""
        return self._by_kind.get(kind, [])

    def command_to(self, subject: CharacterId | ArmyId) -> AcceptedOrder | None:
        return self._commands.get(subject)

    def owner(self, province: ProvinceId) -> KingdomCode:
        return self.view.owner(self.scenario, province)

    def is_friendly(self, province: ProvinceId) -> bool:
        return province in self.view.provinces or self.owner(province) in self.friends

    @property
    def long_spells_allowed(self) -> bool:
        """Long Life and Prophecy wait for peace years, in a world that has any."""
        return self.view.today.peace or not self.tuning.calendar.peace

    def may_bargain(self, court: KingdomCode | None = None) -> bool:
        """With one court, or else with any. A bar on contact does not part team-mates."""
        mates = self.team_mates
        return self.tuning.bargains.allowed or (court in mates if court else bool(mates))

    def reach(self, start: ProvinceId, *, naval: bool) -> dict[ProvinceId, int]:
        """The distance to every province that troops could get to without an invasion by land."""
        if (start, naval) not in self._reach:
            passable = open_to(self.scenario, self.is_friendly, naval=naval)
            self._reach[start, naval] = self.marches(naval=naval).distances(start, passable)
        return self._reach[start, naval]

    def marches(self, *, naval: bool) -> Marches:
        return Marches(self.scenario, self.tuning, self.view.buildings, naval=naval)

    def troop_type(self, number: int) -> TroopType:
        """The kingdom's troop type with this number, from 1."""
        numbered = self.scenario.numbered_types[self.view.kingdom]
        return self.scenario.troop_types[numbered[number - 1]]

    def place(self, province: ProvinceId) -> str:
        return self.scenario.place(province)

    def name(self, power: KingdomCode) -> str:
        return self.scenario.power(power).name

    def allies_of(self, kingdom: KingdomCode) -> tuple[KingdomCode, ...]:
        """Another kingdom's allies as last heard of, or else as the game began."""
        if heard := self.view.intel.alliances.get(kingdom):
            return heard.fact.allies
        teams, first = self.view.teams, self.scenario.realms[kingdom].allies
        kept = (ally for ally in first if not on_rival_teams(teams, kingdom, ally))
        return tuple(dict.fromkeys((*kept, *mates_in(teams, kingdom))))

    def named(self, character: CharacterId) -> NamedCharacter:
        """A character with the name that the kingdom knows, if any."""
        if character in self.characters:
            return NamedCharacter(character, self.characters[character].name)
        court, seen = self.view.court, self.view.intel.characters
        known = [person for person in court.fallen if person.id == character]
        known += [court.prisoners[character].person] if character in court.prisoners else []
        known += [seen[character].fact.person] if character in seen else []
        return NamedCharacter(character, known[0].name if known else "")

    def who(self, character: CharacterId) -> str:
        """A character in a warning or a label: "Akhirom (SHEM-1)"."""
        return str(self.named(character))

    @cached_property
    def in_battle(self) -> dict[str, ProvinceId]:
        """The characters and armies that wait for a set piece, and where."""
        return {
            engaged: battle.province
            for battle in self.view.wars.battles.values()
            for engaged in (*battle.characters, *battle.armies)
        }
