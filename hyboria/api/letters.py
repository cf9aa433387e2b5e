"""Letters, the herald's board, and the reports and dossiers that a letter can enclose."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import Http404
from msgspec import Meta, Struct
from rest_framework.request import Request

from games.access import seat_or_404
from games.letters import writing
from games.letters.forms import ComplaintForm
from games.letters.groups import JOINER, GroupThread, LetterGroup
from games.letters.inbox import Addressee, Correspondent, Inbox
from games.letters.models import Letter
from games.models import Seat
from games.refusal import Refusal
from games.wording import say
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import require_valid
from hyboria.api.paging import Page, Paging, paged
from hyboria.letters.enclosures import copy_enclosable, enclosables_of
from hyboria.letters.forms import LetterForm
from hyboria.letters.inbox import inbox_of

WhyNot = Annotated[str, Meta(description="Why you cannot write there. Blank if you can.")]


class OtherRuler(Struct):
    kingdom: str
    kingdom_name: str
    unread: int
    blocked: bool
    refusal: WhyNot
    team_mate: bool
    ally: bool


class GroupSummary(Struct):
    kingdoms: Annotated[list[str], Meta(description="Its other members.")]
    readers: Annotated[list[str], Meta(description="Those of them whom a letter would reach now.")]
    team: bool
    unread: int
    refusal: WhyNot


class InboxSummary(Struct):
    correspondents: list[OtherRuler]
    unread_proclamations: int
    herald_refusal: WhyNot
    groups: list[GroupSummary]


class ShownLetter(Struct, kw_only=True):
    """Between kingdoms, not people. With no recipient, it is a proclamation."""

    id: int
    sender: str
    recipient: Annotated[str | None, Meta(description="In a group, you or its first reader.")]
    readers: Annotated[list[str], Meta(description="Every kingdom to which it went.")]
    earlier_ruler: Annotated[bool, Meta(description="The other kingdom has changed hands since.")]
    turn: int
    sent_at: datetime
    new: bool
    struck: Annotated[bool, Meta(description="By the GM, which leaves it blank.")]
    text: str
    enclosure_title: str


class LetterToSend(RequestBody):
    text: str = ""
    enclose: Annotated[str, Meta(description="The key of a report or dossier to enclose.")] = ""
    seal: Annotated[UUID, Meta(description="Sent again with this, it goes once.")] | None = None


class Blocking(RequestBody):
    blocked: bool


class ComplaintToSend(RequestBody):
    reason: str = ""


class Enclosable(Struct):
    key: str
    title: str


class Letters(Endpoint):
    @operation("getPostbox")
    def get(self, request: Request, game_id: int) -> InboxSummary:
        """The kingdoms that have a player or have had a letter, the latest letter first."""
        return _inbox_summary(_inbox(request, game_id))


class Correspondence(Endpoint):
    @operation("listLetters")
    def get(self, request: Request, game_id: int, kingdom: str, query: Paging) -> Page[ShownLetter]:
        """The letters to and from a kingdom, latest first. Those given are marked read."""
        inbox = _inbox(request, game_id)
        return _thread(request, query, inbox, _other(inbox, kingdom))

    @operation("sendLetter", status=201)
    def post(self, request: Request, game_id: int, kingdom: str, body: LetterToSend) -> ShownLetter:
        """Write to a kingdom."""
        inbox = _inbox(request, game_id)
        return _send(inbox, _other(inbox, kingdom), body)


class GroupCorrespondence(Endpoint):
    @operation("listGroupLetters")
    def get(
        self, request: Request, game_id: int, kingdoms: str, query: Paging
    ) -> Page[ShownLetter]:
        """The letters within a group, latest first. Those given are marked read."""
        inbox = _inbox(request, game_id)
        return _thread(request, query, inbox, _group(inbox, kingdoms))

    @operation("sendGroupLetter", status=201)
    def post(
        self, request: Request, game_id: int, kingdoms: str, body: LetterToSend
    ) -> ShownLetter:
        """Write to kingdoms whose codes are joined by hyphens. Each sees who else got it.

        It goes to those of them to whom you may write, and its `readers` say which.
        """
        inbox = _inbox(request, game_id)
        return _send(inbox, _group(inbox, kingdoms), body)


class Herald(Endpoint):
    @operation("listProclamations")
    def get(self, request: Request, game_id: int, query: Paging) -> Page[ShownLetter]:
        """The herald's board, latest first. Those given are marked read."""
        return _thread(request, query, _inbox(request, game_id), None)

    @operation("proclaim", status=201)
    def post(self, request: Request, game_id: int, body: LetterToSend) -> ShownLetter:
        """Write to every player."""
        return _send(_inbox(request, game_id), None, body)


class BlockSender(Endpoint):
    @operation("setBlock")
    def put(self, request: Request, game_id: int, kingdom: str, body: Blocking) -> InboxSummary:
        """Refuse a ruler's letters and hide their proclamations, or stop doing so."""
        inbox = _inbox(request, game_id)
        writing.set_block(inbox, _other(inbox, kingdom), body.blocked)
        return _inbox_summary(inbox_of(inbox.seat))


class LetterEnclosure(Endpoint):
    @operation("getEnclosure")
    def get(self, request: Request, game_id: int, letter_id: int) -> str:
        """The report or dossier that a letter encloses, as plain text."""
        letter = _inbox(request, game_id).readable().filter(pk=letter_id, struck=False).first()
        if letter is None or not letter.enclosure_title:
            raise Http404("You have no such letter, or it encloses nothing.")
        return letter.enclosure


class ReportToGm(Endpoint):
    @operation("reportLetter")
    def post(
        self, request: Request, game_id: int, letter_id: int, body: ComplaintToSend
    ) -> ShownLetter:
        """Show the GM a letter that you have received."""
        inbox = _inbox(request, game_id)
        letter = inbox.readable().exclude(sender=inbox.tenure).filter(pk=letter_id).first()
        if letter is None:
            raise Http404("You have received no such letter.")
        reason = require_valid(ComplaintForm({"reason": body.reason}))["reason"]
        writing.complain(inbox, letter, reason)
        return _shown(letter)


class Enclosables(Endpoint):
    @operation("listPapers")
    def get(self, request: Request, game_id: int, query: Paging) -> Page[Enclosable]:
        """Your reports and dossiers, any of which a letter can enclose."""
        return paged(request, query, _enclosables(seat_or_404(request, game_id)), list)


class OneEnclosable(Endpoint):
    @operation("getPaper")
    def get(self, request: Request, game_id: int, key: str) -> str:
        """A report or a dossier as plain text, as a letter would enclose it."""
        seat = seat_or_404(request, game_id)
        if all(each.key != key for each in _enclosables(seat)):
            raise Http404(
                "Your archives hold no such report or dossier. They are listed at papers/."
            )
        return copy_enclosable(seat, key).text


def _inbox(request: Request, game_id: int) -> Inbox:
    return inbox_of(seat_or_404(request, game_id))


def _other(inbox: Inbox, kingdom: str) -> Seat:
    if other := inbox.game.seats.exclude(pk=inbox.seat.pk).filter(kingdom=kingdom.upper()).first():
        return other
    raise Http404(say("Name another kingdom of this game, by its code."))


def _group(inbox: Inbox, kingdoms: str) -> LetterGroup:
    try:
        return inbox.group_of(kingdoms.split(JOINER))
    except Refusal as refusal:
        raise Http404(str(refusal)) from refusal


def _enclosables(seat: Seat) -> list[Enclosable]:
    return [Enclosable(*each) for _, group in enclosables_of(seat) for each in group]


def _inbox_summary(inbox: Inbox) -> InboxSummary:
    def ruler(each: Correspondent) -> OtherRuler:
        seat = each.seat
        return OtherRuler(
            seat.kingdom,
            seat.kingdom_name,
            each.unread,
            inbox.blocks(seat),
            each.bar,
            team_mate=seat in inbox.team_mates,
            ally=seat.kingdom in inbox.ties.allies,
        )

    def group(each: GroupThread) -> GroupSummary:
        return GroupSummary(
            kingdoms=sorted(seat.kingdom for seat in each.group.others),
            readers=sorted(seat.kingdom for seat in inbox.readers_in(each.group)),
            team=each.group.is_team,
            unread=each.unread,
            refusal=inbox.bar_to(each.group),
        )

    rulers = [ruler(each) for each in inbox.correspondents()]
    groups = [group(each) for each in inbox.groups()]
    return InboxSummary(rulers, inbox.unread_proclamations().count(), inbox.bar_to(None), groups)


def _thread(request: Request, query: Paging, inbox: Inbox, other: Addressee) -> Page[ShownLetter]:
    def show(letters: list[Letter]) -> list[ShownLetter]:
        fresh = inbox.mark_read(other, letters)
        return [_shown(letter, new=letter.pk in fresh) for letter in letters]

    return paged(request, query, inbox.thread(other), show)


def _send(inbox: Inbox, other: Addressee, body: LetterToSend) -> ShownLetter:
    form = LetterForm(inbox.seat, {"text": body.text, "enclose": body.enclose})
    text = require_valid(form)["text"]
    return _shown(writing.send(inbox, other, text, form.enclosure(), body.seal))


def _shown(letter: Letter, *, new: bool = False) -> ShownLetter:
    sender, recipient = letter.sender, letter.recipient
    return ShownLetter(
        id=letter.pk,
        sender=sender.seat.kingdom,
        recipient=recipient.seat.kingdom if recipient else None,
        readers=letter.reader_codes,
        earlier_ruler=bool(
            sender.ended_at or (recipient and recipient.ended_at and not letter.group)
        ),
        turn=letter.turn,
        sent_at=letter.sent_at,
        new=new,
        struck=letter.struck,
        text="" if letter.struck else letter.text,
        enclosure_title="" if letter.struck else letter.enclosure_title,
    )
