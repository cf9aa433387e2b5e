"""The load benchmark's checks can fail."""

from benchmarks.load import traffic
from benchmarks.load.due import not_run_once
from benchmarks.load.rush import WritingPlayer
from games.models import Game, Notice, Turn
from orders.sheets import load_sheet, save_sheet
from tests.support import copies
from tests.support.games import run, seat, start


def test_the_rush_notices_a_save_that_was_acknowledged_and_lost(live_server):
    game = start()
    west, east = (WritingPlayer(live_server.url, seat(game, code)) for code in ("WEST", "EAST"))
    for writer in (west, east):
        writer.player.open_sheet()
        for _ in range(2):
            writer.save()
    orders = load_sheet(east.seat).orders
    save_sheet(east.seat, 1, None, orders[:-1])
    east.revision += 1  # so that only the orders give it away
    run(game)
    west.save()

    turn = game.turns.get(number=1)
    assert (west.saves, west.too_late, west.is_in(turn)) == (2, True, True)
    assert not east.is_in(turn)


def test_a_live_page_learns_of_a_turn_and_its_player_then_reads_the_report(live_server):
    game = start()
    reader = traffic.ReadingPlayer(live_server.url, seat(game, "WEST"))
    reader.act()
    asked = []
    reader.script.browser.hooks["response"] = [lambda answer, **_: asked.append(answer.url)]
    reader.live.poll(reader.script)
    run(game)
    for _ in range(2):
        reader.live.poll(reader.script)
    reader.act()

    assert [url.split("/")[5] for url in asked] == ["live", "live", "report", "live"]
    assert ([each.kind for each in reader.answers], reader.turn_read) == (["report"] * 2, 2)


def test_a_game_is_run_once_only_if_it_is_run_at_the_first_attempt_and_no_further(game):
    Notice.objects.all().delete()
    copies.multiply(4)
    once, twice, taken_over, never = Game.objects.all()
    for each, turns in ((once, 1), (twice, 2), (taken_over, 1)):
        run(each, turns)
    Turn.objects.filter(game=taken_over).update(takeovers=1)

    assert not_run_once(1) == {twice.pk, taken_over.pk, never.pk}


def test_a_share_of_the_answers_is_counted_to_the_slowest_among_them():
    answers = [traffic.TimedRequest("map", seconds, "") for seconds in range(40, 0, -1)]

    assert [traffic.within(answers, share) for share in (0.5, 0.95, 1)] == [20_000, 38_000, 40_000]
