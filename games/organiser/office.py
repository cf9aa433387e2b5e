"""Who holds the organiser's office, and how it passes from one player to another."""

from django.db import transaction
from django.db.models import Q

from games import log, news
from games.locking import lock_between_runs, lock_current_turn
from games.models import Act, Game, Tenure, Turn, User
from games.notices import tell
from games.refusal import Refusal


def require_organiser(game: Game, user: User) -> None:
    """Call it under the game's lock. It brings `game` up to date."""
    game.refresh_from_db()
    if game.organiser_id != user.pk:
        raise Refusal("You are no longer this game’s organiser.")


def lock_as_organiser(game: Game, user: User) -> Turn | None:
    """The open turn, locked, or None before the start."""
    turn = lock_between_runs(game)
    require_organiser(game, user)
    return turn


def others_play(game: Game, organiser: User) -> bool:
    """Whether anyone else still has a stake in it. A player whose kingdom has fallen does."""
    others = game.seats.filter(player__is_active=True).exclude(player=organiser)
    return others.filter(Q(on_offer=False) | Q(fallen=True)).exists()


def lock_office(game: Game) -> Turn | Game:
    """Take the lock under which the office changes hands, even while a turn is being run."""
    if not game.turns.exists():
        Game.objects.select_for_update(no_key=True).filter(pk=game.pk).first()
    return lock_current_turn(game) if game.turns.exists() else game


@transaction.atomic
def pass_on_if_gone(game: Game) -> None:
    """Hand the office on if its holder has left, is deactivated, or has their seat on offer.

    With nobody to inherit it, they keep it. So does an organiser who has never played.
    """
    if game.organiser_id is None:
        return
    during = lock_office(game)
    holder = User.objects.filter(games_organised=game, games_organised__finished_at=None).first()
    if holder and _is_gone(game, holder) and (heirs := heirs_of(game, holder)):
        appoint(during, heirs[0], None)
        game.organiser = heirs[0]


@transaction.atomic
def step_down(game: Game, holder: User) -> bool:
    """Pass the office to the first heir. False if there is none, or it was not theirs."""
    during = lock_office(game)
    if not Game.objects.filter(pk=game.pk, organiser=holder).exists():
        return False
    heirs = heirs_of(game, holder)
    if heirs:
        appoint(during, heirs[0], None)
        game.organiser = heirs[0]
    return bool(heirs)


def give_up_offices(user: User) -> None:
    """As an account is deleted. A forming game that nobody else has joined goes with it."""
    for game in user.games_organised.filter(finished_at=None).order_by("pk"):
        if step_down(game, user):
            continue
        others = game.seats.filter(player__is_active=True).exclude(player=user)
        if last_resort := others.select_related("player").order_by("player_id").first():
            assert last_resort.player is not None
            appoint(lock_office(game), last_resort.player, None)
        elif game.is_forming and not game.gms.exists():
            game.delete()


def heirs_of(game: Game, holder: User) -> list[User]:
    """The other active players, the longest seated first; before the start, the entrants too.

    Those who are away or missed the last turn come after those who are at hand.
    """
    tenures = Tenure.objects.filter(
        seat__game=game, ended_at=None, seat__on_offer=False, seat__fallen=False
    )
    # A draw seats its entrants by kingdom, so that order would tell what the heir rules.
    tenures = tenures.order_by("first_turn", "player_id" if game.anonymous else "pk")
    in_line = sorted(
        tenures.select_related("player", "seat"),
        key=lambda tenure: (tenure.seat.missed_in_a_row > 0, tenure.seat.away),
    )
    people = [tenure.player for tenure in in_line]
    if game.is_forming:
        people += [entrant.player for entrant in game.candidates.select_related("player")]
    return [each for each in people if each and each.is_active and each != holder]


def appoint(during: Turn | Game, heir: User, actor: User | None) -> None:
    """Give the office of a locked game to `heir`.

    An anonymous game tells the heir alone. The others would see which seat emptied just then.
    """
    game = during.game if isinstance(during, Turn) else during
    former = Game.objects.values_list("organiser", flat=True).get(pk=game.pk)
    Game.objects.filter(pk=game.pk).update(organiser=heir)
    tell([heir.pk], game, news.OfficeInherited())
    if game.anonymous and actor is None:
        tell([former], game, news.OrganiserChanged())
        return
    log.record_news(during, actor, Act.Kind.OPTIONS, news.OrganiserChanged())
    tell({former, *people_in(game)} - {heir.pk}, game, news.OrganiserChanged())


def people_in(game: Game) -> set[int | None]:
    """The ids of its players and, before the start, of those in its draw."""
    people: set[int | None] = set(game.seats.held().values_list("player_id", flat=True))
    if game.is_forming:
        people |= set(game.candidates.values_list("player_id", flat=True))
    return people


def _is_gone(game: Game, holder: User) -> bool:
    if not holder.is_active:
        return True
    last = holder.tenures.filter(seat__game=game).select_related("seat").last()
    return last is not None and (last.ended_at is not None or last.seat.on_offer)
