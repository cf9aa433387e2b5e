"""Many games of the whole scenario fall due at one moment, while players read the site."""

import time
from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Count, Max, Q
from django.utils import timezone

from benchmarks.load import sample, traffic
from benchmarks.load.plan import LoadRow, Plan, none_of
from benchmarks.sites import Site
from games.models import Game, Notice, Seat, Turn
from games.models.game import SHORTEST_INTERVAL
from orders.sheets import save_sheet
from tests.support import copies
from turns.models import Snapshot

MOST_SECONDS = 300
PATIENCE = timedelta(seconds=2 * MOST_SECONDS)  # so that a miss has a figure too
LONGEST_WAIT = 10  # seconds, of a game with three-minute turns
LEFT_WHEN_QUICK_IS_DUE = 0.8  # of the games
READERS = 12
SECONDS_AFTER_THE_LAST = 3  # in which any second delivery of a turn arrives


def all_at_once(site: Site, plan: Plan) -> list[LoadRow]:
    number = _fill_site(plan)
    seats = list(Seat.objects.held().order_by("pk"))
    readers = [
        traffic.ReadingPlayer(site.url, seat) for seat in seats[:: len(seats) // READERS + 1]
    ]
    site.start()
    traffic.warm_up(readers)

    turns, deadline = Turn.objects.filter(number=number), timezone.now()
    quick = Turn.objects.filter(game__interval=SHORTEST_INTERVAL)
    turns.exclude(game__interval=SHORTEST_INTERVAL).update(deadline=deadline)
    waiting = turns.exclude(state=Turn.State.DONE)

    def wait_until_left(games: int) -> None:
        while waiting.count() > games and timezone.now() < deadline + PATIENCE:
            time.sleep(0.5)
            quick.filter(number__gt=number).update(deadline=None)  # or it would be due again

    with traffic.busy(readers):
        wait_until_left(int(plan.games * LEFT_WHEN_QUICK_IS_DUE))
        quick.update(deadline=timezone.now())
        behind = waiting.count() - 1
        wait_until_left(0)
    time.sleep(SECONDS_AFTER_THE_LAST)

    answers = [answer for reader in readers for answer in reader.answers]
    last = turns.aggregate(last=Max("ran_at"))["last"] or timezone.now()
    took, left = (last - deadline).total_seconds(), waiting.count()
    figure = f"{left} not run after {took:.0f} s" if left else f"{took:.0f} s"
    return [
        LoadRow("**Games due at once**", f"{plan.games:,} on turn {number}"),
        LoadRow("All run, within", figure, f"{MOST_SECONDS} s", not left and took <= MOST_SECONDS),
        _quick_games_wait(quick.get(number=number), behind),
        none_of("Games not run exactly once", not_run_once(number), plan.games + 1),
        *(traffic.by_kind(answers) if plan.verbose else ()),
        traffic.spread("Pages meanwhile", answers),
        traffic.errors(answers + [poll for reader in readers for poll in reader.polls]),
    ]


def _fill_site(plan: Plan) -> int:
    """With copies of the sample, and one more with three-minute turns. Returns their open turn."""
    game = sample.install(plan.game)
    number = game.current_turn().number
    # Running a turn reads no older history, and copying it would take longer than the test.
    game.reports.filter(turn__lt=number - 2).delete()
    Snapshot.objects.all().delete()
    Notice.objects.all().delete()
    with transaction.atomic(), connection.cursor() as cursor:
        # Checking the copies' millions of foreign keys would take longer than making them.
        cursor.execute("SET LOCAL session_replication_role = replica")
        copies.multiply(plan.games + 1)
    Game.objects.filter(pk=game.pk).update(interval=SHORTEST_INTERVAL)
    # A quick game in which nobody has saved would be paused, not run.
    save_sheet(game.seats.held().earliest("pk"), number, None, [])
    copies.settle()
    return number


def _quick_games_wait(turn: Turn, behind: int) -> LoadRow:
    assert turn.deadline
    wait = ((turn.ran_at or timezone.now()) - turn.deadline).total_seconds()
    measure = f"A three-minute game, due while {behind:,} wait, has its reports within"
    return LoadRow(measure, f"{wait:.1f} s", f"{LONGEST_WAIT} s", wait <= LONGEST_WAIT)


def not_run_once(number: int) -> set[int]:
    """At the first attempt, with one more turn opened and each player told one time."""
    clean = Turn.objects.filter(number=number, failures=0, takeovers=0, snapshot__isnull=False)
    games = Game.objects.annotate(last=Max("turns__number")).filter(last=number + 1)
    reports = Count("player__notices", filter=Q(player__notices__kind=Notice.Kind.REPORT))
    mistold = Seat.objects.held().annotate(told=reports).exclude(told=1)
    good = games.filter(pk__in=clean.values("game")).exclude(pk__in=mistold.values("game"))
    return set(Game.objects.exclude(pk__in=good.values("pk")).values_list("pk", flat=True))
