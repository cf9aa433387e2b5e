"""A short form of `python -m benchmarks.faults`, and proof that its audit can fail."""

import json
import subprocess
import sys

import pytest

from benchmarks.faults.audit import audit
from benchmarks.faults.ledger import HeldVote, Ledger, SentSheet, ShownPush
from benchmarks.faults.options import FaultRunOptions
from benchmarks.faults.phones import PlayersPhone
from benchmarks.faults.results import DisruptionCounts
from benchmarks.faults.run import faults_of_the_run
from engine.catalogue.orders import encode_orders
from games.models import Notice
from games.motions import MotionKind
from games.votes.models import Ballot
from hyboria.push.models import QueuedPush
from kingdoms.models import Kingdom
from tests.support.games import MARCH, OTHER_MARCH, player, run, seat, start, write
from tests.support.http_player import session_of
from tests.support.outbound import deliver_all
from tests.support.processes import ROOT
from tests.support.services import postgres_programs
from tests.support.written import read_orders
from turns import voting


def fault_run(form, disruptions):
    arguments = [
        form,
        "--turns",
        str(disruptions + 1),
        "--disruptions",
        str(disruptions),
        "--hurry",
        "--json",
    ]
    command = [sys.executable, "-m", "benchmarks.faults", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    result = json.loads(done.stdout)
    assert (result["turns"], result["faults"]) == (disruptions + 2, [])
    assert result["counts"]["The web server down across a deadline"]["disruptions"] == 1
    assert result["requests"]["acknowledged"] >= result["turns"]
    assert all(result["in_play"][each] for each in ("offers", "votes", "pushes"))
    assert any(each["in_a_turn"] or each["in_a_save"] for each in result["counts"].values())
    return result


def test_a_hosted_site_loses_nothing_when_each_of_its_programs_is_killed(redis_url):
    postgres_programs()  # as `redis_url` does, it skips if the programs are missing
    assert list(fault_run("hosted", disruptions=5)["counts"]) == [
        "Beat killed",
        "Both workers killed",
        "PostgreSQL killed",
        "Redis killed",
        "The web server down across a deadline",
        "The web server killed",
    ]


def test_an_embedded_site_loses_nothing_when_it_is_killed():
    assert fault_run("embedded", disruptions=3)["counts"]["The server killed"]["disruptions"] == 3


def judged(*, disruptions, in_a_turn, exits=(), full_disk=False):
    options = FaultRunOptions("hosted", 200, disruptions, "1", hurry=False, full_disk=full_disk)
    return list(
        faults_of_the_run(
            options, {"A disruption": DisruptionCounts(disruptions, in_a_turn)}, dict(exits)
        )
    )


def test_a_program_may_stop_by_itself_only_on_a_full_disk():
    assert judged(disruptions=3, in_a_turn=1, exits={"beat": 2}) == [
        "“beat” stopped by itself, two times."
    ]
    assert judged(disruptions=10, in_a_turn=0, exits={"postgres": 20}, full_disk=True) == []


def test_a_long_run_fails_if_no_disruption_lands_in_a_turn():
    (fault,) = judged(disruptions=10, in_a_turn=0)
    assert fault.startswith("No disruption landed in a turn")
    assert judged(disruptions=10, in_a_turn=1) == judged(disruptions=9, in_a_turn=0) == []


@pytest.fixture
def ledger(game):
    """Of two turns that went well."""
    write(game, "WEST", MARCH)
    run(game, 2)
    first = {"WEST": SentSheet(read_orders(MARCH), ready=True), "EAST": SentSheet()}
    return Ledger(game.pk, [first, {"WEST": SentSheet(), "EAST": SentSheet()}])


def test_an_order_that_was_never_answered_may_be_on_the_sheet_or_not(ledger):
    first = ledger.turns[0]
    first["WEST"].in_doubt = first["WEST"].orders.pop()
    (first["EAST"].in_doubt,) = read_orders("EAST-1 Actively Rule")
    assert audit(ledger) == []


def lose_a_turn(game, ledger):
    ledger.turns.append({})


def double_a_turn(game, ledger):
    run(game)


def double_a_notice(game, ledger):
    notice = game.notices.filter(kind=Notice.Kind.REPORT).first()
    notice.pk = None
    notice.save()


def lose_a_report(game, ledger):
    game.reports.filter(kingdom="EAST", turn=2).delete()


def keep_the_last_report(game, ledger):
    reports = game.reports.filter(kingdom="EAST")
    reports.filter(turn=2).update(data=reports.get(turn=1).data)


def lose_an_order(game, ledger):
    ledger.turns[1]["WEST"].orders += read_orders(OTHER_MARCH)


def save_an_order_but_play_without_it(game, ledger):
    ledger.turns[0]["WEST"].orders = read_orders(OTHER_MARCH)
    sheets = game.turns.get(number=1).sheets
    sheets.update(orders=encode_orders(read_orders(OTHER_MARCH)))


def half_write_the_world(game, ledger):
    Kingdom.objects.filter(game=game, code="HILL").update(treasury=1)


def use_up_a_failure(game, ledger):
    game.turns.filter(number=1).update(failures=1)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lose_a_turn, "3 turns fell due"),
        (double_a_turn, "2 turns fell due"),
        (double_a_notice, "has 4 notices"),
        (lose_a_report, "reports of EAST for turns [1]"),
        (keep_the_last_report, "in turn 2, the report of EAST"),
        (lose_an_order, "in turn 2, WEST was told"),
        (save_an_order_but_play_without_it, "in turn 1, the world came out otherwise"),
        (half_write_the_world, "its final world"),
        (use_up_a_failure, "a turn failed"),
    ],
)
def test_the_audit_finds_a_spoilt_game(game, ledger, spoil, fault):
    assert audit(ledger) == []
    spoil(game, ledger)
    assert fault in "\n".join(audit(ledger))


@pytest.fixture
def vote_ledger(transactional_db, stand_in):
    """Of a vote that failed, of which EAST's phone was told."""
    game = start()
    east = player(game, "EAST")
    phone = PlayersPhone(stand_in, east, session_of(east))
    vote = voting.propose(seat(game, "WEST"), 1, MotionKind.PAUSE)
    voting.cast(seat(game, "EAST"), vote.pk, agreed=False)
    deliver_all()
    held = HeldVote(1, MotionKind.PAUSE, "WEST", "EAST", agreed=False)
    return Ledger(game.pk, votes=[held], pushes={"EAST": phone.shown()})


def lose_a_ballot(ledger):
    Ballot.objects.filter(agreed=False).delete()


def lose_a_notice_of_a_vote(ledger):
    Notice.objects.filter(kind=Notice.Kind.VOTE, user__username="west").delete()


def queue_no_push(ledger):
    QueuedPush.objects.last().delete()


def lose_a_push(ledger):
    ledger.pushes["EAST"].pop()


def push_what_never_happened(ledger):
    ledger.pushes["EAST"].append(ShownPush("turn-1", "Your report of turn 1 is ready."))


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lose_a_ballot, "its players held the votes"),
        (lose_a_notice_of_a_vote, "WEST has 0 notices of votes, and should have 1"),
        (queue_no_push, "no push was queued to tell EAST"),
        (lose_a_push, "the phone of EAST never showed"),
        (push_what_never_happened, "which is none of its notices"),
    ],
)
def test_the_audit_finds_a_spoilt_vote_or_push(vote_ledger, spoil, fault):
    assert audit(vote_ledger) == []
    spoil(vote_ledger)
    assert fault in "\n".join(audit(vote_ledger))
