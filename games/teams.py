"""Teams: their names, and who may sit in which.

`turns.team_dealing.deal_teams` gives a forming game's kingdoms their teams. A kingdom keeps its
team for good, and the computer rules it as a team-mate whenever it has no player.
"""

from collections import Counter
from collections.abc import Sequence

from games.models import Game, Seat, Tenure, User

# As they stand in a sentence, one for each of `MOST_TEAMS`.
TEAM_NAMES = ("the Lions", "the Serpents", "the Wolves", "the Eagles", "the Bears", "the Dragons")


def team_name(team: int) -> str:
    return TEAM_NAMES[team - 1]


def kingdoms_by_team(game: Game) -> list[list[str]]:
    """The codes of each team's kingdoms, the first team's first."""
    teams: list[list[str]] = [[] for _ in range(game.teams)]
    if teams:
        for code, team in game.seats.exclude(team=None).values_list("kingdom", "team"):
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
        return f"{seat.title} is in no team, so the computer keeps it. Choose a team’s kingdom."
    side = side_of(game, player)
    if side not in (None, seat.team):
        return (
            f"{seat.title} is with {team_name(seat.team)}, and nobody who has played for another "
            "team may join them. Choose a kingdom of the same team."
        )
    return None


def places_in_draw(
    seats: Sequence[Seat], free: Sequence[str], entrants: int
) -> Counter[int | None]:
    """How many entrants each team takes, so that the teams' people are as even as can be."""
    people = Counter(seat.team for seat in seats if seat.kingdom not in free and seat.player_id)
    room = Counter(seat.team for seat in seats if seat.kingdom in free)
    places: Counter[int | None] = Counter()
    for _ in range(min(entrants, room.total())):
        places[min(room - places, key=lambda team: (people[team] + places[team], team or 0))] += 1
    return places
