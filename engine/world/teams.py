"""Teams: kingdoms that are allied for good and win together. All the world knows them."""

from collections.abc import Mapping

from engine.world.terms import KingdomCode, ProvinceId

Teams = tuple[tuple[KingdomCode, ...], ...]  # team 1 first; a team may have nobody in it


def mates_in(teams: Teams, kingdom: KingdomCode) -> tuple[KingdomCode, ...]:
    """The other kingdoms of its team."""
    team = next((team for team in teams if kingdom in team), ())
    return tuple(code for code in team if code != kingdom)


def on_rival_teams(teams: Teams, one: KingdomCode, other: KingdomCode) -> bool:
    return sum(one in team or other in team for team in teams) == 2


def goals_lacking(
    teams: Teams, kingdom: KingdomCode, holders: Mapping[ProvinceId, KingdomCode]
) -> list[ProvinceId]:
    """Of its imperial goals, given with their holders, those that do not count as its own.

    A team-mate's can never be taken, and so they count, unless team-mates hold every one.
    """
    mates = mates_in(teams, kingdom)
    if all(holder in mates for holder in holders.values()):
        return list(holders)
    return [goal for goal, holder in holders.items() if holder not in (kingdom, *mates)]
