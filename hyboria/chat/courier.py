"""How a queued post is worded, and what follows from the service's answer."""

from zoneinfo import ZoneInfo

import msgspec
from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from games import news
from games.notices import tell_gms
from games.time_words import Deadline
from hyboria import __version__
from hyboria.chat.formats import ChatMessage, address_to_post_to, body_for, is_discord
from hyboria.chat.gathering import gather
from hyboria.chat.models import ChatChannel, ChatPost, ChatTrouble
from hyboria.outbound.guard import ServiceKind
from hyboria.outbound.posting import ServiceAnswer
from hyboria.outbound.queue import Courier, Payload, PostOutcome
from kingdoms.reporting.document import chronicle_sentences
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.storage import chronicle_of, scenario_of


def _compose(post: ChatPost) -> Payload:
    game, address = post.channel.game, post.channel.address
    page = reverse("lobby:game", args=[game.pk])
    message = ChatMessage(
        title=game.name,
        text=post.text,
        news=_public_news(post),
        due=None if post.open_turn is None else Deadline(post.open_turn, post.deadline),
        zone=ZoneInfo(game.time_zone),
        link=f"{settings.SITE_URL}{page}" if settings.HYBORIA_URL_IS_SET else "",
    )
    headers = {"Content-Type": "application/json"}
    if is_discord(address):  # which may block a program that names itself in any other way
        headers["User-Agent"] = f"DiscordBot ({settings.SITE_URL}, {__version__})"
    return Payload(msgspec.json.encode(body_for(address, message)), headers)


def _public_news(post: ChatPost) -> list[str]:
    if post.chronicle is None:
        return []
    game, turn = post.channel.game, post.chronicle.turn
    writer = ProseWriter(scenario_of(game), None, plain=True, variant=turn)
    return chronicle_sentences(writer, chronicle_of(game, [turn]).get(turn, ()))


def _finished(post: ChatPost, outcome: PostOutcome, answer: ServiceAnswer | None) -> None:
    channel = ChatChannel.objects.filter(pk=post.channel_id)
    if post.is_last:
        channel.delete()  # a secret that is no longer needed is not kept
    elif outcome == PostOutcome.SENT:
        channel.update(posted_at=timezone.now(), trouble="")
    elif outcome == PostOutcome.GONE:
        _stop(post.channel, ChatTrouble.GONE)
    elif outcome == PostOutcome.GIVEN_UP:
        channel.update(trouble=ChatTrouble.SILENT)
    elif answer is None:
        channel.update(trouble=ChatTrouble.BARRED)
    elif answer.status in (401, 403):
        _stop(post.channel, ChatTrouble.FORBIDDEN)
    else:
        channel.update(trouble=ChatTrouble.REJECTED)


def _stop(channel: ChatChannel, trouble: ChatTrouble) -> None:
    """Discord bans a server that keeps posting to a webhook after such an answer."""
    ChatChannel.objects.filter(pk=channel.pk).update(address="", trouble=trouble)
    channel.posts.all().delete()
    tell_gms(channel.game, news.ChatStopped())


CHAT = Courier(
    kind=ServiceKind.CHAT,
    gather=gather,
    rows=lambda: ChatPost.objects.select_related("channel__game"),
    address=lambda post: address_to_post_to(post.channel.address),
    compose=_compose,
    finished=_finished,
)
