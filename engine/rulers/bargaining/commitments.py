"""All that a ruler has promised, been promised or put on offer, so that no two yeses clash."""

from typing import NamedTuple, TypeVar

from engine.orders.diplomacy.alliances import IntentToAlly, IntentToBreakAlliance
from engine.orders.diplomacy.keeping import attacks_ordered
from engine.orders.diplomacy.offers import Offer
from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.rulers.bargaining.obligations import accepted_now
from engine.rulers.situation import Situation
from engine.world.bargains import (
    AlliancePledge,
    Bargain,
    BasePledge,
    KeepOutPledge,
    Pledge,
    TrucePledge,
)
from engine.world.terms import KingdomCode, ProvinceId

P = TypeVar("P", bound=BasePledge)


class Undertaking(NamedTuple):
    court: KingdomCode  # the other party
    pledge: Pledge
    unsent: bool = False  # it is on this turn's sheet, so the other party knows nothing of it


class Commitments:
    """Read from the View and the sheet so far. Each further yes or offer must be `add`ed."""

    def __init__(self, situation: Situation) -> None:
        self._context, view = situation.context, situation.view
        self._us = view.kingdom
        self.ours: list[Undertaking] = []
        self.theirs: list[Undertaking] = []
        for promise in view.dealings.promises:
            peace = isinstance(promise.pledge, TrucePledge | KeepOutPledge)
            if not promise.open or (peace and promise.due <= situation.turn):
                continue
            if promise.by != self._us:
                self.theirs.append(Undertaking(promise.by, promise.pledge))
            elif not isinstance(promise.pledge, AlliancePledge) or (
                promise.to in view.relations.allies
            ):
                self.ours.append(Undertaking(promise.to, promise.pledge))
        for bargain in (*(offer.bargain for offer in view.dealings.made), *accepted_now(situation)):
            self.add(bargain)
        for offer in self._context.given(Offer):
            self.add(offer.bargain(self._us), unsent=True)
        for intent in self._context.given(IntentToAlly):
            self.ours.append(Undertaking(intent.kingdom, AlliancePledge(), unsent=True))

    def add(self, bargain: Bargain, *, unsent: bool = False) -> None:
        court = bargain.other(self._us)
        self.ours += [Undertaking(court, each, unsent) for each in bargain.owed_by(self._us)]
        self.theirs += [Undertaking(court, each, unsent) for each in bargain.owed_by(court)]

    def owed(self, kind: type[P]) -> list[tuple[KingdomCode, P]]:
        """Our pledges of one kind, each with the court to which it is made."""
        return [(each.court, each.pledge) for each in self.ours if isinstance(each.pledge, kind)]

    def expected(self, court: KingdomCode) -> list[Pledge]:
        """What a court has pledged already, or may be pledging on this turn."""
        return [each.pledge for each in self.theirs if each.court == court and not each.unsent]

    @property
    def allies(self) -> list[KingdomCode]:
        """Those who are our allies and will stay so, and those who may be about to be."""
        parting = [order.kingdom for order in self._context.given(IntentToBreakAlliance)]
        courted = (court for court, _ in self.owed(AlliancePledge))
        every = dict.fromkeys((*self._context.view.relations.allies, *courted))
        return [court for court in every if court not in parting]

    @property
    def spared(self) -> list[KingdomCode]:
        """The kingdoms whose land, or some of it, we are to leave alone."""
        owners = (self._context.owner(pledge.province) for _, pledge in self.owed(KeepOutPledge))
        return list(dict.fromkeys((*(court for court, _ in self.owed(TrucePledge)), *owners)))

    @property
    def marching(self) -> list[ProvinceId]:
        """Where our armies attack on this turn."""
        battles = self._context.view.wars.battles.values()
        forms = (order.province for order in attacks_ordered(self._context))
        return [*forms, *(battle.province for battle in battles if battle.attacking)]

    @property
    def intended(self) -> list[ProvinceId]:
        """Where this sheet prepares an attack. No ground may depend on it."""
        invasions = (intent.province for intent in self._context.given(IntentToInvade))
        return [*invasions, *(intent.province for intent in self._context.given(IntentToRaid))]

    def upsets_a_plan(self, bargain: Bargain) -> bool:
        """Whether we would have to call off an attack to keep it."""
        wars, court = self._context.view.wars, bargain.other(self._us)
        planned = [*self.marching, *self.intended, *wars.invasions, *wars.raids.values()]
        return any(
            pledge.province in planned
            if isinstance(pledge, KeepOutPledge)
            else pledge.mutual and court in map(self._context.owner, planned)
            for pledge in bargain.owed_by(self._us)
        )
