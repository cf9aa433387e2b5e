"""Opening a game as its organiser, making room in it, and starting it."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from engine.world.terms import KingdomCode
from games import log, news
from games.accounts.limits import Limit, LimitReachedError
from games.locking import lock_between_runs
from games.models import Act, Game, User
from games.organiser.actions import publish
from games.organiser.office import people_in, require_organiser
from games.refusal import Refusal
from games.wording import say
from kingdoms.storage import scenario_of
from turns.neighbourhood import grown
from turns.starting import GameFiles, begin_game, form_game
from turns.team_dealing import deal_teams

NEW_GAMES = Limit("new shared games", 10, timedelta(days=1))


def bar_to_opening(user: User) -> str | None:
    """Why this person may not open a game now, if they may not."""
    if user.is_staff:
        return None
    most = settings.HYBORIA_GAMES_EACH
    if not most:
        return "On this site only GMs open games. Ask its host for one."
    if user.is_guest:
        return "A game with other people needs an account of your own. Keep this one first."
    held = user.games_organised.filter(finished_at=None).count()
    if held >= most:
        games = f"{held} unfinished game{'s' * (held != 1)}"
        return (
            f"You organise {games}, and this site allows {most}. Finish, delete or hand over one."
        )
    return None


@transaction.atomic
def open_game(
    game: Game, game_files: GameFiles, kingdoms: Sequence[KingdomCode], organiser: User
) -> Game:
    """Save a new game with these kingdoms on offer. Raises `Refusal`."""
    # Two requests of one account wait for each other here, so the second counts the first's game.
    User.objects.select_for_update(no_key=True).get(pk=organiser.pk)
    if bar := bar_to_opening(organiser):
        raise Refusal(bar)
    if not (organiser.is_staff or NEW_GAMES.allows_key(f"user {organiser.pk}")):
        raise LimitReachedError(NEW_GAMES)
    # Left out at first, or all the world's kingdoms would be dealt into teams for nothing.
    teams, game.teams, game.organiser = game.teams, 0, organiser
    form_game(game, game_files)
    game.teams = teams
    _offer(game, kingdoms)
    return game


def fault_of_size(size: int, teams: int, kingdoms: int) -> str | None:
    """Why a game cannot have so many players, in a world of so many playable kingdoms."""
    if size > kingdoms:
        return f"This world has room for {kingdoms} players at most."
    if teams == 1 and size > kingdoms // 2:
        return f"Leave the computer half the world: at most {kingdoms // 2} players."
    if teams > 1 and (size % teams or size < 2 * teams):
        fitting = ", ".join(str(n) for n in range(2 * teams, kingdoms + 1, teams)[:3])
        return say(
            f"{teams} teams must be equal, with at least two kingdoms each, such as {fitting} in "
            "all. The computer takes any seat that is left."
        )
    return None


def kingdoms_for(size: int, teams: int) -> int:
    """How many kingdoms a new world needs. A lone team has as many of the computer's to beat."""
    return 2 * size if teams == 1 else size


@transaction.atomic
def make_room(game: Game, size: int, organiser: User) -> None:
    """Offer the nearest kingdoms as well. Teams are dealt afresh."""
    lock_forming(game, organiser)
    if game.world_seed:
        raise Refusal(say("A new world has no spare kingdoms. Draw it again, for more players."))
    offered = list(game.seats.filter(in_lobby=True).values_list("kingdom", flat=True))
    if size <= len(offered):
        raise Refusal(f"There is room for {len(offered)} already. To play with fewer, start now.")
    if fault := fault_of_size(size, game.teams, game.seats.count()):
        raise Refusal(fault)
    _offer(game, grown(scenario_of(game), list(map(KingdomCode, offered)), size))
    publish(game, organiser, Act.Kind.OPTIONS, news.OrganiserAddedSeats(size))


@transaction.atomic
def start_now(game: Game, organiser: User) -> None:
    lock_forming(game, organiser)
    if not people_in(game):
        raise Refusal("Nobody has joined yet. Join it yourself, or wait for a player.")
    log.record_news(game, organiser, Act.Kind.START, news.OrganiserStarted())
    begin_game(game, organiser)


def lock_forming(game: Game, organiser: User) -> None:
    lock_between_runs(game)
    require_organiser(game, organiser)
    if not game.is_forming:
        raise Refusal("This game has already started.")


def _offer(game: Game, kingdoms: Sequence[KingdomCode]) -> None:
    game.seats.update(in_lobby=Q(kingdom__in=kingdoms))
    deal_teams(game)
