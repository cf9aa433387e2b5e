"""A kingdom's offers and promises, as far as it knows them."""

from msgspec import Struct
from msgspec.structs import replace

from engine.world.bargains import CourtRecord, OpenOffer, Promise
from engine.world.terms import KingdomCode


class DealingsState(Struct, kw_only=True, omit_defaults=True):
    """Each party keeps its own copy of a promise, since one may know more than the other."""

    offers: list[OpenOffer] = []  # made and received
    promises: list[Promise] = []  # both ways: those that are open, and those lately settled
    records: dict[KingdomCode, CourtRecord] = {}
    shares_with: list[KingdomCode] = []  # the allies who are told what it sees

    def record(self, court: KingdomCode) -> CourtRecord:
        return self.records.get(court) or CourtRecord()

    def note(self, court: KingdomCode, **changes: object) -> None:
        """Change some fields of the record of a court, which is begun if there is none."""
        self.records[court] = replace(self.record(court), **changes)

    def stop_sharing(self, ally: KingdomCode) -> None:
        self.shares_with = [each for each in self.shares_with if each != ally]
