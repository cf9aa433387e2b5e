"""An organiser's actions on a game's people and options. Its clock is in `clock`."""

from collections.abc import Mapping

from django.db import transaction

from games import log, news
from games.models import Act, Game, Turn, User
from games.models.game import new_invitation
from games.news import News
from games.notices import tell
from games.organiser.office import appoint, heirs_of, lock_as_organiser, others_play, people_in
from games.refusal import Refusal

# Once a game has begun, a change to any other option could favour the one who makes it.
LASTING_OPTIONS = ("name", "listed", "least_share", "house_rules")
EARLY_OPTIONS = (*LASTING_OPTIONS, "level", "contact", "starts_at")


@transaction.atomic
def hand_over(game: Game, name: str, organiser: User) -> None:
    """With no `name`, to the longest-seated player. An anonymous game takes none by name."""
    turn = lock_as_organiser(game, organiser)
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
    turn = lock_as_organiser(game, organiser)
    publish(turn or game, organiser, Act.Kind.ANNOUNCEMENT, news.OrganiserAnnounced(text))


@transaction.atomic
def renew_link(game: Game, organiser: User) -> None:
    turn = lock_as_organiser(game, organiser)
    game.invitation = new_invitation()
    game.save(update_fields=["invitation"])
    publish(turn or game, organiser, Act.Kind.OPTIONS, news.InvitationRenewed())


@transaction.atomic
def set_options(game: Game, options: Mapping[str, object], organiser: User) -> None:
    turn = lock_as_organiser(game, organiser)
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
    lock_as_organiser(game, organiser)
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


def _label(option: str) -> str:
    return str(getattr(Game, option).field.verbose_name)
