"""Teams: kingdoms that are allied for good and win together. All the world knows them."""

from engine.world.terms import KingdomCode

Teams = tuple[tuple[KingdomCode, ...], ...]  # team 1 first; a team may have nobody in it


def mates_in(teams: Teams, kingdom: KingdomCode) -> tuple[KingdomCode, ...]:
    """The other kingdoms of its team."""
    team = next((team for team in teams if kingdom in team), ())
    return tuple(code for code in team if code != kingdom)


def on_rival_teams(teams: Teams, one: KingdomCode, other: KingdomCode) -> bool:
    return sum(one in team or other in team for team in teams) == 2
