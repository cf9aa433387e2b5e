"""Groups of kingdoms that write to one another. A group is nothing but its members."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import sha256

from games.models import Seat

JOINER = "-"


def joined_codes(seats: Iterable[Seat]) -> str:
    """As a letter stores them and an address gives them: "EAST-HILL"."""
    return JOINER.join(sorted(seat.kingdom for seat in seats))


@dataclass(frozen=True)
class LetterGroup:
    """As one of its members sees it."""

    own: Seat
    others: tuple[Seat, ...]  # two at least
    is_team: bool

    @property
    def key(self) -> str:
        """The same for every member."""
        return joined_codes((self.own, *self.others))

    @property
    def slug(self) -> str:
        return joined_codes(self.others)

    @property
    def names(self) -> str:
        *first, last = (seat.kingdom_name for seat in self.others)
        return f"{', '.join(first)} and {last}"

    @property
    def title(self) -> str:
        return "Your team" if self.is_team else self.names[0].upper() + self.names[1:]

    @property
    def notice_key(self) -> str:
        """How the key of a notice of its letters begins."""
        digest = sha256(f"{self.own.game_id} {self.key}".encode()).hexdigest()
        return f"letter:{digest[:16]}:"


@dataclass(frozen=True)
class GroupThread:
    group: LetterGroup
    unread: int
    latest: int  # the id of its last letter, or 0
