"""Making a game from an export.

Its history is written in many short transactions, since a site may be running on the same SQLite
file. Meanwhile the game is "importing", and no page or command knows of it. A last transaction
seats the players and brings it to light.
"""

import time
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone
from msgspec.structs import asdict

from engine.world.state.ending import Placing
from games import log
from games.deadlines import open_turn
from games.models import Act, Game, HandIn, Holiday, Tenure, Turn, User
from games.models.game import hash_of_seed
from games.seating import seat_player
from hyboria.export.contents import OpenedExport, reading, require
from hyboria.export.reading import Damaged, brief
from hyboria.export.records import SheetRecord
from kingdoms.models import Chronicle, Document, Report, Setting
from kingdoms.storage.world import load_world, save_world
from orders.models import Sheet
from turns.ending import final_standings, mark_the_fallen
from turns.models import Snapshot
from turns.starting import GameFiles, form_game
from turns.team_dealing import set_teams

IMPORTED = "The game was imported from a file."
BATCH = 40  # rows in one transaction: about a turn's reports on the full map
GIVEN_UP_AFTER = timedelta(days=1)  # an import so old was killed before it could tidy up


@contextmanager
def staged(contents: OpenedExport) -> Iterator[Game]:
    """The game with all its history, hidden. It is deleted unless the block publishes it."""
    hidden = Game.objects.filter(status=Game.Status.IMPORTING)
    for leftover in hidden.filter(created_at__lt=timezone.now() - GIVEN_UP_AFTER):
        _discard(leftover)
    game = None
    try:
        game = _form(contents)
        _restore_reports(game, contents)
        _restore_turns(game, contents)
        _restore_past_sheets(game, contents)
        _restore_log(game, contents)
        _restore_world(game, contents)
        yield game
    except (DataError, IntegrityError, OverflowError, ValidationError) as error:
        raise Damaged(f"it holds a value that cannot be stored ({brief(error)})") from None
    finally:
        if game is not None:
            _discard(game)


@transaction.atomic
def publish(
    game: Game, contents: OpenedExport, seats: Mapping[str, User], gms: Iterable[User]
) -> None:
    """Make a staged game known: paused, unless it is over."""
    game.status, game.paused_at, game.pause_reason = Game.Status.PAUSED, timezone.now(), IMPORTED
    game.save()
    game.gms.set(gms)
    # Even a finished game has an open turn for the moment, since players are seated on one.
    turn = open_turn(game, len(contents.turns) + 1)
    _seat(game, contents, seats)
    sheets = contents.sheets.of_turn(turn.number)
    _save_sheets(turn, sheets, dict(game.seats.held().values_list("kingdom", "pk")))
    mark_the_fallen(game, contents.world)
    log.record(game.turns.get(number=contents.last_turn), None, Act.Kind.START, IMPORTED)
    if contents.finished:
        _finish(game, contents)
    for kingdom in seats:
        if (seat := contents.seats[kingdom]).held:
            tenures = Tenure.objects.filter(seat__game=game, seat__kingdom=kingdom)
            tenures.update(first_turn=seat.held_from)


@contextmanager
def _short_transaction() -> Iterator[None]:
    """SQLite keeps no queue, so its lock is then left free for as long as it was held."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    time.sleep(time.monotonic() - began)


def _in_batches(items: list[Any]) -> Iterator[list[Any]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def _discard(game: Game) -> None:
    if not Game.objects.filter(pk=game.pk, status=Game.Status.IMPORTING).exists():
        return
    for batch in _in_batches(list(game.reports.values_list("pk", flat=True))):
        with _short_transaction():
            game.reports.filter(pk__in=batch).delete()
    own = Setting.objects.filter(game=game).values_list("scenario", "drawing", "tuning").get()
    with transaction.atomic():
        game.delete()
        for digest in own:
            users = Q(scenario=digest) | Q(drawing=digest) | Q(tuning=digest)
            if not Setting.objects.filter(users).exists():
                Document.objects.filter(pk=digest).delete()


def _form(contents: OpenedExport) -> Game:
    record = contents.game
    require(hash_of_seed(record.seed) == record.seed_hash, "its seed does not match its hash")
    game = Game(**asdict(record) | {"standings": [], "finished_at": None}, ranked=False)
    game.status = Game.Status.IMPORTING
    game.full_clean()
    with _short_transaction():
        form_game(game, GameFiles(contents.scenario, contents.drawing, contents.tuning))
        if contents.world.teams:
            set_teams(game, contents.world.teams)
        Holiday.objects.bulk_create(Holiday(game=game, **asdict(day)) for day in contents.holidays)
    return game


def _restore_reports(game: Game, contents: OpenedExport) -> None:
    reports, amendments = contents.reports, contents.amendments
    for keys in _in_batches(list(reports)):
        rows = [
            Report(
                game=game,
                turn=key[0],
                kingdom=key[1],
                data=reports.packed(key),
                amended_view=amendments.packed(key) if key in amendments else None,
            )
            for key in keys
        ]
        with _short_transaction():
            Report.objects.bulk_create(rows)


def _restore_turns(game: Game, contents: OpenedExport) -> None:
    for each in contents.turns:
        world, sheets, chronicle = map(zlib.compress, (each.world, each.sheets, each.chronicle))
        with _short_transaction():
            turn = game.turns.create(number=each.number, state=Turn.State.DONE, ran_at=each.ran_at)
            Snapshot.objects.create(
                turn=turn,
                rules_version=each.rules_version,
                world=world,
                sheets=sheets,
                digest=each.digest,
            )
            Chronicle.objects.create(game=game, turn=each.number, data=chronicle)


def _restore_past_sheets(game: Game, contents: OpenedExport) -> None:
    """Their hand-ins tell the record which kingdoms people ruled, whoever is seated now."""
    seats = dict(game.seats.values_list("kingdom", "pk"))
    for turn in game.turns.all():
        sheets = contents.sheets.of_turn(turn.number)
        with _short_transaction():
            _save_sheets(turn, sheets, seats)


def _save_sheets(turn: Turn, sheets: Iterable[SheetRecord], seats: Mapping[str, int]) -> None:
    for each in sheets:
        orders, state = msgspec.json.decode(each.orders), msgspec.json.decode(each.carried)
        row = Sheet(turn=turn, kingdom=each.kingdom, revision=1, orders=orders, page_state=state)
        row.save()
        if each.ready is not None and each.kingdom in seats:
            HandIn.objects.create(turn=turn, seat_id=seats[each.kingdom], ready=each.ready)


def _restore_log(game: Game, contents: OpenedExport) -> None:
    for batch in _in_batches(contents.acts):
        acts = [Act(game=game, **asdict(each)) for each in batch]
        with _short_transaction():
            Act.objects.bulk_create(acts)
            for act, each in zip(acts, batch, strict=True):
                act.at = each.at  # creating a row stamps it with the present
                act.clean_fields(exclude=["game"])
            Act.objects.bulk_update(acts, ["at"])


def _seat(game: Game, contents: OpenedExport, seats: Mapping[str, User]) -> None:
    for kingdom, player in seats.items():
        seat_player(game, kingdom, player, tell_others=False)
        if contents.seats[kingdom].organises:
            game.organiser = player
            game.save(update_fields=["organiser"])
    for kingdom, seat in contents.seats.items():
        absence = {"away": seat.away, "away_until": seat.away_until} if kingdom in seats else {}
        game.seats.filter(kingdom=kingdom).update(in_lobby=seat.in_lobby, **absence)


def _restore_world(game: Game, contents: OpenedExport) -> None:
    with reading("the world"):
        with _short_transaction():
            save_world(game, contents.world)
        same = load_world(game).digest() == contents.world.digest()
    require(same, "its world contradicts itself")


def _finish(game: Game, contents: OpenedExport) -> None:
    game.turns.filter(number__gt=contents.last_turn).delete()
    game.turns.update(state=Turn.State.DONE, deadline=None)
    game.acts.filter(turn__gt=contents.last_turn).update(turn=contents.last_turn)
    Tenure.objects.filter(seat__game=game).update(first_turn=contents.last_turn)
    game.status, game.paused_at, game.pause_reason = Game.Status.FINISHED, None, ""
    game.finished_at = contents.game.finished_at
    placings = msgspec.convert(contents.game.standings, list[Placing], from_attributes=True)
    game.standings = final_standings(game, placings)
    game.save()
