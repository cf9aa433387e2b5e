"""The one path that runs a turn.

Close the sheets and take a lease; resolve outside any transaction; then write the world, reports,
notices and the next turn in one transaction, if the lease is still ours.
"""

from time import monotonic

from django.db import Error, transaction
from django.utils import timezone

from engine.turn import RULES_VERSION
from games import log, news
from games.deadlines import open_turn
from games.leases import Lease, lock_leased_turn, put_off, record_failure, renewed, take_lease
from games.locking import TurnNotOpen, lock_unplayed_turn
from games.models import Act, Game, Seat, Turn, User
from games.notices import tell
from games.outages import outage_behind
from games.refusal import Refusal
from games.seating import note_attendance
from kingdoms.storage.packing import pack
from kingdoms.storage.reports import report_rows, save_chronicle, save_reports
from kingdoms.storage.world import save_world
from turns.crashes import Crash, catch_crash
from turns.ending import finish, mark_the_fallen
from turns.inputs import load_inputs
from turns.models import Snapshot

FAILED = (
    "Turn {} failed. Nothing was changed and every sheet is safe. "
    "It will be tried again, and the GM told if it keeps failing."
)


def run_turn(game_id: int, number: int) -> bool:
    """Run the turn if it is due, and say whether this call did. Safe to repeat and to race."""
    lease = take_lease(game_id, number)
    return lease is not None and _run_leased(lease) is True


def run_now(game: Game, number: int, actor: User | None = None) -> None:
    """Run the named turn at once, due or not. Raises `TurnNotOpen`, or another `Refusal`."""
    with transaction.atomic():
        turn = lock_unplayed_turn(game.pk, number)
        if turn.game.is_paused:
            raise Refusal("The game is paused. Resume it first.")
        turn.run_requested = True
        if turn.lease is None:
            turn.held_until = timezone.now()  # a failed turn need not wait for its next attempt
        turn.save()
        lease = take_lease(game.pk, number)
        if lease and not game.solo:
            log.record(turn, actor, Act.Kind.RUN, f"The GM called for turn {number} to be run.")
    if lease is None:
        raise TurnNotOpen(f"Turn {number} is already being run. Reload the page in a moment.")
    outcome = _run_leased(lease)
    if isinstance(outcome, Crash):
        raise Refusal(FAILED.format(number))
    if not outcome:
        raise TurnNotOpen(f"Turn {number} was paused or taken over while it was being run.")


def _run_leased(lease: Lease) -> bool | Crash:
    try:
        with renewed(lease):
            outcome = catch_crash(lambda: _play_and_commit(lease))
    except Error as error:
        if outage := outage_behind(error):
            put_off(lease, outage)
        raise
    if isinstance(outcome, Crash):
        record_failure(lease, outcome.error)
    return outcome


def _play_and_commit(lease: Lease) -> bool:
    began, game = monotonic(), lease.game
    inputs = load_inputs(game, lease.number)
    sheets, played = inputs.play()
    reports = report_rows(game, played.reports)
    snapshot = Snapshot(
        rules_version=RULES_VERSION,
        world=pack(inputs.world),
        sheets=pack(sheets),
        digest=played.digest,
    )
    with transaction.atomic():
        turn = lock_leased_turn(lease)
        if turn is None:
            return False
        snapshot.turn = turn
        snapshot.save(force_insert=True)
        save_world(game, played.world, stored=inputs.world)
        save_reports(game, turn.number, reports)
        save_chronicle(game, turn.number, played.chronicle)
        absent = note_attendance(turn)
        mark_the_fallen(turn.game, played.world)
        if played.world.ending:
            finish(turn, played.world.ending.standings)
        else:
            _open_next(turn, absent)
        turn.state, turn.lease, turn.held_until = Turn.State.DONE, None, None
        turn.ran_at, turn.seconds = timezone.now(), monotonic() - began
        turn.save()
    return True


def _open_next(turn: Turn, absent: list[Seat]) -> None:
    following = open_turn(turn.game, turn.number + 1)
    if not turn.game.solo:
        game, due, missing = turn.game, following.due, [seat.player_id for seat in absent]
        players = game.seats.values_list("player_id", flat=True)
        present = [player for player in players if player not in missing]
        tell(present, game, news.ReportReady(turn.number, due=due))
        tell(missing, game, news.ReportReady(turn.number, by_caretaker=True, due=due))
