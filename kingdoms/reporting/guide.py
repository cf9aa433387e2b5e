"""How far a newcomer has come on the way to a first conquest.

It is read from the View alone, so it follows whatever the player does, and a turn taken back.
"""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from engine.view import View
from engine.world.scenario import Scenario
from engine.world.terms import ProvinceId


class GuideStage(StrEnum):
    DECLARE = "declare"
    MARCH = "march"
    FIGHT = "fight"
    HOLD = "hold"


@dataclass(frozen=True)
class Lesson:
    stage: GuideStage
    province: ProvinceId | None = None


@dataclass(frozen=True)
class Progress:
    """What is on the open sheet."""

    advised: bool  # some of its orders are the council's
    proposed: list[ProvinceId]  # the invasions that the council has declared
    declared: list[ProvinceId]  # those that the player has


def lesson_for(view: View, scenario: Scenario) -> Lesson | None:
    """Nothing, once the turn after the first conquest has been played."""
    last_turn = view.today.turn - 1
    taken = {
        held.id: held.held_since
        for held in view.provinces.values()
        if held.held_since and not scenario.lands[held.id].sea
    }
    # A conquest that has since been lost shows only in the kingdom's history.
    grew = (b.turn for a, b in pairwise(view.standing.history) if b.provinces > a.provinces)
    if view.ending or view.standing.exiled or any(t < last_turn for t in (*taken.values(), *grew)):
        return None
    if view.fealties:  # a first vassal is a first conquest, and a vassal has other cares
        return None
    if taken:
        return Lesson(GuideStage.HOLD, min(taken))
    if attacks := [each.province for each in view.wars.battles.values() if each.attacking]:
        return Lesson(GuideStage.FIGHT, attacks[0])
    if view.wars.invasions:
        return Lesson(GuideStage.MARCH, view.wars.invasions[0])
    return Lesson(GuideStage.DECLARE)
