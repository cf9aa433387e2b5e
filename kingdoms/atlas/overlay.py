"""What a map shows beyond the scenario's geography."""

from msgspec import Struct

from engine.world.scenario import Scenario
from engine.world.state.buildings import Buildings, Project
from engine.world.terms import KingdomCode, ProvinceId


class ArmyMark(Struct, frozen=True, kw_only=True):
    province: ProvinceId
    kingdom: KingdomCode
    troops: int
    name: str = ""  # "IA-1"
    exact: bool = True
    seen: int | None = None  # the turn of a sighting; none for what is known to be there


class Change(Struct, frozen=True):
    province: ProvinceId
    text: str  # a sentence: "Taken by Stygia from Shem."


class Overlay(Struct, frozen=True, kw_only=True):
    """An empty overlay is the world as a game begins, with no secret shown."""

    kingdom: KingdomCode | None = None  # the reader's own
    team_mates: tuple[KingdomCode, ...] = ()
    owners: dict[ProvinceId, KingdomCode] = {}  # a province left out is held by its home
    capitals: dict[KingdomCode, ProvinceId] = {}  # a kingdom left out has its first capital
    overlords: dict[KingdomCode, KingdomCode] = {}  # each vassal's
    turn: int = 0  # the last that was played
    hues: dict[KingdomCode, int] = {}  # those that overlords keep; a game's maps look them up
    castles: dict[ProvinceId, int] = {}  # the class of each
    buildings: dict[ProvinceId, Buildings] = {}
    projects: tuple[Project, ...] = ()  # the reader's own
    dragon: ProvinceId | None = None  # where it came down on the last turn
    armies: tuple[ArmyMark, ...] = ()
    routes: tuple[int, ...] = ()  # by their places in the scenario's list
    goals: tuple[ProvinceId, ...] = ()
    changes: tuple[Change, ...] = ()
    surveyed: frozenset[ProvinceId] = frozenset()  # where the terrain shares may be shown
    focus: tuple[ProvinceId, ...] = ()  # what the atlas opens on; the whole world if empty

    def all_owners(self, scenario: Scenario) -> dict[ProvinceId, KingdomCode]:
        return {key: self.owners.get(key, land.home) for key, land in scenario.lands.items()}

    def seats(self, scenario: Scenario) -> frozenset[ProvinceId]:
        """The capitals that are in their own kingdoms' hands."""
        owners = self.all_owners(scenario)
        capitals = {code: realm.capital for code, realm in scenario.realms.items()} | self.capitals
        return frozenset(seat for code, seat in capitals.items() if owners[seat] == code)
