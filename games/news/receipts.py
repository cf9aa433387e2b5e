"""Receipts. Each item of their lists is a written order or a typed line, with any remarks below."""

from datetime import tzinfo

from django.template.loader import render_to_string

from games.news.base import News, NoticeKind


class SheetReceipt(News):
    kind, route = NoticeKind.RECEIPT, "orders:table"
    turn: int
    accepted: list[str]
    refused: list[str]

    def text_in(self, zone: tzinfo) -> str:
        return render_to_string("notices/sheet_receipt.txt", {"receipt": self}).strip()


class MailReceipt(News):
    kind, route = NoticeKind.RECEIPT, "orders:table"
    turn: int
    kingdom: str
    game: str
    saved: bool
    ready: bool
    sound: bool  # nothing in it needs mending
    overtaken: bool  # the sheet was changed after the message arrived
    in_full: bool  # it also lists what was taken off the sheet
    lists: list[tuple[str, list[str]]]  # under each heading, its items

    def text_in(self, zone: tzinfo) -> str:
        context = {"receipt": self, "deadline": self.due.text_in(zone) if self.due else ""}
        return render_to_string("notices/mail_receipt.txt", context).strip()
