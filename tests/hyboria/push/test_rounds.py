"""The rounds of `hyboria.outbound`, with pushes for their posts."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier, Event, Thread

import psycopg
import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from games import news
from games.models import Notice, User
from games.notices import tell
from hyboria import deliveries
from hyboria.mail.sending import send_due
from hyboria.outbound import posting, queue
from hyboria.outbound.rounds import POSTS_AT_ONCE, make_round
from hyboria.push.models import QueuedPush
from hyboria.push.sending import PUSH_COURIER, queue_notices
from tests.support.mail import subscribe
from tests.support.outbound import deliver_all
from tests.support.processes import wait_until
from tests.support.push import Phone


@pytest.fixture
def letter(game, north, phone):
    tell([north.pk], game, news.LetterArrived("South"))
    queue_notices()
    return QueuedPush.objects.filter(pk=QueuedPush.objects.get().pk)


def try_again(rows):
    rows.update(due_at=timezone.now())
    deliver_all()


@pytest.mark.parametrize("status", [406, 408, 429, 500, 503])
def test_a_passing_fault_is_tried_again(letter, stand_in, status, monkeypatch):
    monkeypatch.setattr(queue, "FIRST_RETRY", timedelta(minutes=5))
    stand_in.answer(status)
    deliver_all()
    assert (len(stand_in.received), letter.get().outcome) == (1, "")
    try_again(letter)
    assert (len(stand_in.received), letter.get().outcome) == (2, "sent")


@pytest.mark.parametrize("status", [302, 400, 403, 413])
def test_a_refusal_is_final(letter, stand_in, status):
    stand_in.answer(status, {"Location": stand_in.url("/elsewhere")})
    deliver_all()
    assert (len(stand_in.received), letter.get().outcome) == (1, "refused")


def test_retry_after_is_obeyed(letter, stand_in):
    stand_in.answer(429, {"Retry-After": "7200"})
    deliver_all()
    assert timedelta(minutes=110) < letter.get().due_at - timezone.now() <= timedelta(hours=2)


def test_a_short_retry_after_does_not_use_up_the_tries(letter, stand_in):
    letter.update(attempts=10)
    stand_in.answer(503, {"Retry-After": "0"})
    deliver_all()
    assert letter.get().due_at - timezone.now() > timedelta(minutes=10)


def test_a_round_without_the_database_is_one_line_of_log(caplog):
    def fail():
        raise OperationalError("connection refused") from psycopg.OperationalError()

    assert make_round([replace(PUSH_COURIER, gather=fail, rows=fail)] * 2) == []
    assert len(caplog.records) == 1


def test_waits_grow_until_a_silent_service_is_given_up(letter, stand_in, monkeypatch, caplog):
    monkeypatch.setattr(posting, "SECONDS_A_POST", 0.05)
    monkeypatch.setattr(queue, "FIRST_RETRY", timedelta(minutes=2))
    monkeypatch.setattr(queue, "MOST_ATTEMPTS", 3)
    stand_in.hang()
    for minutes in (2, 4, 8):
        try_again(letter)
        assert round((letter.get().due_at - timezone.now()) / timedelta(minutes=1)) == minutes
    try_again(letter)
    assert (letter.get().outcome, letter.get().due_at) == ("given-up", None)
    assert "did not answer" in caplog.text
    assert "/push/north" not in caplog.text


def test_an_address_that_the_host_has_unlisted_is_not_sent_to(letter, settings, no_network):
    settings.HYBORIA_SEND_TO = []
    deliver_all()
    assert letter.get().outcome == "refused"


def test_a_post_put_off_by_a_clock_that_was_wrong_goes(letter):
    letter.update(due_at=timezone.now() + timedelta(days=365))
    deliver_all()
    assert letter.get().outcome == "sent"


def test_a_lane_keeps_its_order_through_a_fault(game, north, letter, stand_in, heard):
    tell([north.pk], game, news.LetterArrived("West"))
    queue_notices()
    QueuedPush.objects.update(lane="one")
    stand_in.answer(429, {"Retry-After": "600"})
    assert heard() == ["A letter has come from South."]
    try_again(letter)
    assert len(stand_in.received) == 2
    assert {push.outcome for push in QueuedPush.objects.all()} == {"sent"}


def test_a_service_that_hangs_holds_up_no_other_push_and_no_mail(
    game, north, phone, stand_in, new_stand_in, settings, mailoutbox, monkeypatch
):
    monkeypatch.setattr(posting, "SECONDS_A_POST", 600)
    settings.HYBORIA_MAIL, other = True, new_stand_in()
    south = User.objects.get(username="south")
    Phone(other.url()).subscribe(south)
    stand_in.hang()
    for _ in range(3 * POSTS_AT_ONCE):
        tell([north.pk], game, news.LetterArrived("South"))
    stuck = make_round([PUSH_COURIER])
    wait_until(lambda: len(stand_in.received) == POSTS_AT_ONCE, "every thread to be held")

    tell([south.pk], game, news.ReportReady(1))
    deliver_all()
    subscribe(north)
    send_due()

    assert (len(other.received), len(mailoutbox)) == (1, 3 * POSTS_AT_ONCE)
    assert len(stand_in.received) == POSTS_AT_ONCE
    stand_in.release()
    for thread in stuck:
        thread.join()
    assert len(stand_in.received) == 3 * POSTS_AT_ONCE


@pytest.mark.postgres
def test_processes_that_race_send_each_push_once(game, north, phone, stand_in):
    for number in range(10):
        tell([north.pk], game, news.LetterArrived(f"Kingdom {number}"))
    together = Barrier(4)

    def be_a_process():
        together.wait(60)
        queue_notices()
        rows = list(queue.due_rows(PUSH_COURIER))
        together.wait(60)
        for row in rows:
            queue.deliver(PUSH_COURIER, row)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        for each in [pool.submit(be_a_process) for _ in range(4)]:
            each.result()
    told = sorted(phone.read(post)["body"] for post in stand_in.received)
    assert told == sorted(notice.text for notice in Notice.objects.all())


def test_the_embedded_server_makes_rounds(letter):
    stop = Event()
    thread = Thread(target=deliveries.deliver_until, args=[stop])
    thread.start()
    try:
        wait_until(lambda: letter.get().outcome == "sent", "the push")
    finally:
        stop.set()
        thread.join()


def test_an_idle_round_is_two_reads(db, django_assert_num_queries):
    with django_assert_num_queries(2):
        assert make_round([PUSH_COURIER]) == []
