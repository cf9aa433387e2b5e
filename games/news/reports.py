"""Notices of a new report, and reminders to hand in."""

from datetime import timedelta

from games.news.base import News, NoticeKind


class GameBegun(News):
    kind, route = NoticeKind.REPORT, "kingdoms:report"
    words = "The game has begun."


class ReportReady(News):
    kind, route = NoticeKind.REPORT, "kingdoms:report"
    words = "Your report of turn {turn} is ready."
    turn: int
    by_caretaker: bool = False

    def without_deadline(self) -> str:
        text = super().without_deadline()
        stood_in = "You saved no orders, so the caretaker played for you."
        return f"{text} {stood_in}" if self.by_caretaker else text


class GameOver(News):
    kind, route = NoticeKind.REPORT, "kingdoms:report"
    words = "The game is over, with {winner} in first place."
    winner: str


class GameEndedByGm(GameOver):
    words = "The GM has ended the game, with {winner} in first place."


class NoOrdersYet(News):
    kind, route = NoticeKind.REMINDER, "orders:table"
    words = "You have saved no orders for turn {turn}."
    turn: int


class GraceGranted(News):
    kind, route = NoticeKind.REMINDER, "orders:table"
    words = "You have missed the deadline, and have {grace} of grace."
    grace: timedelta
