"""Telling someone who once ruled in a game why its pages are now shut to them."""

from django.contrib.auth.models import AnonymousUser
from django.http import Http404

from games.models import Tenure, User
from games.wording import say

ENDINGS = {
    Tenure.Ending.RESIGNED: "You resigned as ruler of {kingdom} on turn {turn}.",
    Tenure.Ending.REPLACED: "You were replaced as ruler of {kingdom} on turn {turn}.",
    Tenure.Ending.MOVED: "You left {kingdom} for another kingdom on turn {turn}.",
    Tenure.Ending.CONQUERED: "You left the game on turn {turn}, after {kingdom} was conquered.",
}


class SeatGone(Http404):
    """The visitor has no seat in the game, but had one."""

    def __init__(self, tenure: Tenure) -> None:
        super().__init__(f"{how_it_ended(tenure)} Its reports and orders are shut to you.")
        self.game = tenure.seat.game


def how_it_ended(tenure: Tenure) -> str:
    """It says nothing of who rules there now."""
    words = say(ENDINGS[Tenure.Ending(tenure.ending)])
    return words.format(kingdom=tenure.seat.kingdom_name, turn=tenure.last_turn)


def no_seat(user: User | AnonymousUser, game_id: int) -> Http404:
    """The error for a visitor who has no seat in a game."""
    tenures = Tenure.objects.filter(seat__game=game_id, player=user.pk or 0)
    last = tenures.select_related("seat__game").last() if user.pk else None
    return SeatGone(last) if last and last.ending else Http404("You have no seat in this game.")
