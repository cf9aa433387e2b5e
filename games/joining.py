"""Joining a game: seats, the draw and standby. A GM's changes are in `games.seating`."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from games.access import may_see_secrets
from games.holidays import follow_holidays
from games.locking import lock_between_runs
from games.models import Candidate, Game, Seat, Tenure, User
from games.models.seat import SeatQuerySet
from games.organiser.office import pass_on_if_gone, people_in, step_down
from games.refusal import Refusal
from games.reliability import bar_by_share
from games.seating import leave, seat_player
from games.teams import bar_to_seat, seats_unbarred
from games.wording import say

MOST_WISHES = 5


def bar_to_joining(game: Game, player: User) -> str | None:
    """Why this person may not ask for a seat in this game, if they may not."""
    if game.solo or game.is_finished:
        return "This game takes no more players."
    if player.is_guest:
        return "A game with other people needs an account of your own. Keep this one first."
    if game.organiser_id and game.barred.filter(pk=player.pk).exists():
        return "The organiser has removed you from this game."
    last = _last_tenure(game, player)
    if last and not _was_conquered(last):
        if last.ended_at is None and not last.seat.fallen:
            return f"You rule {last.seat.kingdom_name} in this game, and may hold only one seat."
        if not game.gms.exists():
            return "You have left a throne in this game, so you cannot join it again."
        return "You have left a throne in this game, so only its GM can seat you again."
    if not game.is_forming and may_see_secrets(player, game):
        return "You can see this game’s secrets, so you can be seated only from its console."
    return bar_by_share(game, player)


def seats_open_to(game: Game, player: User) -> SeatQuerySet:
    """A conquered player may have any of the computer's kingdoms, on the lobby's list or not."""
    last, seats = _last_tenure(game, player), seats_unbarred(game, player)
    if last and _was_conquered(last):
        return seats.filter(Q(player=None, fallen=False) | Q(on_offer=True))
    return seats.free()


@transaction.atomic
def take_seat(game: Game, kingdom: str, player: User) -> Seat:
    """Before the start a player may change one kingdom for another. A repeat does nothing."""
    _lock(game)
    held = game.seats.filter(player=player).first()
    if held and held.kingdom == kingdom and not held.fallen:
        return held
    if game.is_forming and game.allotment == Game.Allotment.DRAW:
        raise Refusal(say("This game’s kingdoms are drawn by lot. Enter the draw instead."))
    if held and game.is_forming:
        leave(game, player)
    else:
        _require_leave_to_join(game, player)
    if not seats_open_to(game, player).filter(kingdom=kingdom).exists():
        wanted = game.seats.filter(kingdom=kingdom).first()
        bar = bar_to_seat(game, player, wanted) if wanted else None
        raise Refusal(
            bar or say("That kingdom is not free, or has just been taken. Choose another.")
        )
    seat = seat_player(game, kingdom, player)
    follow_holidays(game.seats.filter(pk=seat.pk))
    return seat


@transaction.atomic
def enter_draw(game: Game, player: User, wishes: Sequence[str]) -> None:
    """Enter, or change one's wishes."""
    _lock(game)
    if not (game.is_forming and game.allotment == Game.Allotment.DRAW):
        raise Refusal("This game has no draw to enter. Its page shows which seats are free.")
    _require_leave_to_join(game, player)
    free = list(game.seats.free().values_list("kingdom", flat=True))
    if game.candidates.filter(player__is_active=True).exclude(player=player).count() >= len(free):
        raise Refusal("The draw is full. Once the game has started, you can stand by for a seat.")
    wishes = list(dict.fromkeys(wishes))
    if len(wishes) > MOST_WISHES or not all(code in free for code in wishes):
        raise Refusal(say(f"Wish for at most {MOST_WISHES} of the kingdoms that are free."))
    Candidate.objects.update_or_create(game=game, player=player, defaults={"wishes": wishes})
    pass_on_if_gone(game)


@transaction.atomic
def stand_by(game: Game, player: User) -> None:
    """Ask to be told whenever a seat comes on offer."""
    _lock(game)
    if game.is_forming:
        raise Refusal("This game has not started, so you can still join it.")
    _require_leave_to_join(game, player)
    Candidate.objects.get_or_create(game=game, player=player)


@transaction.atomic
def withdraw(game: Game, player: User) -> None:
    """Leave a game that has not started, or the standby list. It never costs a throne in play."""
    _lock(game)
    if game.is_forming:
        if player.pk in people_in(game):
            step_down(game, player)
        leave(game, player)
    elif game.seats.filter(player=player, fallen=False).exists():
        raise Refusal("The game has started, and you are in it. To leave it, resign.")
    else:
        game.candidates.filter(player=player).delete()


def _lock(game: Game) -> None:
    lock_between_runs(game)
    game.refresh_from_db()


def _require_leave_to_join(game: Game, player: User) -> None:
    if bar := bar_to_joining(game, player):
        raise Refusal(bar)


def _last_tenure(game: Game, player: User) -> Tenure | None:
    return Tenure.objects.filter(seat__game=game, player=player).select_related("seat").last()


def _was_conquered(tenure: Tenure) -> bool:
    return tenure.ending == Tenure.Ending.CONQUERED if tenure.ended_at else tenure.seat.conquered
