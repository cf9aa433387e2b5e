"""Notices of what an organiser has done, and for an organiser."""

from games.news.base import News, NoticeKind
from games.news.deadlines import DeadlineMoved, GameResumed, PaceChanged
from games.news.gm import GameDeleted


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


class WorldRedrawn(OrganiserNews):
    words = "The organiser has drawn the world again, for {size} players."
    size: int


class SeatRedrawn(WorldRedrawn):
    kind = NoticeKind.SEAT
    words = f"{WorldRedrawn.words} You keep your seat, and will rule {{kingdom}}."
    kingdom: str


class WishesCleared(WorldRedrawn):
    kind = NoticeKind.SEAT
    words = f"{WorldRedrawn.words} You are still in the draw, but must make your wishes again."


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
