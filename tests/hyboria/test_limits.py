"""Limits, from both sides, and what the worst input within them costs.

The others are tried where they are kept: declarations in tests/orders/test_writing.py, letters in
tests/games/letters/, notes in tests/kingdoms/views/, and sign-in in tests/games/accounts/.
"""

import gzip
import resource
import subprocess

import pytest
from django.test import Client

from games.letters import writing
from games.letters.models import Letter
from games.letters.postbag import Postbag
from games.models import Game, User
from games.refusal import Refusal
from hyboria.export.reading import read_records
from hyboria.export.records import MB
from orders.rules.written.decoding import NotOrdersError
from orders.rules.written.parsing import parse
from tests.support.games import PASSWORD, account, seat, start
from tests.support.processes import HYBORIA, site_environment

KB = 1024
MOST_SECONDS, MOST_MEMORY = 30, 180 * MB  # of the processor's time; less than one whole import


def capped(*arguments):
    """The `hyboria` command, which the system ends if it takes too long or too much memory."""

    def set_caps():
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))

    return subprocess.run(
        [*HYBORIA, *map(str, arguments)],
        env=site_environment(),
        preexec_fn=set_caps,
        capture_output=True,
        text=True,
    )


def test_256_kb_of_the_most_tangled_orders_are_read_and_one_byte_more_is_not(tmp_path):
    tangles = ("(" * 1900, "WEST-1 " * 270, "Troops " + "1-9, " * 380, "a " * 950, '"_[' * 630)
    text = "".join(f"{tangle}\n" for tangle in tangles) * 26 + "Intent to Raid 7\n"
    (tmp_path / "orders").write_text(text.rjust(256 * KB, "\n"))

    result = capped("orders", "parse", tmp_path / "orders")

    assert (result.returncode, result.stdout) == (1, "Intent to Raid 7\n"), result.stderr[-500:]
    with pytest.raises(NotOrdersError, match="up to 256 KB"):
        parse(text.rjust(256 * KB + 1, "\n"))


def test_an_export_of_200_mb_is_looked_into_and_one_byte_more_is_not(tmp_path):
    def bomb(more):
        first = gzip.compress(b'{"hyboria_export":1}\n'.ljust(MB + more))
        (tmp_path / "bomb").write_bytes(first + gzip.compress(b" " * MB) * 199)
        return tmp_path / "bomb"

    assert "line 2 is over 8 MB long" in capped("verify", bomb(0)).stderr
    with pytest.raises(Refusal, match="over 200 MB unpacked"):
        read_records(bomb(1))


def test_twenty_sign_up_from_one_address_in_a_minute_and_no_more(db):
    forms = ({"username": f"player{number}", "password1": PASSWORD} for number in range(21))
    answers = [Client().post("/accounts/signup/", form).status_code for form in forms]
    assert answers == [302] * 20 + [429]
    assert User.objects.count() == 20


def test_the_way_into_the_admin_allows_four_wrong_passwords_and_not_five(db):
    def gets_in(name, wrong_tries):
        client, _ = Client(), account(name, is_staff=True)
        door = client.get("/admin/", follow=True).redirect_chain[-1][0]
        for password in [*["wrong"] * wrong_tries, PASSWORD]:
            client.post(door, {"login": name, "password": password})
        return client.get("/admin/").status_code == 200

    assert gets_in("forgetful", 4)
    assert not gets_in("besieged", 5)


def test_sixty_letters_go_in_an_hour_and_no_more(db):
    game = start(contact=Game.Contact.OPEN)
    bag, east = Postbag(seat(game, "WEST")), seat(game, "EAST")
    for number in range(60):
        writing.send(bag, east, f"Plea {number}")
    with pytest.raises(Refusal, match="60 letters"):
        writing.send(bag, east, "One more")
    assert Letter.objects.count() == 60
