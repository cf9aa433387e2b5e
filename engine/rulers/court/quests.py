"""What an adventure is worth to the kingdom."""

from functools import cached_property
from statistics import fmean

from msgspec.structs import astuple

from engine.orders.missions.heroism import Adventure, quest_difficulty
from engine.realm.court.skill import chance
from engine.rulers.court.captives import point_worth
from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier
from engine.view.skill import presumed_rating
from engine.world.terms import Rating

GROWTH = 0.6  # points of ability, or their like in spells and artefacts, that an adventure brings
SPREAD = 0.5  # points: hard adventures cost an able hero more than easy ones make up


class Quests:
    """Judges by the world's mean adventure, which is quicker than the sheet's exact odds."""

    def __init__(self, draft: SheetDraft) -> None:
        self._draft, self._tuning = draft, draft.context.tuning
        self._quests = draft.context.scenario.adventures

    def odds(self, who: Courtier) -> float:
        first, second = (presumed_rating(who, each) for each in Adventure.abilities)
        if not self._quests or max(first, second) < Rating.GOOD:
            return 0
        numbers = self._tuning.court
        chief, next_best, third = numbers.score_weights
        score = chief * first + next_best * second + third * fmean(astuple(who.presumed))
        return chance(score - who.wounds * numbers.wound, self._difficulty + SPREAD)

    def worth(self, who: Courtier) -> float:
        """In talents, if it succeeds."""
        return self._treasure + GROWTH * point_worth(self._draft, who)

    @cached_property
    def _difficulty(self) -> float:
        return fmean([quest_difficulty(self._tuning, quest) for quest in self._quests])

    @cached_property
    def _treasure(self) -> float:
        """Even an adventure that has no hoard mostly brings a poor one."""
        hoards = self._tuning.court.hoards
        return fmean([hoards[quest.reward.wealth or Rating.POOR] for quest in self._quests])
