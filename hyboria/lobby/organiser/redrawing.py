"""Drawing a forming game's world again. Everybody keeps their place and their side."""

from collections.abc import Sequence

from django.db import transaction

from engine.scenarios.making import MOST_PLAYERS
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from games import log, news
from games.models import Act, Game, Seat, User
from games.notices import tell
from games.organiser.office import people_in
from games.refusal import Refusal
from games.submissions.changes import Fact
from hyboria.lobby.organiser.opening import fault_of_size, kingdoms_for, lock_forming
from kingdoms.worlds import worlds
from turns.neighbourhood import neighbourhood
from turns.new_worlds import WorldRecipe, draw_world, new_world_seed
from turns.starting import save_with_world
from turns.team_dealing import fair_teams

Sides = dict[KingdomCode, int | None]  # the kingdoms on offer, each with its team


def world_as_fact(game: Game) -> dict[str, Fact]:
    """For the forms that choose a kingdom or start the game, if its world could change."""
    if not game.world_seed:
        return {}
    return {"world": Fact(game.setting.scenario_id, "The world has been drawn again.")}


def draw_again(game: Game, size: int | None, seed: str, organiser: User) -> None:
    """With no `size` it stays as it is, and with no `seed` one is picked. Raises `Refusal`."""
    if not (game.is_forming and game.world_seed):
        raise Refusal("Only a new world can be drawn again, and only before the start.")
    peoples = worlds().get(game.peoples)
    if peoples is None:
        raise Refusal("The site no longer has this world’s peoples. Play on this map.")
    before = (game.setting.scenario_id, game.teams)
    size = size or game.seats.filter(in_lobby=True).count()
    _require_room(game, size)
    recipe = WorldRecipe(peoples, kingdoms_for(size, game.teams), seed or new_world_seed())
    game_files = draw_world(recipe, organiser)
    sides = _sides(game_files.scenario, size, game.teams)
    with transaction.atomic():
        lock_forming(game, organiser)
        if (game.setting.scenario_id, game.teams) != before:
            raise Refusal("The world or its teams changed meanwhile, so this one was not kept.")
        _require_room(game, size)
        save_with_world(game, game_files)
        if game.setting.scenario_id == before[0]:
            raise Refusal("That is the world that you have. Give another seed, or none.")
        seated = _reseat(game, game_files.scenario, sides)
        _tell_all(game, size, seated, organiser)


def _require_room(game: Game, size: int) -> None:
    if fault := fault_of_size(size, game.teams, MOST_PLAYERS):
        raise Refusal(fault)
    if size < (joined := len(people_in(game))):
        raise Refusal(f"{joined} have joined. Leave room for them all, or first remove one.")


def _sides(scenario: Scenario, size: int, teams: int) -> Sides:
    offered = neighbourhood(scenario, scenario.recommended, size)
    if not teams:
        return dict.fromkeys(offered)
    dealt = fair_teams(scenario, offered, teams)
    return {code: number for number, team in enumerate(dealt, 1) for code in team}


def _reseat(game: Game, scenario: Scenario, sides: Sides) -> list[Seat]:
    """A held seat keeps its row, and so its tenure, which decides who inherits the office."""
    game.seats.filter(player=None).delete()
    seated = list(game.seats.order_by("pk"))
    for number, seat in enumerate(seated):
        game.seats.filter(pk=seat.pk).update(kingdom=str(number))  # a new code may be an old one
    free = dict(sides)
    for seat in seated:
        code = next((code for code, team in free.items() if team == seat.team), None)
        if code is None:
            raise Refusal("One team has more players than would fit. Leave room for them all.")
        del free[code]
        seat.kingdom, seat.kingdom_name, seat.in_lobby = code, scenario.realms[code].name, True
        seat.save()
    Seat.objects.bulk_create(
        Seat(
            game=game,
            kingdom=code,
            kingdom_name=realm.name,
            team=free.get(code),
            in_lobby=code in free,
        )
        for code, realm in scenario.realms.items()
        if realm.playable and (code in free or code not in sides)
    )
    return seated


def _tell_all(game: Game, size: int, seated: Sequence[Seat], organiser: User) -> None:
    log.record_news(game, organiser, Act.Kind.OPTIONS, news.WorldRedrawn(size))
    for seat in seated:
        if seat.player_id != organiser.pk:
            tell([seat.player_id], game, news.SeatRedrawn(size, seat.kingdom_name))
    game.candidates.update(wishes=[])
    entrants = game.candidates.exclude(player=organiser).values_list("player_id", flat=True)
    tell(entrants, game, news.WishesCleared(size))
