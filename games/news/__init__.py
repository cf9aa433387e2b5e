"""Every kind of notice: the facts that are stored, and the words in which a reader is told.

A class's name and its fields' names are stored. See “Stored data” in docs/architecture.md.
"""

from typing import Any

import msgspec

from games.news.abandoned import *  # noqa: F403
from games.news.base import News as News
from games.news.base import NoticeKind as NoticeKind
from games.news.deadlines import *  # noqa: F403
from games.news.gm import *  # noqa: F403
from games.news.letters import *  # noqa: F403
from games.news.organiser import *  # noqa: F403
from games.news.receipts import *  # noqa: F403
from games.news.reports import *  # noqa: F403
from games.news.seats import *  # noqa: F403
from games.news.trouble import *  # noqa: F403
from games.news.votes import *  # noqa: F403


def _with_subclasses(base: type[News]) -> list[type[News]]:
    return [base, *(each for sub in base.__subclasses__() for each in _with_subclasses(sub))]


# By the name under which each is stored.
CLASSES = {each.__name__: each for each in _with_subclasses(News)}


def load_news(facts: dict[str, Any]) -> News:
    return msgspec.convert(facts, CLASSES[facts["type"]])
