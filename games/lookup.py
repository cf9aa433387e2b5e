"""Finding the game that a command names."""

from games.models import Game
from games.refusal import Refusal


def find_game(id_or_name: str) -> Game:
    text = id_or_name.strip()
    known = Game.objects.exclude(status=Game.Status.IMPORTING)
    if text.isdecimal() and (game := known.filter(pk=int(text)).first()):
        return game
    games = list(known.filter(name__iexact=text))
    if not games:
        raise Refusal(f"There is no game “{text}”. Give the id that newgame printed.")
    if len(games) > 1:
        ids = ", ".join(str(game.pk) for game in games)
        raise Refusal(f"Several games are called “{text}”. Give one of their ids: {ids}.")
    return games[0]
