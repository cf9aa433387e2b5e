"""Opening a shared game, and running it as its organiser."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from django.http import Http404
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict
from rest_framework.request import Request

from games.models import Game
from games.models.game import (
    LONGEST_INTERVAL,
    MOST_TEAMS,
    SHORTEST_INTERVAL,
    ComputerLevel,
    GameLength,
    GameStatus,
)
from games.organiser import actions, clock
from games.organiser.office import heirs_of
from hyboria.addresses import full_address
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import InvalidRequestError, require_valid
from hyboria.api.games import TurnNumber
from hyboria.api.lobby import Left
from hyboria.api.world_list import NewWorld, WorldKey, WorldSeed, chosen_world
from hyboria.lobby.organiser import opening
from hyboria.lobby.organiser.controls import (
    AnnouncementForm,
    ChangeOptionsForm,
    DrawAgainForm,
    PauseGameForm,
    controls_for,
)
from hyboria.lobby.organiser.joiners import joiners_of, remove_joiner
from hyboria.lobby.organiser.new_game import OpenGameForm
from hyboria.lobby.organiser.redrawing import draw_again
from hyboria.lobby.organiser.views import ORGANISERS_ACTS

MINUTE = timedelta(minutes=1)
PaceMinutes = Annotated[int, Meta(ge=SHORTEST_INTERVAL // MINUTE, le=LONGEST_INTERVAL // MINUTE)]
ZonedMoment = Annotated[datetime, Meta(tz=True)]


class GameToOpen(RequestBody, kw_only=True):
    name: str
    players: int
    pace_minutes: Annotated[PaceMinutes | None, Meta(description="Null for no deadline.")] = 2880
    world: WorldKey = ""
    new_world: NewWorld = False
    world_seed: WorldSeed = ""
    length: GameLength = GameLength.SHORT
    level: ComputerLevel = ComputerLevel.NORMAL
    anonymous: bool = False
    contact: Game.Contact = Game.Contact.OPEN
    teams: Annotated[int, Meta(ge=0, le=MOST_TEAMS, description="1: all against the computer.")] = 0
    listed: bool = False
    least_share: int = 0
    allotment: Game.Allotment = Game.Allotment.PICK
    heart: Annotated[str, Meta(description="The kingdom round which the players gather.")] = ""
    secret_standings: bool = False
    building: Annotated[bool, Meta(description="The house rule of towns, forts and roads.")] = False
    starts_at: ZonedMoment | None = None


class OptionChanges(RequestBody, kw_only=True):
    """What is left out stays as it is."""

    name: str | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    least_share: int | UnsetType = UNSET
    house_rules: str | UnsetType = UNSET
    level: ComputerLevel | UnsetType = UNSET
    contact: Game.Contact | UnsetType = UNSET
    starts_at: ZonedMoment | UnsetType | None = UNSET


class RoomFor(RequestBody):
    players: int


class WorldToDraw(RequestBody):
    players: Annotated[int | None, Meta(description="Null for as many as now.")] = None
    world_seed: WorldSeed = ""


class JoinerToRemove(RequestBody):
    key: str
    bar: Annotated[bool, Meta(description="They may not join this game again.")] = False


class PauseRequest(RequestBody):
    turn: TurnNumber
    paused: bool
    reason: str = ""


class NewDeadline(RequestBody):
    turn: TurnNumber
    deadline: ZonedMoment


class NewPace(RequestBody):
    pace_minutes: PaceMinutes | None


class AnnouncementText(RequestBody):
    text: str


class NewOrganiser(RequestBody):
    username: Annotated[str, Meta(description="Blank for the longest-seated player.")] = ""


class DeletionRequest(RequestBody):
    confirm: bool = False


class RemovableJoiner(Struct):
    key: str
    label: str


class OrganisedGame(Struct, kw_only=True):
    id: int
    name: str
    status: GameStatus
    invitation: str
    world_seed: WorldSeed
    turn: int | None
    deadline: datetime | None
    pace_minutes: int | None
    controls: Annotated[list[str], Meta(description="What the organiser can do now.")]
    joiners: Annotated[list[RemovableJoiner], Meta(description="Who can be removed.")]
    heirs: Annotated[list[str], Meta(description="Who can take the office. None, if anonymous.")]


class OpenSharedGame(Endpoint):
    @operation("openGame", status=201)
    def post(self, request: Request, body: GameToOpen) -> OrganisedGame:
        """Open a game as its organiser. You then join it as anyone else does."""
        interval = _span(body.pace_minutes)
        world = chosen_world(body.world)
        form = OpenGameForm(asdict(body) | {"heart": body.heart.upper(), "world": world.key})
        form.set_pace(interval)
        require_valid(form)
        return _describe(request, form.save(request.user))


class OrganiserEndpoint(Endpoint):
    game: Game

    def initial(self, request: Request, game_id: int) -> None:
        super().initial(request, game_id=game_id)
        game = request.user.games_organised.filter(pk=game_id).first()
        if game is None:
            raise Http404("You are not the organiser of such a game.")
        self.game = game
        if request.method in ("POST", "PUT"):
            ORGANISERS_ACTS.spend(request)


class OrganiserState(OrganiserEndpoint):
    @operation("getOrganisedGame")
    def get(self, request: Request, game_id: int) -> OrganisedGame:
        """What you can do as this game's organiser."""
        return _describe(request, self.game)


class StartOrganisedGame(OrganiserEndpoint):
    @operation("startGame")
    def post(self, request: Request, game_id: int) -> OrganisedGame:
        """Start without waiting for more players."""
        opening.start_now(self.game, request.user)
        return _describe(request, self.game)


class MakeRoom(OrganiserEndpoint):
    @operation("makeRoom")
    def put(self, request: Request, game_id: int, body: RoomFor) -> OrganisedGame:
        """Before the start, offer kingdoms for so many players in all."""
        opening.make_room(self.game, body.players, request.user)
        return _describe(request, self.game)


class DrawAgain(OrganiserEndpoint):
    @operation("drawWorldAgain")
    def post(self, request: Request, game_id: int, body: WorldToDraw) -> OrganisedGame:
        """Before the start, draw a new world again. Everybody keeps their place and their side."""
        typed = require_valid(DrawAgainForm(self.game, None, request.user, asdict(body)))
        draw_again(self.game, typed["players"], typed["world_seed"], request.user)
        return _describe(request, self.game)


class RemoveJoiner(OrganiserEndpoint):
    @operation("removePlayer")
    def post(self, request: Request, game_id: int, body: JoinerToRemove) -> OrganisedGame:
        """Before the start, remove one of the `joiners`."""
        remove_joiner(self.game, body.key, request.user, bar=body.bar)
        return _describe(request, self.game)


class SetPaused(OrganiserEndpoint):
    @operation("setPaused")
    def put(self, request: Request, game_id: int, body: PauseRequest) -> OrganisedGame:
        """Pause the game, or resume it."""
        typed = require_valid(PauseGameForm(self.game, None, request.user, asdict(body)))
        if body.paused:
            clock.pause_game(self.game, body.turn, typed["reason"], request.user)
        else:
            clock.resume_game(self.game, body.turn, request.user)
        return _describe(request, self.game)


class MoveDeadline(OrganiserEndpoint):
    @operation("moveDeadline")
    def put(self, request: Request, game_id: int, body: NewDeadline) -> OrganisedGame:
        """A deadline that comes sooner must leave a whole turn's time, and at least a day."""
        clock.move_to(self.game, body.turn, body.deadline, request.user)
        return _describe(request, self.game)


class ChangePace(OrganiserEndpoint):
    @operation("changePace")
    def put(self, request: Request, game_id: int, body: NewPace) -> OrganisedGame:
        """Once the game has started, the time for a turn can at most be halved in each turn."""
        clock.change_pace(self.game, _span(body.pace_minutes), request.user)
        return _describe(request, self.game)


class ChangeOptions(OrganiserEndpoint):
    @operation("changeOptions")
    def put(self, request: Request, game_id: int, body: OptionChanges) -> OrganisedGame:
        """`level`, `contact` and `starts_at` can be changed only before the start."""
        sent: dict[str, Any] = {name: v for name, v in asdict(body).items() if v is not UNSET}
        form = ChangeOptionsForm(self.game, None, request.user, {"name": self.game.name} | sent)
        typed = require_valid(form)
        actions.set_options(self.game, {k: typed.get(k, v) for k, v in sent.items()}, request.user)
        return _describe(request, self.game)


class AnnounceToPlayers(OrganiserEndpoint):
    @operation("announce")
    def post(self, request: Request, game_id: int, body: AnnouncementText) -> OrganisedGame:
        """Send every player a notice."""
        typed = require_valid(AnnouncementForm(self.game, None, request.user, asdict(body)))
        actions.announce_to_players(self.game, typed["text"], request.user)
        return _describe(request, self.game)


class RenewLink(OrganiserEndpoint):
    @operation("renewInvitation")
    def post(self, request: Request, game_id: int) -> OrganisedGame:
        """The old link stops working."""
        actions.renew_link(self.game, request.user)
        return _describe(request, self.game)


class HandOverOffice(OrganiserEndpoint):
    @operation("handOver")
    def post(self, request: Request, game_id: int, body: NewOrganiser) -> Left:
        """Make another player the organiser."""
        actions.hand_over(self.game, body.username, request.user)
        return Left(game_id)


class DeleteOrganisedGame(OrganiserEndpoint):
    @operation("deleteGame")
    def post(self, request: Request, game_id: int, body: DeletionRequest) -> Left:
        """Delete a game that has not started, or that nobody else plays."""
        if not body.confirm:
            message = 'This cannot be undone. If you mean it, add "confirm": true.'
            raise InvalidRequestError(message, [f"Delete {self.game}?"], "unconfirmed")
        actions.delete_own_game(self.game, request.user)
        return Left(game_id)


def _span(minutes: int | None) -> timedelta | None:
    return minutes * MINUTE if minutes else None


def _describe(request: Request, game: Game) -> OrganisedGame:
    game.refresh_from_db()
    user, turn = request.user, game.turns.order_by("number").last()
    joiners = joiners_of(game, user) if game.is_forming else []
    return OrganisedGame(
        id=game.pk,
        name=game.name,
        status=Game.Status(game.status),
        invitation=full_address(request, "lobby:invitation", game.invitation),
        world_seed=game.world_seed,
        turn=turn.number if turn else None,
        deadline=turn.deadline if turn else None,
        pace_minutes=game.interval // MINUTE if game.interval else None,
        controls=[control.slug for control in controls_for(game, user)],
        joiners=[RemovableJoiner(each.key, each.label) for each in joiners],
        heirs=[] if game.anonymous else [heir.username for heir in heirs_of(game, user)],
    )
