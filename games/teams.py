"""Teams: their names, who may sit in which, what team-mates share, and how each finished.

`turns.team_dealing.deal_teams` gives a forming game's kingdoms their teams. A kingdom keeps its
team for good, and the computer rules it as a team-mate whenever it has no player.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from django.http import Http404, HttpRequest

from games.access import seat_or_404
from games.models import Game, Seat, Tenure, User
from games.models.seat import SeatQuerySet
from games.wording import say

# As they stand in a sentence: a lone team's rival, which is number 0, and each of `MOST_TEAMS`.
TEAM_NAMES = (
    "the computer",
    "the Lions",
    "the Serpents",
    "the Wolves",
    "the Eagles",
    "the Bears",
    "the Dragons",
)


@dataclass(frozen=True)
class TeamResult:
    place: int
    team: int
    members: list[dict[str, Any]]  # rows of `Game.standings`, the best first

    @property
    def name(self) -> str:
        return team_name(self.team)

    @property
    def rating(self) -> float:
        return fmean(member["rating"] for member in self.members)


def team_name(team: int) -> str:
    return TEAM_NAMES[team]


def describe_teams(game: Game) -> str:
    """Blank for a game with none."""
    if game.teams == 1:
        return "All against the computer"
    return f"{game.teams} teams" if game.teams else ""


def kingdoms_by_team(game: Game) -> list[list[str]]:
    """The codes of each team's kingdoms, the first team's first."""
    teams: list[list[str]] = [[] for _ in range(game.teams)]
    if teams:
        for code, team in game.seats.values_list("kingdom", "team"):
            if team:
                teams[team - 1].append(code)
    return teams


def side_of(game: Game, player: User) -> int | None:
    """The team to which a person is bound: the one in which they have ruled since the start."""
    if not game.teams or game.is_forming:
        return None
    tenures = Tenure.objects.filter(seat__game=game, player=player)
    return tenures.values_list("seat__team", flat=True).first()


def bar_to_seat(game: Game, player: User, seat: Seat) -> str | None:
    """Why this person may not have this seat of a team game, if they may not."""
    if not game.teams:
        return None
    if seat.team is None:
        return seat.title + say(
            " is in no team, so the computer keeps it. Choose a team’s kingdom."
        )
    if side_of(game, player) not in (None, seat.team):
        return (
            f"{seat.title} is with {team_name(seat.team)}, and nobody who has played for another "
            f"team may join them. Choose {say('a kingdom')} of the same team."
        )
    return None


def seats_unbarred(game: Game, player: User) -> SeatQuerySet:
    """The seats to which this person has no `bar_to_seat`."""
    seats = Seat.objects.filter(game=game)
    if side := side_of(game, player):
        return seats.filter(team=side)
    return seats.exclude(team=None) if game.teams else seats


def places_in_draw(seats: Collection[Seat], free: Collection[str], entrants: int) -> Counter[int]:
    """How many entrants each team takes, so that the teams' people are as even as can be.

    A game without teams is drawn as one, numbered 0.
    """
    people = Counter(seat.team or 0 for seat in seats if seat.player_id)
    room = Counter(seat.team or 0 for seat in seats if seat.kingdom in free)
    places: Counter[int] = Counter()
    for _ in range(min(entrants, room.total())):
        places[min(room - places, key=lambda team: (people[team] + places[team], team))] += 1
    return places


def mates_open_to(seat: Seat) -> SeatQuerySet:
    """Those whose reports and drafts this seat's player may read.

    A conquered player still wins or loses with the team. One who abdicated has left it.
    """
    return Seat.objects.none() if seat.abdicated else seat.team_mates()


def team_seat_or_404(request: HttpRequest, game_id: int) -> Seat:
    seat = seat_or_404(request, game_id)
    if seat.team is None or seat.abdicated:
        raise Http404("You are in no team in this game.")
    return seat


def mate_or_404(seat: Seat, kingdom: str) -> Seat:
    mate = mates_open_to(seat).filter(kingdom=kingdom).first()
    if mate is None:
        raise Http404(say("That kingdom is no team-mate of yours."))
    mate.game = seat.game
    return mate


def team_results(standings: Iterable[dict[str, Any]]) -> list[TeamResult]:
    """How the teams finished, the winner first, from `Game.standings`. It makes no query."""
    results: dict[int, TeamResult] = {}
    for row in standings:
        if place := row.get("team_place"):
            results.setdefault(place, TeamResult(place, row["team"], [])).members.append(row)
    return [results[place] for place in sorted(results)]


def winner_of(game: Game) -> str:
    """The name of the team, or else the kingdom, that has won a finished game."""
    teams = team_results(game.standings)
    return teams[0].name if teams else str(game.standings[0]["name"])
