"""A game's scenario, less the terrain shares and routes that the kingdom has not learnt.

Each part is copied field by field, so a new secret of the scenario stays one.
"""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from engine.world.scenario import (
    Artefact,
    Creature,
    Difficulty,
    Land,
    Realm,
    Recipe,
    Route,
    TroopType,
)
from engine.world.terms import Climate, KingdomCode, ProvinceId, Rating, Terrain, TroopTypeId
from engine.world.trait_words import effects_in_words
from engine.world.traits import Trait, TraitEffects
from engine.world.tuning import Tuning
from games.access import seat_or_404
from hyboria.api.endpoint import Endpoint, operation
from hyboria.api.paging import Page, paged
from hyboria.api.world_list import PagingInWorld, chosen_world
from kingdoms.storage import scenario_of, tuning_of, view_of


class KnownLand(Struct, kw_only=True):
    """A province or seazone. `shares` is null unless you hold it or have surveyed it."""

    id: ProvinceId
    name: str
    home: KingdomCode
    sea: bool
    neighbours: tuple[ProvinceId, ...]
    climate: Climate
    wealth: Rating
    levy: Rating
    main_terrain: Terrain
    terrains: list[Terrain]
    shares: dict[Terrain, int] | None


class KnownRealm(Struct, kw_only=True):
    """A kingdom as the game began. An order's troop type 1 is the first of `troop_types`."""

    code: KingdomCode
    name: str
    adjective: str
    playable: bool
    capital: ProvinceId
    allies: tuple[KingdomCode, ...]
    goals: tuple[ProvinceId, ...]
    troop_types: tuple[TroopTypeId, ...]
    difficulty: Difficulty
    ways: tuple[str, ...]
    summary: str
    history: str
    traits: Annotated[tuple[str, ...], Meta(description="Of its people, by name.")]


class KnownTrait(Struct, kw_only=True):
    """`effects` has only those that it has, and `in_words` a phrase for each."""

    description: str
    effects: TraitEffects
    in_words: list[str]


class KnownScenario(Struct, kw_only=True):
    """What no turn changes. `routes` is keyed as the view's `intel.routes` is."""

    name: str
    first_year: int
    lands: dict[ProvinceId, KnownLand]
    kingdoms: dict[KingdomCode, KnownRealm]
    areas: dict[KingdomCode, str]
    troop_types: dict[TroopTypeId, TroopType]
    traits: dict[str, KnownTrait]
    area_traits: dict[KingdomCode, tuple[str, ...]]
    creatures: dict[int, Creature]  # by the numbers that orders give them
    artefacts: dict[int, Artefact]
    recipes: dict[str, Recipe]
    routes: dict[int, Route]
    tuning: Tuning


class Kingdoms(Endpoint):
    @operation("listKingdoms")
    def get(self, request: Request, query: PagingInWorld) -> Page[KnownRealm]:
        """The kingdoms with which you can start a solo game."""
        scenario = chosen_world(query.world).scenario
        playable = [realm for realm in scenario.realms.values() if realm.playable]
        return paged(request, query, playable, lambda realms: map(_realm, realms))


class GameScenario(Endpoint):
    @operation("getScenario")
    def get(self, request: Request, game_id: int) -> KnownScenario:
        """The lands, kingdoms, troop types and numbers of a game, as far as you know them."""
        seat = seat_or_404(request, game_id)
        scenario, view = scenario_of(seat.game), view_of(seat.game, seat.kingdom)
        surveyed = {*view.provinces, *view.intel.surveys}
        return KnownScenario(
            name=scenario.name,
            first_year=scenario.first_year,
            lands={p: _land(land, p in surveyed) for p, land in scenario.lands.items()},
            kingdoms={code: _realm(realm) for code, realm in scenario.realms.items()},
            areas={code: area.name for code, area in scenario.areas.items()},
            troop_types=scenario.troop_types,
            traits={name: _trait(trait) for name, trait in scenario.traits.items()},
            area_traits={code: area.traits for code, area in scenario.areas.items() if area.traits},
            creatures=dict(enumerate(scenario.creatures.values(), 1)),
            artefacts=dict(enumerate(scenario.artefacts, 1))
            if tuning_of(seat.game).rules.forging
            else {},
            recipes=scenario.recipes,
            routes={number: scenario.routes[number] for number in sorted(view.intel.routes)},
            tuning=tuning_of(seat.game),
        )


def _land(land: Land, surveyed: bool) -> KnownLand:
    return KnownLand(
        id=land.id,
        name=land.name,
        home=land.home,
        sea=land.sea,
        neighbours=land.neighbours,
        climate=land.climate,
        wealth=land.wealth,
        levy=land.levy,
        main_terrain=land.main_terrain,
        terrains=sorted(land.terrains),  # the scenario's own order would tell which is commoner
        shares=land.terrains if surveyed else None,
    )


def _trait(trait: Trait) -> KnownTrait:
    return KnownTrait(
        description=trait.description,
        effects=TraitEffects(**trait.given()),
        in_words=effects_in_words(trait),
    )


def _realm(realm: Realm) -> KnownRealm:
    return KnownRealm(**{name: getattr(realm, name) for name in KnownRealm.__struct_fields__})
