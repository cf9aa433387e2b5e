from games.letters.inbox import Inbox, Ties
from games.models import Seat
from kingdoms.storage import view_of


def inbox_of(seat: Seat) -> Inbox:
    """The seat holder's letters. The kingdom's View says to whom they may write."""

    def find_ties() -> Ties:
        relations = view_of(seat.game, seat.kingdom).relations
        return Ties(
            frozenset(relations.correspondents), relations.private, frozenset(relations.allies)
        )

    return Inbox(seat, find_ties)
