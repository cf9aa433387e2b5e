"""What a push says. It shows on a locked screen, so it says less than the notice's page."""

import msgspec
from django.urls import reverse
from django.utils.text import Truncator

from games.models import Notice
from games.news import News, NoticeKind, load_news
from kingdoms.storage.setting import in_words_of

PUSHED_KINDS = [kind for kind in NoticeKind if kind not in (NoticeKind.RECEIPT, NoticeKind.TIDYING)]
# The facts in words that the site itself chose, and a game's name. Any other text in a notice
# may be a player's name, or typed by someone, and is left for the page.
TOLD_FACTS = {"kingdom", "kingdoms", "winner", "name", "options", "cause", "why"}
LONGEST_TITLE, LONGEST_BODY = 80, 400  # characters; a push holds under 4,000 bytes


class PushWords(msgspec.Struct):
    """As the service worker reads it."""

    title: str
    body: str
    url: str
    tag: str  # a notification replaces the last with the same tag
    reload: bool = False  # a window that is open at the address shows something older


def words_for(notice: Notice | None, tag: str) -> PushWords:
    if notice is None:
        body = "This is a test. Word of your games will come like this."
        return PushWords("Hyboria", body, reverse("push:devices"), tag)
    game = notice.game
    url = notice.url or (reverse("lobby:game", args=[game.pk]) if game else reverse("mail:notices"))
    news = load_news(notice.facts)
    if "reason" in news.__struct_fields__:  # a pause reads well without it
        news = msgspec.structs.replace(news, reason="")
    if _holds_other_text(news):
        body, url = f"{news.kind.label}. Open it to read more.", reverse("mail:notices")
    else:
        with in_words_of(game):
            body = news.text_in(notice.user.zone_for(game))
    # Combining marks count for nothing in Truncator, but they do in the size of a push.
    title = Truncator(game.name if game else "Hyboria").chars(LONGEST_TITLE)
    body = Truncator(body).chars(LONGEST_BODY)[:LONGEST_BODY]
    return PushWords(title[:LONGEST_TITLE], body, url, tag, notice.kind == NoticeKind.REPORT)


def _holds_other_text(news: News) -> bool:
    return any(
        fact and isinstance(fact, str | list) and name not in TOLD_FACTS
        for name, fact in msgspec.structs.asdict(news).items()
    )
