"""No page makes more queries than its ceiling in queries.txt, or more as the site grows.

For a new page, or one that is meant to make more, renew the file and read its difference:

    HYBORIA_TEST_RENEW=1 scripts/test tests/hyboria/test_queries.py
"""

import os
from copy import deepcopy
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.db.models import F
from django.test import Client

from games.letters.models import Letter
from games.models import Game, Notice, Seat, Tenure, User
from hyboria.api.models import Token
from hyboria.archive import hall
from kingdoms.models import Note
from tests.support import copies
from tests.support.games import run, seat
from tests.support.pages import visits
from turns.suggest import take_counsel

CEILINGS = Path(__file__).with_name("queries.txt")
# The one form that every player sends every few seconds.
SAVE = "/games/{game}/sheet/save/"
EDIT = {"revision": 0, "line": "d-new", "kind": "intent-to-raid", "province": 7}


class Counter:
    """Each request is rolled back, so that none depends on those before it."""

    def __init__(self, midgame):
        hall.record_results()
        self.keys, self.clients = midgame.keys, {"visitor": Client()}
        for part, user in midgame.people.items():
            self.clients[part] = Client(headers={"Authorization": f"Bearer {midgame.tokens[part]}"})
            self.clients[part].force_login(user)

    def every_page(self):
        counts = {f"{address} as {part}": self.count(address, part) for address, part in visits()}
        return {page: count for page, count in counts.items() if count is not None}

    def count(self, address, part):
        """None if it is no page. A second visit is counted, when the process's caches are full."""
        response, _ = self.visit(address, self.clients[part])
        return self.visit(address, self.clients[part])[1] if response.status_code == 200 else None

    def visit(self, address, client):
        queries, cookies = [], deepcopy(client.cookies)
        turn = Game.objects.get(pk=self.keys["game"]).current_turn().number

        def note(execute, sql, *rest):
            queries.append(sql)
            return execute(sql, *rest)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                if address == SAVE:
                    response = client.post(address.format(**self.keys), EDIT | {"turn": turn})
                    assert "unsaved" not in response.json()
                else:
                    response = client.get(address.format(**self.keys))
            transaction.set_rollback(True)
        client.cookies = cookies
        return response, sum("SAVEPOINT" not in sql for sql in queries)


@pytest.fixture
def counter(midgame):
    return Counter(midgame)


def ceilings():
    lines = (line.split(maxsplit=1) for line in CEILINGS.read_text().splitlines())
    return {page: int(count) for count, page in lines}


def test_no_page_makes_more_queries_than_its_ceiling(counter):
    counts = counter.every_page()
    if os.environ.get("HYBORIA_TEST_RENEW"):
        CEILINGS.write_text("".join(f"{counts[page]:3} {page}\n" for page in sorted(counts)))
    most = ceilings()
    assert counts.keys() == most.keys(), __doc__
    assert {page: count for page, count in counts.items() if count > most[page]} == {}, __doc__


@pytest.mark.long
def test_no_page_makes_more_queries_for_more_games_turns_and_letters(counter, midgame):
    """Against what each makes now, since a query for each row could hide under a ceiling."""
    before, people = counter.every_page(), User.objects.latest("pk").pk
    for key in ("game", "solo"):
        run(game := Game.objects.get(pk=midgame.keys[key]), 3)
        take_counsel(seat(game, "WEST"), game.current_turn().number)
    Seat.objects.update(on_offer=False)  # as before: a lone voter's page asks one thing more
    copies.write_again(Letter.objects.all(), 3)
    copies.multiply(3)
    # The copies go to the first accounts, so that each reader's own lists are longer too.
    owned = {Seat: "player", Tenure: "player", Note: "author", Token: "user"}
    for table, field in (owned | {Game.gms.through: "user"}).items():
        table.objects.update(**{field: (F(field) - 1) % people + 1})
    Notice.objects.update(user=(F("user") - 1) % people + 1, key=F("pk"))

    after = counter.every_page()

    assert {page: count for page, count in after.items() if count > before.get(page, 0)} == {}
    assert all("/battles/" in page for page in before.keys() - after.keys())  # it has been fought
