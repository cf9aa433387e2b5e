"""The small scenario, played with vassals, ranks, castles and the crown.

EAST's main castle is in 6, WEST's in 1, SOUT's in 9, HILL's in 12 and VALE's in 15.
"""

from msgspec.structs import replace

from engine.world.ranks import Rank
from engine.world.state.vassals import Fealty
from tests.support.tabletop import Tabletop
from tests.support.warfare import FOOT, Campaign, war_tuning

RULES = ("vassals", "ranks", "castles", "crown")


class Lordship(Campaign):
    def __init__(self, *more_rules, seed="lordship", teams=(), **tables):
        """`vassals={"tribute": 2}` changes a number of that table of the tuning."""
        tuning = war_tuning()
        tables["rules"] = dict.fromkeys((*RULES, *more_rules), True) | tables.get("rules", {})
        changed = {name: replace(getattr(tuning, name), **tables[name]) for name in tables}
        Tabletop.__init__(self, seed, None, replace(tuning, **changed), teams)
        self.seasons()

    def serve(self, overlord, *vassals, following=0):
        for vassal in vassals:
            self.world.fealties[vassal] = Fealty(overlord=overlord, since=1, following=following)
            self.set_renown(vassal, rank=Rank.VASSAL)
        return self

    def set_renown(self, kingdom, **changes):
        if self.world.renown:
            self.world.renown[kingdom] = replace(self.world.renown[kingdom], **changes)
        return self

    def rank(self, kingdom):
        return self.world.renown[kingdom].rank

    def storm(self, by="WEST", castle=6, base=5, battle="Open Field", **written):
        """A great army invades a main castle from a province beside it, which it is given."""
        loser = self.owner(base)
        self.world.provinces[base].owner, self.world.provinces[base].ruler = by, None
        self.world.armies[loser].pop(f"PA-{base}")
        self.muster(by, f"PA-{base}", {}, at=base)
        self.muster(by, "IA-1", {FOOT: 24}, at=base)
        defender = self.owner(castle)
        self.empty(defender, *(army for army in self.world.armies[defender] if army[0] == "I"))
        self.prepare(**{by: f"Intent to Invade {castle}"}).fight(battle, castle)
        invasion = f"Invasion of {castle}: Armies IA-1; Battle {battle}\n"
        self.play(**written | {by: invasion + written.get(by, "")})
        return self
