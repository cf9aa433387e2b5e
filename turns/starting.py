"""Making a game: it is formed with empty seats, players are seated, and it begins."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine.scenarios import HYBORIA, load_drawing, open_scenario
from engine.turn import begin
from engine.world.scenario import Scenario
from engine.world.tuning import SHORT_GAME, Tuning
from games import log, news
from games.deadlines import open_turn
from games.draw import hold_draw
from games.models import Act, Game, Seat, User
from games.models.game import ComputerLevel, GameLength, hash_of_seed
from games.notices import tell_players
from games.refusal import Refusal
from games.seating import seat_player
from games.teams import kingdoms_by_team
from kingdoms.lengths import has_short_game
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.storage.reports import report_rows, save_reports
from kingdoms.storage.setting import save_setting
from kingdoms.storage.world import save_world
from kingdoms.worlds import ListedWorld
from turns.team_dealing import deal_teams, set_teams

NO_HOUSE_RULE = "This world is not played with the house rule of building. Leave it out."
ALWAYS_PUBLIC = "This world’s table of notoriety is always public. Leave out secret standings."


@dataclass(frozen=True)
class GameFiles:
    """What a game keeps its own copy of."""

    scenario: Scenario
    drawing: bytes
    tuning: Tuning = field(default_factory=Tuning)
    # Of a new world: what it was drawn from.
    world_seed: str = ""
    peoples: str = ""


def read_game_files(folder: Path) -> GameFiles:
    """Raises `ScenarioError`."""
    scenario = open_scenario(folder)
    return GameFiles(scenario, load_drawing(folder), scenario.tuning)


def files_of(world: ListedWorld) -> GameFiles:
    return GameFiles(world.scenario, world.drawing, world.scenario.tuning)


@transaction.atomic
def form_game(game: Game, game_files: GameFiles, gms: Iterable[User] = ()) -> Game:
    """Save a new game, with a vacant seat for each kingdom that can be played.

    A team game has them all in its teams, until `deal_teams` or `set_teams` is called for fewer.
    """
    game.seed_hash = hash_of_seed(game.seed)
    save_with_world(game, game_files)
    game.gms.set(gms)
    Seat.objects.bulk_create(
        Seat(game=game, kingdom=realm.code, kingdom_name=realm.name)
        for realm in game_files.scenario.realms.values()
        if realm.playable
    )
    deal_teams(game)
    return game


def save_with_world(game: Game, game_files: GameFiles) -> None:
    """Save a game that has not begun, with its own copy of these files."""
    if game_files.world_seed:
        game.world_seed, game.peoples = game_files.world_seed, game_files.peoples
    game.secret_standings &= not game_files.tuning.rules.ranks
    game.building &= game_files.scenario.tuning.offers_building
    game.save()
    save_setting(
        game, game_files.scenario, game_files.drawing, _with_options(game, game_files.tuning)
    )


def begin_game(game: Game, actor: User | None = None) -> None:
    """Found a formed game's world and open turn 1. The computer takes what the draw leaves."""
    founded = game.setting.scenario_id
    played = begin(scenario_of(game), tuning_of(game), game.seed, kingdoms_by_team(game))
    reports = report_rows(game, played.reports)
    with transaction.atomic():
        forming = Game.objects.filter(pk=game.pk, status=Game.Status.FORMING)
        if not forming.update(status=Game.Status.RUNNING, started_at=timezone.now()):
            raise Refusal("This game has already started.")
        game.refresh_from_db()
        if game.world_seed and game.setting.scenario_id != founded:
            raise Refusal("The world has just been drawn again. Look at it, and then start.")
        hold_draw(game)
        save_world(game, played.world)
        save_reports(game, 0, reports)
        turn = open_turn(game, 1)
        told = news.GameBegun(due=turn.due)
        log.record_news(turn, actor, Act.Kind.START, told)
        if not game.solo:
            tell_players(game, told)


@transaction.atomic
def start_game(
    name: str,
    seats: Mapping[str, User] | None = None,
    *,
    scenario: Path | GameFiles = HYBORIA,
    seed: str | None = None,
    gms: Iterable[User] = (),
    sides: Sequence[Sequence[str]] = (),
    **options: Any,
) -> Game:
    """Form a game, seat its players by kingdom code and begin it. `options` are fields of `Game`.

    `sides` are the kingdoms of each team. A game with a chosen seed is unranked.
    Raises `Refusal` or `ScenarioError`.
    """
    game = Game(name=name, **options)
    if seed is not None:
        game.seed, game.ranked = seed, False
    game_files = read_game_files(scenario) if isinstance(scenario, Path) else scenario
    if game.secret_standings and game_files.tuning.rules.ranks:
        raise Refusal(ALWAYS_PUBLIC)
    if game.building and game_files.tuning.rules.ranks:
        raise Refusal(NO_HOUSE_RULE)
    form_game(game, game_files, gms)
    if sides:
        set_teams(game, sides)
    for kingdom, player in (seats or {}).items():
        seat_player(game, kingdom, player)
    begin_game(game)
    return game


def start_solo_game(
    player: User,
    kingdom: str,
    *,
    scenario: Path | GameFiles = HYBORIA,
    seed: str | None = None,
    level: str = ComputerLevel.NORMAL,
    length: str = GameLength.FULL,
    secret_standings: bool = False,
    building: bool = False,
) -> Game:
    """A game against the computer, with no deadlines. Raises `Refusal`."""
    game_files = read_game_files(scenario) if isinstance(scenario, Path) else scenario
    names = {str(code): realm.name for code, realm in game_files.scenario.realms.items()}
    name = f"The chronicle of {names.get(kingdom, kingdom)}"[:100]
    return start_game(
        name,
        {kingdom: player},
        scenario=game_files,
        seed=seed,
        solo=True,
        level=level,
        secret_standings=secret_standings,
        building=building,
        **ice_age_options(length, game_files.tuning),
    )


def ice_age_options(length: str, tuning: Tuning) -> dict[str, Any]:
    """The fields of `Game` that give it this length, in a world with this tuning."""
    short = length == GameLength.SHORT and has_short_game(tuning)
    earliest, latest = SHORT_GAME if short else (None, None)
    return {"ice_age_earliest": earliest, "ice_age_latest": latest}


def scenario_to_play_by(game: Game) -> Scenario:
    return scenario_of(game) if hasattr(game, "setting") else open_scenario(HYBORIA)


def tuning_to_play_by(game: Game) -> Tuning:
    """A game's own tuning or, while it is forming, the one with which it would start."""
    return tuning_of(game) if hasattr(game, "setting") else _with_options(game, Tuning())


def _with_options(game: Game, tuning: Tuning) -> Tuning:
    if game.secret_standings:
        tuning = tuning.with_secret_standings()
    if game.building:
        tuning = tuning.with_building()
    if game.ice_age_earliest is None or game.ice_age_latest is None:
        return tuning
    return tuning.ending_between(game.ice_age_earliest, game.ice_age_latest)
