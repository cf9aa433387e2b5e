import os
import subprocess
import sys

import pytest

from engine.events.orders import Outcome
from hyboria.api.models import Token
from kingdoms.storage import report_of
from tests.support.games import MARCH, player, start, write
from tests.support.processes import ROOT

BOT = ROOT / "examples" / "bot.py"
# As that release gave it to players, who may still be running it.
FIRST_BOT = ROOT / "tests" / "fixtures" / "bot-1.0.0.py"


def bot(server, token, game, program=BOT):
    # -S hides every installed library.
    command = [sys.executable, "-I", "-S", program, server.url, str(game.pk)]
    environment = os.environ | {"HYBORIA_TOKEN": token, "no_proxy": "*"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("program", [BOT, FIRST_BOT], ids=lambda program: program.name)
def test_the_bot_finishes_a_sheet_and_plays_the_turn(live_server, program):
    game = start(("WEST",), solo=True, gms=[])
    write(game, "WEST", MARCH, ready=False)

    played = bot(live_server, Token.issue(player(game, "WEST"), "Bot"), game, program)

    assert played.returncode == 0, played.stderr
    assert game.current_turn().number == 2
    reported = {str(each.order) for each in report_of(game, "WEST").events_of(Outcome)}
    assert {MARCH, "WEST-1 Actively Rule"} <= reported


def test_the_bot_passes_on_what_the_server_says_is_wrong(live_server):
    played = bot(live_server, "hyb_mistyped", start())
    assert played.returncode == 1
    assert played.stderr.startswith("This token is mistyped")
