"""How a game ended."""

from msgspec import Struct

from engine.world.terms import KingdomCode, Term


class Cause(Term):
    DOMINATION = "domination"
    ICE_AGE = "ice-age"
    CROWN = "crown"


class Claim(Term):
    """The ways to the crown. If several hold, the first is proclaimed."""

    CASTLE = "castle"
    FAITH = "faith"
    POWER = "power"
    RANK = "rank"
    LAST_FREE = "last-free"


class Placing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    kingdom: KingdomCode
    rating: int  # percent of par; notoriety, in a game with ranks
    provinces: int
    crowned: bool = False  # it stands first, whatever its rating


class GameEnding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    cause: Cause
    turn: int
    standings: tuple[Placing, ...]  # the player kingdoms, the winner first
    claim: Claim | None = None  # by which the crown was won
