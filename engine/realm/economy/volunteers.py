"""How many troops a kingdom can raise, which is settled before its sheet is written."""

from collections.abc import Collection
from math import ceil, fsum

from engine.realm.common_knowledge import CommonKnowledge
from engine.realm.play import Play
from engine.world.amendments import amendable
from engine.world.dice import Dice
from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId
from engine.world.traits import TraitEffects, times
from engine.world.tuning import Tuning


@amendable
def recruiting_grounds(
    tuning: Tuning, scenario: Scenario, known: CommonKnowledge, held: Collection[ProvinceId]
) -> float:
    """How many provinces' worth of recruits a kingdom draws on."""
    return sum(not scenario.lands[province].sea for province in held)


def willing(
    tuning: Tuning, grounds: float, *, peace: bool, people: TraitEffects | None = None
) -> int:
    """How many troops a kingdom gets in one turn without any volunteers, if it can pay."""
    numbers = tuning.war
    usual = grounds * numbers.easy_recruits * (numbers.peace_recruits if peace else 1)
    return ceil(usual * times(people.recruits) if people else usual)


def _chances(tuning: Tuning) -> list[float]:
    """Each volunteer is less likely to come than the one before."""
    return [tuning.war.recruiting**nth for nth in range(1, tuning.war.most_volunteers + 1)]


def usual_volunteers(tuning: Tuning) -> int:
    """The mean number of volunteers, used on turn 1 so that no report hints at the seed."""
    return round(fsum(_chances(tuning)))


def roll_volunteers(tuning: Tuning, dice: Dice) -> int:
    return sum(map(dice.chance, _chances(tuning)))


def seek_volunteers(play: Play) -> None:
    """Roll each kingdom's volunteers for the next turn. Unused ones do not carry over."""
    for code, kingdom in play.world.kingdoms.items():
        dice = play.dice("volunteers", code)
        kingdom.volunteers = 0 if kingdom.exiled else roll_volunteers(play.tuning, dice)
