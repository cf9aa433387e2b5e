"""Moving all that a guest has into an account that already exists."""

from django.db import transaction
from django.db.models import ManyToOneRel, QuerySet

from games.accounts.deletion import rename_in_logs
from games.locking import lock_current_turn
from games.models import Game, User
from games.refusal import Refusal


@transaction.atomic
def merge_guest(guest: User, account: User) -> int:
    """Say how many games were moved. The guest is deleted, and a repeat does nothing.

    No limit is spent, since no game is made. Raises `Refusal`, and then changes nothing.
    """
    # Turns first: a run that is being committed holds its turn, and may need the guest's row.
    for game in Game.objects.filter(seats__player=guest, finished_at=None).order_by("pk"):
        if game.turns.exists():
            lock_current_turn(game)
    if not User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first():
        return 0
    if both := _games_of(guest).filter(pk__in=_games_of(account)).first():
        raise Refusal(
            f"The guest and your account have both played in “{both}”, and nobody may hold two "
            "seats in a game. Leave the guest’s games here instead."
        )
    moved = guest.seats.count()
    told_already = account.notices.exclude(key="").values("key")
    guest.notices.filter(key__in=told_already).update(key="")
    guest.candidacies.filter(game__in=account.candidacies.values("game")).delete()
    # Every table that refers to a person is found, so that a new one cannot be left behind.
    for relation in User._meta.related_objects:
        if isinstance(relation, ManyToOneRel):
            rows, column = relation.related_model._default_manager, relation.field.name
            # Of what a person has only one, such as their choice of mail, the account's stands.
            if not (relation.field.unique and rows.filter(**{column: account}).exists()):
                rows.filter(**{column: guest}).update(**{column: account})
    rename_in_logs(guest, account.username)
    User.objects.filter(pk=guest.pk).delete()
    return moved


def _games_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(seats__tenures__player=user)
