"""What a kingdom sees of its alliances and treaties."""

from collections.abc import Sequence

from msgspec import Struct

from kingdoms.rules.events import Event
from kingdoms.rules.terms import KingdomCode
from kingdoms.rules.view.vantage import Vantage


class Relations(Struct, frozen=True, kw_only=True):
    allies: tuple[KingdomCode, ...] = ()
    sworn: tuple[KingdomCode, ...] = ()  # those we may not invade until the next peace
    bound: tuple[KingdomCode, ...] = ()  # those who may not invade us
    suitors: tuple[KingdomCode, ...] = ()  # those who offered an alliance on the last turn


def see_relations(at: Vantage, events: Sequence[Event]) -> Relations:
    return Relations(
        allies=tuple(at.kingdom.allies),
        sworn=tuple(at.kingdom.sworn),
        bound=tuple(code for code, other in at.world.kingdoms.items() if at.code in other.sworn),
    )
