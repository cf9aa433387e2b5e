"""A player's games, and starting, running and taking back those played solo."""

from datetime import datetime, timedelta
from typing import Annotated

from django.db.models import OuterRef, QuerySet, Subquery
from msgspec import Meta, Struct
from rest_framework.request import Request

from engine.scenarios.making import FEWEST_PLAYERS, MOST_PLAYERS
from games.access import seat_or_404
from games.former_rulers import no_seat
from games.models import Game, HandIn, Seat, Turn
from games.models.game import ComputerLevel, GameLength, GameStatus
from games.refusal import Refusal
from games.teams import team_results
from games.wording import say
from hyboria.api.endpoint import Endpoint, RequestBody, operation
from hyboria.api.errors import InvalidRequestError
from hyboria.api.paging import Page, Paging, paged
from hyboria.api.world_list import NewWorld, WorldKey, WorldSeed, chosen_world
from hyboria.lobby.home import SOLO_GAMES
from hyboria.lobby.new_world import USUAL_SIZE
from turns.new_worlds import WorldRecipe, draw_world, new_world_seed
from turns.solo import TURNS_RUN, play_solo_turn
from turns.starting import GameFiles, files_of, start_solo_game
from turns.taking_back import take_back

TurnNumber = Annotated[int, Meta(ge=1, le=32_767, description="The turn that the request means.")]


class Player(Struct):
    username: str
    time_zone: str


class CurrentTurn(Struct):
    """The turn that awaits orders or is being run; in a finished game, the last."""

    number: int
    state: Turn.State
    deadline: datetime | None
    saved: bool
    ready: bool


class FinalPlace(Struct):
    place: int
    kingdom: str
    kingdom_name: str
    rating: Annotated[int, Meta(description="100 is par. In a game with ranks, its notoriety.")]
    provinces: int
    crowned: Annotated[bool, Meta(description="It is first, whatever its rating.")]


class FinalTeamPlace(Struct):
    place: int
    team: Annotated[int, Meta(description="0 is the computer’s best, who rival a lone team.")]
    team_name: str
    rating: Annotated[float, Meta(description="The mean of its kingdoms’.")]
    kingdoms: list[str]


class MyGame(Struct, kw_only=True):
    """A game as one of its players sees it. It has no turn until it starts."""

    id: int
    name: str
    status: GameStatus
    solo: bool
    ranked: bool
    level: ComputerLevel
    length: GameLength
    secret_standings: bool
    building: Annotated[bool, Meta(description="The house rule of towns, forts and roads.")]
    kingdom: str
    kingdom_name: str
    team: Annotated[int | None, Meta(description="From 1, in a game of teams.")]
    fallen: bool
    turn: CurrentTurn | None
    interval: timedelta | None
    run_when_ready: bool
    pause_reason: str
    house_rules: str
    world_seed: Annotated[str, Meta(description="Blank unless it is played on a new world.")]
    seed_hash: str
    seed: Annotated[str, Meta(description="Blank until the game is over.")]
    standings: Annotated[list[FinalPlace], Meta(description="Empty until the game is over.")]
    team_standings: Annotated[list[FinalTeamPlace], Meta(description="Likewise, the winner first.")]


class SoloGame(RequestBody):
    kingdom: Annotated[str, Meta(max_length=100, description="Its code, such as AQUI.")] = ""
    seed: Annotated[
        str, Meta(pattern=r"^[ -~]*$", max_length=200, description="It makes the game unranked.")
    ] = ""
    level: ComputerLevel = ComputerLevel.NORMAL
    length: GameLength = GameLength.FULL
    secret_standings: bool = False
    building: Annotated[bool, Meta(description="The house rule of towns, forts and roads.")] = False
    world: WorldKey = ""
    new_world: NewWorld = False
    players: (
        Annotated[
            int,
            Meta(
                ge=FEWEST_PLAYERS, le=MOST_PLAYERS, description="In a new world, yourself included."
            ),
        ]
        | None
    ) = None
    world_seed: WorldSeed = ""


class NamedTurn(RequestBody):
    turn: TurnNumber


class Me(Endpoint):
    @operation("whoAmI")
    def get(self, request: Request) -> Player:
        """The player whose token this is."""
        return Player(request.user.username, request.user.time_zone or "UTC")


class Games(Endpoint):
    @operation("listGames")
    def get(self, request: Request, query: Paging) -> Page[MyGame]:
        """The games in which you have a seat, newest first."""
        return paged(request, query, _seats(request), _describe)

    @operation("startSoloGame", status=201)
    def post(self, request: Request, body: SoloGame) -> MyGame:
        """Start a game against the computer, as the recommended kingdom unless you name one."""
        game_files = _game_files(request, body)
        scenario = game_files.scenario
        playable = sorted(code for code, realm in scenario.realms.items() if realm.playable)
        code = body.kingdom.strip().upper() or scenario.recommended
        if code not in playable:
            again = f' Send "world_seed": "{game_files.world_seed}" too.' if body.new_world else ""
            choices = say(f"Give one of these kingdoms: {', '.join(playable)}.")
            raise InvalidRequestError(choices + again)
        SOLO_GAMES.spend(request)
        game = start_solo_game(
            request.user,
            code,
            scenario=game_files,
            seed=body.seed or None,
            level=body.level,
            length=body.length,
            secret_standings=body.secret_standings,
            building=body.building,
        )
        return _my_game(request, game.pk)


class OneGame(Endpoint):
    @operation("getGame")
    def get(self, request: Request, game_id: int) -> MyGame:
        """A game and its open turn. Ask again to learn when the turn has been run."""
        return _my_game(request, game_id)


class RunTurn(Endpoint):
    @operation("runTurn")
    def post(self, request: Request, game_id: int, body: NamedTurn) -> MyGame:
        """Run a solo game's open turn, and answer when its report is written."""
        game = _solo_game(request, game_id)
        TURNS_RUN.spend(request)
        play_solo_turn(game, body.turn, request.user)
        return _my_game(request, game_id)


class TakeTurnBack(Endpoint):
    @operation("takeBackTurn")
    def post(self, request: Request, game_id: int, body: NamedTurn) -> MyGame:
        """Reopen the turn before the open one, which you name. The solo game becomes unranked."""
        game = _solo_game(request, game_id)
        TURNS_RUN.spend(request)
        take_back(game, body.turn, request.user)
        return _my_game(request, game_id)


def _game_files(request: Request, body: SoloGame) -> GameFiles:
    world = chosen_world(body.world)
    if body.new_world:
        seed = body.world_seed.strip() or new_world_seed()
        return draw_world(WorldRecipe(world, body.players or USUAL_SIZE, seed), request.user)
    if body.players or body.world_seed:
        raise InvalidRequestError(
            'Only a new world has players or a world_seed. Add "new_world": true.'
        )
    return files_of(world)


def _solo_game(request: Request, game_id: int) -> Game:
    game = seat_or_404(request, game_id).game
    if not game.solo:
        raise Refusal("This is not a solo game. Mark your sheet ready, and wait for the turn.")
    return game


def _seats(request: Request) -> QuerySet[Seat]:
    return Seat.objects.filter(player=request.user).select_related("game").order_by("-game_id")


def _my_game(request: Request, game_id: int) -> MyGame:
    if found := _describe(list(_seats(request).filter(game__pk=game_id))):
        return found[0]
    raise no_seat(request.user, game_id)


def _describe(seats: list[Seat]) -> list[MyGame]:
    latest = Turn.objects.filter(game=OuterRef("game")).order_by("-number").values("number")[:1]
    current = Turn.objects.filter(game__seats__in=seats, number=Subquery(latest))
    turns = {turn.game_id: turn for turn in current}
    hand_ins = HandIn.objects.filter(seat__in=seats, turn__in=turns.values())
    ready = dict(hand_ins.values_list("seat_id", "ready"))
    return [_as_seen_from(seat, turns.get(seat.game_id), ready.get(seat.pk)) for seat in seats]


def _as_seen_from(seat: Seat, turn: Turn | None, ready: bool | None) -> MyGame:
    game, current = seat.game, None
    if turn:
        state = Turn.State(turn.state)
        current = CurrentTurn(turn.number, state, turn.deadline, ready is not None, bool(ready))
    return MyGame(
        id=game.pk,
        name=game.name,
        status=Game.Status(game.status),
        solo=game.solo,
        ranked=game.ranked,
        level=ComputerLevel(game.level),
        length=game.length,
        secret_standings=game.secret_standings,
        building=game.building,
        kingdom=seat.kingdom,
        kingdom_name=seat.kingdom_name,
        team=seat.team,
        fallen=seat.fallen,
        turn=current,
        interval=game.interval,
        run_when_ready=game.run_when_ready,
        pause_reason=game.pause_reason,
        house_rules=game.house_rules,
        world_seed=game.world_seed,
        seed_hash=game.seed_hash,
        seed=game.published_seed,
        standings=[
            FinalPlace(
                row["place"],
                row["kingdom"],
                row["name"],
                row["rating"],
                row["provinces"],
                "crowned" in row,
            )
            for row in game.standings
        ],
        team_standings=final_team_places(game),
    )


def final_team_places(game: Game) -> list[FinalTeamPlace]:
    return [
        FinalTeamPlace(
            each.place, each.team, each.name, each.rating, [row["kingdom"] for row in each.members]
        )
        for each in team_results(game.standings)
    ]
