"""What a kingdom sees of its alliances and treaties."""

from msgspec import Struct

from engine.view.sources import ViewSource
from engine.world.terms import KingdomCode


class Relations(Struct, frozen=True, kw_only=True):
    allies: tuple[KingdomCode, ...] = ()
    sworn: tuple[KingdomCode, ...] = ()  # those we may not invade until the next peace
    bound: tuple[KingdomCode, ...] = ()  # those who may not invade us
    suitors: tuple[KingdomCode, ...] = ()  # those who offered an alliance on the last turn
    courted: tuple[KingdomCode, ...] = ()  # those to whom we offered one, and had no answer
    shunned: tuple[KingdomCode, ...] = ()  # those whose envoys our people have turned against
    hardened: dict[KingdomCode, int] = {}  # what our pleas have added to each court's difficulty
    pleaders: tuple[KingdomCode, ...] = ()  # those whose pleas have hardened our own court
    correspondents: tuple[KingdomCode, ...] = ()  # those with whom letters may pass
    private: bool = False


def see_relations(source: ViewSource) -> Relations:
    kingdom = source.kingdom
    return Relations(
        allies=tuple(kingdom.allies),
        sworn=tuple(kingdom.sworn),
        bound=tuple(source.index.bound[source.code]),
        suitors=tuple(kingdom.suitors),
        courted=tuple(source.index.courted[source.code]),
        shunned=tuple(code for code, points in kingdom.avoidance.items() if points > 0),
        hardened=dict(source.index.hardened[source.code]),
        pleaders=tuple(sorted(kingdom.hardened)),
        correspondents=tuple(kingdom.correspondents),
        private=kingdom.private,
    )
