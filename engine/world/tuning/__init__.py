"""Every number that shapes the game, in a module for each subject.

A tuple "by rating" runs from NONE to SUPERIOR. docs/balance.md says how to judge a change.
"""

from msgspec import Struct
from msgspec.structs import replace

from engine.world.tuning.bargains import BargainTuning
from engine.world.tuning.battle import BattleTuning
from engine.world.tuning.black_magic import BlackMagicTuning
from engine.world.tuning.booty import BootyTuning
from engine.world.tuning.bounties import BountyTuning
from engine.world.tuning.building import BuildingTuning
from engine.world.tuning.calendar import CalendarTuning
from engine.world.tuning.castles import CastleTuning
from engine.world.tuning.court import CourtTuning
from engine.world.tuning.dragon import DragonTuning
from engine.world.tuning.faith import FaithTuning
from engine.world.tuning.heroes import ForgingTuning, SummoningTuning, TeachingTuning
from engine.world.tuning.ranks import CrownTuning, RanksTuning
from engine.world.tuning.realm import RealmTuning
from engine.world.tuning.rules import RuleSwitches
from engine.world.tuning.vassals import VassalTuning
from engine.world.tuning.war import WarTuning

SHORT_GAME = (18, 22)  # the turns on which its Ice Age may fall


class Tuning(Struct, frozen=True, kw_only=True):
    bargains: BargainTuning = BargainTuning()
    battle: BattleTuning = BattleTuning()
    calendar: CalendarTuning = CalendarTuning(first_peace=(2, 6), publish_standings=True)
    court: CourtTuning = CourtTuning()
    realm: RealmTuning = RealmTuning()
    rules: RuleSwitches = RuleSwitches()
    war: WarTuning = WarTuning()
    # Of optional rules
    vassals: VassalTuning = VassalTuning()
    ranks: RanksTuning = RanksTuning()
    castles: CastleTuning = CastleTuning()
    crown: CrownTuning = CrownTuning()
    faith: FaithTuning = FaithTuning()
    booty: BootyTuning = BootyTuning()
    bounties: BountyTuning = BountyTuning()
    dragon: DragonTuning = DragonTuning()
    black_magic: BlackMagicTuning = BlackMagicTuning()
    building: BuildingTuning = BuildingTuning()
    teaching: TeachingTuning = TeachingTuning()
    summoning: SummoningTuning = SummoningTuning()
    forging: ForgingTuning = ForgingTuning()

    @property
    def short_runs_to_the_ice(self) -> bool:
        """Whether the short game is over before domination can end it."""
        return self.realm.domination_from > SHORT_GAME[1]

    def short(self) -> "Tuning":
        """For the short game, of about twenty turns."""
        return self.ending_between(*SHORT_GAME)

    def ending_between(self, earliest: int, latest: int) -> "Tuning":
        """With the Ice Age on one of these turns. The pars follow."""
        if not 1 <= earliest <= latest:
            raise ValueError(
                f"The Ice Age cannot come between turns {earliest} and {latest}. "
                "Give two turns from 1 up, the earlier first."
            )
        return replace(self, calendar=replace(self.calendar, ice_age=(earliest, latest)))

    def with_secret_standings(self, secret: bool = True) -> "Tuning":
        return replace(self, calendar=replace(self.calendar, publish_standings=not secret))

    @property
    def offers_building(self) -> bool:
        """Whether building can be chosen as a house rule. A race for rank has no use for it."""
        return not (self.rules.building or self.rules.ranks)

    def with_building(self) -> "Tuning":
        return replace(self, rules=replace(self.rules, building=True))

    def without_contact(self) -> "Tuning":
        """For a no-contact game, which has no offers."""
        return replace(self, bargains=replace(self.bargains, allowed=False))
