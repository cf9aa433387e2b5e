"""Where the rules ask for dice, and which of those dice a game really rolls."""

import ast
import inspect
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch

from engine.realm.play import Play
from engine.world.dice import Dice

ROOT = Path(__file__).parent.parent.parent
RULES = "engine/**/*.py"  # the source of the rules, under ROOT
_ASKERS = (Play.dice.__code__, Dice.split.__code__)


@dataclass
class Rolls:
    keys: set[tuple[str, ...]] = field(default_factory=set)
    places: set[tuple[Path, int]] = field(default_factory=set)  # file and line


def places_that_ask_for_dice():
    """The file and line of every call of `play.dice` and `dice.split`."""
    return {
        (file, node.func.end_lineno)
        for file in ROOT.glob(RULES)
        if file.name != "trial_plan.py"  # "Try it" is no part of a turn
        if file.parent.name != "making"  # nor is the making of a world
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith((".dice", "dice.split"))
    }


@contextmanager
def watching_dice():
    """Dice that are made and never rolled decide nothing, and are left out."""
    rolls, make = Rolls(), Dice.__init__

    def make_watched(dice, *keys):
        make(dice, *keys)
        maker, fraction = inspect.currentframe().f_back, dice.fraction
        file, line = maker.f_back.f_code.co_filename, maker.f_back.f_lineno
        asked = maker.f_code in _ASKERS

        def first_roll():
            rolls.keys.add(tuple(map(str, keys)))
            if asked:
                rolls.places.add((Path(file), line))
            dice.fraction = fraction
            return fraction()

        dice.fraction = first_roll

    with patch.object(Dice, "__init__", make_watched):
        yield rolls
