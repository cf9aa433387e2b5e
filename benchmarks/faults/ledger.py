"""What the players were told, kept apart from the site, so that the site can be judged by it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.orders.sheet.order import Order
from engine.world.terms import KingdomCode
from games.motions import MotionKind


@dataclass
class SentSheet:
    """One player's sheet for one turn."""

    orders: list[Order] = field(default_factory=list)  # each was acknowledged
    in_doubt: Order | None = None  # sent, but the turn was over before any answer came
    ready: bool = False


class HeldVote(NamedTuple):
    """A proposal by one of two players and the other's ballot, both acknowledged."""

    turn: int
    motion: MotionKind
    proposer: KingdomCode
    voter: KingdomCode
    agreed: bool


class ShownPush(NamedTuple):
    tag: str
    body: str


@dataclass
class Ledger:
    game_id: int
    turns: list[dict[KingdomCode, SentSheet]] = field(default_factory=list)  # that were made due
    votes: list[HeldVote] = field(default_factory=list)
    pushes: dict[KingdomCode, list[ShownPush]] = field(default_factory=dict)
