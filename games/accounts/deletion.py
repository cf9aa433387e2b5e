"""Deleting an account. The games that other people share stay whole."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from games import news
from games.locking import lock_between_runs
from games.models import Act, Game, Notice, User
from games.organiser.office import give_up_offices
from games.refusal import Refusal
from games.seating import leave

NAMELESS = "a deleted account"


@transaction.atomic
def delete_account(user: User) -> None:
    """Raises `Refusal`, as when one of their turns is being run, and then changes nothing."""
    if user.is_superuser and not User.hosts().exclude(pk=user.pk).exists():
        raise Refusal("You are this site’s only host. Make another account a superuser first.")
    give_up_offices(user)
    for game in Game.objects.filter(seats__player=user).order_by("pk"):
        if game.solo and not (game.is_finished and game.enters_hall):
            delete_solo_game(game)
        elif not game.is_finished:
            leave(game, user)
    for tenure in user.tenures.filter(ballots__isnull=False).distinct():
        tenure.votes_proposed.update(reason="")
        tenure.ballots.all().delete()
    rename_in_logs(user, NAMELESS)
    user.delete()


@transaction.atomic
def delete_solo_game(game: Game) -> None:
    if not game.is_finished:
        lock_between_runs(game)
    game.delete()


def rename_in_logs(user: User, new_name: str) -> None:
    """A change of ruler or of GMs keeps the names, for the GM, as a list with commas."""
    kinds = (Act.Kind.SEAT, Act.Kind.OPTIONS)
    for act in Act.objects.filter(kind__in=kinds, secret__contains=user.username):
        names = act.secret.split(", ")
        act.secret = ", ".join(new_name if name == user.username else name for name in names)
        act.save(update_fields=["secret"])
    for notice in Notice.objects.filter(facts__type="RulerNamed", facts__player=user.username):
        notice.facts = news.RulerChanged(notice.facts["kingdom"]).stored()
        notice.save(update_fields=["facts"])
    accounts = ContentType.objects.get_for_model(User)
    about_them = LogEntry.objects.filter(content_type=accounts, object_id=str(user.pk))
    about_them.update(object_repr=new_name)
