"""Whatever hangs is ended and replaced, and requests that wait hold up no others."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

from django.utils import timezone

from games.leases import LONGEST_RUN
from games.models import WebProcess
from games.request_times import answered_until, arrival
from hyboria import request_queues, watchdog
from hyboria.celery import app
from hyboria.request_queues import RequestQueues
from hyboria.turn_process import TurnProcess
from tests.support.hanging import hang_on_game_one
from tests.support.processes import Process, site_environment, wait_until

# Freezes at its first start. At its second it works for longer than the watchdog's patience.
FREEZES_ONCE = """
import os, pathlib, signal, sys, time
from hyboria.watchdog import notify_watchdog
first = pathlib.Path(sys.argv[1])
if not first.exists():
    first.write_text(str(os.getpid()))
    os.kill(os.getpid(), signal.SIGSTOP)
for _ in range(50):
    notify_watchdog()
    time.sleep(0.1)
sys.exit(7)
"""
WATCH = "import sys; from hyboria.watchdog import watch; sys.exit(watch(sys.argv[1:], patience=3))"


def is_alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_the_watchdog_replaces_a_frozen_program_and_spares_one_that_works(tmp_path):
    program = [sys.executable, "-c", FREEZES_ONCE, tmp_path / "first"]
    command = [sys.executable, "-c", WATCH, *program]
    with Process(command, tmp_path / "log", env=site_environment()) as watched:
        wait_until(lambda: not watched.running, "the second start to end")
        assert watched.kill() == 7
    assert not is_alive(int((tmp_path / "first").read_text()))


def test_a_job_is_ended_before_the_watchdog_would_end_its_whole_worker():
    assert app.conf.task_time_limit == LONGEST_RUN.total_seconds() < watchdog.LONGEST_SILENCE


def test_beat_goes_on_after_the_clock_is_set_back(monkeypatch):
    scheduler, sent = app.Beat().Service(app, scheduler_cls=app.conf.beat_scheduler).scheduler, []
    monkeypatch.setattr(type(scheduler), "producer", None)
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))
    for entry in scheduler.schedule.values():
        entry.last_run_at += timedelta(days=365)
    wait_until(lambda: scheduler.tick() is not None and "turns.sweep" in sent, "a sweep", 20)


def test_the_embedded_server_ends_a_process_that_hangs_and_starts_another(tmp_path, monkeypatch):
    monkeypatch.setenv("HYBORIA_TEST_FOLDER", str(tmp_path))
    run = TurnProcess(patience=1, life=hang_on_game_one)
    try:
        for game_id in (1, 2):
            run.start().recv()
            run(game_id, 1)
        hung, other = (int((tmp_path / name).read_text()) for name in "12")
        assert (is_alive(hung), is_alive(other)) == (False, True)
    finally:
        run.end()


def test_requests_for_solo_turns_hold_up_neither_pages_nor_deadlines():
    go_on, begun = Event(), []

    def site(environ, start_response):
        if environ["PATH_INFO"].endswith("/run/"):
            begun.append(time.monotonic())
            go_on.wait(60)
        return [b"answered"]

    application = RequestQueues(site, threads=1)
    paths = ["/games/1/run/", "/api/v1/games/2/run/"] * 12
    with ThreadPoolExecutor(len(paths)) as server:
        runs = [server.submit(application, post(path), None) for path in paths]
        wait_until(lambda: len(begun) == 3, "every thread for solo turns to be taken")
        now = timezone.now()
        assert application(post("/games/3/sheet/"), None) == [b"answered"]
        assert answered_until() >= now
        assert not any(each.done() for each in runs)
        go_on.set()


def test_no_number_of_new_worlds_holds_up_a_page(db):
    go_on, begun = Event(), []

    def site(environ, start_response):
        if environ["PATH_INFO"] != "/games/3/sheet/":
            begun.append(environ)
            go_on.wait(60)
        return [b"answered"]

    application = RequestQueues(site, threads=1)
    requests = [
        {"REQUEST_METHOD": "GET", "PATH_INFO": "/worlds/marches/new-world/36/one/"},
        *map(post, ("/games/new/", "/games/1/organise/world/", "/api/v1/games/")),
        *map(post, ("/api/v1/games/shared/", "/api/v1/games/1/organiser/world/")),
    ]
    with ThreadPoolExecutor(len(requests)) as server:
        drawings = [server.submit(application, each, None) for each in requests]
        wait_until(lambda: len(begun) == 2, "every thread for drawing to be taken")
        assert application(post("/games/3/sheet/"), None) == [b"answered"]
        assert len(begun) == 2 and not any(each.done() for each in drawings)
        go_on.set()


def test_a_save_is_stamped_before_it_waits_and_a_jammed_server_stops_reporting(db, monkeypatch):
    go_on = Event()

    def site(environ, start_response):
        go_on.wait(60)
        return arrival().tick

    application = RequestQueues(site, threads=1)
    with ThreadPoolExecutor(2) as server:
        saves = [server.submit(application, post("/games/1/sheet/"), None) for _ in range(2)]
        time.sleep(0.5)
        wait_until(lambda: all(each.running() for each in saves), "both to arrive")
        now, released = timezone.now(), time.monotonic()
        application.report()
        assert WebProcess.objects.get().answered_until < now
        WebProcess.objects.all().delete()
        monkeypatch.setattr(request_queues, "LONGEST_QUEUE", 0)
        application.report()
        go_on.set()
        assert not WebProcess.objects.exists()
        assert all(each.result() < released for each in saves)


def post(path):
    return {"REQUEST_METHOD": "POST", "PATH_INFO": path}


def test_a_job_shows_the_watchdog_life(db, tmp_path, monkeypatch):
    (file := tmp_path / "life").touch()
    os.utime(file, (0, 0))
    monkeypatch.setenv("HYBORIA_WATCHDOG_FILE", str(file))
    app.tasks["turns.run_turn"].apply([0, 1])
    assert file.stat().st_mtime > 0
