"""Leaving the game."""

from kingdoms.rules.events.rebellion import Abdicated
from kingdoms.rules.play import Play
from orders.rules.sheet.docket import Docket
from orders.rules.sheet.order import Declaration, Family


class GoIntoExile(Declaration, frozen=True, kw_only=True):
    """Leave the game at the end of this turn. The computer takes over your kingdom, whole."""

    title = "Go into exile"
    family = Family.RULERSHIP
    code = "E"
    words = "Go into Exile"
    confirm = "Give up your kingdom for good? The computer will rule it from next turn."


def abdicate(play: Play, docket: Docket) -> None:
    for given in docket.of(GoIntoExile):
        play.world.kingdoms[given.kingdom].abandoned = True
        given.done()
        play.tell(given.kingdom, Abdicated())
