"""Forming teams as a game begins, and ranking them."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from engine.world.scenario import Scenario
from engine.world.state.ending import Placing
from engine.world.state.world import World
from engine.world.teams import Teams, on_rival_teams
from engine.world.terms import KingdomCode

COMPUTER = 0  # the number of a lone team's rival


class TeamPlacing(Struct, frozen=True, kw_only=True):
    number: int  # from 1, in the order in which the teams were given; or COMPUTER
    kingdoms: tuple[KingdomCode, ...]  # the best first
    rating: float  # the mean of theirs
    provinces: int  # the sum of theirs


def checked_teams(scenario: Scenario, teams: Sequence[Sequence[str]]) -> Teams:
    """Raises `ValueError` unless each kingdom can be played, and is named only once."""
    playable = sorted(code for code, realm in scenario.realms.items() if realm.playable)
    named = [code for team in teams for code in team]
    for code in named:
        if code not in playable:
            raise ValueError(f"{code!r} cannot be on a team. Choose from: {', '.join(playable)}.")
        if named.count(code) > 1:
            raise ValueError(f"{code} is named twice; a kingdom is on one team at most.")
    return tuple(tuple(sorted(map(KingdomCode, team))) for team in teams) if named else ()


def form_teams(world: World, teams: Teams) -> None:
    """Team-mates begin as allies who share what they see and may write. Rivals begin as none."""
    world.teams = teams
    for code, kingdom in world.kingdoms.items():
        mates = world.team_mates(code)
        kept = (ally for ally in kingdom.allies if not on_rival_teams(teams, code, ally))
        kingdom.allies = sorted({*kept, *mates})
        kingdom.correspondents = sorted({*kingdom.correspondents, *mates})
        kingdom.dealings.shares_with = sorted({*kingdom.dealings.shares_with, *mates})


def team_standings(
    teams: Sequence[Sequence[KingdomCode]], placings: Sequence[Placing]
) -> list[TeamPlacing]:
    """The teams by the mean of their kingdoms' ratings, the best first; none if there are none.

    `placings` are all the player kingdoms, the best first, and a fallen one counts with its 0.
    A lone team's rival is as many of the best other kingdoms. Of two teams with one mean, the one
    with the best kingdom goes first. The crown puts its wearer's team before all.
    """
    sides = {number: team for number, team in enumerate(teams, 1) if team}
    ranked = [placing.kingdom for placing in placings]
    if len(sides) == 1:
        (people,) = sides.values()
        if others := [code for code in ranked if code not in people][: len(people)]:
            sides[COMPUTER] = others
    table = [
        _team_placing(number, [placing for placing in placings if placing.kingdom in team])
        for number, team in sides.items()
    ]
    crowned = {placing.kingdom for placing in placings if placing.crowned}
    return sorted(
        table,
        key=lambda team: (
            crowned.isdisjoint(team.kingdoms),
            -team.rating,
            ranked.index(team.kingdoms[0]),
        ),
    )


def _team_placing(number: int, members: Sequence[Placing]) -> TeamPlacing:
    return TeamPlacing(
        number=number,
        kingdoms=tuple(member.kingdom for member in members),
        rating=fmean(member.rating for member in members),
        provinces=sum(member.provinces for member in members),
    )
