"""Sending, blocking and complaining."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from games import news
from games.accounts.limits import Limit, LimitReachedError
from games.letters.groups import LetterGroup, joined_codes
from games.letters.inbox import Addressee, Inbox, letter_key
from games.letters.models import Block, Complaint, Letter
from games.models import Seat, Tenure, User
from games.notices import tell
from games.refusal import Refusal

LETTERS = Limit("letters", 60, timedelta(hours=1))
PROCLAMATIONS = Limit("proclamations", 10, timedelta(hours=1))
COMPLAINTS = Limit("reports to the GM", 10, timedelta(days=1))


@dataclass(frozen=True)
class Enclosure:
    title: str
    text: str


@transaction.atomic
def send(
    inbox: Inbox,
    other: Addressee,
    text: str,
    enclosure: Enclosure | None = None,
    seal: UUID | None = None,
) -> Letter:
    """Write to a kingdom, the board, or all in a group who can be reached. Raises `Refusal`."""
    Tenure.objects.select_for_update(no_key=True).get(pk=inbox.tenure.pk)
    title = enclosure.title if enclosure else ""
    if earlier := inbox.tenure.letters_sent.filter(seal=seal or uuid4(), copy=0).first():
        if (earlier.text, earlier.enclosure_title) == (text, title):
            return earlier
        seal = None  # the writer went back to a used form, and wrote something else
    if bar := inbox.bar_to(other):
        raise Refusal(bar)
    draft = partial(
        Letter,
        sender=inbox.tenure,
        turn=inbox.game.current_turn().number,
        text=text,
        enclosure_title=title,
        enclosure=enclosure.text if enclosure else "",
        seal=seal or uuid4(),
    )
    if isinstance(other, LetterGroup):
        return _send_copies(inbox, other, draft)
    _spend(LETTERS if other else PROCLAMATIONS, inbox)
    letter = draft(recipient=inbox.rulers[other.pk] if other else None)
    letter.save()
    if letter.recipient:
        _announce(inbox, letter.recipient)
    return letter


def _send_copies(inbox: Inbox, group: LetterGroup, draft: Callable[..., Letter]) -> Letter:
    """Each reader counts against the limit, but the team counts as one.

    One notice serves for all of a group's letters until they are read.
    """
    readers = inbox.readers_in(group)
    for _ in {None if seat in inbox.team_mates else seat for seat in readers}:
        _spend(LETTERS, inbox)
    rulers = [inbox.rulers[seat.pk] for seat in readers]
    unread = Letter.objects.filter(recipient__in=rulers, group=group.key, read_at=None)
    told = set(unread.values_list("recipient", flat=True))
    first, *_ = Letter.objects.bulk_create(
        draft(recipient=ruler, group=group.key, readers=joined_codes(readers), copy=copy)
        for copy, ruler in enumerate(rulers)
    )
    tell(
        [ruler.player_id for ruler in rulers if ruler.pk not in told],
        inbox.game,
        news.LetterArrived(inbox.seat.kingdom_name),
        key=f"{group.notice_key}{first.pk}",
    )
    return first


def _announce(inbox: Inbox, recipient: Tenure) -> None:
    """One notice serves for all of a ruler's letters until they are read."""
    unread = recipient.letters_received.filter(sender=inbox.tenure, group="", read_at=None)
    first = unread.order_by("pk").values_list("pk", flat=True).first()
    key = f"{letter_key(inbox.tenure)}{first}"
    tell([recipient.player_id], inbox.game, news.LetterArrived(inbox.seat.kingdom_name), key=key)


def set_block(inbox: Inbox, other: Seat, blocked: bool) -> None:
    """A block is on the person, and does not pass to the kingdom's next player."""
    ruler = inbox.rulers.get(other.pk)
    if ruler is None:
        raise Refusal(f"The computer rules {other.kingdom_name}, and writes no letters.")
    if blocked:
        Block.objects.get_or_create(blocker=inbox.tenure, blocked=ruler)
    else:
        inbox.tenure.blocks.filter(blocked=ruler).delete()


@transaction.atomic
def complain(inbox: Inbox, letter: Letter, reason: str) -> None:
    """A second report reopens the first, and adds its reason. A mere repeat changes nothing."""
    complaint, made = Complaint.objects.select_for_update().get_or_create(
        letter=letter, complainant=inbox.tenure, defaults={"reason": reason}
    )
    says_more = reason and f"\n\n{reason}\n\n" not in f"\n\n{complaint.reason}\n\n"
    if says_more:
        complaint.reason = f"{complaint.reason}\n\n{reason}".lstrip()
    if made or says_more or complaint.settled:
        complaint.settled, complaint.made_at = False, timezone.now()
        complaint.save()
        _spend(COMPLAINTS, inbox)
        # A GM is not told to judge their own letter.
        gms = inbox.game.gms.exclude(pk=letter.sender.player_id or 0) or User.hosts()
        tell([gm.pk for gm in gms], inbox.game, news.LetterReported())


def _spend(limit: Limit, inbox: Inbox) -> None:
    if not limit.allows_key(f"user {inbox.seat.player_id}"):
        raise LimitReachedError(limit)
