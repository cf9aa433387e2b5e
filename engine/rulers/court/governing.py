"""What active rule is worth, in a seat and as a deputy."""

from collections.abc import Iterator
from functools import cached_property
from math import fsum

from engine.orders.court.appointments import AppointMonarch, AppointRuler
from engine.orders.court.rule import ActivelyRule
from engine.rulers.court.errand import Errand
from engine.rulers.court.magic import seasons_worth
from engine.rulers.draft import SheetDraft
from engine.view.court import Courtier
from engine.view.skill import presumed_rating
from engine.world.terms import Ability, CharacterId, ProvinceId, Rating

# Seasons' tax that a point of loyalty brings before it has worn away. A content province is soon
# as loyal as it can be, and gains least.
LOYALTY = {Rating.EXCELLENT: 0.04, Rating.SUPERIOR: 0}
USUAL_LOYALTY = 0.07
RISING = {Rating.NONE: 6, Rating.POOR: 6, Rating.ADEQUATE: 1.5}  # talents that it saves in revolts
POSTS = 4  # provinces to which deputies are sent


class Government:
    """Values active rule for one sheet."""

    def __init__(self, draft: SheetDraft) -> None:
        self._draft, context = draft, draft.context
        self._numbers = context.tuning.court
        crowned = (order.character for order in context.given(AppointMonarch))
        self.monarch = next(crowned, draft.view.court.monarch)
        self._seats: dict[CharacterId, ProvinceId] = {
            held.ruler: held.id for held in draft.view.provinces.values() if held.ruler
        } | {order.character: order.province for order in context.given(AppointRuler)}

    @cached_property
    def _points(self) -> dict[ProvinceId, float]:
        """Talents that each point of a ruler's rulership brings in each province."""
        output = self._numbers.ruler_output * seasons_worth(self._draft)
        loyalty = self._numbers.ruler_loyalty
        return {
            key: held.tax * (output + loyalty * LOYALTY.get(held.loyalty, USUAL_LOYALTY))
            + loyalty * RISING.get(held.loyalty, 0)
            for key, held in self._draft.view.provinces.items()
        }

    def holds_office(self, who: Courtier) -> bool:
        return who.id == self.monarch or who.id in self._seats

    def worth_in_office(self, who: Courtier) -> float:
        seat = self._seats.get(who.id)
        worth = self._points.get(seat, 0) if seat else 0
        if who.id == self.monarch:
            others = (each for key, each in self._points.items() if key != seat)
            worth += self._numbers.monarch_share * fsum(others)
        return worth * presumed_rating(who, Ability.RULERSHIP)

    def deputies(self) -> Iterator[Errand]:
        """A deputy does most where no ruler is at work, since a second governor adds little."""
        draft, numbers = self._draft, self._numbers
        ruled = {seat for ruler, seat in self._seats.items() if ruler not in draft.busy}
        share = numbers.deputy_share * Rating.SUPERIOR
        worths = {
            key: self._points[key] * share * (numbers.further_governor if key in ruled else 1)
            for key in draft.situation.land
        }
        for province in sorted(worths, key=lambda each: -worths[each])[:POSTS]:
            reason = f"Helps to govern {draft.context.scenario.lands[province].name}"
            yield Errand(ActivelyRule, worths[province], reason, post=province)
