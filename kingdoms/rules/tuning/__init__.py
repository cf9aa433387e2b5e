"""Every number that shapes the game."""

from msgspec import Struct

from kingdoms.rules.tuning.battle import BattleTuning
from kingdoms.rules.tuning.calendar import CalendarTuning
from kingdoms.rules.tuning.court import CourtTuning
from kingdoms.rules.tuning.realm import RealmTuning
from kingdoms.rules.tuning.war import WarTuning


class Tuning(Struct, frozen=True, kw_only=True):
    battle: BattleTuning = BattleTuning()
    calendar: CalendarTuning = CalendarTuning()
    court: CourtTuning = CourtTuning()
    realm: RealmTuning = RealmTuning()
    war: WarTuning = WarTuning()
