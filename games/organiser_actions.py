"""An organiser's actions on a game's people and options. Its clock is in `organiser_clock`."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction
from django.utils.crypto import salted_hmac

from games import log, news
from games.locking import lock_between_runs
from games.models import Act, Game, Turn, User
from games.models.game import new_invitation
from games.news_base import News
from games.notices import tell
from games.organising import appoint, heirs_of, others_play, people_in, require_organiser
from games.refusal import Refusal
from games.seating import leave

# Once a game has begun, a change to any other option could favour the one who makes it.
LASTING_OPTIONS = ("name", "listed", "least_share", "house_rules")
EARLY_OPTIONS = (*LASTING_OPTIONS, "level", "contact", "starts_at")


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
    if _lock(game, organiser):
        raise Refusal("The game has started, so only the players’ vote can open a seat.")
    user = next((each.user for each in joiners_of(game, organiser) if each.key == key), None)
    if user is None:
        raise Refusal("That player is no longer in the game.")
    leave(game, user)
    if bar:
        game.barred.add(user)
    tell([user.pk], None, news.RemovedByOrganiser(game.name))
    publish(game, organiser, Act.Kind.SEAT, news.EntrantRemoved())


@transaction.atomic
def hand_over(game: Game, name: str, organiser: User) -> None:
    """With no `name`, to the longest-seated player. An anonymous game takes none by name."""
    turn = _lock(game, organiser)
    if name and game.anonymous:
        raise Refusal("In an anonymous game the office goes to the longest-seated player.")
    heirs = heirs_of(game, organiser)
    if not heirs:
        raise Refusal("Nobody else is playing, so nobody can take the office.")
    heir = next((each for each in heirs if name in ("", each.username)), None)
    if heir is None:
        raise Refusal("Only an active player of this game can take the office.")
    appoint(turn or game, heir, organiser)


@transaction.atomic
def announce_to_players(game: Game, text: str, organiser: User) -> None:
    turn = _lock(game, organiser)
    publish(turn or game, organiser, Act.Kind.ANNOUNCEMENT, news.OrganiserAnnounced(text))


@transaction.atomic
def renew_link(game: Game, organiser: User) -> None:
    turn = _lock(game, organiser)
    game.invitation = new_invitation()
    game.save(update_fields=["invitation"])
    publish(turn or game, organiser, Act.Kind.OPTIONS, news.InvitationRenewed())


@transaction.atomic
def set_options(game: Game, options: Mapping[str, object], organiser: User) -> None:
    turn = _lock(game, organiser)
    changes = {name: value for name, value in options.items() if getattr(game, name) != value}
    if fixed := [name for name in changes if name not in options_open_to_change(game)]:
        raise Refusal(f"The game has started, so this is fixed: {', '.join(map(_label, fixed))}.")
    if changes:
        Game.objects.filter(pk=game.pk).update(**changes)
        game.refresh_from_db()
        told = news.OrganiserChangedOptions([_label(name) for name in changes])
        publish(turn or game, organiser, Act.Kind.OPTIONS, told)


def options_open_to_change(game: Game) -> tuple[str, ...]:
    return EARLY_OPTIONS if game.is_forming else LASTING_OPTIONS


@transaction.atomic
def delete_own_game(game: Game, organiser: User) -> None:
    """The notice belongs to no game, so it outlives this one."""
    _lock(game, organiser)
    if not may_delete(game, organiser):
        raise Refusal("Others are playing this game. To end it, call a vote.")
    waiting = game.candidates.values_list("player_id", flat=True)
    people = {*people_in(game), *waiting, *game.gms.values_list("pk", flat=True)}
    tell(people - {organiser.pk}, None, news.OrganiserDeletedGame(game.name))
    game.delete()


def may_delete(game: Game, organiser: User) -> bool:
    return game.is_forming or not others_play(game, organiser)


def publish(during: Turn | Game, organiser: User, kind: Act.Kind, told: News) -> None:
    """Log an organiser's act, and tell everybody else in the game."""
    game = during.game if isinstance(during, Turn) else during
    log.record_news(during, organiser, kind, told)
    tell(people_in(game) - {organiser.pk}, game, told)


def _lock(game: Game, organiser: User) -> Turn | None:
    turn = lock_between_runs(game)
    require_organiser(game, organiser)
    return turn


def _key(game: Game, user: User) -> str:
    return salted_hmac("joiner", f"{game.pk} {user.pk}", algorithm="sha256").hexdigest()[:16]


def _label(option: str) -> str:
    return str(getattr(Game, option).field.verbose_name)
