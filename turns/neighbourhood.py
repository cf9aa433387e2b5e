"""Choosing kingdoms that lie together, so that a few players are sure to meet."""

from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from turns.team_dealing import SEA_CROSSING, distances_from


def neighbourhood(scenario: Scenario, heart: KingdomCode, size: int) -> list[KingdomCode]:
    return grown(scenario, [heart], size)


def grown(scenario: Scenario, group: list[KingdomCode], size: int) -> list[KingdomCode]:
    """`group`, then each time the kingdom nearest to any chosen, and of those nearest to all."""
    playable = [code for code, realm in scenario.realms.items() if realm.playable]
    others = [code for code in playable if code not in group]
    chosen, reaches = [*group], [distances_from(scenario, code) for code in group]

    def remoteness(code: KingdomCode) -> tuple[int, int, KingdomCode]:
        far = len(scenario.lands) * SEA_CROSSING
        homes = scenario.homelands[code]
        gaps = [min(reach.get(home, far) for home in homes) for reach in reaches]
        return min(gaps), sum(gaps), code

    while others and len(chosen) < size:
        nearest = min(others, key=remoteness)
        others.remove(nearest)
        chosen.append(nearest)
        reaches.append(distances_from(scenario, nearest))
    return chosen
