"""Judging a stored game by an undisturbed run of the same seed and the players' own ledger."""

from collections.abc import Iterator

from django.db import connection

from benchmarks.faults.ledger import HeldVote, Ledger, SentSheet, ShownPush
from engine.orders.sheet.order import Order
from engine.turn import Played, Submission, begin, complete_sheets, play_turn
from engine.world.terms import KingdomCode
from games.models import Game, Notice, Turn
from games.motions import MotionKind
from games.votes.models import VoteState
from hyboria.outbound.queue import PostOutcome
from hyboria.push.models import QueuedPush
from hyboria.push.wording import PUSHED_KINDS, words_for
from kingdoms.storage import chronicle_of, report_of, report_turns, scenario_of, tuning_of
from kingdoms.storage.world import load_world
from orders.sheets import orders_on
from turns.models import Snapshot


def audit(ledger: Ledger) -> list[str]:
    """What is wrong with the game. A turn that went astray is the last to be looked at."""
    game = Game.objects.get(pk=ledger.game_id)
    found = list(_of_the_rows(game, len(ledger.turns))) or list(_of_the_play(game, ledger))
    found += _of_the_votes(game, ledger.votes)
    for code, shown in ledger.pushes.items():
        found += _of_the_pushes(game, code, shown)
    return [f"Game {game.pk}: {fault}" for fault in found]


def damage_to_the_file() -> list[str]:
    if connection.vendor != "sqlite":
        return []
    with connection.cursor() as cursor:
        rows = [
            row
            for check in ("integrity_check", "foreign_key_check")
            for row in cursor.execute(f"PRAGMA {check}").fetchall()
        ]
    return [f"SQLite finds: {row}" for row in rows if row != ("ok",)]


def _of_the_rows(game: Game, played: int) -> Iterator[str]:
    numbers, turns = list(range(1, played + 1)), game.turns.order_by("number")
    states = [Turn.State.DONE] * played + [Turn.State.OPEN] * (not game.is_finished)
    if list(turns.values_list("number", "state")) != list(enumerate(states, 1)):
        yield f"{played} turns fell due, but its turns are {[turn.state for turn in turns]}."
    if game.is_paused or turns.filter(failures__gt=0).exists():
        yield f"a turn failed. {turns.exclude(last_error='').values_list('last_error').last()}"
    snapshots = Snapshot.objects.filter(turn__game=game).values_list("turn__number", flat=True)
    kept = {"snapshots": sorted(snapshots), "chronicles": sorted(chronicle_of(game))}
    for seat in game.seats.all():
        kept[f"reports of {seat.kingdom}"] = [n for n in report_turns(game, seat.kingdom) if n]
    for what, of_turns in kept.items():
        if of_turns != numbers:
            yield f"after {played} turns it has {what} for turns {of_turns}."
    for seat in game.seats.held():
        # The notices of the start and the end are of the same kind; the last turn has no other.
        told = game.notices.filter(user=seat.player, kind=Notice.Kind.REPORT).count()
        if told != played + 1:
            yield f"after {played} turns {seat.kingdom} has {told} notices of reports."


def _of_the_votes(game: Game, held: list[HeldVote]) -> Iterator[str]:
    stored = [
        (
            vote.turn,
            vote.kind,
            vote.state,
            dict(vote.ballots.values_list("voter__seat__kingdom", "agreed")),
        )
        for vote in game.votes.all()
    ]
    meant = [
        (
            vote.turn,
            vote.motion.value,
            (VoteState.CARRIED if vote.agreed else VoteState.FAILED).value,
            {vote.proposer: True, vote.voter: vote.agreed},
        )
        for vote in held
    ]
    if stored != meant:
        yield f"its players held the votes {meant}, but it has {stored}."
    # A pause that carries is told as a change to the clock.
    results = sum(not (vote.agreed and vote.motion == MotionKind.PAUSE) for vote in held)
    for seat in game.seats.held():
        due = results + sum(vote.voter == seat.kingdom for vote in held)
        told = game.notices.filter(user=seat.player, kind=Notice.Kind.VOTE).count()
        if told != due:
            yield f"{seat.kingdom} has {told} notices of votes, and should have {due}."


def _of_the_pushes(game: Game, code: KingdomCode, shown: list[ShownPush]) -> Iterator[str]:
    """A push may come twice. It need not come once it is read, or a later one has its tag."""
    notices = game.notices.filter(user=game.seats.get(kingdom=code).player, kind__in=PUSHED_KINDS)
    for notice in notices.filter(pushes=None):
        yield f"no push was queued to tell {code} “{notice.text}”"
    pushes = QueuedPush.objects.filter(notice__in=notices).order_by("pk")
    latest = {push.topic: push for push in pushes}
    queued = set()
    for push in pushes:
        words = ShownPush(push.topic, words_for(push.notice, push.topic).body)
        queued.add(words)
        is_owed = push == latest[push.topic] and not push.notice.read_at
        if (is_owed or push.outcome == PostOutcome.SENT) and words not in shown:
            yield f"the phone of {code} never showed “{words.body}”"
    for words in set(shown) - queued:
        yield f"the phone of {code} showed “{words.body}”, which is none of its notices."


def _of_the_play(game: Game, ledger: Ledger) -> Iterator[str]:
    setting = scenario_of(game), tuning_of(game)
    played = begin(*setting, game.seed)
    for number, written in enumerate(ledger.turns, 1):
        turn = game.turns.get(number=number)
        stored = {sheet.kingdom: orders_on(sheet) for sheet in turn.sheets.all()}
        players = {code: _meant(sheet, stored.get(code, [])) for code, sheet in written.items()}
        sheets = complete_sheets(*setting, played.views, players)
        played = play_turn(*setting, game.seed, played.world, played.views, sheets)
        found = [*_of_the_sheets(turn, players, stored), *_of_the_turn(game, turn, played)]
        if found:
            yield from (f"in turn {number}, {fault}" for fault in found)
            return
    if load_world(game) != played.world:
        yield "its final world is not that of an undisturbed run."


def _meant(sheet: SentSheet, stored: list[Order]) -> Submission | None:
    """An order that was never answered may rightly be on the sheet, or not."""
    orders = list(sheet.orders)
    if sheet.in_doubt and sheet.in_doubt in stored:
        orders.append(sheet.in_doubt)
    if not orders and not sheet.ready:
        return None
    return Submission(orders=tuple(orders), handed_in=sheet.ready)


def _of_the_sheets(
    turn: Turn, players: dict[KingdomCode, Submission | None], stored: dict[str, list[Order]]
) -> Iterator[str]:
    for code, meant in players.items():
        orders = list(meant.orders) if meant else []
        if (kept := stored.get(code, [])) != orders:
            yield f"{code} was told that {_listed(orders)} was saved, but has {_listed(kept)}."


def _of_the_turn(game: Game, turn: Turn, played: Played) -> Iterator[str]:
    if turn.snapshot.digest != played.world.digest():
        yield "the world came out otherwise than in an undisturbed run."
    if chronicle_of(game, [turn.number])[turn.number] != played.chronicle:
        yield "the chronicle is not that of an undisturbed run."
    for code in game.reports.filter(turn=turn.number).values_list("kingdom", flat=True):
        if report_of(game, code, turn.number) != played.reports[KingdomCode(code)]:
            yield f"the report of {code} is not that of an undisturbed run."


def _listed(orders: list[Order]) -> str:
    return f"“{'; '.join(map(str, orders))}”"
