"""The draw for kingdoms."""

from collections import Counter
from collections.abc import Collection, Sequence
from hashlib import sha256

from games import news
from games.models import Game, Seat, Tenure
from games.notices import tell
from games.organiser.office import pass_on_if_gone
from games.seating import seat_player, vacate
from games.teams import places_in_draw


def deal(
    wishes: Sequence[Sequence[str]],
    kingdoms: Sequence[str],
    seed: str,
    seats: Collection[Seat] = (),
) -> dict[int, str]:
    """Each entrant's kingdom, by their place in `wishes`.

    In an order fixed by lot, each takes the dearest wish still free, so that nobody gains by
    hiding what they want. Those whose wishes are all gone then get what is left, again by lot.
    Given the game's `seats`, a team that has its share of the entrants takes no more.
    """

    def lot(thing: object) -> bytes:
        return sha256(f"{seed}:draw:{thing}".encode()).digest()

    free, entrants = sorted(kingdoms, key=lot), sorted(range(len(wishes)), key=lot)
    dealt: dict[int, str] = {}
    teams = {seat.kingdom: seat.team or 0 for seat in seats}
    places = places_in_draw(seats, kingdoms, len(wishes)) if seats else Counter({0: len(wishes)})

    def give_first(entrant: int, codes: Sequence[str]) -> None:
        if code := next((c for c in codes if c in free and places[teams.get(c, 0)]), None):
            free.remove(code)
            places[teams.get(code, 0)] -= 1
            dealt[entrant] = code

    for entrant in entrants:
        give_first(entrant, wishes[entrant])
    for entrant in entrants:
        if entrant not in dealt:
            give_first(entrant, free)
    return dealt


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
    wishes = [candidate.wishes for candidate in candidates]
    dealt = deal(wishes, free, game.seed, game.seats.all())
    # By kingdom, so that no row's number betrays who entered first.
    for entrant in sorted(dealt, key=dealt.__getitem__):
        player = candidates[entrant].player
        seat = seat_player(game, dealt[entrant], player)
        tell([player.pk], game, news.KingdomDrawn(seat.kingdom_name))
    left_over = game.candidates.values_list("player_id", flat=True)
    tell(left_over, game, news.LeftOutOfDraw())
