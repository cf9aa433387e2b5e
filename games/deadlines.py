"""Moving a turn's deadline: grace, extensions, holidays, pauses and time given back."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import log, news
from games.clock import standing_since
from games.locking import lock_open_turn, lock_unplayed_turn
from games.models import Act, Game, Holiday, Turn, User
from games.models.game import QUICK_INTERVAL
from games.news import News
from games.notices import tell, tell_players
from games.pace import clear_of_holidays, next_deadline
from games.refusal import Refusal

LONGEST_HOLIDAY = 90  # days
SAME_MOMENT = timedelta(minutes=1)  # the error in measuring a jump of the clock and its return


def open_turn(game: Game, number: int) -> Turn:
    now = timezone.now()
    return Turn.objects.create(
        game=game, number=number, opened_at=now, deadline=next_deadline(game, now)
    )


def move_deadline(turn: Turn, deadline: datetime | None, why: News, actor: User | None) -> None:
    """Move a locked turn's deadline, log it and tell the players."""
    turn.deadline, turn.moved_at, turn.shifted_from = deadline, timezone.now(), None
    turn.save(update_fields=["deadline", "moved_at", "shifted_from"])
    told = replace(why, due=turn.due)
    log.record_news(turn, actor, Act.Kind.DEADLINE, told)
    tell_players(turn.game, told)


def shift_deadline(turn: Turn, span: timedelta, why: News) -> None:
    """Move a locked turn's deadline with the clock. A shift that undoes the last is exact."""
    assert turn.deadline is not None
    before, earlier, deadline = turn.deadline, turn.shifted_from, turn.deadline + span
    undoes = earlier and (earlier < before) != (deadline > before)
    if earlier and undoes and abs(deadline - earlier) < SAME_MOMENT < earlier - timezone.now():
        move_deadline(turn, earlier, why, None)
        return
    move_deadline(turn, clear_of_holidays(turn.game, deadline), why, None)
    turn.shifted_from = before
    turn.save(update_fields=["shifted_from"])


def grant_grace(turn: Turn) -> None:
    """Give a locked turn its one grace period."""
    grace = turn.game.grace
    assert grace is not None
    turn.grace_granted, turn.awaits_post_since = True, None
    turn.deadline = clear_of_holidays(turn.game, timezone.now() + grace)
    turn.moved_at, turn.shifted_from = timezone.now(), None
    turn.save()
    text = "A sheet was missing, so grace was granted."
    log.record(turn, None, Act.Kind.DEADLINE, text, due=turn.due)
    late = turn.seats_without_sheet().values_list("player_id", flat=True)
    tell(late, turn.game, news.GraceGranted(grace, due=turn.due))


@transaction.atomic
def set_deadline(game: Game, number: int, deadline: datetime | None, actor: User | None) -> None:
    turn = lock_open_turn(game.pk, number)
    if deadline is not None and deadline <= timezone.now():
        raise Refusal("That time has passed. Choose a later one, or run the turn now.")
    replace_deadline(turn, deadline, news.DeadlineMoved(), actor)


@transaction.atomic
def extend_deadline(
    game: Game, number: int, shown: datetime | None, span: timedelta, actor: User | None
) -> None:
    turn = lock_open_turn(game.pk, number)
    move_deadline(turn, extended(turn, shown, span), news.DeadlineMoved(), actor)


def extended(turn: Turn, shown: datetime | None, span: timedelta) -> datetime:
    """Add to the time left until `shown`, none of which is spent while the clock stands."""
    stopped = turn.game.paused_at if turn.game.is_paused else standing_since()
    clock = stopped or timezone.now()
    return max(shown or clock, clock) + span


def replace_deadline(turn: Turn, deadline: datetime | None, why: News, actor: User | None) -> None:
    """A deadline chosen during a pause is not put off by the time paused before it was chosen."""
    if turn.game.is_paused:
        Game.objects.filter(pk=turn.game_id).update(paused_at=timezone.now())
    move_deadline(turn, deadline, why, actor)


@transaction.atomic
def add_holiday(game: Game, number: int, first: date, last: date, actor: User | None) -> None:
    turn = lock_open_turn(game.pk, number)
    if not 0 <= (last - first).days < LONGEST_HOLIDAY:
        raise Refusal(f"A holiday ends on or after its first day, within {LONGEST_HOLIDAY} days.")
    if last < timezone.localdate(timezone=ZoneInfo(turn.game.time_zone)):
        raise Refusal("That holiday is already over. Give days that are still to come.")
    holiday = Holiday.objects.create(game=game, first_day=first, last_day=last)
    if turn.deadline:
        turn.deadline = clear_of_holidays(turn.game, turn.deadline)
    move_deadline(turn, turn.deadline, news.HolidayAdded(holiday.days), actor)


@transaction.atomic
def cancel_holiday(game: Game, number: int, holiday: Holiday, actor: User | None) -> None:
    """A deadline that the holiday has already moved stays where it is."""
    turn = lock_open_turn(game.pk, number)
    move_deadline(turn, turn.deadline, news.HolidayCancelled(holiday.days), actor)
    game.holidays.filter(pk=holiday.pk).delete()


@transaction.atomic
def pause(game: Game, number: int, reason: str, actor: User | None) -> None:
    """Stop the clock. A run under way loses its lease, and the sheets open again."""
    turn = lock_unplayed_turn(game.pk, number)
    if turn.game.is_paused:
        raise Refusal("The game is already paused.")
    turn.state, turn.lease, turn.held_until = Turn.State.OPEN, None, None
    turn.run_requested = False
    turn.save()
    Game.objects.filter(pk=game.pk).update(
        status=Game.Status.PAUSED, paused_at=timezone.now(), pause_reason=reason
    )
    told = news.GamePaused(reason)
    log.record_news(turn, actor, Act.Kind.PAUSE, told)
    tell_players(turn.game, told)


@transaction.atomic
def resume(
    game: Game, number: int, actor: User | None, why: type[news.GameResumed] = news.GameResumed
) -> None:
    """Start the clock again, with the time that was left or, if none was, a whole turn's."""
    turn = lock_unplayed_turn(game.pk, number)
    paused_at, now = turn.game.paused_at, timezone.now()
    if not turn.game.is_paused or paused_at is None:
        raise Refusal("The game is not paused.")
    at_its_hour = turn.game.weekdays and turn.moved_at is None
    if turn.game.waits_for_players and turn.deadline and turn.deadline <= paused_at:
        turn.deadline = _deadline_on_waking(turn.game, now - paused_at)
        turn.moved_at, turn.shifted_from, turn.awaits_post_since = None, None, None
        turn.grace_granted = False
    elif turn.deadline and (not at_its_hour or is_squeezed(turn.deadline, paused_at, now)):
        turn.deadline = clear_of_holidays(turn.game, turn.deadline + (now - paused_at))
        turn.moved_at, turn.shifted_from = now, None
    turn.failures = turn.takeovers = 0
    turn.save()
    Game.objects.filter(pk=game.pk).update(
        status=Game.Status.RUNNING, paused_at=None, pause_reason="", dormant=False
    )
    told = why(due=turn.due)
    log.record_news(turn, actor, Act.Kind.RESUME, told)
    tell_players(turn.game, told)


def end_of_pause(game: Game) -> datetime | None:
    """When a pause that the players voted for is over."""
    vote = game.votes.exclude(resume_at=None).last() if game.is_paused else None
    return vote.resume_at if vote and vote.pause_reason == game.pause_reason else None


def _deadline_on_waking(game: Game, slept: timedelta) -> datetime | None:
    """A whole turn's time. A quick game's players, long dispersed, get longer to gather again."""
    now = timezone.now()
    deadline = next_deadline(game, now)
    if deadline and game.is_quick and game.run_when_ready:
        return max(deadline, clear_of_holidays(game, now + min(slept, QUICK_INTERVAL)))
    return deadline


def is_squeezed(deadline: datetime, stopped: datetime, now: datetime) -> bool:
    """Whether a stoppage swallowed the deadline, or was longer than the time now left."""
    return stopped < deadline < now + (now - stopped)
