"""Dealing a forming game's kingdoms into teams.

form_game(game, game_files)
game.seats.exclude(kingdom__in=chosen).update(in_lobby=False)
deal_teams(game)
"""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from math import fsum
from statistics import fmean

from django.db import transaction

from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode, ProvinceId
from games import log, news
from games.locking import lock_between_runs
from games.models import Act, Game, User
from games.models.game import MOST_TEAMS
from games.notices import tell_players
from games.refusal import Refusal
from games.wording import say
from kingdoms.storage import scenario_of

SEA_CROSSING = 3  # a seazone keeps kingdoms as far apart as this many provinces
# Teams whose strengths stray by a tenth are as bad as team-mates a fifth further apart.
WEIGHT_OF_FAIRNESS = 2
MOST_TRIES = 8

Teams = list[list[KingdomCode]]


@transaction.atomic
def deal_teams(game: Game) -> None:
    """Deal the seats on the lobby's list into `game.teams` teams, afresh. Raises `Refusal`.

    Their sizes are equal if they can be, and otherwise differ by one.
    """
    if game.teams:
        codes = game.seats.filter(in_lobby=True).values_list("kingdom", flat=True)
        if len(codes) < game.teams:
            raise Refusal(say(f"{game.teams} teams need at least {game.teams} kingdoms."))
        set_teams(game, fair_teams(scenario_of(game), list(map(KingdomCode, codes)), game.teams))


@transaction.atomic
def set_teams(game: Game, teams: Sequence[Sequence[str]]) -> None:
    """Make these the teams of a forming game, and their kingdoms the lobby's. Raises `Refusal`."""
    if lock_between_runs(game):
        raise Refusal("The game has started, so its teams are fixed.")
    seats = {seat.kingdom: seat for seat in game.seats.all()}
    named = [code for team in teams for code in team]
    if not 1 <= len(teams) <= MOST_TEAMS or not all(teams):
        raise Refusal(say(f"A game has 1 to {MOST_TEAMS} teams, each with at least one kingdom."))
    for code in named:
        if code not in seats:
            raise Refusal(
                say("“{}” is not a kingdom that can be played in this game.").format(code)
            )
        if named.count(code) > 1:
            raise Refusal(
                seats[code].title + say(" is named twice. A kingdom is in only one team.")
            )
    team_of = {code: number for number, team in enumerate(teams, 1) for code in team}
    for seat in seats.values():
        seat.team, seat.in_lobby = team_of.get(seat.kingdom), seat.kingdom in team_of
        if seat.player_id and seat.team is None:
            raise Refusal(f"{seat.title} has a player, and so must be in a team.")
    game.seats.bulk_update(seats.values(), ["team", "in_lobby"])
    game.teams = len(teams)
    game.save(update_fields=["teams"])


@transaction.atomic
def rearrange_teams(game: Game, teams: Sequence[Sequence[str]], actor: User) -> None:
    """Set the teams, and tell those who have already chosen a side."""
    set_teams(game, teams)
    told = news.OptionsChanged(["teams"])
    log.record_news(game, actor, Act.Kind.OPTIONS, told)
    tell_players(game, told)


def fair_teams(scenario: Scenario, kingdoms: Sequence[KingdomCode], count: int) -> Teams:
    """Teams of neighbours, of about equal strength. The same kingdoms always give the same."""
    codes = sorted(kingdoms)
    if count == 1:
        return [codes]
    gaps, strengths = _gaps(scenario, codes), _strengths(scenario, codes)
    # Each try cuts the kingdoms into bands by their distance from an outlying one.
    outlying = sorted(codes, key=lambda code: -sum(gaps[code].values()))[:MOST_TRIES]
    balance = _TeamBalance(gaps, strengths)
    tries = []
    for edge in outlying:
        row = sorted(codes, key=gaps[edge].__getitem__)
        bands = [row[len(row) * n // count : len(row) * (n + 1) // count] for n in range(count)]
        tries.append(balance.improved(bands))
    return sorted(sorted(team) for team in min(tries, key=balance.fault))


def distances_from(scenario: Scenario, kingdom: KingdomCode) -> dict[ProvinceId, int]:
    """How far each province that can be reached lies from a kingdom's homeland."""
    distances = dict.fromkeys(scenario.homelands[kingdom], 0)
    frontier = list(distances)
    for province in frontier:
        for neighbour in scenario.lands[province].neighbours:
            distance = distances[province] + (SEA_CROSSING if scenario.lands[neighbour].sea else 1)
            if distance < distances.get(neighbour, distance + 1):
                distances[neighbour] = distance
                frontier.append(neighbour)
    return distances


class _TeamBalance:
    def __init__(
        self,
        gaps: Mapping[KingdomCode, Mapping[KingdomCode, int]],
        strengths: Mapping[KingdomCode, float],
    ) -> None:
        self.gaps, self.strengths = gaps, strengths
        self.usual_gap = fmean(gaps[one][other] for one, other in combinations(gaps, 2))
        self.measured: dict[frozenset[KingdomCode], tuple[float, float]] = {}

    def fault(self, teams: Teams) -> float:
        spreads, strengths = zip(*map(self._measure, teams), strict=True)
        usual = fmean(strengths)
        unfairness = fmean([(each / usual - 1) ** 2 for each in strengths]) ** 0.5
        return float(fmean(spreads) / self.usual_gap + WEIGHT_OF_FAIRNESS * unfairness)

    def improved(self, teams: Teams) -> Teams:
        """Swap kingdoms between teams for as long as any swap helps."""
        least, swapped = self.fault(teams), True
        while swapped:
            swapped = False
            for one, other in combinations(teams, 2):
                for here, there in product(range(len(one)), range(len(other))):
                    one[here], other[there] = other[there], one[here]
                    if (fault := self.fault(teams)) < least:
                        least, swapped = fault, True
                    else:
                        one[here], other[there] = other[there], one[here]
        return teams

    def _measure(self, team: Sequence[KingdomCode]) -> tuple[float, float]:
        """The mean gap between its kingdoms, and their strength together."""
        key = frozenset(team)
        if key not in self.measured:
            gaps = [self.gaps[one][other] for one, other in combinations(team, 2)]
            self.measured[key] = fmean(gaps or [0]), fsum(map(self.strengths.__getitem__, team))
        return self.measured[key]


def _gaps(
    scenario: Scenario, codes: Sequence[KingdomCode]
) -> dict[KingdomCode, dict[KingdomCode, int]]:
    far = len(scenario.lands) * SEA_CROSSING
    reaches = {code: distances_from(scenario, code) for code in codes}
    return {
        code: {
            other: min(reach.get(home, far) for home in scenario.homelands[other])
            for other in codes
        }
        for code, reach in reaches.items()
    }


def _strengths(scenario: Scenario, codes: Sequence[KingdomCode]) -> dict[KingdomCode, float]:
    """Each kingdom's share of the land, plus its share of the troops."""
    land = {code: len(scenario.homelands[code]) for code in codes}
    troops = {
        code: sum(sum(army.troops.values()) for army in scenario.realms[code].armies)
        for code in codes
    }
    all_land, all_troops = sum(land.values()), max(1, sum(troops.values()))
    return {code: land[code] / all_land + troops[code] / all_troops for code in codes}
