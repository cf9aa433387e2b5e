"""One run: turns are let out a few at a time, and a disruption is aimed at each few."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from django.db.models import Q
from django.utils import timezone

from battles.narration.wording import counted
from benchmarks.faults import blackout
from benchmarks.faults.audit import audit, damage_to_the_file
from benchmarks.faults.disk import filled, use_up_the_log
from benchmarks.faults.disruptions import EMBEDDED, HOSTED, Disruption, Supervisor, Timing
from benchmarks.faults.ledger import Ledger
from benchmarks.faults.options import FaultRunOptions
from benchmarks.faults.phones import all_are_pushed, unsent_pushes
from benchmarks.faults.playing import FULL_MAP, GAME_LENGTH, SMALL_MAP, PlayedGame, SharedState
from benchmarks.faults.results import DisruptionCounts, FaultRunResult
from benchmarks.faults.turn_watcher import TurnWatcher
from benchmarks.faults.waiting import StalledError, from_database, until
from benchmarks.sites import Site
from engine.orders.diplomacy.offers import Offer, OfferReply
from games.models import Turn
from tests.support.outbound import ServiceStandIn

GAMES_AT_ONCE = 6
MOST_LEFT_BEHIND = 4  # turns not yet run, when more are let out
LONGEST_OUTAGE = 2.0  # seconds before what was killed is started again
SECONDS_FULL = 20  # for which a disk stays full: time for a lease to run out
SHORT_INTERVAL = 0.01  # seconds
DISRUPTIONS_TO_HIT_A_TURN = 10  # fewer may all miss by chance


class FaultRun:
    def __init__(
        self, site: Site, options: FaultRunOptions, disk: Path | None, push_service: ServiceStandIn
    ) -> None:
        """With a `disk`, that is filled again and again, and nothing is killed."""
        self.site, self.options, self.disk = site, options, disk
        self.dice = Random(options.seed)
        self.shared = SharedState(
            site.url, FULL_MAP if options.full_map else SMALL_MAP, push_service
        )
        self.supervisor, self.watcher = Supervisor(site), TurnWatcher()
        self.counts: dict[str, DisruptionCounts] = {}
        self.turns_allowed = 0
        self.threads: list[Future[None]] = []
        # Enough, though the last few are left unfinished and some may be won early.
        count = min(options.turns, options.turns * 5 // 4 // GAME_LENGTH + GAMES_AT_ONCE)
        self.games = [PlayedGame(self.shared, f"{options.seed}-{n}") for n in range(count)]
        self.blackout_game = blackout.Blackout(self.shared, f"{options.seed}-dark")

    def run(self) -> FaultRunResult:
        began, faults = time.monotonic(), list[str]()
        self.site.start()
        with ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
            self.threads = [pool.submit(game.play) for game in self.games]
            try:
                if not self.disk:
                    faults += self._black_out()
                self._disrupt()
                self._wait_for(lambda: False, "the last turns")
                until(partial(from_database, all_are_pushed), "the last pushes")
            except StalledError as error:
                faults.append(str(error))
            finally:
                self.supervisor.restart_the_stopped()  # for the turns in hand
                self.shared.closing.set()
                self.shared.turns_allowed.release(len(self.games))
        return self._judge(faults, time.monotonic() - began)

    def _black_out(self) -> list[str]:
        """Its turn is one more than those that were asked for."""
        server = "web" if self.options.form == "hosted" else "serve"
        self.counts[blackout.NAME] = DisruptionCounts(disruptions=1)
        faults = list(self.blackout_game.play_through_outage(self.supervisor, server))
        self.shared.turns_seen_run.clear()
        return faults

    def _disrupt(self) -> None:
        for done, (disruption, moment) in enumerate(self._plan(), 1):
            # Or a slow machine would be struck again and again, with no time to play between.
            self._wait_for(lambda: self._turns_in_hand() <= MOST_LEFT_BEHIND, "play to catch up")
            share = -(-self.options.turns * done // self.options.disruptions) - self.turns_allowed
            self.turns_allowed += share
            if self.disk:
                self._fill(self.disk, share)
            else:
                self._strike(disruption, moment, share)
            if self.options.hurry:
                from_database(_end_every_wait)
            self.watcher.forget_the_running()

    def _plan(self) -> list[tuple[Disruption, Timing]]:
        kinds = HOSTED if self.options.form == "hosted" else EMBEDDED
        plan = list(islice(_in_rotation(kinds), self.options.disruptions))
        self.dice.shuffle(plan)
        return plan

    def _strike(self, disruption: Disruption, moment: Timing, turns: int) -> None:
        strike = disruption.prepare(self.supervisor)
        self.shared.turns_allowed.release(turns)
        self._await(moment)
        seen, saves = self.watcher.look(), self.shared.saves_under_way()
        strike()
        time.sleep(self.dice.uniform(0, LONGEST_OUTAGE))
        is_embedded = self.options.form == "embedded"
        if not is_embedded:  # whose database can be read while the server is down
            self.supervisor.recover()
        in_turn = disruption.stops_turns and self.watcher.any_unfinished(seen.running)
        self.supervisor.recover()
        counts = self.counts.setdefault(disruption.name, DisruptionCounts())
        counts.disruptions += 1
        counts.in_a_turn += in_turn
        counts.in_its_commit += in_turn and seen.writing
        counts.in_a_save += any(save.failed for save in saves)

    def _fill(self, disk: Path, turns: int) -> None:
        counts, refused = (
            self.counts.setdefault("The disk filled", DisruptionCounts()),
            self._refusals(),
        )
        with filled(disk):
            if counts.disruptions % 2:
                use_up_the_log()
            self.shared.turns_allowed.release(turns)
            # A database has room of its own to spare, for a while.
            self._wait_for(lambda: self._refusals() > refused, "the disk to tell")
            for _ in range(SECONDS_FULL):
                time.sleep(1)
                self.supervisor.restart_the_stopped()
        self.supervisor.recover()
        self._wait_for(lambda: False, "play to go on")
        counts.disruptions += 1
        counts.in_a_save += self._refusals() > refused

    def _refusals(self) -> int:
        return sum(count for said, count in self.shared.tally().items() if "disk is full" in said)

    def _await(self, moment: Timing) -> None:
        """Wait for such a moment to begin, and then for a random part of its usual length."""
        turn = median(self.shared.turns_seen_run[-9:] or [0.0])
        has_come, length = {
            Timing.ANY: (lambda: True, 2.0),
            Timing.SAVE: (self.shared.saves_under_way, median(self.shared.save_seconds.copy())),
            Timing.TURN: (lambda: self.watcher.look().running, turn),
            Timing.COMMIT: (lambda: self.watcher.look().writing, turn / 5),
        }[moment]
        self._wait_for(has_come, f"a moment to strike ({moment.name})", SHORT_INTERVAL)
        time.sleep(self.dice.uniform(0, length))

    def _wait_for(self, has_come: Callable[[], object], what: str, interval: float = 0.2) -> None:
        """Or until every turn that was allowed has run, after which nothing more will happen."""

        def enough() -> bool:
            self.supervisor.restart_the_stopped()
            for thread in self.threads:
                if thread.done():
                    thread.result()  # raises whatever stopped it
            return bool(has_come()) or not self._turns_in_hand()

        until(enough, what, interval)

    def _turns_in_hand(self) -> int:
        return self.turns_allowed - len(self.shared.turns_seen_run)

    def _judge(self, faults: list[str], seconds: float) -> FaultRunResult:
        requests = self.shared.tally()
        games = [*self.games, self.blackout_game]
        for game in games:
            game.ledger.pushes = {code: phone.shown() for code, phone in game.phones.items()}
            faults += audit(game.ledger)
        faults += damage_to_the_file()
        faults += [f"A player met an {each}." for each in requests if each.startswith("error")]
        faults += faults_of_the_run(self.options, self.counts, self.supervisor.unprompted)
        if self.disk and not self._refusals():
            faults.append("No save met the full disk, so nothing was shown. Give more turns.")
        done = Turn.objects.filter(state=Turn.State.DONE)
        return FaultRunResult(
            options=self.options,
            games=done.values("game").distinct().count(),
            turns=done.count(),
            turns_run_again=done.filter(Q(takeovers__gt=0) | Q(failed_at__isnull=False)).count(),
            counts=dict(sorted(self.counts.items())),
            requests=dict(requests.most_common()),
            in_play=_in_play([game.ledger for game in games]),
            unprompted_exits=dict(self.supervisor.unprompted),
            faults=faults,
            seconds=round(seconds),
        )


def faults_of_the_run(
    options: FaultRunOptions,
    counts: Mapping[str, DisruptionCounts],
    unprompted_exits: Mapping[str, int],
) -> Iterator[str]:
    """What no audit of the games can see."""
    if options.full_disk:  # nothing is killed, and PostgreSQL stops when its log has no room
        return
    for name, times in unprompted_exits.items():
        yield f"“{name}” stopped by itself, {counted(times, 'time')}."
    if options.disruptions >= DISRUPTIONS_TO_HIT_A_TURN and not any(
        each.in_a_turn for each in counts.values()
    ):
        yield "No disruption landed in a turn, so too little was shown. Give more disruptions."


def _in_play(ledgers: list[Ledger]) -> dict[str, int]:
    sheets = [sheet for each in ledgers for turn in each.turns for sheet in turn.values()]
    orders = [order for sheet in sheets for order in sheet.orders]
    phones = [shown for each in ledgers for shown in each.pushes.values()]
    return {
        "offers": sum(isinstance(order, Offer) for order in orders),
        "answers to offers": sum(isinstance(order, OfferReply) for order in orders),
        "votes": sum(len(each.votes) for each in ledgers),
        "pushes": sum(map(len, phones)),
    }


def _end_every_wait() -> None:
    """As time would: leases run out, and jobs that were lost are handed out again."""
    Turn.objects.filter(state=Turn.State.CLOSED).update(held_until=timezone.now())
    Turn.objects.exclude(state=Turn.State.DONE).update(dispatched_at=None)
    unsent_pushes().update(due_at=timezone.now())


def _in_rotation(kinds: Sequence[Disruption]) -> Iterator[tuple[Disruption, Timing]]:
    for disruption, moments in cycle(
        [(disruption, cycle(disruption.moments)) for disruption in kinds]
    ):
        yield disruption, next(moments)
