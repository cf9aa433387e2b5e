"""Who may see what of a game."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from games.former_rulers import no_seat
from games.models import Candidate, Game, Seat, Tenure, User

INVITATIONS = "invitations"  # in the session
MOST_INVITATIONS = 50
GAME_IN_HAND = "hyboria.game"  # in `request.META`, once a seat in it has been found
RULER = "Hyboria-Ruler"  # the header in which a page's script says whose page it is


def seat_or_404(request: HttpRequest, game_id: int) -> Seat:
    """The signed-in player's seat, with its game. Every page of a game begins here.

    A tab outlives its session, so one that names its ruler is answered for that ruler alone.
    """
    if request.user.is_authenticated:
        seats = request.user.seats.exclude(game__status=Game.Status.FORMING)
        seat = seats.select_related("game__setting").filter(game_id=game_id).first()
        if seat and request.headers.get(RULER) in (None, ruler_of(seat)):
            request.META[GAME_IN_HAND] = seat.game
            return seat
    raise no_seat(request.user, game_id)


def ruler_of(seat: Seat) -> str:
    """A key for the pair of a seat and its player."""
    return f"{seat.player_id}-{seat.pk}"


def accept_invitation(request: HttpRequest, game: Game) -> None:
    """The link itself is remembered, so renewing it shuts out all who have not joined."""
    others = [each for each in request.session.get(INVITATIONS, []) if each != game.invitation]
    request.session[INVITATIONS] = [*others, game.invitation][-MOST_INVITATIONS:]


def holds_invitation(request: HttpRequest, game: Game) -> bool:
    return game.invitation in request.session.get(INVITATIONS, [])


def games_visible_to(request: HttpRequest) -> QuerySet[Game]:
    return games_in_sight(request.user, request.session.get(INVITATIONS, []))


def games_in_sight(user: User | AnonymousUser, invitations: Sequence[str]) -> QuerySet[Game]:
    """The games whose page a visitor may open: listed ones, their own, and any invited to."""
    listed_or_invited = Q(listed=True) | Q(invitation__in=invitations)
    return Game.objects.filter(
        Q(listed_or_invited, solo=False)
        | _played_by(user)
        | Q(pk__in=Candidate.objects.filter(player=user.pk or 0).values("game"))
        | Q(organiser=user.pk or 0)
        | Q(pk__in=games_managed_by(user))
    )


def games_managed_by(user: User | AnonymousUser) -> QuerySet[Game]:
    """The host manages every game, and a GM their own."""
    if not (isinstance(user, User) and user.is_active and user.is_staff):
        return Game.objects.none()
    games = Game.objects.exclude(status=Game.Status.IMPORTING)
    return games if user.is_superuser else games.filter(gms=user)


def games_open_to(user: User | AnonymousUser) -> QuerySet[Game]:
    """The managed games whose secrets this GM may see.

    A seat once held counts until the game ends, or a GM could step down, look and come back.
    """
    return games_managed_by(user).exclude(pk__in=games_shared_by(user))


def games_shared_by(user: User | AnonymousUser) -> QuerySet[Game]:
    """The unfinished games in which this person and any other have held seats."""
    others = Tenure.objects.filter(seat__game=OuterRef("pk")).exclude(player=user.pk or 0)
    shared = Game.objects.filter(_played_by(user), Exists(others))
    return shared.exclude(status=Game.Status.FINISHED)


def _played_by(user: User | AnonymousUser) -> Q:
    return Q(pk__in=Tenure.objects.filter(player=user.pk or 0).values("seat__game"))


def may_see_secrets(user: User | AnonymousUser, game: Game) -> bool:
    return games_open_to(user).filter(pk=game.pk).exists()
