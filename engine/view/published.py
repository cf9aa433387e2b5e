"""The standings as they were last published."""

from collections.abc import Iterable

from msgspec import Struct

from engine.events import Event
from engine.events.realm import StandingsPublished
from engine.world.terms import KingdomCode


class PublishedPlace(Struct, frozen=True, array_like=True):
    kingdom: KingdomCode
    rating: int  # percent of par
    provinces: int
    was: int | None = None  # its place in the table before


class PublishedStandings(Struct, frozen=True, kw_only=True):
    turn: int  # at whose end they were drawn up
    places: tuple[PublishedPlace, ...]  # the player kingdoms, the leader first
    since: int | None = None  # the turn of the table before

    def place_of(self, kingdom: KingdomCode) -> int | None:
        """From 1. A kingdom that cannot be played has none."""
        places = enumerate(self.places, 1)
        return next((place for place, each in places if each.kingdom == kingdom), None)


def see_published(
    last: PublishedStandings | None, events: Iterable[Event]
) -> PublishedStandings | None:
    told = next((event for event in events if isinstance(event, StandingsPublished)), None)
    if told is None:
        return last
    places = tuple(
        PublishedPlace(
            each.kingdom,
            each.rating,
            each.provinces,
            last.place_of(each.kingdom) if last else None,
        )
        for each in told.standings
    )
    return PublishedStandings(turn=told.turn, places=places, since=last.turn if last else None)
