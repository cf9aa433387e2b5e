"""Notices of the tidying of a solo game that nobody plays."""

from datetime import date, timedelta

from games.news.base import News, NoticeKind


class GameAbandoned(News):
    kind, route = NoticeKind.TIDYING, "lobby:game"
    words = (
        "This solo game will be deleted on {day}. Nobody has played it for {idle}. "
        "To keep it, save an order or run a turn."
    )
    idle: timedelta
    day: date


class AbandonedGameDeleted(News):
    kind = NoticeKind.TIDYING
    words = "Your solo game “{name}” has been deleted, since nobody played it after the warning."
    name: str
