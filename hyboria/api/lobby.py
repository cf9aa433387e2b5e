"""Finding a shared game, and taking, lending and leaving a seat in it."""

from datetime import datetime
from typing import Annotated, Any

from django.http import Http404
from msgspec import Meta, Struct
from rest_framework.request import Request

from games import joining, seating
from games.access import games_in_sight, seat_or_404
from games.models import Act, Game
from games.models.game import ComputerLevel, GameLength, GameStatus
from games.teams import team_name
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import InvalidRequestError
from hyboria.api.games import FinalTeamPlace, TurnNumber, final_team_places
from hyboria.api.paging import Page, Paging, paged
from hyboria.lobby.game_page import SeatStatus, invitation_for, thrones_of
from hyboria.lobby.lists import in_the_lobby
from hyboria.lobby.seats import SEAT_CHANGES, give_up
from hyboria.lobby.terms import pace_of, terms_of
from turns.taking_back import answer_take_back

Code = Annotated[str, Meta(pattern=r"^[A-Za-z]{1,8}$", description="A kingdom's, such as AQUI.")]
TeamCount = Annotated[int, Meta(description="0: none. 1: all the people against the computer.")]
Invitation = Annotated[
    str, Meta(pattern=r"^[ -~]*$", max_length=300, description="Its link, if it is unlisted.")
]


class Invited(RequestBody, kw_only=True):
    invitation: Invitation = ""


class LobbyPage(Paging):
    invitation: Invitation = ""


class KingdomToTake(Invited):
    kingdom: Code


class Wishes(Invited):
    wishes: Annotated[list[Code], Meta(max_length=joining.MOST_WISHES)]


class Absence(RequestBody):
    turn: TurnNumber
    turns: Annotated[int, Meta(ge=0, le=seating.LONGEST_ABSENCE, description="0 to come back.")]


class Resignation(RequestBody):
    confirm: bool = False


class Consent(RequestBody):
    turn: TurnNumber
    agreed: bool


class Listing(Struct):
    id: int
    name: str
    status: GameStatus
    pace: str
    starts_at: datetime | None
    players: int
    free_seats: int
    people_waiting: Annotated[int, Meta(description="In the draw, or on standby.")]
    least_share: Annotated[int, Meta(description="Of turns handed in, in per cent, to join.")]
    teams: TeamCount


class SeatAtTable(Struct):
    kingdom: str
    kingdom_name: str
    held: Annotated[bool, Meta(description="By a person, and not by the computer.")]
    player: Annotated[str, Meta(description="Blank for the computer, and in an anonymous game.")]
    status: SeatStatus | None
    mine: bool
    free: bool
    team: int | None
    team_name: str


class SharedGame(Struct, kw_only=True):
    """A game as its page shows it, to players and visitors alike."""

    id: int
    name: str
    status: GameStatus
    level: ComputerLevel
    length: GameLength
    secret_standings: bool
    building: Annotated[bool, Meta(description="The house rule of towns, forts and roads.")]
    least_share: int
    teams: TeamCount
    team_standings: Annotated[list[FinalTeamPlace], Meta(description="Empty until it is over.")]
    terms: dict[str, str]
    house_rules: str
    seed_hash: str
    by_draw: bool
    seats: list[SeatAtTable]
    refusal: Annotated[str, Meta(description="Why you cannot ask for a seat. Blank if you can.")]
    waiting: Annotated[bool, Meta(description="You are in the draw, or on standby.")]
    wishes: list[str]
    take_back_asked: bool
    invitation: Annotated[str, Meta(description="The link to pass on. Blank if you are not in it.")]


class Left(Struct):
    """Whoever leaves an unlisted game may no longer see its table."""

    game: int


class LogLine(Struct):
    turn: int
    at: datetime
    kind: str
    text: str


class Lobby(Endpoint):
    @operation("listLobby")
    def get(self, request: Request, query: LobbyPage) -> Page[Listing]:
        """The unfinished shared games that you can see, those yet to start first."""

        def listing(game: Any) -> Listing:
            counts = game.players, game.free, game.waiting, game.least_share, game.teams
            status = Game.Status(game.status)
            return Listing(game.pk, game.name, status, pace_of(game), game.starts_at, *counts)

        games = in_the_lobby(games_in_sight(request.user, _keys(query)))
        return paged(request, query, games, lambda shown: map(listing, shown))


class GameTable(Endpoint):
    @operation("getTable")
    def get(self, request: Request, game_id: int, query: Invited) -> SharedGame:
        """A game's terms and seats. You need no seat to ask."""
        return _table(request, _game(request, game_id, query))


class Log(Endpoint):
    @operation("listLog")
    def get(self, request: Request, game_id: int, query: Paging) -> Page[LogLine]:
        """What the GM and the server have done and announced, latest first."""
        game = seat_or_404(request, game_id).game
        zone = request.user.zone_for(game)

        def show(lines: list[Act]) -> list[LogLine]:
            return [LogLine(each.turn, each.at, each.kind, each.text_in(zone)) for each in lines]

        return paged(request, query, game.acts.all(), show)


class TakeSeat(Endpoint):
    @operation("takeSeat")
    def put(self, request: Request, game_id: int, body: KingdomToTake) -> SharedGame:
        """Take a free kingdom or, before the start, change yours for another."""
        game = _game_to_change(request, game_id, body)
        joining.take_seat(game, body.kingdom.upper(), request.user)
        return _table(request, game)


class Draw(Endpoint):
    @operation("enterDraw")
    def put(self, request: Request, game_id: int, body: Wishes) -> SharedGame:
        """Enter the draw, or change your wishes. The dearest comes first."""
        game = _game_to_change(request, game_id, body)
        joining.enter_draw(game, request.user, [code.upper() for code in body.wishes])
        return _table(request, game)


class StandBy(Endpoint):
    @operation("standBy")
    def post(self, request: Request, game_id: int, body: Invited) -> SharedGame:
        """Ask for a notice whenever a seat comes on offer."""
        game = _game_to_change(request, game_id, body)
        joining.stand_by(game, request.user)
        return _table(request, game)


class Withdraw(Endpoint):
    @operation("withdraw")
    def post(self, request: Request, game_id: int) -> Left:
        """Leave a game that has not started, or the standby list."""
        joining.withdraw(_game_to_change(request, game_id, Invited()), request.user)
        return Left(game_id)


class Away(Endpoint):
    @operation("setAbsence")
    def put(self, request: Request, game_id: int, body: Absence) -> SharedGame:
        """Hand over to the computer for so many turns, beginning with the open one."""
        seat = seat_or_404(request, game_id)
        SEAT_CHANGES.spend(request)
        if body.turns:
            seating.go_away(seat, body.turn, body.turns)
        else:
            seating.come_back(seat)
        return _table(request, seat.game)


class Resign(Endpoint):
    @operation("resign")
    def post(self, request: Request, game_id: int, body: Resignation) -> Left:
        """Give up your kingdom for good. A solo game is deleted."""
        seat = seat_or_404(request, game_id)
        if not body.confirm:
            message = 'This cannot be undone. If you mean it, add "confirm": true.'
            raise InvalidRequestError(message, [f"Give up {seat.kingdom_name}?"], "unconfirmed")
        give_up(seat, request.user)
        return Left(game_id)


class AnswerTakeBack(Endpoint):
    @operation("answerTakeBack")
    def put(self, request: Request, game_id: int, body: Consent) -> SharedGame:
        """Answer a GM who asks to take back the turn before the open one, which you name."""
        seat = seat_or_404(request, game_id)
        answer_take_back(seat, body.turn, agreed=body.agreed)
        return _table(request, seat.game)


def _keys(asked: Invited | LobbyPage) -> list[str]:
    """The whole link will do, or only its last part."""
    key = asked.invitation.strip().rstrip("/").rpartition("/")[2]
    return [key] if key else []


def _game(request: Request, game_id: int, asked: Invited) -> Game:
    if game := games_in_sight(request.user, _keys(asked)).filter(pk=game_id).first():
        return game
    raise Http404("There is no such game, or it needs an “invitation” from one of its players.")


def _game_to_change(request: Request, game_id: int, asked: Invited) -> Game:
    game = _game(request, game_id, asked)
    SEAT_CHANGES.spend(request)
    return game


def _table(request: Request, game: Game) -> SharedGame:
    turn = game.turns.order_by("number").last()
    candidate = game.candidates.filter(player=request.user).first()
    return SharedGame(
        id=game.pk,
        name=game.name,
        status=Game.Status(game.status),
        level=ComputerLevel(game.level),
        length=game.length,
        secret_standings=game.secret_standings,
        building=game.building,
        least_share=game.least_share,
        teams=game.teams,
        team_standings=final_team_places(game),
        terms=terms_of(game),
        house_rules=game.house_rules,
        seed_hash=game.seed_hash,
        by_draw=game.is_forming and game.allotment == Game.Allotment.DRAW,
        seats=[
            SeatAtTable(
                t.realm.code,
                t.realm.name,
                t.held,
                t.player,
                t.status,
                t.mine,
                t.free,
                t.team,
                team_name(t.team) if t.team else "",
            )
            for t in thrones_of(game, turn, request.user)
        ],
        refusal=joining.bar_to_joining(game, request.user) or "",
        waiting=candidate is not None,
        wishes=candidate.wishes if candidate else [],
        invitation=invitation_for(request, game, request.user),
        take_back_asked=turn is not None and turn.take_back_asked,
    )
