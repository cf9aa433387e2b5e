"""One ruler's letters: what they may read, and to whom they may write."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Max, Prefetch, Q, QuerySet
from django.utils import timezone

from games.letters.groups import JOINER, GroupThread, LetterGroup
from games.letters.models import Block, Letter, Writer
from games.models import Game, Notice, Seat, Tenure
from games.refusal import Refusal
from games.wording import say

Addressee = Seat | LetterGroup | None  # None is the herald's board


@dataclass(frozen=True)
class Ties:
    """What the kingdom's address requests and privacy option allow, and who its allies are."""

    correspondents: frozenset[str]  # kingdoms' codes
    private: bool
    allies: frozenset[str]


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

    @cached_property
    def others(self) -> list[Seat]:
        """The game's other kingdoms, by name."""
        seats = self.game.seats.exclude(pk=self.seat.pk).select_related("player")
        return sorted(seats, key=lambda seat: seat.title)

    @cached_property
    def team_mates(self) -> list[Seat]:
        return [seat for seat in self.others if self._is_team_mate(seat)] if self.seat.team else []

    def _is_team_mate(self, other: Seat) -> bool:
        return self.seat.team is not None and other.team == self.seat.team

    @property
    def team(self) -> LetterGroup | None:
        """It holds the computer's kingdoms too, so it stays the same as players come and go."""
        mates = tuple(self.team_mates)
        return LetterGroup(self.seat, mates, is_team=True) if len(mates) > 1 else None

    def group_of(self, kingdoms: Iterable[str]) -> LetterGroup:
        """This ruler's kingdom and those with these codes. Raises `Refusal`."""
        codes = {code.upper() for code in kingdoms} - {self.seat.kingdom}
        seats = [seat for seat in self.others if seat.kingdom in codes]
        if len(seats) < max(2, len(codes)):
            raise Refusal(say("Name two or more other kingdoms of this game, by their codes."))
        return LetterGroup(self.seat, tuple(seats), is_team=seats == self.team_mates)

    def readers_in(self, group: LetterGroup) -> list[Seat]:
        """The members to whom a letter would go now."""
        return [seat for seat in group.others if not self.bar_to(seat)]

    @cached_property
    def secret_allies(self) -> list[Seat]:
        """The allies with a player, but for team-mates, whom all the world knows."""
        ruled = (s for s in self.others if s.pk in self.rulers and not self._is_team_mate(s))
        return [seat for seat in ruled if seat.kingdom in self.ties.allies]

    def secret_allies_in(self, group: LetterGroup) -> list[Seat]:
        return [seat for seat in self.secret_allies if seat in group.others]

    @property
    def closed(self) -> str:
        """Why this ruler can write to nobody at all, if so."""
        if self.game.contact == Game.Contact.NONE and self.seat.team is None:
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

    def bar_to(self, other: Addressee) -> str:
        """Why no letter can go there: in a group, to any member. Blank if one can."""
        if self.closed:
            return self.closed
        if isinstance(other, LetterGroup):
            return (
                "" if self.readers_in(other) else say("No letter can go to any of these kingdoms.")
            )
        if self.game.contact == Game.Contact.NONE and not (other and self._is_team_mate(other)):
            return "This game allows no contact between players, except within a team."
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
        freely = self.game.contact == Game.Contact.OPEN or self._is_team_mate(other)
        return freely or other.kingdom in self.ties.correspondents

    def correspondents(self) -> list[Correspondent]:
        """Every other kingdom that has a player or has had a letter, the latest letter first."""
        own = Letter.objects.filter(Q(sender=self.tenure) | Q(recipient=self.tenure))
        waiting = Count("pk", filter=Q(recipient=self.tenure, read_at=None))
        ways = own.filter(group="").exclude(recipient=None).values_list("sender", "recipient")
        last, unread, found = Counter[int](), Counter[int](), []
        for sender, recipient, newest, count in ways.annotate(Max("pk"), count=waiting).order_by():
            seat = self._seat_of.get(recipient if sender == self.tenure.pk else sender, 0)
            last[seat] = max(last[seat], newest)
            unread[seat] += count
        for other in self.others:
            if last[other.pk] or other.pk in self.rulers:
                bar = self.bar_to(other)
                found.append(Correspondent(other, bar, unread[other.pk], last[other.pk]))
        return sorted(found, key=lambda each: (-each.latest, each.seat.title))

    def groups(self) -> list[GroupThread]:
        """The team, if it has another player, and then each group that has had a letter."""
        own = Letter.objects.filter(self._own()).exclude(group="").values_list("group")
        waiting = Count("pk", filter=Q(recipient=self.tenure, read_at=None))
        found = [
            GroupThread(self.group_of(key.split(JOINER)), unread, latest)
            for key, latest, unread in own.annotate(Max("pk"), count=waiting).order_by()
        ]
        team = self.team
        has_players = any(seat.pk in self.rulers for seat in self.team_mates)
        if team and has_players and not any(each.group.is_team for each in found):
            found.append(GroupThread(team, 0, 0))
        return sorted(found, key=lambda each: (not each.group.is_team, -each.latest))

    def _own(self) -> Q:
        return Q(sender=self.tenure, copy=0) | Q(recipient=self.tenure)

    def thread(self, other: Addressee) -> QuerySet[Letter]:
        """The letters to and from a kingdom, within a group or on the board; the latest first."""
        if isinstance(other, LetterGroup):
            return self._letters(self._own()).filter(group=other.key)
        if other is None:
            return self._letters(self._on_the_board())
        theirs = [tenure for tenure, seat in self._seat_of.items() if seat == other.pk]
        there = Q(sender=self.tenure, recipient__in=theirs)
        return self._letters(there | Q(sender__in=theirs, recipient=self.tenure)).filter(group="")

    def readable(self) -> QuerySet[Letter]:
        own = Q(sender=self.tenure) | Q(recipient=self.tenure)
        return self._letters(own | self._on_the_board())

    def unread_proclamations(self) -> QuerySet[Letter]:
        board = Letter.objects.filter(self._on_the_board(), struck=False)
        return board.filter(pk__gt=self.writer.board_read_to).exclude(sender=self.tenure)

    def unread_among(self, other: Addressee, shown: list[Letter]) -> set[int]:
        """Their ids."""
        if other is None:
            on_the_page = self.unread_proclamations().filter(pk__in=[each.pk for each in shown])
            return set(on_the_page.values_list("pk", flat=True))
        return {each.pk for each in shown if each.recipient == self.tenure and not each.read_at}

    def mark_read(self, other: Addressee, shown: list[Letter]) -> set[int]:
        """Returns the ids of those that had not been read before."""
        fresh, now = self.unread_among(other, shown), timezone.now()
        if fresh and other is None:
            read_to = {"board_read_to": max(fresh)}
            Writer.objects.update_or_create(tenure=self.tenure, defaults=read_to)
        elif fresh:
            Letter.objects.filter(pk__in=fresh).update(read_at=now)
            sender = next(each.sender for each in shown if each.pk in fresh)
            key = other.notice_key if isinstance(other, LetterGroup) else letter_key(sender)
            told = Notice.objects.filter(user=self.seat.player_id, read_at=None)
            told.filter(key__startswith=key).update(read_at=now)
        return fresh

    def _on_the_board(self) -> Q:
        blocked = Block.objects.filter(blocker=self.tenure).values("blocked")
        heeded = Tenure.objects.filter(seat__game=self.game).exclude(pk__in=blocked)
        return Q(recipient=None, sender__in=heeded)

    def _letters(self, which: Q) -> QuerySet[Letter]:
        # Joined, these would be sorted with every letter of a thread, and not only those shown.
        rulers = Tenure.objects.select_related("seat", "player")
        related = (Prefetch(end, rulers) for end in ("sender", "recipient"))
        return Letter.objects.filter(which).prefetch_related(*related).defer("enclosure")
