"""Making a game from an export, in one transaction."""

import zlib
from collections.abc import Iterable, Mapping

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.utils import timezone
from msgspec.structs import asdict

from games import log
from games.deadlines import open_turn
from games.models import Act, Game, HandIn, Holiday, Tenure, Turn, User
from games.models.game import hash_of_seed
from games.seating import seat_player
from hyboria.export.contents import Contents, reading, require
from hyboria.export.reading import Damaged, brief
from kingdoms.models import Chronicle, Report
from kingdoms.storage.world import load_world, save_world
from orders.models import Sheet
from turns.ending import mark_the_fallen
from turns.models import Snapshot
from turns.starting import Materials, form_game

IMPORTED = "The game was imported from a file."
BATCH = 100  # rows


def import_game(
    contents: Contents, seats: Mapping[str, User] | None = None, gms: Iterable[User] = ()
) -> Game:
    """An unranked copy, paused unless it is over. Raises `Refusal`, having changed nothing."""
    reports = _reports(contents)
    try:
        with transaction.atomic():
            game = _form(contents, gms)
            for report in reports:
                report.game = game
            Report.objects.bulk_create(reports, BATCH)
            turns = _restore_turns(game, contents)
            _restore_log(game, contents)
            _seat(game, contents, seats or {})
            _restore_sheets(game, contents, turns)
            _restore_world(game, contents)
            log.record(turns[contents.last_turn], None, Act.Kind.START, IMPORTED)
            if contents.finished:
                _finish(game, contents)
    except (DataError, IntegrityError, OverflowError, ValidationError) as error:
        raise Damaged(f"it holds a value that cannot be stored ({brief(error)})") from None
    return game


def _form(contents: Contents, gms: Iterable[User]) -> Game:
    record = contents.game
    require(hash_of_seed(record.seed) == record.seed_hash, "its seed does not match its hash")
    game = Game(**asdict(record) | {"standings": [], "finished_at": None}, ranked=False)
    game.status, game.paused_at, game.pause_reason = Game.Status.PAUSED, timezone.now(), IMPORTED
    game.full_clean()
    form_game(game, Materials(contents.scenario, contents.drawing, contents.tuning), gms)
    Holiday.objects.bulk_create(Holiday(game=game, **asdict(each)) for each in contents.holidays)
    return game


def _reports(contents: Contents) -> list[Report]:
    """Packing takes time, so it is done before the transaction."""
    amended = {key: zlib.compress(view) for key, view in contents.amendments.items()}
    return [
        Report(
            turn=turn, kingdom=code, data=zlib.compress(raw), amended_view=amended.get((turn, code))
        )
        for (turn, code), raw in contents.reports.items()
    ]


def _restore_turns(game: Game, contents: Contents) -> dict[int, Turn]:
    turns = {}
    for each in contents.turns:
        turn = turns[each.number] = game.turns.create(
            number=each.number, state=Turn.State.DONE, ran_at=each.ran_at
        )
        Snapshot.objects.create(
            turn=turn,
            rules_version=each.rules_version,
            world=zlib.compress(each.world),
            sheets=zlib.compress(each.sheets),
            digest=each.digest,
        )
        Chronicle.objects.create(game=game, turn=each.number, data=zlib.compress(each.chronicle))
    # Even a finished game has one for the moment, since players are seated on an open turn.
    following = len(turns) + 1
    return turns | {following: open_turn(game, following)}


def _restore_log(game: Game, contents: Contents) -> None:
    acts = [Act(game=game, **asdict(each)) for each in contents.acts]
    Act.objects.bulk_create(acts, BATCH)
    for act, each in zip(acts, contents.acts, strict=True):
        act.at = each.at  # creating a row stamps it with the present
        act.clean_fields(exclude=["game"])
    Act.objects.bulk_update(acts, ["at"], BATCH)


def _seat(game: Game, contents: Contents, seats: Mapping[str, User]) -> None:
    for kingdom, player in seats.items():
        seat_player(game, kingdom, player)
    for kingdom, seat in contents.seats.items():
        absence = {"away": seat.away, "away_until": seat.away_until} if kingdom in seats else {}
        game.seats.filter(kingdom=kingdom).update(in_lobby=seat.in_lobby, **absence)


def _restore_sheets(game: Game, contents: Contents, turns: Mapping[int, Turn]) -> None:
    held = {seat.kingdom: seat for seat in game.seats.held()}
    sheets, hand_ins = [], []
    for each in contents.sheets:
        turn, orders = turns[each.turn], msgspec.json.decode(each.orders)
        state = msgspec.json.decode(each.carried)
        sheets.append(
            Sheet(turn=turn, kingdom=each.kingdom, revision=1, orders=orders, page_state=state)
        )
        if each.ready is not None and each.kingdom in held:
            hand_ins.append(HandIn(turn=turn, seat=held[each.kingdom], ready=each.ready))
    Sheet.objects.bulk_create(sheets, BATCH)
    HandIn.objects.bulk_create(hand_ins, BATCH)


def _restore_world(game: Game, contents: Contents) -> None:
    with reading("the world"):
        save_world(game, contents.world)
        same = load_world(game).digest() == contents.world.digest()
    require(same, "its world contradicts itself")
    mark_the_fallen(game, contents.world)


def _finish(game: Game, contents: Contents) -> None:
    game.turns.filter(number__gt=contents.last_turn).delete()
    game.turns.update(state=Turn.State.DONE, deadline=None)
    game.acts.filter(turn__gt=contents.last_turn).update(turn=contents.last_turn)
    Tenure.objects.filter(seat__game=game).update(first_turn=contents.last_turn)
    game.status, game.paused_at, game.pause_reason = Game.Status.FINISHED, None, ""
    game.finished_at = contents.game.finished_at
    game.standings = msgspec.to_builtins(contents.game.standings)
    game.save()
