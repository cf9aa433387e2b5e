"""The draw for kingdoms."""

from collections.abc import Sequence
from hashlib import sha256

from games import news
from games.models import Game, Tenure
from games.notices import tell
from games.organising import pass_on_if_gone
from games.seating import seat_player, vacate


def deal(wishes: Sequence[Sequence[str]], kingdoms: Sequence[str], seed: str) -> dict[int, str]:
    """Each entrant's kingdom, by their place in `wishes`.

    In an order fixed by lot, each takes the dearest wish still free, so that nobody gains by
    hiding what they want. Those whose wishes are all gone then get what is left, again by lot.
    """

    def lot(thing: object) -> bytes:
        return sha256(f"{seed}:draw:{thing}".encode()).digest()

    free, entrants = sorted(kingdoms, key=lot), sorted(range(len(wishes)), key=lot)
    dealt: dict[int, str] = {}
    for entrant in entrants:
        if wish := next((code for code in wishes[entrant] if code in free), None):
            free.remove(wish)
            dealt[entrant] = wish
    unlucky = [entrant for entrant in entrants if entrant not in dealt]
    return dealt | dict(zip(unlucky, free, strict=False))


def hold_draw(game: Game) -> None:
    """Seat the candidates of a locked game that is starting. Any left over are on standby.

    A deactivated account is dealt nothing, and loses any seat that it had taken.
    """
    game.candidates.filter(player__is_active=False).delete()
    for forfeit in game.seats.filter(player__is_active=False):
        vacate(game, forfeit.kingdom, Tenure.Ending.RESIGNED)
    pass_on_if_gone(game)
    candidates = list(game.candidates.select_related("player"))
    free = list(game.seats.free().values_list("kingdom", flat=True))
    dealt = deal([candidate.wishes for candidate in candidates], free, game.seed)
    # By kingdom, so that no row's number betrays who entered first.
    for entrant in sorted(dealt, key=dealt.__getitem__):
        player = candidates[entrant].player
        seat = seat_player(game, dealt[entrant], player)
        tell([player.pk], game, news.KingdomDrawn(seat.kingdom_name))
    left_over = game.candidates.values_list("player_id", flat=True)
    tell(left_over, game, news.LeftOutOfDraw())
