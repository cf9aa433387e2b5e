"""Notices of who rules which kingdom."""

from games.news.base import News, NoticeKind


class KingdomDrawn(News):
    kind, route = NoticeKind.SEAT, "kingdoms:report"
    words = "The draw has given you {kingdom}."
    kingdom: str


class LeftOutOfDraw(News):
    kind, route = NoticeKind.SEAT, "lobby:game"
    words = "The draw had no kingdom left for you, so you are on standby."


class SeatGiven(News):
    kind, route = NoticeKind.SEAT, "kingdoms:report"
    words = "You now rule {kingdom}."
    kingdom: str


class SeatLost(News):
    kind = NoticeKind.SEAT
    words = "You no longer rule {kingdom}."
    kingdom: str


class RulerChanged(News):
    kind, route = NoticeKind.SEAT, "lobby:game"
    words = "{kingdom} has a new ruler."
    kingdom: str


class RulerNamed(RulerChanged):
    words = "{kingdom} has a new ruler: {player}."
    player: str


class RulerLeft(RulerChanged):
    words = "{kingdom} has lost its player, and the computer rules it."


class OwnSeatOnOffer(News):
    kind, route = NoticeKind.SEAT, "orders:table"
    words = "You have missed several turns, so your seat is on offer. Save a sheet to keep it."


class OwnSeatOpened(OwnSeatOnOffer):
    words = "Your seat has been put on offer to others. Save a sheet to keep it."


class SeatsOnOffer(News):
    kind, route = NoticeKind.SEAT, "lobby:game"
    words = "On offer to the first standby player who asks: {kingdoms}."
    kingdoms: list[str]


class AbsenceOver(News):
    kind, route = NoticeKind.SEAT, "orders:table"
    words = "The computer hands your kingdom back. Turn {turn} needs your orders."
    turn: int


class HolidayOver(News):
    kind, route = NoticeKind.SEAT, "orders:table"
    words = "Your holiday is over, and {kingdom} is in your hands again."
    kingdom: str


class ReignOver(News):
    kind, route = NoticeKind.SEAT, "lobby:game"
    words = "Your reign is over, and the computer rules in your place."


class ReignOverMayReturn(ReignOver):
    words = f"{ReignOver.words} You may take another throne."
