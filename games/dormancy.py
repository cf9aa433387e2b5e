"""Pausing a game that nobody is playing, and waking it when somebody is.

The question is asked when a deadline comes with no sheet from anyone, in place of running the turn.
"""

from games import news
from games.deadlines import pause, resume
from games.models import Game, Tenure, Turn
from games.models.game import ALL_ON_HOLIDAY
from games.notices import tell_gms

NOBODY_PLAYS = (
    "Nobody has been playing. It goes on as soon as a player saves a sheet or a newcomer sits down."
)


def pause_if_unplayed(turn: Turn) -> bool:
    """Pause the game of a locked, open turn whose deadline has come, if nobody is playing it."""
    game = turn.game
    if game.solo or turn.hand_ins.exists():
        return False
    active = list(game.seats.active())
    if awaited := [seat for seat in active if not seat.away]:
        # One quiet turn is chance at a slow pace. At a quick one, the players have left the table.
        if not game.is_quick and not all(seat.missed_in_a_row for seat in awaited):
            return False
    elif any(seat.handed_over for seat in active):  # for a number of turns, which must be played
        return False
    elif active:
        pause(game, turn.number, ALL_ON_HOLIDAY, None)
        return True
    elif not Tenure.objects.filter(seat__game=game).exists():  # set up for the computer alone
        return False
    pause(game, turn.number, NOBODY_PLAYS, None)
    Game.objects.filter(pk=game.pk).update(dormant=True)
    tell_gms(game, news.GameDormant(turn.number))
    return True


def wake(turn: Turn) -> None:
    """Somebody is back at a locked turn. A pause that a person called for is not theirs to end."""
    if turn.game.waits_for_players:
        resume(turn.game, turn.number, None)
        turn.refresh_from_db()
        turn.game.refresh_from_db()
