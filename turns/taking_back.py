"""Taking back the last turn. `number` always names the open turn, which is thrown away."""

from django.db import transaction
from django.utils import timezone

from games import log, news
from games.locking import lock_open_turn, lock_turn, lock_unplayed_turn
from games.models import Act, Game, Seat, TakeBackConsent, Turn, User
from games.notices import tell, tell_players
from games.pace import next_deadline
from games.refusal import Refusal
from games.seating import forget_attendance
from kingdoms.storage import can_take_back
from kingdoms.storage.world import save_world
from turns.ending import mark_the_fallen


@transaction.atomic
def take_back(game: Game, number: int, actor: User | None) -> None:
    """Open the turn before this one again, with its sheets intact. A run under way is void."""
    discarded = lock_unplayed_turn(game.pk, number)
    _require_a_way_back(game, number)
    turn = lock_turn(game.pk, number - 1)
    assert turn is not None
    world = turn.snapshot.world_before()
    discarded.delete()
    turn.snapshot.delete()
    game.reports.filter(turn=turn.number).delete()
    game.chronicles.filter(turn=turn.number).delete()
    save_world(game, world)
    mark_the_fallen(game, world)
    forget_attendance(turn)
    _reopen(turn)
    log.record(turn, actor, Act.Kind.TAKE_BACK, f"Turn {turn.number} was taken back.")
    if game.solo:
        Game.objects.filter(pk=game.pk).update(ranked=False)
    else:
        tell_players(game, news.TurnTakenBack(turn.number, due=turn.due))


@transaction.atomic
def ask_to_take_back(game: Game, number: int, gm: User) -> bool:
    """A GM who plays asks every player. Says whether the turn has been taken back already."""
    turn = lock_open_turn(game.pk, number)
    _require_a_way_back(game, number)
    if not turn.take_back_asked:
        turn.take_back_asked = True
        turn.save()
        told = news.TakeBackAsked(number - 1)
        log.record_news(turn, gm, Act.Kind.TAKE_BACK, told)
        others = game.seats.exclude(player=gm).values_list("player_id", flat=True)
        tell(others, game, told)
    seat = game.seats.filter(player=gm).first()
    return seat is not None and answer_take_back(seat, number, agreed=True)


@transaction.atomic
def answer_take_back(seat: Seat, number: int, *, agreed: bool) -> bool:
    """One refusal ends the matter. Says whether the turn has now been taken back."""
    turn = lock_open_turn(seat.game_id, number)
    if not turn.take_back_asked:
        raise Refusal("Nobody is asking to take a turn back.")
    if not agreed:
        turn.take_back_asked = False
        turn.save()
        turn.consents.all().delete()
        told = news.TakeBackRefused(number - 1)
        log.record_news(turn, None, Act.Kind.TAKE_BACK, told)
        tell_players(turn.game, told)
        return False
    TakeBackConsent.objects.get_or_create(turn=turn, seat=seat)
    if turn.game.seats.present().exclude(consents__turn=turn).exists():
        return False
    take_back(turn.game, number, None)
    return True


def _require_a_way_back(game: Game, number: int) -> None:
    if number < 2:
        raise Refusal("No turn has been run yet.")
    if not can_take_back(game, number):
        raise Refusal(f"Only the last turn that was run can be taken back, not turn {number - 1}.")


def _reopen(turn: Turn) -> None:
    """With a fresh deadline and nobody ready, or it would run again at once."""
    now = timezone.now()
    turn.hand_ins.update(ready=False)
    turn.consents.all().delete()
    fresh = Turn(pk=turn.pk, game=turn.game, number=turn.number, opened_at=now)
    turn.deadline = fresh.deadline = next_deadline(turn.game, now)
    fresh.save()
    if turn.game.is_paused:
        Game.objects.filter(pk=turn.game_id).update(paused_at=now)
