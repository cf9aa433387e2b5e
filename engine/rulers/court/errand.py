"""A task that a computer ruler wants done, before a character is chosen for it."""

from collections.abc import Hashable
from typing import Any

from engine.orders.diplomacy.embassy import Embassy
from engine.orders.missions.mission import Mission
from engine.world.terms import CharacterId, ProvinceId

Task = Mission | Embassy


class Errand:
    """A kind of order, with its worth and its reason.

    `worth` is in talents, if it succeeds; for a task with no roll, if a SUPERIOR character does it.
    Errands with the same `aim` are ways to one end, and only one of them is run. `post` is where
    the character must go to live. `who` is the only one who will do, and `partner` must give up
    the turn too. `fields` are the order's, but for its character.
    """

    def __init__(
        self,
        kind: type[Task],
        worth: float,
        reason: str,
        *,
        aim: Hashable = None,
        post: ProvinceId | None = None,
        who: CharacterId | None = None,
        partner: CharacterId | None = None,
        **fields: Any,
    ) -> None:
        self.kind, self.worth, self.reason, self.fields = kind, worth, reason, fields
        self.aim, self.post = aim or self, post
        self.who, self.partner = who, partner
