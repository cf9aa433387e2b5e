"""The rush: a whole game's players read and save in the last minute before a deadline."""

import os
import time
from collections.abc import Callable
from datetime import timedelta
from itertools import cycle
from pathlib import Path

import requests
from django.utils import timezone

from benchmarks.load import sample, traffic
from benchmarks.load.plan import LoadRow, Plan, none_of
from benchmarks.sites import Site
from engine.advisers import rule
from engine.world.terms import KingdomCode
from games.models import Seat, Turn, User
from kingdoms.worlds import default_world
from orders.sheets import load_sheet, save_sheet
from orders.working_sheet import home_of
from orders.writing import OpenSheet
from turns.runner import run_now
from turns.starting import start_game

PLAYERS = 36
SHARE_OF_SAVES = 0.5
LEFT_TO_WRITE = 10  # orders: about as many saves as a minute holds
SECONDS_AFTER_THE_DEADLINE = 10  # in which the turn is run and its reports are read


class WritingPlayer(traffic.ReadingPlayer):
    """Finishes the sheet that the computer would write, and then has second thoughts."""

    def __init__(self, site: str, seat: Seat) -> None:
        super().__init__(site, seat)
        sheet = OpenSheet(seat)
        orders = list(dict.fromkeys(rule(sheet.context())))
        self.seat, self.to_write = seat, cycle(orders[-LEFT_TO_WRITE:])
        self.written = set(orders[:-LEFT_TO_WRITE])  # as the site has acknowledged it
        self.revision = save_sheet(seat, sheet.turn.number, None, orders[:-LEFT_TO_WRITE])
        self.turn, self.saves, self.too_late = sheet.turn.number, 0, False

    def pages(self) -> dict[str, Callable[[], object]]:
        return super().pages() | {"sheet": self.player.open_sheet}

    def go_on(self) -> None:
        still_open = self.turn_read == self.turn and not self.too_late
        if not (still_open and self.dice.random() < SHARE_OF_SAVES):
            super().go_on()
        elif self.player.turn == self.turn:
            self.answers.append(traffic.timed_request("save", self.save))
        else:
            self.visit("sheet")

    def save(self) -> None:
        order = next(self.to_write)
        if order in self.written:
            saved = self.player.save({"do": "remove", "line": home_of(order)})
        else:
            saved = self.player.write(order)
        if saved.unsaved == "late":
            self.too_late = True
        elif saved.unsaved:
            raise requests.RequestException(saved.message)
        else:
            self.written ^= {order}
            self.saves += 1

    def is_in(self, turn: Turn) -> bool:
        """Whether the turn was played with every save that was acknowledged, and no other."""
        played = turn.snapshot.submissions()[KingdomCode(self.seat.kingdom)].orders
        revision = load_sheet(self.seat, turn.number).revision
        return set(played) == self.written and revision == self.revision + self.saves


def hosted(site: Site, plan: Plan) -> list[LoadRow]:
    return rush(site, plan, "hosted", 75, 150)


def embedded(site: Site, plan: Plan) -> list[LoadRow]:
    return rush(site, plan, "embedded", 500, 500)


def rush(site: Site, plan: Plan, way: str, most: int, most_after: int) -> list[LoadRow]:
    """The targets are in milliseconds, before the deadline and after it."""
    game = sample.install(plan.game)
    writers = [WritingPlayer(site.url, seat) for seat in game.seats.held()]
    site.start()
    _warm_up(site)
    turn = game.current_turn()
    turn.deadline = timezone.now() + timedelta(seconds=plan.seconds)
    deadline = time.perf_counter() + plan.seconds
    turn.save(update_fields=["deadline"])
    stolen = _seconds_stolen()
    with traffic.busy(writers):
        time.sleep(plan.seconds)
        stolen = _seconds_stolen() - stolen
        time.sleep(SECONDS_AFTER_THE_DEADLINE)
    turn.refresh_from_db()

    answers = [answer for writer in writers for answer in writer.answers]
    before = [answer for answer in answers if answer.began < deadline]
    after = [answer for answer in answers if answer.began >= deadline]
    polls = [poll for writer in writers for poll in writer.polls]
    saves = sum(writer.saves for writer in writers)
    late = sum(writer.too_late for writer in writers)
    wrong = [writer for writer in writers if not (turn.ran_at and writer.is_in(turn))]
    ran = f"{(turn.ran_at - turn.deadline).total_seconds():.1f} s" if turn.ran_at else "not run"
    seated = f"{len(writers)} players on turn {turn.number}"
    return [
        LoadRow(f"**The rush, {way}**", seated, f"{PLAYERS} players", len(writers) == PLAYERS),
        *_period("Before the deadline", before, most, plan),
        *_period(f"In the {SECONDS_AFTER_THE_DEADLINE} s after it", after, most_after, plan),
        traffic.spread(f"{len(polls)} polls, with what they fetched", polls),
        traffic.errors(answers + polls),
        LoadRow("Saves acknowledged, and refused as late", f"{saves} and {late}"),
        none_of("Sheets not played as acknowledged", wrong, len(writers) if saves else 0),
        LoadRow("From the deadline to the reports", ran),
        LoadRow("CPU time withheld by the machine's host", f"{stolen:.1f} s"),
    ]


def _warm_up(site: Site) -> None:
    """On another game, so that the server has loaded its code but drawn no player's page."""
    stranger = User.objects.create_user("stranger")
    game = start_game("Warming up", {default_world().scenario.recommended: stranger})
    run_now(game, 1)
    traffic.warm_up([traffic.ReadingPlayer(site.url, stranger.seats.get()) for _ in range(PLAYERS)])


def _period(name: str, answers: list[traffic.TimedRequest], most: int, plan: Plan) -> list[LoadRow]:
    took = traffic.within(answers, 0.95)
    return [
        LoadRow(f"{name}, 95% within", f"{took:.0f} ms", f"{most} ms", took <= most),
        traffic.spread(f"Those {len(answers)} pages and saves", answers),
        *(traffic.by_kind(answers) if plan.verbose else ()),
    ]


def _seconds_stolen() -> float:
    """How long a virtual machine's cores have waited for real ones. Only Linux tells."""
    counts = Path("/proc/stat")
    return int(counts.read_text().split()[8]) / os.sysconf("SC_CLK_TCK") if counts.exists() else 0
