"""Notices of letters, and of rulings on them."""

from games.news.base import News, NoticeKind


class LetterArrived(News):
    kind, route = NoticeKind.LETTER, "games:letters"
    words = "A letter has come from {kingdom}."
    kingdom: str


class LetterReported(News):
    kind, route = NoticeKind.TROUBLE, "games:complaints"
    words = "A player has reported a letter. It is in the admin, under “Reported letters”."


class ComplaintSettled(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The GM has dealt with the letter that you reported."


class WritingBarred(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The GM has ruled that you may not write letters in this game."


class WritingAllowed(News):
    kind = NoticeKind.ANNOUNCEMENT
    words = "The GM has ruled that you may again write letters in this game."
