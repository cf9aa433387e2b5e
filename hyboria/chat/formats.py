"""A post as each service wants it. People wrote parts of it, and that must stay text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from zoneinfo import ZoneInfo

from games.time_words import Deadline, describe_moment

DISCORD_LIMIT = 2000  # characters in a message
SLACK_LIMIT = 3000  # in one block
LONGEST_LINE = 400
SUPPRESS_EMBEDS = 1 << 2  # a flag of a Discord message

_DISCORD_PATH = re.compile(r"^/api(/v\d+)?/webhooks/")

GAP = "\N{ZERO WIDTH SPACE}"
# Where a gap stops a service from seeing a mention, a link or a domain's name.
_JOINTS = re.compile(r"(?<=@)|(?<=:)(?=\S)|(?<=\S\.)(?=[^\W\d])")
_MARKDOWN = re.compile(r"[\\*_~`|#\[\]]|^[-+]")
_ANGLES = str.maketrans("<>", "‹›")


@dataclass(frozen=True)
class ChatMessage:
    title: str
    text: str
    news: list[str]
    due: Deadline | None
    zone: ZoneInfo  # for a service that cannot show the reader's own time
    link: str  # blank if the site has no public address


def is_discord(address: str) -> bool:
    """By its path, which a service that imitates Discord shares."""
    return bool(_DISCORD_PATH.match(urlsplit(address).path))


def address_to_post_to(address: str) -> str:
    """Unless it is asked to wait, Discord answers that all is well even if it loses the post.

    With no version in the path it uses an old one, which gives Retry-After in milliseconds.
    """
    if not is_discord(address):
        return address
    parts = urlsplit(address)
    path = _DISCORD_PATH.sub("/api/v10/webhooks/", parts.path)
    query = urlencode(dict(parse_qsl(parts.query), wait="true"))
    return parts._replace(path=path, query=query).geturl()


def body_for(address: str, message: ChatMessage) -> dict[str, Any]:
    if is_discord(address):
        return _for_discord(message)
    if urlsplit(address).path.startswith("/services/"):
        return _for_slack(message)
    # Mattermost, Rocket.Chat and their like take Slack's `text`, and read it as Markdown.
    return {"text": _in_markdown(message, message.due.text_in(message.zone) if message.due else "")}


def _for_discord(message: ChatMessage) -> dict[str, Any]:
    due = _deadline(message, lambda at: f"<t:{at}:F> (<t:{at}:R>)")
    return {
        "content": _in_markdown(message, due),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }


def _for_slack(message: ChatMessage) -> dict[str, Any]:
    """People's words go in blocks of plain text, and only our own are read as markup."""
    title, text = _inert(message.title), _inert(message.text)
    told = _fitted([text], [f"• {_inert(line)}" for line in message.news], [], SLACK_LIMIT)
    at = message.due and message.due.at
    in_words = describe_moment(at, message.zone) if at else ""
    due = _deadline(message, lambda at: f"<!date^{at}^{{date_long}} at {{time}}|{in_words}>")
    blocks = [
        {"type": "header", "text": {"type": "plain_text", "text": title[:150], "emoji": False}},
        {"type": "section", "text": {"type": "plain_text", "text": told, "emoji": False}},
    ]
    if foot := "\n".join(filter(None, [due, message.link and f"<{message.link}|Open the game>"])):
        blocks.append({"type": "section", "text": {"type": "mrkdwn", "text": foot}})
    return {
        "text": f"{title}: {text}".replace("&", "&amp;"),  # for the phone's notification
        "mrkdwn": False,
        "blocks": blocks,
        "unfurl_links": False,
    }


def _in_markdown(message: ChatMessage, due: str) -> str:
    head = [f"**{_escaped(message.title)}**", _escaped(message.text)]
    news = [f"- {_escaped(line)}" for line in message.news]
    return _fitted(head, news, [due, message.link], DISCORD_LIMIT)


def _deadline(message: ChatMessage, in_readers_time: Callable[[int], str]) -> str:
    if message.due is None:
        return ""
    if message.due.at is None:
        return message.due.text_in(message.zone)
    return f"Turn {message.due.turn} is due on {in_readers_time(int(message.due.at.timestamp()))}."


def _fitted(head: list[str], news: list[str], foot: list[str], limit: int) -> str:
    """As much of the news as fits, in whole sentences. The deadline is never what is cut."""
    for kept in range(len(news), -1, -1):
        rest = [f"The chronicle has {len(news) - kept} more."] if kept < len(news) else []
        text = "\n".join(filter(None, [*head, *news[:kept], *rest, *foot]))
        if _length(text) <= limit:
            break
    return text


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def _inert(text: str) -> str:
    """On one line, with nothing that a service would take for a mention or a link."""
    line = " ".join(text.split()).translate(_ANGLES)
    line = line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…"
    return _JOINTS.sub(GAP, line)


def _escaped(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _inert(text))
