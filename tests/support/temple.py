"""The small scenario with all nine of the Black Empire's rules, and luck left out unless wanted."""

from msgspec.structs import replace

from engine.world.great_spells import GreatSpell
from engine.world.troops import troops_of
from tests.support.lordship import Lordship

RULES = ("faith", "booty", "bounties", "dragon", "black_magic")
_NO_LUCK = {
    "faith": dict.fromkeys(("favour_chance", "blessing_chance", "wrath_chance", "singled_out"), 0),
    "black_magic": {"skill": 1, "surest": 1, "deflection": 0, "finding": 0},
    "dragon": {"first_turn": 2},
}


class DarkLands(Lordship):
    def __init__(self, seed="dark lands", teams=(), **tables):
        for name, numbers in _NO_LUCK.items():
            tables[name] = numbers | tables.get(name, {})
        super().__init__(*RULES, seed=seed, teams=teams, **tables)

    def believe(self, **faiths):
        for kingdom, faith in faiths.items():
            self.world.devotions[kingdom].faith = faith
        return self

    def faith(self, kingdom):
        return self.world.devotions[kingdom].faith

    def notice(self, **notices):
        self.world.temple = replace(self.world.temple, **notices)
        return self

    def teach(self, kingdom, *spells, blood=50):
        coven = self.world.covens[kingdom]
        coven.spells, coven.blood = tuple(map(GreatSpell, spells)), blood
        return self

    def fund(self, **treasuries):
        for kingdom, talents in treasuries.items():
            self.world.kingdoms[kingdom].treasury = talents
        return self

    def treasury(self, kingdom):
        return self.world.kingdoms[kingdom].treasury

    def strength(self, kingdom):
        return len(troops_of(self.world, self.world.kingdoms[kingdom]))

    def left_after_an_idle_turn(self, kingdom):
        """What the treasury will hold if nobody gives an order."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin.play()
        return twin.treasury(kingdom)
