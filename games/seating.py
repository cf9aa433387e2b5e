"""Taking, leaving and changing seats, before a game starts or while it runs."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games import log, news
from games.dormancy import wake
from games.locking import lock_between_runs, lock_open_turn
from games.models import Act, Candidate, Game, Seat, Tenure, Turn, User
from games.models.seat import SeatQuerySet
from games.notices import tell
from games.organiser.office import pass_on_if_gone
from games.refusal import Refusal
from games.teams import bar_to_seat
from games.wording import say

LONGEST_ABSENCE = 10  # turns


@transaction.atomic
def seat_player(
    game: Game,
    kingdom: str,
    player: User,
    actor: User | None = None,
    *,
    replace: bool = False,
    tell_others: bool = True,
) -> Seat:
    """Give a kingdom to a player. Unless told to `replace`, it must be vacant or on offer.

    A player whose kingdom has fallen leaves it for the other.
    """
    turn = lock_between_runs(game)
    seat = _seat_of(game, kingdom)
    if seat.player_id and not (replace or game.seats.free().filter(pk=seat.pk).exists()):
        raise Refusal(seat.title + say(" already has a player. Choose another kingdom."))
    if seat.fallen and not seat.on_offer:
        raise Refusal(seat.title + say(" has fallen. Choose another kingdom."))
    if bar := bar_to_seat(turn.game if turn else game, player, seat):
        raise Refusal(bar)
    if held := game.seats.filter(player=player).first():
        if not held.fallen:
            raise Refusal(f"{player} already has a seat in this game, and may hold only one.")
        _end_tenure(held, turn, Tenure.Ending.MOVED)
    if seat.player_id:
        _end_tenure(seat, turn, _own_ending(seat) if seat.fallen else Tenure.Ending.REPLACED)
    seat.player, seat.on_offer, seat.fallen, seat.abdicated = player, False, False, False
    seat.save()
    Tenure.objects.create(seat=seat, player=player, first_turn=turn.number if turn else 1)
    game.candidates.filter(player=player).delete()
    _log_change(seat, turn, actor)
    if turn:
        if tell_others:
            _tell_of_new_ruler(turn.game, seat)
        wake(turn)
        tell([player.pk], game, news.SeatGiven(seat.kingdom_name, due=turn.due_unless_paused))
    pass_on_if_gone(game)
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
    if turn and not seat.fallen:
        _tell_of_new_ruler(turn.game, seat)
        if seat.in_lobby:
            _call_standbys(game, [seat])
    if turn:  # before the start, a player may be leaving one kingdom only to take another
        pass_on_if_gone(game)


@transaction.atomic
def leave(game: Game, player: User) -> None:
    """Give up one's seat, or one's place in the draw or on standby. A repeat does nothing."""
    lock_between_runs(game)
    game.candidates.filter(player=player).delete()
    if seat := game.seats.filter(player=player).first():
        vacate(game, seat.kingdom, _own_ending(seat))


@transaction.atomic
def offer_seat(game: Game, kingdom: str, actor: User | None = None) -> None:
    """Put an absentee's seat on offer. They keep it by saving a sheet before it is taken.

    A repeat does nothing. Raises `Refusal` if nobody rules there, or they are not missing the turn.
    """
    turn = lock_between_runs(game)
    seat = _seat_of(game, kingdom)
    if turn is None:
        raise Refusal("The game has not started, so nobody is absent from it.")
    if seat.player_id is None or seat.fallen:
        raise Refusal(f"The computer already rules {seat.kingdom_name}.")
    if seat.on_offer:
        return
    if seat.away or seat.hand_ins.filter(turn=turn, ready=True).exists():
        raise Refusal(f"{seat.title} is not missing this turn, so its seat stays with its player.")
    seat.on_offer = True
    seat.save(update_fields=["on_offer"])
    log.record(turn, actor, Act.Kind.SEAT, f"The seat of {seat.kingdom_name} is on offer.")
    tell([seat.player_id], game, news.OwnSeatOpened())
    _call_standbys(game, [seat])
    pass_on_if_gone(game)


@transaction.atomic
def go_away(seat: Seat, number: int, turns: int) -> None:
    """Hand over to the computer for so many turns, of which the named, open one is the first."""
    lock_open_turn(seat.game_id, number)
    if not 1 <= turns <= LONGEST_ABSENCE:
        raise Refusal(f"The computer will rule for you for 1 to {LONGEST_ABSENCE} turns.")
    _still_held(seat).update(away=True, away_until=number + turns - 1, on_offer=False)


@transaction.atomic
def come_back(seat: Seat) -> None:
    """Take one kingdom back, even during a holiday."""
    turn = lock_between_runs(seat.game)
    _still_held(seat).update(away=False, away_until=None)
    if turn:
        wake(turn)


def note_attendance(turn: Turn) -> list[Seat]:
    """As a turn is committed: count who missed it, and offer the seats of the long absent.

    Returns the seats for which the caretaker played.
    """
    game = turn.game
    game.seats.filter(hand_ins__turn=turn).update(missed_in_a_row=0, on_offer=False)
    if game.solo:
        return []
    absent = list(turn.seats_missing_it().select_related("player"))
    reigning = Tenure.objects.filter(seat__in=absent, ended_at=None)
    # Whoever sat down during the turn has not had the whole of it.
    tenures = list(reigning.exclude(first_turn__gte=turn.number, began_at__gt=turn.opened_at))
    for tenure in tenures:
        tenure.missed_turns = sorted({*tenure.missed_turns, turn.number})
    Tenure.objects.bulk_update(tenures, ["missed_turns"])
    charged_ids = {tenure.seat_id for tenure in tenures}
    charged = [seat for seat in absent if seat.pk in charged_ids]
    offered = []
    for seat in charged:
        seat.missed_in_a_row += 1
        if not seat.on_offer and _is_forfeit(seat, game):
            seat.on_offer = True
            offered.append(seat)
    Seat.objects.bulk_update(charged, ["missed_in_a_row", "on_offer"])
    if offered:
        tell([seat.player_id for seat in offered], game, news.OwnSeatOnOffer())
        _call_standbys(game, offered)
    pass_on_if_gone(game)
    _end_absences(turn)
    return absent


def offer_empty_thrones(game: Game, landed: Sequence[str]) -> None:
    """Of the kingdoms whose players are out, those that still have land may be taken."""
    fallen = game.seats.filter(fallen=True)
    fallen.exclude(kingdom__in=landed).update(on_offer=False)
    empty = fallen.filter(Q(in_lobby=True) | Q(abdicated=True), kingdom__in=landed, on_offer=False)
    _call_standbys(game, list(empty))
    empty.update(on_offer=True)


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
        if not seat.fallen:
            seat.on_offer = 0 < turn.game.missed_turns_allowed <= missed and not seat.away
        seat.away = seat.away or seat.away_until == turn.number
        seat.save()


def _is_forfeit(seat: Seat, game: Game) -> bool:
    """A deactivated account cannot come back, so its first miss is enough."""
    allowed, deactivated = game.missed_turns_allowed, not (seat.player and seat.player.is_active)
    return allowed > 0 and (deactivated or seat.missed_in_a_row >= allowed)


def _tell_of_new_ruler(game: Game, seat: Seat) -> None:
    told: news.RulerChanged
    if seat.player is None:
        told = news.RulerLeft(seat.title)
    elif game.hides_players:
        told = news.RulerChanged(seat.title)
    else:
        told = news.RulerNamed(seat.title, seat.player.username)
    tell(game.seats.exclude(pk=seat.pk).values_list("player_id", flat=True), game, told)


def _end_absences(turn: Turn) -> None:
    returning = turn.game.seats.filter(away=True, away_until__lte=turn.number)
    returning.filter(on_holiday=True).update(away_until=None)  # these stay away, and so drop out
    players = returning.filter(fallen=False).values_list("player_id", flat=True)
    tell(players, turn.game, news.AbsenceOver(turn.number + 1))
    returning.update(away=False)


def _call_standbys(game: Game, seats: list[Seat]) -> None:
    """Whoever has played for a team hears only of that team's seats."""
    for team in dict.fromkeys(seat.team for seat in seats):
        names = [seat.kingdom_name for seat in seats if seat.team == team]
        rivals = Tenure.objects.filter(seat__game=game, player__isnull=False)
        standbys = Candidate.objects.filter(game=game)
        if team:
            standbys = standbys.exclude(player__in=rivals.exclude(seat__team=team).values("player"))
        tell(standbys.values_list("player_id", flat=True), game, news.SeatsOnOffer(names))


def _still_held(seat: Seat) -> SeatQuerySet:
    held = Seat.objects.held().filter(pk=seat.pk, player=seat.player_id, fallen=False)
    if not held.exists():
        raise Refusal(f"You no longer rule {seat.kingdom_name}.")
    return held


def _seat_of(game: Game, kingdom: str) -> Seat:
    seat = game.seats.filter(kingdom=kingdom).first()
    if seat is None:
        raise Refusal(say("“{}” is not a kingdom that can be played in this game.").format(kingdom))
    return seat


def _log_change(seat: Seat, turn: Turn | None, actor: User | None) -> None:
    """Before the start, players come and go as they please, and only a GM's acts are logged."""
    if turn or actor:
        ruler = str(seat.player or "the computer")
        log.record(turn or seat.game, actor, Act.Kind.SEAT, f"{seat.title} has a new ruler.", ruler)


def _own_ending(seat: Seat) -> Tenure.Ending:
    return Tenure.Ending.CONQUERED if seat.conquered else Tenure.Ending.RESIGNED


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
        tell([seat.player_id], seat.game, news.SeatLost(seat.kingdom_name))
    seat.player, seat.away, seat.away_until, seat.missed_in_a_row = None, False, None, 0
    seat.on_offer, seat.on_holiday = seat.on_offer and seat.fallen, False
    seat.save()
