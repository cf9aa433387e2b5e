"""The CPU that a live page's poll costs when nothing has changed, as a Markdown table.

python -m benchmarks.polling [--keep FILE]
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast
from wsgiref.util import setup_testing_defaults

from benchmarks.load.parts import make_sample
from benchmarks.load.plan import LoadRow
from benchmarks.sites import embedded_site, hosted_site, in_own_process
from benchmarks.stopwatch import timed

if TYPE_CHECKING:
    from games.models import Game

TURN = 40
POLLS = 2000
LETTERS_A_TURN = 4  # from each player, and each of them proclaims on every tenth turn
NOTICES_A_TURN = 5  # to each player, who has read none of the last tenth
MOST_CPU = 3.0  # milliseconds


def fill(game: "Game") -> None:
    """Give the computer's game what its players would have left in it."""
    from django.utils import timezone

    from games import news
    from games.letters.models import Letter
    from games.models import HandIn, Notice, Tenure
    from games.notices import notice_for
    from games.votes.models import Ballot, Vote
    from orders.models import Sheet

    rulers = list(Tenure.objects.filter(seat__game=game, ended_at=None).select_related("seat"))
    last = game.current_turn().number
    for turn in game.turns.all():
        read_at = timezone.now() if turn.number < 0.9 * last else None
        for place, ruler in enumerate(rulers):
            HandIn.objects.get_or_create(turn=turn, seat=ruler.seat)
            Sheet.objects.get_or_create(turn=turn, kingdom=ruler.seat.kingdom)
            to: list[Tenure | None] = [rulers[place - n - 1] for n in range(LETTERS_A_TURN)]
            Letter.objects.bulk_create(
                Letter(sender=ruler, recipient=each, turn=turn.number, read_at=read_at)
                for each in to + [None] * (turn.number % 10 == 0)
            )
            told = news.ReportReady(turn.number)
            notices = [notice_for(ruler.player_id or 0, game, told) for _ in range(NOTICES_A_TURN)]
            for notice in notices:
                notice.read_at = read_at
            Notice.objects.bulk_create(notices)
    for place, ruler in enumerate(rulers):
        game.seats.filter(pk=ruler.seat_id).update(team=place % 2 + 1)
    vote = Vote.objects.create(
        game=game, turn=last, kind="pause", span=timedelta(days=1), proposer=rulers[0]
    )
    Ballot.objects.bulk_create(Ballot(vote=vote, voter=each, agreed=True) for each in rulers[::3])


def measure(sample_file: Path, hosted: bool) -> list[LoadRow]:
    with hosted_site() if hosted else embedded_site() as site:
        site.adopt()
        from django.db import connection

        from benchmarks.load import sample
        from games.models import User
        from games.seating import seat_player
        from hyboria.application import make_application
        from tests.support.http_player import session_of

        game = sample.install(sample_file)
        for seat in game.seats.filter(player=None):  # the fallen keep their players, too
            seat.fallen = False
            seat.save()
            seat_player(game, seat.kingdom, User.objects.create_user(seat.kingdom.lower()))
        fill(game)
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE" if hosted else "SELECT 1")  # as PostgreSQL soon would
        players = User.objects.filter(seats__game=game)
        poll = partial(_poll, make_application(), session_of(players[0]), players[0].pk)
        where = (
            f"{connection.display_name}, {len(players)} players, turn {game.current_turn().number}"
        )
        pages = {"a game’s page": f"/games/{game.pk}/live/", "My games": "/live/"}
        return [_row(f"{name}: {where}", partial(poll, path)) for name, path in pages.items()]


def _poll(application: Any, session: str, reader: int, path: str, seen: str) -> dict[str, Any]:
    """Through every middleware, as the web server would call it."""
    environ = {
        "PATH_INFO": path,
        "QUERY_STRING": f"reader={reader}&seen={seen}",
        "HTTP_COOKIE": f"sessionid={session}",
        "HTTP_ACCEPT_ENCODING": "identity",
    }
    setup_testing_defaults(environ)
    response = application(environ, lambda *_: None)
    body = b"".join(response)
    response.close()
    return cast(dict[str, Any], json.loads(body))


def _row(name: str, poll: Callable[[str], dict[str, Any]]) -> LoadRow:
    seen = poll("")["seen"]

    def keep_polling() -> None:
        for _ in range(POLLS):
            assert poll(seen)["changed"] == []

    before = _database_cpu()
    site = 1000 * timed(keep_polling).cpu / POLLS
    database = 1000 * (_database_cpu() - before) / POLLS
    figure = f"{site + database:.1f} ms" + (f", {database:.1f} in the database" if database else "")
    return LoadRow(f"From {name}", figure, f"{MOST_CPU:g} ms", site + database <= MOST_CPU)


def _database_cpu() -> float:
    """Seconds used by the PostgreSQL process that serves our connection. It needs Linux."""
    from django.db import connection

    if connection.vendor == "sqlite":
        return 0
    process = connection.connection.info.backend_pid
    return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks.polling", description="The cost of a poll.")
    parser.add_argument("--keep", type=Path, help="a file in which the sample game is kept")
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as folder:
        game = (kept or Path(folder, "sample.hyboria")).resolve()
        if not game.exists():
            in_own_process(make_sample, game, TURN)
        rows = [row for hosted in (False, True) for row in in_own_process(measure, game, hosted)]
    print("| An unchanged answer | CPU | Target | |\n|---|---|---|---|", *rows, sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
