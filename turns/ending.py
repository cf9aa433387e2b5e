"""Ending a game, and marking the seats of kingdoms that are out of it."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from engine.realm.teams import team_standings
from engine.turn import placings_so_far
from engine.world.state.ending import Placing
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from games import log, news
from games.locking import lock_unplayed_turn
from games.models import Act, Game, Tenure, Turn, User
from games.notices import tell, tell_players
from games.seating import offer_empty_thrones
from games.teams import kingdoms_by_team, winner_of
from kingdoms.storage import scenario_of
from kingdoms.storage.reports import views_for_turn


def mark_the_fallen(game: Game, world: World) -> None:
    """Update the seats from the world: the computer rules a kingdom that is out."""
    out = [code for code, each in world.kingdoms.items() if each.abandoned or each.exiled]
    landed = [code for code in out if not world.kingdoms[code].exiled]
    # The world learns of an heir only when the heir's first turn is played.
    heirs = Tenure.objects.filter(seat__kingdom__in=landed, first_turn__gte=world.turn)
    newly = game.seats.filter(kingdom__in=out, fallen=False)
    for seat in newly.exclude(tenures__in=heirs.filter(seat__game=game, ended_at=None)):
        seat.fallen, seat.on_offer = True, False
        seat.abdicated = not world.kingdoms[KingdomCode(seat.kingdom)].exiled
        seat.save()
        may_return = seat.conquered and not game.solo
        tell([seat.player_id], game, news.ReignOverMayReturn() if may_return else news.ReignOver())
    risen = game.seats.filter(fallen=True).exclude(kingdom__in=out)
    risen.update(fallen=False, abdicated=False, on_offer=False)
    offer_empty_thrones(game, [] if game.solo else landed)


def final_standings(game: Game, placings: Sequence[Placing]) -> list[dict[str, Any]]:
    """The rows of `Game.standings`."""
    realms = scenario_of(game).realms
    teams = [list(map(KingdomCode, team)) for team in kingdoms_by_team(game)]
    in_teams = {
        code: {"team": team.number, "team_place": place}
        for place, team in enumerate(team_standings(teams, placings), 1)
        for code in team.kingdoms
    }
    return [
        {
            "place": place,
            "kingdom": placing.kingdom,
            "name": realms[placing.kingdom].name,
            "rating": placing.rating,
            "provinces": placing.provinces,
            **({"crowned": True} if placing.crowned else {}),
            **in_teams.get(placing.kingdom, {}),
        }
        for place, placing in enumerate(placings, 1)
    ]


def finish(turn: Turn, placings: Sequence[Placing], actor: User | None = None) -> None:
    """Finish the game of a locked turn, which publishes its seed."""
    game = turn.game
    game.standings = final_standings(game, placings)
    game.status, game.finished_at = Game.Status.FINISHED, timezone.now()
    game.paused_at, game.pause_reason, game.dormant = None, "", False
    game.save()
    ending = news.GameEndedByGm if actor else news.GameOver
    told = ending(winner_of(game))
    log.record_news(turn, actor, Act.Kind.END, told)
    tell_players(game, told)


@transaction.atomic
def end_game(game: Game, number: int, actor: User | None) -> None:
    """End a game before its time, with the ratings as they stand. The turn is never played.

    With no actor, its players voted for it. It is unranked either way: whoever can choose the
    last turn can choose the one that flatters them.
    """
    turn = lock_unplayed_turn(game.pk, number)
    placings = placings_so_far(scenario_of(game), views_for_turn(game, number))
    turn.state, turn.lease, turn.deadline = Turn.State.DONE, None, None
    turn.save()
    turn.game.ranked = False
    finish(turn, placings, actor)
