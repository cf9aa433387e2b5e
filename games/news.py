"""Every kind of notice: the facts that are stored, and the words in which a reader is told.

A class's name and its fields' names are stored. See “Stored data” in docs/architecture.md.
"""

from datetime import timedelta, tzinfo
from typing import Any

import msgspec
from django.template.loader import render_to_string

from games.motions import Motion
from games.news_base import News, NoticeKind
from games.time_words import DayRange, PaceRule, StopCause


class PlainText(News):
    """A GM's announcement, or any notice that release 1.0.0 stored."""

    kind = NoticeKind.ANNOUNCEMENT
    words = "{text}"
    text: str


# Reports and reminders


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


# Receipts. Each item of their lists is a written order or a typed line, with any remarks below it.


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


# Letters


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


# Deadlines


class DeadlineMoved(News):
    kind = NoticeKind.DEADLINE
    words = "The GM has moved the deadline."


class DeadlineExtendedByVote(News):
    kind = NoticeKind.DEADLINE
    words = "The players voted to extend the deadline by {span}."
    span: timedelta


class PaceChanged(News):
    kind = NoticeKind.DEADLINE
    words = "{pace}."
    pace: PaceRule


class HolidayAdded(News):
    kind = NoticeKind.DEADLINE
    words = "No deadline will fall in the holiday of {days}."
    days: DayRange


class HolidayCancelled(HolidayAdded):
    words = "The holiday of {days} is cancelled."


class GamePaused(News):
    kind = NoticeKind.DEADLINE
    words = "The game is paused. {reason}"
    reason: str

    def without_deadline(self) -> str:
        return super().without_deadline().strip()


class GameResumed(News):
    kind = NoticeKind.DEADLINE
    words = "The game goes on."


class ClockSetBack(News):
    kind = NoticeKind.DEADLINE
    words = "The server’s clock was set back."


class TimeGivenBack(News):
    kind = NoticeKind.DEADLINE
    words = "{cause.label} for {span}, and you have that time back."
    cause: StopCause
    span: timedelta


# Seats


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


# Votes


class VoteNews(News):
    kind, route = NoticeKind.VOTE, "lobby:votes"


class VoteProposed(VoteNews):
    words = "{kingdom} proposes to {motion}."
    kingdom: str
    motion: Motion


class VoteCarried(VoteNews):
    words = "The vote to {motion} has carried, with {ayes} for and {noes} against."
    motion: Motion
    ayes: int
    noes: int


class VoteFailed(VoteCarried):
    words = "The vote to {motion} has failed, with {ayes} for and {noes} against."


class VoteLapsed(VoteNews):
    words = "The vote to {motion} has lapsed. {why}"
    motion: Motion
    why: str


class VoteWithdrawn(VoteNews):
    words = "The proposal to {motion} has been withdrawn."
    motion: Motion


# What a GM has done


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


# What an organiser has done


class OrganiserNews(News):
    kind, route = NoticeKind.ANNOUNCEMENT, "lobby:game"


class OfficeInherited(OrganiserNews):
    words = "You are now this game’s organiser, and can run it from its page."


class OrganiserChanged(OrganiserNews):
    words = "The game has a new organiser."


class OrganiserAnnounced(OrganiserNews):
    words = "The organiser writes: {text}"
    text: str


class OrganiserStarted(OrganiserNews):
    words = "The organiser has started the game without waiting for more players."


class OrganiserChangedOptions(OrganiserNews):
    words = "The organiser has changed the game’s options: {options}."
    options: list[str]


class OrganiserAddedSeats(OrganiserNews):
    words = "The organiser has made room for {size} players."
    size: int


class InvitationRenewed(OrganiserNews):
    words = "The organiser has renewed the invitation link. The new one is on the game’s page."


class EntrantRemoved(OrganiserNews):
    words = "The organiser has removed a player."


class RemovedByOrganiser(News):
    kind = NoticeKind.SEAT
    words = "The organiser has removed you from the game “{name}” before it began."
    name: str


class OrganiserDeletedGame(GameDeleted):
    words = "The organiser has deleted the game “{name}”."


class OrganiserMovedDeadline(DeadlineMoved):
    words = "The organiser has moved the deadline."


class OrganiserChangedPace(PaceChanged):
    words = "The organiser has changed the pace. {pace}."


class OrganiserResumed(GameResumed):
    words = "The organiser has resumed the game."


class ChatStopped(OrganiserNews):
    words = "The game’s Discord or Slack channel takes no more posts. Its page says what to do."


class HostWasTold(News):
    """Trouble that holds up a game, and that its organiser can do nothing about."""

    kind, route = NoticeKind.TROUBLE, "lobby:game"
    words = "A fault on the server is holding up the game. The site’s host has been told."


# Trouble, for GMs and hosts


class NewsForGms(News):
    kind, route = NoticeKind.TROUBLE, "admin:games_game_change"


class GameDormant(News):
    kind, route = NoticeKind.TROUBLE, "lobby:game"
    words = (
        "Nobody is playing, so the game has paused on turn {turn}. It goes on by itself when a "
        "player saves a sheet or a newcomer sits down."
    )
    turn: int


class StartFailed(NewsForGms):
    words = (
        "The game could not be started, and will be tried again. The server’s log has the error."
    )


class TurnKeptFailing(NewsForGms):
    words = "Turn {turn} failed {times} times."
    turn: int
    times: int

    def text_in(self, zone: tzinfo) -> str:
        return f"{super().text_in(zone)} The game is paused; its console says more."


class TurnNeverFinished(TurnKeptFailing):
    words = "Turn {turn} was begun {times} times and never finished."


class TurnAwaitsDisk(NewsForGms):
    words = "The server’s disk is full. Turn {turn} will run when the host has made room."
    turn: int


class TurnAwaitsMailbox(NewsForGms):
    words = (
        "Turn {turn} is waiting, because the mailbox cannot be read and may hold orders "
        "for it. It will run by itself once the mailbox has been read, so ask the host to look at "
        "that. “Run turn” runs it without those orders."
    )
    turn: int


class MessageSetAside(NewsForGms):
    words = (
        "A message in the orders mailbox (IMAP UID {uid}) failed three times and has been set "
        "aside. It may hold orders, and no turn waits for it. The server’s log has the error; "
        "to have it tried again, the host can take off its flag (star)."
    )
    uid: str


_CLOCK_STANDS = (
    "so players cannot hand in and the clock stands. Ask the host to look at it. "
    "Turn {turn} waits, and its players will get the lost time back."
)


class ClockStandsForWeb(NewsForGms):
    words = f"The web server is not answering, {_CLOCK_STANDS}"
    turn: int


class ClockStandsForDisk(ClockStandsForWeb):
    words = f"The server’s disk has no room for sheets, {_CLOCK_STANDS}"


class PlayersGivenTime(NewsForGms):
    words = "{cause.label} for {span}. The players of turn {turn} have been given that time back."
    cause: StopCause
    span: timedelta
    turn: int


def _with_subclasses(base: type[News]) -> list[type[News]]:
    return [base, *(each for sub in base.__subclasses__() for each in _with_subclasses(sub))]


# By the name under which each is stored.
CLASSES = {each.__name__: each for each in _with_subclasses(News)}


def load_news(facts: dict[str, Any]) -> News:
    return msgspec.convert(facts, CLASSES[facts["type"]])
