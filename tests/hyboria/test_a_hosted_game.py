"""Thirty-six strangers play five turns on gunicorn, Celery, Redis and PostgreSQL, with no GM."""

import urllib.request
from datetime import timedelta
from urllib.parse import urlencode

from django.test import Client
from django.urls import reverse
from django.utils import timezone

from engine.advisers import rule
from engine.orders.sheet.context import SheetContext
from engine.scenarios import HYBORIA
from games.models import Game, Notice
from kingdoms.storage import report_turns, scenario_of, tuning_of, view_of
from orders.sheets import load_sheet, save_sheet
from tests.support.games import account
from tests.support.processes import wait_until
from turns.starting import form_game, read_game_files

CSRF = "x" * 32


class Player:
    """One account, signed in to the stack's web server."""

    def __init__(self, name, site, game):
        self.user, self.site, self.game = account(name), site, game
        client = Client()
        client.force_login(self.user)
        self.cookies = f"sessionid={client.cookies['sessionid'].value}; csrftoken={CSRF}"

    def ask(self, route, **form):
        request = urllib.request.Request(
            self.site + reverse(route, args=[self.game.pk]),
            urlencode(form, doseq=True).encode() if form else None,
            {"Cookie": self.cookies, "X-CSRFToken": CSRF},
        )
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as response:
            return response.read().decode()

    @property
    def seat(self):
        return self.game.seats.get(player=self.user)

    def write(self, number):
        """A full sheet, of the orders that the computer would give, saved and not marked ready."""
        game, seat = self.game, self.seat
        orders = rule(SheetContext(view_of(game, seat.kingdom), scenario_of(game), tuning_of(game)))
        save_sheet(seat, number, None, orders)

    def hand_in(self, number):
        revision = load_sheet(self.seat, number).revision
        return self.ask("orders:save", turn=number, revision=revision, do="ready")


def let_the_clock_run_out(game, number, until):
    game.turns.filter(number=number).update(deadline=timezone.now(), dispatched_at=None)
    wait_until(lambda: until(game.turns.get(number=number)), f"the deadline of turn {number}")


def test_five_deadlines_with_some_late_some_silent_and_one_replaced(hosted, settings):
    settings.SECRET_KEY = hosted.environment["HYBORIA_SECRET_KEY"] = "shared-with-the-stack" * 3
    game = Game(
        name="Strangers",
        seed="thirty-six strangers",
        listed=True,
        allotment="draw",
        interval=timedelta(days=7),
        grace=timedelta(hours=12),
    )
    gm = account("gm", is_staff=True)
    form_game(game, read_game_files(HYBORIA), [gm])
    hosted.start("web", "worker", "worker-2", "beat")
    players = [Player(f"player{n}", hosted.url, game) for n in range(36)]
    standby = Player("standby", hosted.url, game)
    vanished, silent, tardy, *others = players
    late, punctual = others[:2], others[2:]

    for player in players:
        player.ask("lobby:wish", wish=["AQUI", "STYG"])
    wait_until(game.turns.exists, "the full game to start")
    assert game.seats.held().count() == 36
    standby.ask("lobby:stand_by", go="on")
    deserted = vanished.seat.kingdom

    for number in range(1, 6):
        if number == 4:
            assert deserted in standby.ask("lobby:game")
            assert standby.user.notices.get().text.count(vanished.seat.kingdom_name) == 1
            assert "<h2>You rule" in standby.ask("lobby:take", kingdom=deserted)
            punctual.append(standby)
        writers = [*punctual, *([] if number == 2 else [tardy])]
        for player in writers:
            player.write(number)
        let_the_clock_run_out(game, number, until=lambda turn: turn.grace_granted)
        for player in late:
            player.hand_in(number)
        let_the_clock_run_out(game, number, until=lambda turn: turn.state == "done")
        if number == 2:
            assert "has already been run" in tardy.hand_in(number)

        sheets = game.turns.get(number=number).snapshot.submissions()
        for player in writers:
            assert (
                list(sheets[player.seat.kingdom].orders) == load_sheet(player.seat, number).orders
            )
        assert all(sheets[player.seat.kingdom].handed_in for player in late)
        assert sheets[silent.seat.kingdom].orders == ()

    turns = list(game.turns.values_list("state", "failures", "takeovers"))
    assert turns == [("done", 0, 0)] * 5 + [("open", 0, 0)]
    missed = {player: player.user.tenures.get().missed_turns for player in [*players, standby]}
    assert {player: turns for player, turns in missed.items() if turns} == {
        vanished: [1, 2, 3],
        silent: [1, 2, 3, 4, 5],
        tardy: [2],
    }
    assert game.seats.get(on_offer=True) == silent.seat
    assert report_turns(game, deserted) == [0, 1, 2, 3, 4, 5]
    assert standby.seat.kingdom_name in standby.ask("kingdoms:report")
    reports = game.notices.filter(kind=Notice.Kind.REPORT, facts__type="ReportReady")
    assert (reports.count(), reports.filter(user=vanished.user).count()) == (5 * 36, 3)
    assert not gm.acts.exists()
    assert not gm.notices.exists()
