"""Notices of what a GM has done."""

from games.news.base import News, NoticeKind


class PlainText(News):
    """A GM's announcement, or any notice that release 1.0.0 stored."""

    kind = NoticeKind.ANNOUNCEMENT
    words = "{text}"
    text: str


class OptionsChanged(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The GM has changed the game’s options: {options}."
    options: list[str]


class GmsChanged(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The host has changed this game’s GMs."


class GameDeleted(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The GM has deleted the game “{name}”, with its reports and its record."
    name: str


class GameDeletedUnplayed(GameDeleted):
    words = "The GM has deleted the game “{name}” before it began."


class WorldEdited(News):
    kind, route = NoticeKind.ANNOUNCEMENT, "orders:table"
    words = (
        "The GM has edited the world. "
        "Your sheet shows your kingdom as it stands; check that your orders still hold."
    )


class TakeBackAsked(News):
    kind, route = NoticeKind.ANNOUNCEMENT, "turns:consent"
    words = "The GM asks to take back turn {turn}, which needs every player’s consent."
    turn: int


class TakeBackRefused(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "A player has refused, so turn {turn} stands."
    turn: int


class TurnTakenBack(News):
    kind, route = NoticeKind.ANNOUNCEMENT, "orders:table"
    words = "Turn {turn} has been taken back. Your sheet for it is as you left it."
    turn: int
