"""One ruler's letters: what they may read, and to whom they may write."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Max, Prefetch, Q, QuerySet
from django.utils import timezone

from games.letters.models import Block, Letter, Writer
from games.models import Game, Notice, Seat, Tenure


@dataclass(frozen=True)
class Ties:
    """What the kingdom's address requests and privacy option allow."""

    correspondents: frozenset[str]  # kingdoms' codes
    private: bool


@dataclass(frozen=True)
class Correspondent:
    seat: Seat
    bar: str  # why no letter can go there, if none can
    unread: int
    latest: int  # the id of the last letter either way, or 0


def letter_key(sender: Tenure) -> str:
    """How the key of a notice of this ruler's letter begins."""
    return f"letter:{sender.seat_id}:"


class Inbox:
    def __init__(self, seat: Seat, find_ties: Callable[[], Ties]) -> None:
        """`find_ties` loads the kingdom's View, so it is called only if they matter."""
        self.seat, self.game = seat, seat.game
        self._find_ties = find_ties
        reigns = Tenure.objects.filter(seat__game=self.game)
        self._seat_of = {tenure.pk: tenure.seat_id for tenure in reigns}
        self.rulers = {t.seat_id: t for t in reigns if t.player_id and not t.ended_at}
        # By player too: the seat may have changed hands since it was loaded.
        self.tenure = Tenure.objects.get(seat=seat, player=seat.player_id, ended_at=None)

    @cached_property
    def ties(self) -> Ties:
        return self._find_ties()

    @cached_property
    def writer(self) -> Writer:
        return Writer.objects.filter(tenure=self.tenure).first() or Writer(tenure=self.tenure)

    @cached_property
    def _blocks(self) -> set[tuple[int, int]]:
        mine = Block.objects.filter(Q(blocker=self.tenure) | Q(blocked=self.tenure))
        return set(mine.values_list("blocker", "blocked"))

    @property
    def closed(self) -> str:
        """Why this ruler can write to nobody at all, if so."""
        if self.game.contact == Game.Contact.NONE:
            return "This game allows no contact between players. Your envoys speak for you."
        if self.writer.silenced:
            return "The GM has barred you from writing letters in this game."
        return ""

    @property
    def is_private(self) -> bool:
        return self.game.contact == Game.Contact.BY_REQUEST and self.ties.private

    def blocks(self, other: Seat) -> bool:
        ruler = self.rulers.get(other.pk)
        return ruler is not None and (self.tenure.pk, ruler.pk) in self._blocks

    def bar_to(self, other: Seat | None) -> str:
        """Why no letter can go to a kingdom or, given None, to the herald. Blank if one can."""
        if self.closed:
            return self.closed
        if other is None:
            private = "You have taken the privacy option, so the herald does not cry for you."
            return private if self.is_private else ""
        name = other.kingdom_name
        if other.pk not in self.rulers:
            return f"The computer rules {name}, and reads no letters. It does answer offers."
        if self.blocks(other):
            return f"You have blocked {name}. Unblock it to write."
        if not self._knows(other):
            if self.is_private:
                return f"You have taken the privacy option, so you cannot write to {name}."
            return f"To write to {name}, first make an address request on your command sheet."
        if (self.rulers[other.pk].pk, self.tenure.pk) in self._blocks:
            return f"{other.title} accepts no letters from you."
        return ""

    def _knows(self, other: Seat) -> bool:
        return self.game.contact == Game.Contact.OPEN or other.kingdom in self.ties.correspondents

    def correspondents(self) -> list[Correspondent]:
        """Every other kingdom that has a player or has had a letter, the latest letter first."""
        own = Letter.objects.filter(Q(sender=self.tenure) | Q(recipient=self.tenure))
        waiting = Count("pk", filter=Q(recipient=self.tenure, read_at=None))
        ways = own.exclude(recipient=None).values_list("sender", "recipient")
        last, unread, found = Counter[int](), Counter[int](), []
        for sender, recipient, newest, count in ways.annotate(Max("pk"), count=waiting).order_by():
            seat = self._seat_of.get(recipient if sender == self.tenure.pk else sender, 0)
            last[seat] = max(last[seat], newest)
            unread[seat] += count
        for other in self.game.seats.exclude(pk=self.seat.pk).select_related("player"):
            if last[other.pk] or other.pk in self.rulers:
                bar = self.bar_to(other)
                found.append(Correspondent(other, bar, unread[other.pk], last[other.pk]))
        return sorted(found, key=lambda each: (-each.latest, each.seat.title))

    def thread(self, other: Seat | None) -> QuerySet[Letter]:
        """The letters to and from a kingdom or, given None, the board; the latest first."""
        if other is None:
            return self._letters(self._on_the_board())
        theirs = [tenure for tenure, seat in self._seat_of.items() if seat == other.pk]
        there = Q(sender=self.tenure, recipient__in=theirs)
        return self._letters(there | Q(sender__in=theirs, recipient=self.tenure))

    def readable(self) -> QuerySet[Letter]:
        own = Q(sender=self.tenure) | Q(recipient=self.tenure)
        return self._letters(own | self._on_the_board())

    def unread_proclamations(self) -> QuerySet[Letter]:
        board = Letter.objects.filter(self._on_the_board(), struck=False)
        return board.filter(pk__gt=self.writer.board_read_to).exclude(sender=self.tenure)

    def mark_read(self, other: Seat | None, shown: list[Letter]) -> set[int]:
        """Returns the ids of those that had not been read before."""
        ids, now = [letter.pk for letter in shown], timezone.now()
        if other is None:
            fresh = set(self.unread_proclamations().filter(pk__in=ids).values_list("pk", flat=True))
            if fresh:
                Writer.objects.update_or_create(
                    tenure=self.tenure, defaults={"board_read_to": max(fresh)}
                )
            return fresh
        unread = [each for each in shown if each.recipient == self.tenure and not each.read_at]
        if unread:
            Letter.objects.filter(pk__in=[each.pk for each in unread]).update(read_at=now)
            told = Notice.objects.filter(user=self.seat.player_id, read_at=None)
            told.filter(key__startswith=letter_key(unread[0].sender)).update(read_at=now)
        return {each.pk for each in unread}

    def _on_the_board(self) -> Q:
        blocked = Block.objects.filter(blocker=self.tenure).values("blocked")
        heeded = Tenure.objects.filter(seat__game=self.game).exclude(pk__in=blocked)
        return Q(recipient=None, sender__in=heeded)

    def _letters(self, which: Q) -> QuerySet[Letter]:
        # Joined, these would be sorted with every letter of a thread, and not only those shown.
        rulers = Tenure.objects.select_related("seat", "player")
        related = (Prefetch(end, rulers) for end in ("sender", "recipient"))
        return Letter.objects.filter(which).prefetch_related(*related).defer("enclosure")
