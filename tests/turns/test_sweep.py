import threading
from datetime import timedelta

import psycopg
import pytest
from django.db.models import F
from django.utils import timezone

from engine.turn import play_turn
from games.leases import take_lease
from games.models import Game, Heartbeat, Turn
from kingdoms.storage import report_turns
from kingdoms.storage.world import load_world
from tests.support.bare_games import let_deadline_pass, set_table
from tests.support.games import MARCH, run, start, whereabouts, write
from tests.support.processes import wait_until
from turns import inputs
from turns import sweep as sweeping
from turns.sweep import (
    DISPATCH_AGAIN_AFTER,
    MOST_HANDED_OUT,
    dispatch_shared,
    run_dispatched,
    run_forever,
    sweep,
)

DAY = timedelta(days=1)


def dispatched():
    jobs = []
    sweep(lambda *job: jobs.append(job))
    return jobs


def test_a_job_that_the_broker_lost_is_handed_out_again(game):
    let_deadline_pass(game)
    assert dispatched() == [(game.pk, 1)]
    assert dispatched() == []
    game.turns.update(dispatched_at=timezone.now() - DISPATCH_AGAIN_AFTER)
    assert dispatched() == [(game.pk, 1)]


def backlog(games, **pace):
    """Games that fell due a day ago, the first of them earliest."""
    made = [set_table(**pace) for _ in range(games)]
    for place, game in enumerate(made):
        game.turns.update(deadline=timezone.now() - DAY + timedelta(seconds=place))
    return [(game.pk, 1) for game in made]


def test_a_backlog_is_handed_out_as_workers_take_it_up_each_game_once_and_in_order(db):
    due = backlog(3 * MOST_HANDED_OUT, interval=7 * DAY)
    jobs = dispatched()
    assert jobs == due[:MOST_HANDED_OUT]
    assert dispatched() == []
    for taken, job in enumerate(jobs, 1):  # which grows meanwhile
        take_lease(*job)
        dispatch_shared(lambda *job: jobs.append(job))
        assert len(jobs) - taken <= MOST_HANDED_OUT
    assert jobs == due


@pytest.mark.parametrize("pace", [None, timedelta(hours=1), timedelta(minutes=30)])
def test_a_three_minute_game_passes_a_backlog(db, pace):
    backlog(2 * MOST_HANDED_OUT, interval=pace)
    Turn.objects.update(deadline=timezone.now() - timedelta(minutes=10))
    first, *_ = dispatched()
    let_deadline_pass(quick := set_table(interval=timedelta(minutes=3)))
    take_lease(*first)
    assert dispatched()[0] == (quick.pk, 1)


def test_quick_games_cannot_starve_a_slow_one(db):
    backlog(2 * MOST_HANDED_OUT, interval=timedelta(minutes=3))
    let_deadline_pass(slow := set_table(interval=DAY))
    assert (slow.pk, 1) in dispatched()


def test_jobs_that_come_to_nothing_go_to_the_back_and_stall_no_others(db):
    due = backlog(2 * MOST_HANDED_OUT)
    rounds = []
    for _ in range(3):
        rounds += dispatched()
        Turn.objects.update(dispatched_at=F("dispatched_at") - DISPATCH_AGAIN_AFTER)
    assert rounds == due + due[:MOST_HANDED_OUT]


def test_the_embedded_server_lets_a_quick_game_pass_and_never_rests_on_a_backlog(
    transactional_db, monkeypatch
):
    due = backlog(3 * MOST_HANDED_OUT)
    quick, stop, ran = set_table(interval=timedelta(minutes=3)), threading.Event(), []
    monkeypatch.setattr(sweeping, "_keep_solo_queue", lambda *_: None)
    monkeypatch.setattr(stop, "wait", lambda _: stop.set())  # its first rest is its end

    def take_up(*job):
        take_lease(*job)
        ran.append(job)
        let_deadline_pass(quick)

    run_forever(stop, take_up)

    assert ran == [*due[:MOST_HANDED_OUT], (quick.pk, 1), *due[MOST_HANDED_OUT:]]


def test_a_game_that_always_crashes_pauses_and_the_others_run(db, monkeypatch):
    def play(scenario, tuning, seed, *rest):
        assert seed != "cursed"
        return play_turn(scenario, tuning, seed, *rest)

    monkeypatch.setattr(inputs, "play_turn", play)
    cursed, sound = start(seed="cursed"), start()
    let_deadline_pass(cursed)
    let_deadline_pass(sound)
    for _ in range(3):
        sweep(run_dispatched)
        cursed.turns.update(held_until=timezone.now(), dispatched_at=None)

    assert Game.objects.get(pk=cursed.pk).is_paused
    assert sound.current_turn().number == 2


def test_days_of_missed_deadlines_do_not_run_in_a_burst(db):
    game = start(interval=DAY)
    game.turns.update(deadline=timezone.now() - 5 * DAY)
    for _ in range(3):
        sweep(run_dispatched)
    assert game.current_turn().number == 2


def test_a_long_queue_is_not_downtime(db, monkeypatch):
    began = timezone.now()
    waiting = start(interval=timedelta(minutes=2))
    sweep(run_dispatched)
    for minute in range(1, 6):
        monkeypatch.setattr(timezone, "now", lambda m=minute: began + timedelta(minutes=m))
        run_dispatched(0, 1)  # the worker is busy with another game's job
    assert dispatched() == [(waiting.pk, 1)]


def test_the_embedded_servers_thread_keeps_deadlines(transactional_db):
    game, stop = start(), threading.Event()
    let_deadline_pass(game)
    thread = threading.Thread(target=run_forever, args=[stop])
    thread.start()
    try:
        wait_until(lambda: game.current_turn().number == 2, "the turn to run")
    finally:
        stop.set()
        thread.join()
    assert game.turns.filter(state=Turn.State.DONE).count() == 1


def test_with_real_workers_and_beat_a_deadline_runs_the_turn_once(hosted, redis_server):
    game = start(interval=DAY)
    write(game, "WEST", MARCH)
    hosted.start("worker", "worker-2", "beat")
    wait_until(Heartbeat.objects.exists, "the first sweep")
    redis_server.kill()
    game.turns.update(deadline=timezone.now() + timedelta(seconds=1))
    redis_server.start()

    wait_until(lambda: game.current_turn().number == 2, "the turn to run")
    later = timezone.now() + timedelta(seconds=2)
    wait_until(lambda: Heartbeat.objects.get().at > later, "further sweeps")

    assert list(game.turns.values_list("state", "failures")) == [("done", 0), ("open", 0)]
    assert whereabouts(game) == 3
    assert game.notices.filter(facts__type="ReportReady", facts__turn=1).count() == 2


def test_a_worker_killed_while_committing_leaves_the_whole_turn_to_the_next(hosted, postgres_url):
    undisturbed, game = start(), start()
    run(undisturbed)
    before = load_world(game)
    with psycopg.connect(postgres_url) as obstacle:
        # The chronicle is written after the world and the reports, in the same transaction.
        obstacle.execute("LOCK TABLE kingdoms_chronicle")
        let_deadline_pass(game)
        hosted.start("worker", "beat")
        blocked = "SELECT 1 FROM pg_locks WHERE relation = 'kingdoms_chronicle'::regclass"
        wait_until(lambda: obstacle.execute(f"{blocked} AND NOT granted").fetchone(), "the commit")
        hosted.processes["worker"].kill()
    assert (load_world(game), report_turns(game, "WEST")) == (before, [0])

    game.turns.update(held_until=timezone.now(), dispatched_at=None)  # as the lease's end would
    hosted.start("worker-2")

    wait_until(lambda: game.current_turn().number == 2, "the turn to run")
    assert load_world(game) == load_world(undisturbed)
