"""Reminding those who have saved no sheet as the deadline nears."""

from datetime import datetime, timedelta

from django.utils import timezone

from games import news
from games.models import Game, Notice, Turn
from games.notices import tell

EARLIEST = timedelta(days=1)  # before the deadline; a short turn's last quarter is sooner
LATEST = timedelta(minutes=1)  # a quarter of the quickest turn is too little to act in
MOST_IGNORED = 3  # turns missed in a row, after which a reminder is only noise


def remind() -> None:
    now = timezone.now()
    waiting = Turn.objects.filter(
        state=Turn.State.OPEN,
        game__status=Game.Status.RUNNING,
        grace_granted=False,  # which brings a notice of its own
        deadline__range=(now, now + EARLIEST),
    )
    for turn in waiting.select_related("game"):
        if _is_near(turn, now):
            told = Notice.objects.filter(game=turn.game, key=_key(turn)).values("user")
            late = turn.seats_without_sheet().filter(missed_in_a_row__lt=MOST_IGNORED)
            players = late.exclude(player__in=told).values_list("player_id", flat=True)
            tell(players, turn.game, news.NoOrdersYet(turn.number, due=turn.due), key=_key(turn))


def is_overtaken(notice: Notice) -> bool:
    """Whether it is a reminder that has become untrue while it waited to be mailed."""
    if notice.kind != Notice.Kind.REMINDER or notice.game is None:
        return False
    turn = notice.game.turns.filter(state=Turn.State.OPEN, opened_at__lte=notice.created_at).last()
    return turn is None or not turn.seats_without_sheet().filter(player=notice.user).exists()


def _is_near(turn: Turn, now: datetime) -> bool:
    """A turn that has stood through a pause is measured by the game's pace."""
    assert turn.deadline is not None
    span = min(turn.deadline - turn.opened_at, turn.game.interval or timedelta.max)
    return turn.deadline - now <= max(span / 4, LATEST)


def _key(turn: Turn) -> str:
    """A deadline that moves by days, or in a quick game by minutes, earns another reminder."""
    minute = f"{turn.deadline:T%H:%M}" if turn.game.is_quick else ""
    return f"reminder:{turn.pk}:{turn.deadline:%Y-%m-%d}{minute}"
