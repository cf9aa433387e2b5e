"""The site's list of worlds, and the choice of one in a request."""

from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from engine.world.terms import KingdomCode
from engine.world.tuning import SHORT_GAME
from games.models.game import GameLength
from games.wording import activate_words
from hyboria.api.endpoint import Endpoint, operation
from hyboria.api.errors import InvalidRequestError
from hyboria.api.paging import Page, Paging, paged
from kingdoms.lengths import lengths_of
from kingdoms.worlds import ListedWorld, default_world, worlds
from turns.new_worlds import WORLD_SEED

WorldKey = Annotated[str, Meta(description="A key from `worlds/`. Blank for Hyboria.")]
NewWorld = Annotated[bool, Meta(description="Draw a new world, with the peoples of `world`.")]
WorldSeed = Annotated[
    str,
    Meta(
        pattern=f"^({WORLD_SEED})?$", description="Of a new world. It is public, and rolls no dice."
    ),
]


class PagingInWorld(Paging):
    world: WorldKey = ""


class OfferedLength(Struct):
    """The game ends on a secret turn in this range, if nobody has won it before."""

    length: GameLength
    earliest: int
    latest: int


class OfferedWorld(Struct, kw_only=True):
    key: str
    name: str
    description: str
    players: Annotated[int, Meta(description="How many of its kingdoms can be played.")]
    recommended: KingdomCode
    lengths: list[OfferedLength]


class Worlds(Endpoint):
    @operation("listWorlds")
    def get(self, request: Request, query: Paging) -> Page[OfferedWorld]:
        """The worlds in which you can start a game, Hyboria first."""
        return paged(request, query, list(worlds().values()), lambda shown: map(_describe, shown))


def chosen_world(key: str) -> ListedWorld:
    """The rest of the answer is in its words."""
    world = worlds().get(key.strip().lower()) if key.strip() else default_world()
    if world is None:
        raise InvalidRequestError(f"Give one of these worlds: {', '.join(worlds())}.")
    activate_words(world.scenario.words)
    return world


def _describe(world: ListedWorld) -> OfferedWorld:
    scenario = world.scenario
    turns = {GameLength.FULL: scenario.tuning.calendar.ice_age, GameLength.SHORT: SHORT_GAME}
    return OfferedWorld(
        key=world.key,
        name=scenario.name,
        description=scenario.description,
        players=sum(realm.playable for realm in scenario.realms.values()),
        recommended=scenario.recommended,
        lengths=[
            OfferedLength(each, *turns[each])
            for each in map(GameLength, lengths_of(scenario.tuning))
        ],
    )
