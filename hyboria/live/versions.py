"""The version of all that a reader's page watches, found with one query."""

import json
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

import psycopg
from django.db import connection
from django.utils.crypto import salted_hmac

from hyboria.live import watched

TOPICS = ("turn", "clock", "game", "players", "votes", "team", "letters", "notices", "games")
# No row has these ids. They stand for the real ones in the compiled query.
SOME_GAME, SOME_READER = -1, -2


@dataclass(frozen=True)
class PageVersion:
    digests: tuple[str, ...]  # one for each of `TOPICS`
    turn: int  # the one that is open or being run; 0 if there is none

    def __str__(self) -> str:
        return ".".join(self.digests)

    def changed_since(self, seen: str) -> list[str]:
        earlier = dict(zip(TOPICS, seen.split("."), strict=False))
        now = zip(TOPICS, self.digests, strict=True)
        return [topic for topic, digest in now if earlier.get(topic) != digest]


def version_for(reader: int, game: int | None) -> PageVersion:
    """A visitor is reader 0. The digests are keyed, so nobody can test a guess against one."""
    sql, blanks = _query(connection.vendor, in_a_game=game is not None)
    ids = {SOME_GAME: game, SOME_READER: reader}
    rows: dict[str, list[str]] = defaultdict(list)
    for topic, text in sorted(_fetch(sql, [ids.get(each, each) for each in blanks])):
        rows[topic].append(text)
    digests = (
        salted_hmac("live", f"{reader} {game} {topic} {rows[topic]}", algorithm="sha256")
        for topic in TOPICS
    )
    turn = json.loads(rows["turn"][0])[0] if rows["turn"] else 0
    return PageVersion(tuple(each.hexdigest()[:10] for each in digests), turn)


def _fetch(sql: str, values: list[Any]) -> list[tuple[str, str]]:
    """PostgreSQL takes far longer to plan it than to run it, so there it is prepared."""
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor != "postgresql":
            return list(cursor.execute(sql, values))
        return psycopg.Cursor(connection.connection).execute(sql, values, prepare=True).fetchall()


@cache
def _query(vendor: str, *, in_a_game: bool) -> tuple[str, tuple[Any, ...]]:
    """Compiled once for each kind of database: that takes many times as long as running it."""
    first, *rest = (
        watched.in_a_game(SOME_GAME, SOME_READER)
        if in_a_game
        else watched.across_games(SOME_READER)
    )
    return first.union(*rest, all=True).query.sql_with_params()
