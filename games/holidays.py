"""A player's own holiday, during which the computer rules all their kingdoms in shared games.

The dates on the account are the truth, and the sweep brings each seat into line with them.
A game's holidays, on which no deadline falls, are in `games.deadlines`.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import news
from games.dormancy import wake
from games.locking import lock_between_runs
from games.models import Game, Seat, Turn, User
from games.notices import tell
from games.refusal import Refusal

MOST_DAYS_AWAY = 31
FURTHEST_AHEAD = timedelta(days=366)
DAY = timedelta(days=1)


def set_holiday(player: User, first: date, last: date) -> None:
    """Declare a holiday, or change the one declared. Raises `Refusal`."""
    today, declared = player.today(), player.holiday
    if last < first:
        raise Refusal("A holiday’s last day cannot be before its first.")
    if last < today:
        raise Refusal("That holiday is already over. Give days that are still to come.")
    if first < today and not (declared and declared.first == first):
        raise Refusal("A holiday cannot begin in the past. Choose today or a later day.")
    if first > today + FURTHEST_AHEAD:
        raise Refusal("A holiday must begin within a year.")
    if (days := (last - first).days + 1) > MOST_DAYS_AWAY:
        raise Refusal(f"That is {days} days, and a holiday lasts at most {MOST_DAYS_AWAY}.")
    _save_dates(player, first, last)


def end_holiday(player: User) -> None:
    """Come back now, or call off a holiday that has not begun."""
    _save_dates(player, None, None)


def keep_holidays() -> None:
    """Begin and end the holidays whose day has come."""
    today = timezone.localdate()  # every zone's date is within a day of it
    near = Q(player__holiday_first_day__lte=today + DAY, player__holiday_last_day__gte=today - DAY)
    follow_holidays(Seat.objects.filter(near | Q(on_holiday=True)))


def follow_holidays(seats: QuerySet[Seat], *, at_once: bool = False) -> None:
    """Bring these seats into line with their players' dates, each under its own game's lock."""
    under_way = (Game.Status.RUNNING, Game.Status.PAUSED)
    shared = seats.filter(game__status__in=under_way, game__solo=False)
    for seat in shared.select_related("game", "player"):
        if _is_out_of_line(seat):
            with suppress(Refusal):  # its turn is being run, and the next sweep will see to it
                _follow(seat, at_once=at_once)


def veils_attendance(game: Game, seats: Iterable[Seat]) -> bool:
    """Whether to show only how many are ready or away, and not which.

    A holiday begins in all of a person's games together, and their friends know of it. So the
    kingdom that is away, or the one that is left when the others are seen to play, would be theirs.
    """
    return game.hides_players and any(seat.on_holiday and seat.away for seat in seats)


def _save_dates(player: User, first: date | None, last: date | None) -> None:
    player.holiday_first_day, player.holiday_last_day = first, last
    player.save(update_fields=["holiday_first_day", "holiday_last_day"])
    follow_holidays(player.seats.all(), at_once=True)


def _is_out_of_line(seat: Seat) -> bool:
    return seat.on_holiday != bool(seat.player and seat.player.is_on_holiday and not seat.fallen)


@transaction.atomic
def _follow(seat: Seat, *, at_once: bool) -> None:
    turn = lock_between_runs(seat.game)
    seat = Seat.objects.select_related("player").get(pk=seat.pk)
    if turn is None or not _is_out_of_line(seat):
        return
    if seat.on_holiday:
        _hand_back(seat, turn, at_once=at_once)
        return
    seat.away_until = seat.away_until if seat.away else None
    seat.on_holiday, seat.away, seat.on_offer = True, True, False
    seat.save()


def _hand_back(seat: Seat, turn: Turn, *, at_once: bool) -> None:
    """A hand-over for some turns outlasts the holiday, and so does a turn that is nearly due."""
    returns = seat.away and seat.away_until is None
    if returns and not at_once and _is_nearly_due(turn):
        seat.away_until = turn.number
    elif returns:
        seat.away = False
    seat.on_holiday = False
    seat.save()
    if returns and not (seat.away or seat.fallen):
        wake(turn)
        if not at_once:
            told = news.HolidayOver(seat.kingdom_name, due=turn.due_unless_paused)
            tell([seat.player_id], turn.game, told)


def _is_nearly_due(turn: Turn) -> bool:
    """A holiday ends at midnight, so a deadline in the small hours would be missed."""
    if turn.deadline is None or turn.game.is_paused:
        return False
    return turn.deadline - timezone.now() < min(DAY, (turn.deadline - turn.opened_at) / 2)
