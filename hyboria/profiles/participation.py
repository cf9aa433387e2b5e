"""What each person did in a finished game, gathered from their tenures and hand-ins."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.db.models import Count, Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from engine.realm.teams import team_standings
from engine.world.state.ending import Placing
from engine.world.terms import KingdomCode
from games.models import Game, HandIn, Seat, Tenure, Turn
from games.models.game import MOST_TURNS


@dataclass(frozen=True)
class Participation:
    """One person's time with one kingdom, even if they left and came back."""

    game: Game
    seat: Seat
    player_id: int | None  # None once the account is deleted
    place: int  # in a team game, the team's
    rating: int
    first_turn: int
    turns: int  # that the game lasted
    handed_in: int
    missed: int
    left: bool  # resigned, abdicated, or was replaced for being absent
    relieved: bool  # replaced by a GM, though not absent

    @property
    def is_heir(self) -> bool:
        return self.first_turn > 1

    @property
    def deserted(self) -> bool:
        return self.left or self.missed > self.handed_in

    @property
    def owns_result(self) -> bool:
        """A kingdom is its first ruler's to answer for, and another's only if they ruled most."""
        return not (self.is_heir or self.relieved) or 2 * self.handed_in > self.turns

    @property
    def won(self) -> bool:
        return self.place == 1 and self.owns_result and not self.deserted


def participations_in(games: QuerySet[Game], player_id: int | None = None) -> list[Participation]:
    """Everybody's in some finished games, or one player's, in the order in which the games ended.

    Whoever left before a turn was run for them took no part.
    """
    played = Turn.objects.filter(game=OuterRef("pk"), ran_at__isnull=False).order_by("-number")
    ended = list(
        games.defer("house_rules")
        .annotate(played=Coalesce(Subquery(played.values("number")[:1]), 0))
        .order_by("finished_at", "pk")
    )
    teams: dict[int, dict[int | None, list[KingdomCode]]] = defaultdict(dict)
    in_teams = Seat.objects.filter(game__in=games.values("pk")).exclude(team=None)
    for game_id, code, team in in_teams.values_list("game", "kingdom", "team"):
        teams[game_id].setdefault(team, []).append(KingdomCode(code))
    tenures = Tenure.objects.filter(seat__game__in=games.values("pk"))
    by_game = defaultdict(list)
    for tenure in _with_sheets(tenures.filter(player=player_id) if player_id else tenures):
        by_game[tenure.seat.game_id].append(tenure)
    return [
        participation
        for game in ended
        for participation in _in_game(
            game, game.played, by_game[game.pk], [*teams[game.pk].values()]
        )
    ]


def _with_sheets(tenures: QuerySet[Tenure]) -> QuerySet[Any]:
    """Each with its number of `sheets`, and the turn of its `last_sheet`."""
    sheets = HandIn.objects.filter(
        seat=OuterRef("seat"),
        turn__ran_at__isnull=False,
        turn__number__gte=OuterRef("first_turn"),
        turn__number__lt=Coalesce(OuterRef("last_turn"), MOST_TURNS + 1),
    ).values("seat")
    return tenures.select_related("seat").annotate(
        sheets=Coalesce(Subquery(sheets.annotate(n=Count("pk")).values("n")), 0),
        last_sheet=Coalesce(Subquery(sheets.annotate(n=Max("turn__number")).values("n")), 0),
    )


def _in_game(
    game: Game, turns: int, tenures: Sequence[Any], teams: Sequence[Sequence[KingdomCode]]
) -> list[Participation]:
    placings = msgspec.convert(game.standings, list[Placing])
    ratings = {each.kingdom: each.rating for each in placings}
    places = {each.kingdom: place for place, each in enumerate(placings, 1)}
    for place, team in enumerate(team_standings(teams, placings), 1):
        places |= dict.fromkeys(team.kingdoms, place)
    by_person = defaultdict(list)
    for tenure in tenures:
        if tenure.first_turn < (tenure.last_turn or turns + 1):
            by_person[tenure.seat_id, tenure.player_id or -tenure.pk].append(tenure)
    participations = []
    for spells in by_person.values():
        last = spells[-1]
        absent = max(last.missed_turns, default=0) > last.last_sheet
        replaced = last.ending == Tenure.Ending.REPLACED
        abdicated = not last.ending and last.seat.abdicated
        participations.append(
            Participation(
                game=game,
                seat=last.seat,
                player_id=last.player_id,
                place=places[last.seat.kingdom],
                rating=ratings[last.seat.kingdom],
                first_turn=spells[0].first_turn,
                turns=turns,
                handed_in=sum(each.sheets for each in spells),
                missed=sum(len(each.missed_turns) for each in spells),
                left=last.ending == Tenure.Ending.RESIGNED or abdicated or (replaced and absent),
                relieved=replaced and not absent,
            )
        )
    return participations
