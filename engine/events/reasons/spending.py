"""Why a sum that a sheet names was not paid."""

from engine.events.reasons import Reason
from engine.world.terms import Talents


class CouldNotSpare(Reason, frozen=True):
    words = "The treasury no longer held {amount:,} {amount:talent|talents}, so nothing was paid."
    amount: Talents
