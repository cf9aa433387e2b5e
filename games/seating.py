"""Taking, leaving and changing seats, before a game starts or while it runs."""

from django.db import transaction
from django.utils import timezone

from games import log
from games.locking import lock_between_runs
from games.models import Act, Game, Notice, Seat, Tenure, Turn, User
from games.notices import tell
from games.refusal import Refusal


@transaction.atomic
def seat_player(
    game: Game, kingdom: str, player: User, actor: User | None = None, *, replace: bool = False
) -> Seat:
    """Give a kingdom to a player. Unless told to `replace`, it must be vacant or on offer.

    A player whose kingdom has fallen leaves it for the other.
    """
    turn = lock_between_runs(game)
    seat = _seat_of(game, kingdom)
    if seat.player_id and not (replace or seat.on_offer):
        raise Refusal(f"{seat.title} already has a player. Choose another kingdom.")
    if seat.fallen:
        raise Refusal(f"{seat.title} has fallen. Choose another kingdom.")
    if held := game.seats.filter(player=player).first():
        if not held.fallen:
            raise Refusal(f"{player} already has a seat in this game, and may hold only one.")
        _end_tenure(held, turn, Tenure.Ending.MOVED)
    if seat.player_id:
        _end_tenure(seat, turn, Tenure.Ending.REPLACED)
    seat.player, seat.on_offer = player, False
    seat.save()
    Tenure.objects.create(seat=seat, player=player, first_turn=turn.number if turn else 1)
    _log_change(seat, turn, actor)
    if turn:
        text = f"You now rule {seat.kingdom_name}."
        tell([player.pk], game, Notice.Kind.SEAT, text, route="kingdoms:report")
    return seat


@transaction.atomic
def vacate(game: Game, kingdom: str, ending: Tenure.Ending, actor: User | None = None) -> None:
    """Hand a kingdom to the computer for good."""
    turn = lock_between_runs(game)
    seat = _seat_of(game, kingdom)
    if seat.player_id is None:
        raise Refusal(f"The computer already rules {seat.kingdom_name}.")
    _end_tenure(seat, turn, ending)
    _log_change(seat, turn, actor)


@transaction.atomic
def set_away(seat: Seat, away: bool) -> None:
    """Hand over to the computer for a while, or come back."""
    lock_between_runs(seat.game)
    Seat.objects.filter(pk=seat.pk, player=seat.player_id).update(away=away)


def note_attendance(turn: Turn) -> None:
    """As a turn is committed: count who missed it, and offer the seats of the long absent."""
    game = turn.game
    game.seats.filter(hand_ins__turn=turn).update(missed_in_a_row=0, on_offer=False)
    if game.solo:
        return
    absent = list(turn.seats_without_sheet())
    tenures = list(Tenure.objects.filter(seat__in=absent, ended_at=None))
    for tenure in tenures:
        tenure.missed_turns = sorted({*tenure.missed_turns, turn.number})
    Tenure.objects.bulk_update(tenures, ["missed_turns"])
    offered = []
    for seat in absent:
        seat.missed_in_a_row += 1
        if 0 < game.missed_turns_allowed <= seat.missed_in_a_row and not seat.on_offer:
            seat.on_offer = True
            offered.append(seat.player_id)
    Seat.objects.bulk_update(absent, ["missed_in_a_row", "on_offer"])
    text = "You have missed several turns, so your seat is on offer. Save a sheet to keep it."
    tell(offered, game, Notice.Kind.SEAT, text, route="orders:sheet")


def forget_attendance(turn: Turn) -> None:
    """As a turn is taken back: nobody has missed it yet."""
    tenures = Tenure.objects.filter(seat__game=turn.game, ended_at=None).select_related("seat")
    for tenure in tenures:
        if turn.number in tenure.missed_turns:
            tenure.missed_turns.remove(turn.number)
            tenure.save()
        seat, missed = tenure.seat, 0
        while turn.number - 1 - missed in tenure.missed_turns:
            missed += 1
        seat.missed_in_a_row = missed
        seat.on_offer = 0 < turn.game.missed_turns_allowed <= missed
        seat.save()


def _seat_of(game: Game, kingdom: str) -> Seat:
    seat = game.seats.filter(kingdom=kingdom).first()
    if seat is None:
        raise Refusal(f"“{kingdom}” is not a kingdom that can be played in this game.")
    return seat


def _log_change(seat: Seat, turn: Turn | None, actor: User | None) -> None:
    """Before the start, players come and go as they please, and only a GM's acts are logged."""
    if turn or actor:
        ruler = str(seat.player or "the computer")
        log.record(turn or seat.game, actor, Act.Kind.SEAT, f"{seat.title} has a new ruler.", ruler)


def _end_tenure(seat: Seat, turn: Turn | None, ending: Tenure.Ending) -> None:
    tenures = seat.tenures.filter(ended_at=None)
    if turn is None:
        tenures.delete()
    else:
        tenures.update(ended_at=timezone.now(), last_turn=turn.number, ending=ending)
        # The sheet is the kingdom's and stays for the heir, but nobody has handed it in.
        seat.hand_ins.filter(turn=turn).delete()
        seat.consents.all().delete()
    if ending == Tenure.Ending.REPLACED:
        text = f"You no longer rule {seat.kingdom_name}."
        tell([seat.player_id], seat.game, Notice.Kind.SEAT, text)
    seat.player, seat.away, seat.missed_in_a_row, seat.on_offer = None, False, 0, False
    seat.save()
