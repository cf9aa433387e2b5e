"""Short games with people in them, for what a profile shows."""

from games.models import Game
from tests.support.games import account, game_files, run, write
from turns.starting import start_game


def begin(turns=2, **options):
    """A ranked, listed game of so many turns. Give each seat as `WEST="ann"`."""
    seats = {code: account(options.pop(code)) for code in list(options) if code.isupper()}
    options = {"listed": True, "ice_age_earliest": turns, "ice_age_latest": turns} | options
    return start_game("The Marches", seats, scenario=game_files(), gms=[], **options)


def play(game, turns=1, missing=()):
    """Every player saves a sheet, but for the kingdoms that are `missing` or away."""
    for _ in range(turns):
        for seat in game.seats.held().filter(away=False, fallen=False):
            if seat.kingdom not in missing:
                write(game, seat.kingdom, "")
        run(game)


def place(game, *best_first):
    """Rewrite a finished game's standings, so that these kingdoms lead them."""
    assert game.is_finished
    rest = [each["kingdom"] for each in game.standings if each["kingdom"] not in best_first]
    old = {each["kingdom"]: each for each in game.standings}
    game.standings = [
        old[code] | {"place": number, "rating": 200 - 10 * number}
        for number, code in enumerate([*best_first, *rest], 1)
    ]
    Game.objects.filter(pk=game.pk).update(standings=game.standings)
    return game


def finished(winner, loser, **options):
    game = begin(WEST=winner, EAST=loser, **options)
    play(game, 2)
    return place(game, "WEST", "EAST")
