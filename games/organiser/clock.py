"""What an organiser may do to a game's clock.

The organiser is somebody's enemy, so none of it can take from a player time that they counted on.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games import deadlines, news
from games.clock import standing_since
from games.locking import lock_open_turn
from games.models import Act, Game, Turn, User
from games.organiser.actions import publish
from games.organiser.office import lock_as_organiser, others_play, require_organiser
from games.pace import DAY, next_deadline, pace_of
from games.refusal import Refusal
from games.time_words import describe_span

FURTHEST_DEADLINE = timedelta(days=90)
PAUSED = "The organiser has stopped the clock."
LONGEST_REASON = 250  # characters


def terms_to_suit(interval: timedelta | None) -> dict[str, object]:
    """The fields of `Game` for this pace. Nobody loses a seat by sleeping through a night."""
    game = Game(interval=interval)
    if interval is None or game.is_quick:
        return {"interval": interval, "grace": None, "missed_turns_allowed": 3}
    missed = 2 if interval >= 7 * DAY else max(3, DAY // interval)
    return {"interval": interval, "grace": min(interval / 4, DAY), "missed_turns_allowed": missed}


@transaction.atomic
def pause_game(game: Game, number: int, reason: str, organiser: User) -> None:
    """Unlike a GM's pause, it cannot discard a run that is under way."""
    _lock(game, number, organiser)
    deadlines.pause(game, number, f"{PAUSED} {reason}".strip(), organiser)


@transaction.atomic
def resume_game(game: Game, number: int, organiser: User) -> None:
    """Half a turn is left, up to a day, since the others cannot know when the pause will end."""
    turn = _lock(game, number, organiser)
    game = turn.game
    if game.is_paused and (bar := bar_to_resuming(game)):
        raise Refusal(bar)
    if game.paused_at and turn.deadline and turn.deadline > game.paused_at:
        least = min(game.interval / 2, DAY) if game.interval else DAY
        turn.deadline = max(turn.deadline, game.paused_at + least)
        turn.save(update_fields=["deadline"])
    deadlines.resume(game, number, organiser, why=news.OrganiserResumed)


def bar_to_resuming(game: Game) -> str | None:
    """Why the organiser may not end this pause, if they may not."""
    last_pause = game.acts.filter(kind=Act.Kind.PAUSE).first()
    if last_pause and last_pause.actor_id and not game.pause_reason.startswith(PAUSED):
        return "This pause is the GM’s or the host’s to end."
    if until := deadlines.end_of_pause(game):
        left = describe_span(until - timezone.now())
        return f"The players voted for this pause, which ends in {left}. Call a vote."
    return None


@transaction.atomic
def extend_by(game: Game, number: int, span: timedelta, organiser: User) -> None:
    turn = _lock(game, number, organiser)
    if turn.deadline is None:
        raise Refusal("This turn has no deadline to extend. Set one instead.")
    stopped = turn.game.paused_at if turn.game.is_paused else standing_since()
    deadline = max(turn.deadline, stopped or timezone.now()) + span
    _require_within_reach(deadline)
    deadlines.move_deadline(turn, deadline, news.OrganiserMovedDeadline(), organiser)


@transaction.atomic
def move_to(game: Game, number: int, deadline: datetime, organiser: User) -> None:
    """A deadline that is new, or brought forward, must leave a whole turn and at least a day."""
    turn, now = _lock(game, number, organiser), timezone.now()
    if deadline <= now:
        raise Refusal("That time has passed. Choose a later one.")
    _require_within_reach(deadline)
    notice = max(turn.game.interval or DAY, DAY)
    paused_for = now - (turn.game.paused_at or now)
    sooner = turn.deadline is None or deadline < turn.deadline + paused_for
    if sooner and deadline < now + notice and others_play(game, organiser):
        raise Refusal(
            f"A deadline that comes sooner must leave the others {describe_span(notice)}. "
            "Choose a later time. The turn also runs as soon as all are ready."
        )
    deadlines.replace_deadline(turn, deadline, news.OrganiserMovedDeadline(), organiser)


@transaction.atomic
def change_pace(game: Game, interval: timedelta | None, organiser: User) -> None:
    """The open turn loses no time: whatever is cut from its grace is added to its deadline."""
    turn = lock_as_organiser(game, organiser)
    if interval == game.interval and not game.weekdays:
        return
    if turn and interval and interval < (least := quickest_pace(game, turn, organiser)):
        raise Refusal(
            f"The others counted on more time, so for now a turn needs {describe_span(least)} or "
            "more. You can quicken the pace again next turn."
        )
    grace = game.grace or timedelta()
    Game.objects.filter(pk=game.pk).update(weekdays=[], **terms_to_suit(interval))
    game.refresh_from_db()
    told = news.OrganiserChangedPace(pace_of(game))
    if turn is None:
        publish(game, organiser, Act.Kind.OPTIONS, told)
        return
    turn.game, cut = game, grace - (game.grace or timedelta())
    if turn.deadline is None:
        deadlines.replace_deadline(turn, next_deadline(game, timezone.now()), told, organiser)
    else:
        owed = timedelta() if turn.grace_granted else max(cut, timedelta())
        deadlines.move_deadline(turn, turn.deadline + owed, told, organiser)


def quickest_pace(game: Game, turn: Turn, organiser: User) -> timedelta:
    """Half of what the open turn was given, so that a second change in one turn gains nothing."""
    if not others_play(game, organiser):
        return timedelta()
    half = (turn.deadline - turn.opened_at) / 2 if turn.deadline else DAY
    return min(half, game.interval or DAY)


def _lock(game: Game, number: int, organiser: User) -> Turn:
    turn = lock_open_turn(game.pk, number)
    require_organiser(game, organiser)
    return turn


def _require_within_reach(deadline: datetime) -> None:
    if deadline > timezone.now() + FURTHEST_DEADLINE:
        raise Refusal(f"A deadline lies within {FURTHEST_DEADLINE.days} days. Pause instead.")
