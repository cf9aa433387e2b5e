"""Notices of a changed deadline, pace or pause."""

from datetime import timedelta

from games.news.base import News, NoticeKind
from games.time_words import DayRange, PaceRule, StopCause


class DeadlineMoved(News):
    kind = NoticeKind.DEADLINE
    words = "The GM has moved the deadline."


class DeadlineExtendedByVote(News):
    kind = NoticeKind.DEADLINE
    words = "The players voted to extend the deadline by {span}."
    span: timedelta


class PaceChanged(News):
    kind = NoticeKind.DEADLINE
    words = "{pace}."
    pace: PaceRule


class HolidayAdded(News):
    kind = NoticeKind.DEADLINE
    words = "No deadline will fall in the holiday of {days}."
    days: DayRange


class HolidayCancelled(HolidayAdded):
    words = "The holiday of {days} is cancelled."


class GamePaused(News):
    kind = NoticeKind.DEADLINE
    words = "The game is paused. {reason}"
    reason: str

    def without_deadline(self) -> str:
        return super().without_deadline().strip()


class GameResumed(News):
    kind = NoticeKind.DEADLINE
    words = "The game goes on."


class ClockSetBack(News):
    kind = NoticeKind.DEADLINE
    words = "The server’s clock was set back."


class TimeGivenBack(News):
    kind = NoticeKind.DEADLINE
    words = "{cause.label} for {span}, and you have that time back."
    cause: StopCause
    span: timedelta
