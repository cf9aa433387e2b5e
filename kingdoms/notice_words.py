"""A notice in the words of its own game, for lists that hold several games' notices."""

from games.models import Notice
from kingdoms.storage.setting import in_words_of


def notice_text(notice: Notice) -> str:
    """Select `game__setting` with the notices, or each will cost a query."""
    with in_words_of(notice.game):
        return notice.text
