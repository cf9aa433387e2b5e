"""A game's own page: its terms, its seats, and what the visitor can do about them."""

from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from django.db.models import TextChoices
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.world.scenario import Realm
from engine.world.terms import KingdomCode
from games.access import accept_invitation, games_managed_by, games_visible_to, holds_invitation
from games.headcount import attendance
from games.holidays import veils_attendance
from games.joining import MOST_WISHES, bar_to_joining, seats_open_to
from games.models import Act, Game, Seat, Turn, User
from games.seating import LONGEST_ABSENCE
from games.submissions.changes import Fact
from games.wording import say
from hyboria.addresses import full_address
from hyboria.lobby.organiser.controls import controls_for
from hyboria.lobby.organiser.redrawing import world_as_fact
from hyboria.lobby.terms import terms_of
from kingdoms.atlas import Overlay
from kingdoms.reporting.maps import map_round, whole_map
from kingdoms.storage import scenario_of
from kingdoms.worlds import default_world

LOG_LINES = 100


class SeatStatus(TextChoices):
    NO_SHEET = "no-sheet", "No sheet"
    WRITING = "writing"
    READY = "ready"
    AWAY = "away"
    ON_OFFER = "on-offer", "On offer"
    ABDICATED = "abdicated"
    CONQUERED = "conquered"


@dataclass(frozen=True)
class ShownSeat:
    """All that the page may show of a seat."""

    realm: Realm
    title: str
    held: bool
    player: str  # blank while it is vacant, or the game hides its players
    has_profile: bool
    status: SeatStatus | None
    mine: bool
    free: bool
    in_gallery: bool  # of Hyboria; if not, the game has a page for it
    team: int | None


@require_safe
def invited(request: HttpRequest, invitation: str) -> HttpResponse:
    game = Game.objects.filter(invitation=invitation, solo=False).first()
    if game is None:
        return render(request, "lobby/no_invitation.html", status=404)
    accept_invitation(request, game)
    return redirect("lobby:game", game.pk)


@require_safe
@never_cache
def game_page(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(games_visible_to(request).select_related("setting"), pk=game_id)
    user = request.user if isinstance(request.user, User) else None
    turn = game.turns.order_by("number").last()
    thrones = thrones_of(game, turn, user)
    context = {
        "game": game,
        "turn": turn,
        "terms": {say(name): text for name, text in terms_of(game).items()},
        "held": [throne for throne in thrones if throne.held],
        "free": [throne for throne in thrones if throne.free],
        **attendance(game, turn),
        "in_teams": sorted((each for each in thrones if each.team), key=attrgetter("team")),
        "waiting": game.candidates.count(),
        "by_draw": game.is_forming and game.allotment == Game.Allotment.DRAW,
        # Signing in may begin a new session, which would not know of the invitation.
        "way_back": (
            reverse("lobby:invitation", args=[game.invitation])
            if holds_invitation(request, game)
            else request.path
        ),
        **(_maps(game) if game.is_forming else {}),
        "interventions": game.acts.filter(kind__in=Act.INTERVENTIONS),
        "log": game.acts.exclude(kind__in=[*Act.INTERVENTIONS, Act.Kind.ANNOUNCEMENT])[:LOG_LINES],
    }
    if user:
        context |= _own_part(request, game, user)
    return render(request, "lobby/game.html", context)


def wishes_as_fact(wishes: list[str]) -> dict[str, Fact]:
    news = "Your wishes were changed while the page was open. They now stand as below."
    return {"wishes": Fact(wishes, news)}


def _own_part(request: HttpRequest, game: Game, user: User) -> dict[str, Any]:
    seat = game.seats.filter(player=user).first()
    candidate = game.candidates.filter(player=user).first()
    manages = games_managed_by(user).filter(pk=game.pk).exists()
    bar = bar_to_joining(game, user)
    wishes = candidate.wishes if candidate else []
    invites = manages or _is_in(game, user, seat, candidate)
    return {
        "own": seat,
        "seat": None if game.is_forming else seat,  # for the bar of a game's pages
        "candidate": candidate,
        "wishes": [*wishes, *[""] * MOST_WISHES][:MOST_WISHES],
        "shown_facts": wishes_as_fact(wishes) | world_as_fact(game),
        "bar": bar,
        "may_take": bar is None or (seat is not None and game.is_forming),
        "absences": range(1, LONGEST_ABSENCE + 1),
        "manages": manages,
        "controls": controls_for(game, user),
        "invitation": _invitation(request, game) if invites else "",
        "announcements": (
            game.acts.filter(kind=Act.Kind.ANNOUNCEMENT) if invites or candidate else ()
        ),
    }


def invitation_for(request: HttpRequest, game: Game, user: User) -> str:
    """The link that everybody in a game may pass on. Blank for anyone else."""
    seat, candidate = (rows.filter(player=user).first() for rows in (game.seats, game.candidates))
    return _invitation(request, game) if _is_in(game, user, seat, candidate) else ""


def _is_in(game: Game, user: User, seat: object, candidate: object) -> bool:
    return bool(game.organiser_id == user.pk or seat or (candidate and game.is_forming))


def _invitation(request: HttpRequest, game: Game) -> str:
    closed = game.solo or game.is_finished
    return "" if closed else full_address(request, "lobby:invitation", game.invitation)


def thrones_of(game: Game, turn: Turn | None, user: User | None) -> list[ShownSeat]:
    """In the order of the kingdoms' names, which says nothing of their players."""
    realms = scenario_of(game).realms
    open_seats = seats_open_to(game, user) if user else game.seats.free()
    free = set() if game.solo or game.is_finished else set(open_seats.values_list("pk", flat=True))
    ready = dict(turn.hand_ins.values_list("seat_id", "ready")) if turn else {}
    thrones = []
    seats = list(game.seats.select_related("player"))
    veiled = veils_attendance(game, seats)
    for seat in seats:
        realm = realms[KingdomCode(seat.kingdom)]
        mine = user is not None and seat.player_id == user.pk
        named = None if game.hides_players else seat.player
        thrones.append(
            ShownSeat(
                realm=realm,
                title=seat.title,
                held=seat.player is not None,
                player=named.username if named else "",
                has_profile=named is not None and named.has_profile,
                status=_status(seat, game, ready.get(seat.pk), veiled=veiled and not mine),
                mine=mine,
                free=seat.pk in free and not mine,
                team=seat.team,
                in_gallery=default_world().scenario.realms.get(realm.code) == realm,
            )
        )
    return sorted(thrones, key=lambda throne: throne.realm.name.removeprefix("the "))


def _status(seat: Seat, game: Game, ready: bool | None, *, veiled: bool) -> SeatStatus | None:
    if seat.fallen:
        return SeatStatus.ABDICATED if seat.abdicated else SeatStatus.CONQUERED
    if game.is_forming or game.is_finished or seat.player_id is None:
        return None
    if veiled and not seat.on_offer:
        return None
    if seat.away:
        return SeatStatus.AWAY
    if seat.on_offer:
        return SeatStatus.ON_OFFER
    return {True: SeatStatus.READY, False: SeatStatus.WRITING, None: SeatStatus.NO_SHEET}[ready]


def _maps(game: Game) -> dict[str, object]:
    """The whole atlas of a new world, which nobody has seen, or else the part that is on offer."""
    if game.world_seed:
        return {"atlas": whole_map(game, Overlay()), "scenario": scenario_of(game)}
    offered = game.seats.filter(in_lobby=True).values_list("kingdom", flat=True)
    whole_world = len(offered) == game.seats.count()
    homelands = scenario_of(game).homelands
    homes = [home for code in offered for home in homelands[KingdomCode(code)]]
    return {"map": map_round(game, () if whole_world else homes, Overlay())}
