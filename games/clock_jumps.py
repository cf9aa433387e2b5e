"""When the system's clock is set back, move the times stored in the future back with it."""

from datetime import datetime, timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import F, QuerySet

from games import news
from games.clock import LONGEST_SILENCE
from games.deadlines import shift_deadline
from games.locking import lock_turn
from games.models import Act, Game, Notice, Turn, WebProcess
from games.votes.models import Vote


def set_back(now: datetime, span: timedelta) -> None:
    """Call it inside a transaction. A deadline that was fixed before `now` stays as it is."""

    def restamp(rows: QuerySet[Any], *fields: str) -> None:
        for field in fields:
            rows.filter(**{f"{field}__gt": now}).update(**{field: F(field) - span})

    unplayed = Turn.objects.exclude(state=Turn.State.DONE)
    for game_id, number in unplayed.values_list("game_id", "number"):
        turn = lock_turn(game_id, number)
        if turn is None:
            continue
        if turn.is_open and turn.deadline and (turn.moved_at or turn.opened_at) > now:
            shift_deadline(turn, -span, news.ClockSetBack())
        row = Turn.objects.filter(pk=turn.pk)
        restamp(row, "opened_at", "moved_at", "queued_at")
        restamp(row, "held_until", "dispatched_at", "awaits_post_since")
        restamp(Game.objects.filter(pk=game_id), "paused_at")
        restamp(turn.hand_ins.all(), "saved_at")
        restamp(turn.sheets.all(), "changed_at")  # or mailed orders would all seem older
    restamp(WebProcess.objects.all(), "seen_at", "answered_until")
    restamp(Notice.objects.all(), "created_at", "mail_due_at")
    restamp(Act.objects.all(), "at")
    Vote.objects.filter(proposed_at__gt=now).update(
        proposed_at=F("proposed_at") - span, resume_at=F("resume_at") - span
    )
    if span > LONGEST_SILENCE:
        cache.clear()  # its locks and rate limits would outlast the jump
