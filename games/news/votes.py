"""Notices of the players’ votes."""

from games.motions import Motion
from games.news.base import News, NoticeKind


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
