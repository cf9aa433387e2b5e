"""Queuing what has happened in each game since its channel was last told.

It reads only the public log and the chronicle, after they are committed, so no turn waits for it.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.models import Act, Game
from hyboria.chat.models import ChatChannel, ChatPost
from kingdoms.models import Chronicle

Kind = Act.Kind

POSTED_ACTS = (
    Kind.START,
    Kind.DEADLINE,
    Kind.PAUSE,
    Kind.RESUME,
    Kind.VOTE,
    Kind.TAKE_BACK,
    Kind.END,
)
WORTH_POSTING = timedelta(days=1)


def new_post(channel: ChatChannel, text: str, **fields: object) -> ChatPost:
    """Unsaved. A channel's posts share a lane, so they go in order."""
    expires_at = timezone.now() + WORTH_POSTING
    return ChatPost(
        channel=channel, text=text, lane=f"{channel.pk}", expires_at=expires_at, **fields
    )


def gather() -> None:
    game = OuterRef("game")
    acts = Act.objects.filter(game=game, kind__in=POSTED_ACTS, pk__gt=OuterRef("last_act"))
    pages = Chronicle.objects.filter(game=game, pk__gt=OuterRef("last_chronicle"))
    behind = ChatChannel.objects.exclude(address="").filter(Exists(acts) | Exists(pages))
    for channel in behind.select_related("game"):
        _catch_up(channel)


@transaction.atomic
def _catch_up(channel: ChatChannel) -> None:
    game = channel.game
    # In this order, so that a game's end is never found without its last turn.
    acts = list(game.acts.filter(kind__in=POSTED_ACTS, pk__gt=channel.last_act).order_by("pk"))
    pages = list(game.chronicles.filter(pk__gt=channel.last_chronicle).defer("data").order_by("pk"))
    unclaimed = ChatChannel.objects.filter(
        pk=channel.pk, last_act=channel.last_act, last_chronicle=channel.last_chronicle
    )
    if not unclaimed.update(
        last_act=acts[-1].pk if acts else channel.last_act,
        last_chronicle=pages[-1].pk if pages else channel.last_chronicle,
    ):
        return
    dated = [_of_turn(channel, page) for page in pages] + [_of_act(channel, act) for act in acts]
    for _, post in sorted(dated, key=lambda each: (each[1].is_last, each[0])):
        post.save()


def _of_turn(channel: ChatChannel, page: Chronicle) -> tuple[datetime, ChatPost]:
    post = new_post(channel, f"Turn {page.turn} has run.", chronicle=page)
    following = channel.game.turns.filter(number=page.turn + 1).first()
    if following is None:
        return timezone.now(), post
    post.open_turn, post.deadline = following.number, following.deadline
    return following.opened_at, post


def _of_act(channel: ChatChannel, act: Act) -> tuple[datetime, ChatPost]:
    post = new_post(channel, _fit_to_post(channel.game, act), is_last=act.kind == Kind.END)
    post.open_turn, post.deadline = act.due_turn, act.due_at
    if act.kind == Kind.TAKE_BACK:
        turn = channel.game.current_turn()
        post.open_turn, post.deadline = turn.number, turn.deadline
    return act.at, post


def _fit_to_post(game: Game, act: Act) -> str:
    """The reason for a pause was typed by somebody, who may have put anything in it."""
    if act.kind == Kind.PAUSE and game.anonymous:
        return "The game is paused."
    return act.text.replace(game.invitation, "…")
