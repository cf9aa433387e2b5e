"""Those who have joined a forming game, and their removal by its organiser."""

from typing import NamedTuple

from django.db import transaction
from django.utils.crypto import salted_hmac

from games import news
from games.models import Act, Game, User
from games.notices import tell
from games.organiser.actions import publish
from games.organiser.office import lock_as_organiser
from games.refusal import Refusal
from games.seating import leave


class Joiner(NamedTuple):
    """Somebody who has joined a game, as its organiser may know them."""

    key: str  # tells nothing of the account, and is another in each game
    label: str
    user: User


def joiners_of(game: Game, organiser: User) -> list[Joiner]:
    """The others who have joined a forming game. An anonymous one gives only their order."""
    seats = game.seats.held().select_related("player")
    places = [(seat.player, seat.title) for seat in seats if seat.player]
    entrants = enumerate(game.candidates.select_related("player"), 1)
    places += [(each.player, f"Entrant {number} in the draw") for number, each in entrants]
    return [
        Joiner(_key(game, user), place if game.anonymous else f"{user} ({place})", user)
        for user, place in places
        if user != organiser
    ]


@transaction.atomic
def remove_joiner(game: Game, key: str, organiser: User, *, bar: bool) -> None:
    """Only before the start: a rival in play keeps their seat until the players vote otherwise."""
    if lock_as_organiser(game, organiser):
        raise Refusal("The game has started, so only the players’ vote can open a seat.")
    user = next((each.user for each in joiners_of(game, organiser) if each.key == key), None)
    if user is None:
        raise Refusal("That player is no longer in the game.")
    leave(game, user)
    if bar:
        game.barred.add(user)
    tell([user.pk], None, news.RemovedByOrganiser(game.name))
    publish(game, organiser, Act.Kind.SEAT, news.EntrantRemoved())


def _key(game: Game, user: User) -> str:
    return salted_hmac("joiner", f"{game.pk} {user.pk}", algorithm="sha256").hexdigest()[:16]
