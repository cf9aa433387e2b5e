"""A kingdom's View: all that it knows, and its only memory.

Pages, checks and computer rulers read this and never the World. Each part is copied from the World
field by field, so a new secret stays one until somebody decides to show it.
"""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct, field

from engine.events import Event
from engine.events.realm import Omen
from engine.view.court import Court, see_court
from engine.view.dealings import Dealings, see_dealings
from engine.view.forces import Forces, see_forces
from engine.view.intel import Intel, learn
from engine.view.realm import Holding, Treasury, see_holdings, see_treasury
from engine.view.relations import Relations, see_relations
from engine.view.shared_intel import hear_from_ally
from engine.view.sources import ViewSource, WorldIndex
from engine.view.standing import Standing, see_standing
from engine.view.wars import Wars, see_wars
from engine.world.calendar import Date
from engine.world.scenario import Scenario
from engine.world.state.buildings import Builders, Buildings, Project
from engine.world.state.coven import Coven
from engine.world.state.dragon import DragonState
from engine.world.state.ending import GameEnding
from engine.world.state.heroes import SummonedBand
from engine.world.state.renown import Renown
from engine.world.state.spoils import Spoils
from engine.world.state.temple import Devotion, TempleNotices
from engine.world.state.vassals import Fealty, fellows_of, vassals_of
from engine.world.state.world import World
from engine.world.teams import Teams, mates_in
from engine.world.terms import KingdomCode, ProvinceId, Talents
from engine.world.tuning import Tuning


class View(Struct, frozen=True, kw_only=True):
    kingdom: KingdomCode
    today: Date  # of the open sheet
    capital: ProvinceId
    conquered: dict[ProvinceId, KingdomCode]  # all the world knows who holds another's land
    capitals: dict[KingdomCode, ProvinceId]  # and where a court has had to move
    provinces: dict[ProvinceId, Holding]
    treasury: Treasury
    court: Court
    forces: Forces
    wars: Wars
    relations: Relations
    standing: Standing
    intel: Intel
    ending: GameEnding | None = None
    last_peace: int = 0  # the latest turn of peace years that has been played
    omens: int = 0  # of the Ice Age, seen so far
    dealings: Dealings = field(default_factory=Dealings)
    teams: Teams = ()
    # Of optional rules, and empty without them. All the world knows these:
    overlords: dict[KingdomCode, KingdomCode] = {}  # each vassal's
    renown: dict[KingdomCode, Renown] = {}
    castles: dict[ProvinceId, int] = {}  # the class of each
    temple: TempleNotices = TempleNotices()
    bounties: dict[KingdomCode, Talents] = {}  # those that are large enough to be proclaimed
    dragon: DragonState = DragonState()
    buildings: dict[ProvinceId, Buildings] = {}
    tunnels: tuple[ProvinceId, ...] = ()  # the caverns that have been opened
    # and these are the kingdom's own:
    fealties: dict[KingdomCode, Fealty] = {}  # its bond to its overlord, or its vassals' to it
    devotion: Devotion | None = None
    spoils: Spoils | None = None
    coven: Coven | None = None
    summoned: tuple[SummonedBand, ...] = ()
    builders: Builders | None = None

    @property
    def overlord(self) -> KingdomCode | None:
        return self.overlords.get(self.kingdom)

    @property
    def vassals(self) -> list[KingdomCode]:
        return vassals_of(self.overlords, self.kingdom)

    @property
    def fellows(self) -> list[KingdomCode]:
        """The rest of its dominion: its overlord and fellow vassals, or its own vassals."""
        return fellows_of(self.overlords, self.kingdom)

    @property
    def projects(self) -> tuple[Project, ...]:
        """Its building work that is under way."""
        return self.builders.projects if self.builders else ()

    @property
    def team_mates(self) -> tuple[KingdomCode, ...]:
        return mates_in(self.teams, self.kingdom)

    def owner(self, scenario: Scenario, province: ProvinceId) -> KingdomCode:
        return self.conquered.get(province) or scenario.lands[province].home

    def goals_to_take(self, scenario: Scenario) -> list[ProvinceId]:
        """The imperial goals that neither the kingdom nor a team-mate holds."""
        ours, goals = (self.kingdom, *self.team_mates), scenario.realms[self.kingdom].goals
        return [goal for goal in goals if self.owner(scenario, goal) not in ours]


def see_all(
    world: World,
    scenario: Scenario,
    tuning: Tuning,
    last: dict[KingdomCode, View],
    told: dict[KingdomCode, list[Event]],
) -> dict[KingdomCode, View]:
    """Each kingdom's next View, from its last one, the World and what it has been told.

    Asking again with no events, as after the GM has edited the World, only brings them up to date.
    """
    index = WorldIndex(world, scenario, tuning)
    sources = {code: ViewSource(index, code) for code in world.kingdoms}
    views = {code: _see(each, last.get(code), told.get(code, ())) for code, each in sources.items()}
    for code, view in views.items():
        for ally in view.dealings.shared_by:
            hear_from_ally(sources[code], view.intel, ally, views[ally].intel)
    return views


def _see(source: ViewSource, last: View | None, events: Sequence[Event]) -> View:
    return View(
        kingdom=source.code,
        today=source.world.today,
        capital=source.kingdom.capital,
        conquered=source.index.conquered,
        capitals=source.index.moved_capitals,
        provinces=see_holdings(source),
        treasury=see_treasury(source),
        court=see_court(source),
        forces=see_forces(source),
        wars=see_wars(source),
        relations=see_relations(source),
        standing=see_standing(source, last.standing if last else None, events),
        intel=learn(source, last.intel if last else Intel(), events),
        ending=source.world.ending,
        last_peace=_last_peace(source, last),
        omens=_omens(last, events),
        dealings=see_dealings(source),
        teams=source.world.teams,
        overlords=source.index.overlords,
        renown=source.index.renown,
        castles=source.index.castles,
        temple=source.world.temple,
        bounties=source.index.bounties,
        dragon=source.index.dragon,
        fealties=_fealties(source),
        devotion=copy(source.world.devotions.get(source.code)),
        spoils=copy(source.world.spoils.get(source.code)),
        coven=copy(source.world.covens.get(source.code)),
        summoned=tuple(band for band in source.world.summoned if band.kingdom == source.code),
        buildings=source.index.buildings,
        tunnels=tuple(source.world.tunnels),
        builders=source.world.builders.get(source.code),
    )


def _fealties(source: ViewSource) -> dict[KingdomCode, Fealty]:
    bonds = source.index.overlords.items()
    return {bond[0]: source.world.fealties[bond[0]] for bond in bonds if source.code in bond}


def _omens(last: View | None, events: Sequence[Event]) -> int:
    told = (event.number for event in events if isinstance(event, Omen))
    return max(told, default=last.omens if last else 0)


def _last_peace(source: ViewSource, last: View | None) -> int:
    if last is None:
        return 0
    just_ended = last.today.peace and last.today.turn < source.world.turn
    return last.today.turn if just_ended else last.last_peace
