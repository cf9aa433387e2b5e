"""A GM's actions that change neither deadlines nor the world."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from games import log, news
from games.deadlines import replace_deadline
from games.locking import lock_between_runs, lock_current_turn
from games.models import Act, Game, Tenure, Turn, User
from games.models.game import new_invitation
from games.notices import tell, tell_players
from games.pace import next_deadline, pace_of
from games.wording import say

PACE_FIELDS = frozenset({"interval", "weekdays", "time_of_day", "time_zone"})


@transaction.atomic
def announce(game: Game, text: str, actor: User) -> None:
    log.record(_lock(game) or game, actor, Act.Kind.ANNOUNCEMENT, text)
    tell_players(game, news.PlainText(text))


@transaction.atomic
def change_options(game: Game, changes: Mapping[str, object], actor: User) -> None:
    """A change of pace gives the open turn a fresh deadline."""
    turn = lock_between_runs(game)
    Game.objects.filter(pk=game.pk).update(**changes)
    game.refresh_from_db()
    told = news.OptionsChanged([_label(name) for name in changes])
    log.record_news(turn or game, actor, Act.Kind.OPTIONS, told)
    tell_players(game, told)
    if turn and not PACE_FIELDS.isdisjoint(changes):
        turn.game = game
        replace_deadline(
            turn, next_deadline(game, timezone.now()), news.PaceChanged(pace_of(game)), actor
        )


@transaction.atomic
def appoint_gms(game: Game, gms: Sequence[User], actor: User) -> None:
    turn = _lock(game)
    game.gms.set(gms)
    User.objects.filter(pk__in=[gm.pk for gm in gms]).update(is_staff=True)
    told, names = news.GmsChanged(), ", ".join(map(str, gms))
    log.record(turn or game, actor, Act.Kind.OPTIONS, told.words, names)
    tell_players(game, told)


@transaction.atomic
def offer_kingdoms(game: Game, codes: Sequence[str], actor: User) -> None:
    turn = lock_between_runs(game)
    game.seats.update(in_lobby=False)
    seats = game.seats.exclude(team=None) if game.teams else game.seats.all()
    count = seats.filter(kingdom__in=codes).update(in_lobby=True)
    text = say(f"The GM has chosen the kingdoms that newcomers may take: {count} in all.")
    log.record(turn or game, actor, Act.Kind.OPTIONS, text)


@transaction.atomic
def renew_invitation(game: Game, actor: User) -> None:
    turn = _lock(game)
    Game.objects.filter(pk=game.pk).update(invitation=new_invitation())
    log.record(turn or game, actor, Act.Kind.OPTIONS, "The GM has renewed the invitation link.")


@transaction.atomic
def delete_game(game: Game, actor: User) -> None:
    """The notice belongs to no game, so it outlives this one."""
    people = {
        game.organiser_id,
        *Tenure.objects.filter(seat__game=game).values_list("player_id", flat=True),
        *game.candidates.values_list("player_id", flat=True),
        *game.gms.values_list("pk", flat=True),
    }
    deleted = news.GameDeletedUnplayed if game.is_forming else news.GameDeleted
    tell(people - {actor.pk}, None, deleted(game.name))
    game.delete()


def _label(option: str) -> str:
    return str(getattr(Game, option).field.verbose_name)


def _lock(game: Game) -> Turn | None:
    return lock_current_turn(game) if game.turns.exists() else None
