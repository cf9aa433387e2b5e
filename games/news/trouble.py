"""Notices of trouble, for GMs and hosts."""

from datetime import timedelta, tzinfo

from games.news.base import News, NoticeKind
from games.time_words import StopCause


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
