"""The small scenario with teaching, summoning and forging, and luck left out unless wanted."""

import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from engine.notation.binding import bind
from engine.notation.parsing import parse
from engine.scenarios import load_scenario
from engine.world.scenario import CreatureKind
from engine.world.terms import Abilities, Rating
from tests.support.tabletop import MARCHES, Tabletop
from tests.support.warfare import Campaign, war_tuning

LORE = """
creatures = [
  {name="Wolf Pack", class="light-cavalry", kind="animal", magic="POOR", troops=2, price=10},
  {name="Sand Cats", class="light-cavalry", kind="animal", magic="POOR", ground=["DE"]},
  {name="Earth Elemental", class="mammoths", kind="elemental", magic="GOOD", price=30, movement=2},
  {name="Hydra", class="mammoths", kind="monster", magic="EXCELLENT", troops=3, price=20},
  {name="Death Knights", class="undead", kind="undead", magic="POOR"},
]
artefacts = [
  {name="a Superb Weapon", description="Keen.", ability="combat", magic="GOOD", turns=2, price=60},
  {name="a Hero's Lance", description="Long.", ability="heroism", magic="POOR", turns=1, price=30},
  {name="an Eye of Far Speech", description="", spell="far-sight", magic="POOR", turns=3, price=9},
]
"""
_NO_LUCK = {
    "rules": dict.fromkeys(("teaching", "summoning", "forging"), True),
    "teaching": {"chances": (1,) * 6, "spell_chances": (1,) * 6},
    "summoning": {"turning": 0},
    "court": {"spell_chances": (1,) * 6, "wanderlust": 0},
}


@cache
def fabled_marches():
    """WEST is taught all kinds but the undead."""
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(MARCHES, Path(scratch) / "marches"))
        heading = folder / "scenario.toml"
        heading.write_text(heading.read_text().replace("format = 1", "format = 2"))
        (folder / "lore.toml").write_text(LORE)
        scenario = load_scenario(folder)
    west = scenario.realms["WEST"]
    kinds = tuple(kind for kind in CreatureKind if kind is not CreatureKind.UNDEAD)
    west = replace(west, leanings=replace(west.leanings, creatures=kinds))
    return replace(scenario, realms=scenario.realms | {"WEST": west})


def make_unequal(world):
    """WEST-5 is EXCELLENT at everything, and WEST-3 and WEST-4 are POOR. None is with an army."""
    for key, rating in {"3": Rating.POOR, "4": Rating.POOR, "5": Rating.EXCELLENT}.items():
        who = world.character(f"WEST-{key}")
        who.abilities, who.spells, who.army = Abilities.all(rating), [], None
    return world


class HeroicAge(Campaign):
    def __init__(self, seed="heroes", **tables):
        tuning = war_tuning()
        changed = {
            name: replace(getattr(tuning, name), **_NO_LUCK.get(name, {}) | tables.get(name, {}))
            for name in _NO_LUCK | tables
        }
        Tabletop.__init__(self, seed, fabled_marches(), replace(tuning, **changed))
        self.seasons()
        make_unequal(self.world)

    def read(self, typed):
        return bind(self.context("WEST"), parse(typed))

    def exact(self, typed):
        binding = self.read(typed)
        assert [line.problem for line in binding.unreadable] == []
        return "\n".join(map(str, binding.orders))

    def west(self, typed=""):
        """Play a turn on WEST's orders, which may give names, and return its report."""
        return self.play(WEST=self.exact(typed))["WEST"]

    def refuses(self, typed):
        return self.refusal("WEST", self.exact(typed))

    def endow(self, character, *numbers):
        borne = self.world.character(character).artefacts
        borne += [self.scenario.artefacts[number - 1] for number in numbers]

    def borne(self, character):
        return [artefact.name for artefact in self.world.character(character).artefacts]

    def creatures(self):
        troops = self.views["WEST"].forces.troops()
        return [troop.type for troop in troops if troop.type in self.scenario.summoned_types]

    def spent_on(self, account):
        ledger = self.world.kingdoms["WEST"].ledger
        return -sum(entry.amount for entry in ledger if entry.account == account)
