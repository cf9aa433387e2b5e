"""What a kingdom sees of its offers and promises."""

from msgspec import Struct

from engine.view.sources import ViewSource
from engine.world.bargains import CourtRecord, OpenOffer, Promise
from engine.world.terms import KingdomCode


class Dealings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    waiting: tuple[OpenOffer, ...] = ()  # for our answer on this sheet; one from a court at most
    made: tuple[OpenOffer, ...] = ()  # ours, which the other court may accept this turn
    promises: tuple[Promise, ...] = ()  # both ways: those that are open, and those lately settled
    records: dict[KingdomCode, CourtRecord] = {}
    shares_with: tuple[KingdomCode, ...] = ()  # the allies who are told what we see
    shared_by: tuple[KingdomCode, ...] = ()  # those who tell us what they see

    def offer_from(self, court: KingdomCode) -> OpenOffer | None:
        return next((each for each in self.waiting if each.bargain.proposer == court), None)

    def owed_by(self, kingdom: KingdomCode) -> list[Promise]:
        """The open promises of one kingdom: our own, or another's to us."""
        return [each for each in self.promises if each.open and each.by == kingdom]

    def record(self, court: KingdomCode) -> CourtRecord:
        return self.records.get(court) or CourtRecord()


def see_dealings(source: ViewSource) -> Dealings:
    own, kingdoms = source.kingdom.dealings, source.world.kingdoms
    return Dealings(
        waiting=tuple(each for each in own.offers if each.bargain.court == source.code),
        made=tuple(each for each in own.offers if each.bargain.proposer == source.code),
        promises=tuple(own.promises),
        records=dict(own.records),
        shares_with=tuple(ally for ally in own.shares_with if ally in source.kingdom.allies),
        shared_by=tuple(
            ally
            for ally in source.kingdom.allies
            if source.code in kingdoms[ally].dealings.shares_with
        ),
    )
