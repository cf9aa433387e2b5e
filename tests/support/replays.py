"""Frozen games: all that went into each turn, and digests of all that came out.

A frozen game holds its own scenario, tuning and sheets, as a stored game does. So only a change to
the rules can make it replay differently; a change to a world or to the computer rulers cannot.
"""

import gzip
import re
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kingdoms.rules.scenario import Scenario
from kingdoms.rules.tuning import Tuning
from kingdoms.scenarios import default_scenario, load_scenario
from orders.rules.catalogue import decode_orders, encode_orders
from turns.rules.game import RULES_RELEASES, RULES_VERSION, Submission, begin, play_turn
from turns.rules.simulation.playing import play_out
from turns.rules.simulation.yardsticks import by_chance

TESTS = Path(__file__).parent.parent
FOLDER = TESTS / "fixtures" / "replays"
DICE_KEYS = FOLDER / "dice-keys.txt"
_SMALL_COURTS = ("WEST", "EAST", "SOUT", "HILL")


class FrozenGame(Struct):
    rules_version: int
    seed: str
    scenario: Scenario
    tuning: Tuning
    sheets: list[dict[str, list[dict]]]  # for each turn, by kingdom
    results: list[dict[str, str]]  # for the start and each turn


def _marches():
    return load_scenario(TESTS / "scenarios" / "marches")


def _full_map():
    """Every third throne gives random orders, which reach the rules that rulers seldom use."""
    scenario = default_scenario()
    return scenario, 9, dict.fromkeys(list(scenario.realms)[::3], by_chance)


def _hard_times():
    """Debt and rebellion are rare under the usual numbers."""
    usual = Tuning()
    realm = replace(usual.realm, provincial_upkeep=4, rebellion_below=90, rebellion_chance=0.6)
    return replace(usual, realm=realm)


# Each gives a scenario, the turns to play (None is to the end) and who plays for the computer.
GAMES = {
    "full-map": _full_map,
    "hard-times": lambda: (default_scenario(), 6, {}),
    "small-rulers": lambda: (_marches(), None, {}),
    "small-chance": lambda: (_marches(), None, dict.fromkeys(_SMALL_COURTS, by_chance)),
}


def freeze(name):
    scenario, turns, players = GAMES[name]()
    tuning, sheets = _hard_times() if name == "hard-times" else Tuning(), []
    for step in play_out(scenario, tuning, name, turns, players):
        sheets.append({code: encode_orders(each.orders) for code, each in step.sheets.items()})
    game = FrozenGame(RULES_VERSION, name, scenario, tuning, sheets, [])
    game = msgspec.json.decode(msgspec.json.encode(game), type=FrozenGame)
    game.results = [results_of(played) for played in replayed(game)]
    return game


def write(name, game):
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(msgspec.json.encode(game), mtime=0))


def read(name):
    data = gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())
    return msgspec.json.decode(data, type=FrozenGame)


def replayed(game):
    played = begin(game.scenario, game.tuning, game.seed)
    yield played
    for turn in game.sheets:
        sheets = {code: Submission(orders=tuple(decode_orders(turn[code]))) for code in turn}
        played = play_turn(
            game.scenario, game.tuning, game.seed, played.world, played.views, sheets
        )
        yield played


def first_difference(game, plays=None):
    """In words; None if the game replays exactly."""
    for turn, (played, kept) in enumerate(zip(plays or replayed(game), game.results, strict=True)):
        if differing := [
            part for part, digest in results_of(played).items() if digest != kept[part]
        ]:
            return f"turn {turn}: {', '.join(differing)}"
    return None


def results_of(played):
    """The three things that `hyboria verify` compares."""
    parts = {"world": played.world.copy(), "reports": played.reports, "chronicle": played.chronicle}
    encoded = {part: msgspec.json.encode(_plain(value)) for part, value in parts.items()}
    return {part: sha256(data).hexdigest()[:16] for part, data in encoded.items()}


def _plain(value):
    """A field at its default is left out: a new one changes no game until a rule sets it."""
    if isinstance(value, Struct):
        fields = ((name, getattr(value, name), usual) for name, usual in _defaults(type(value)))
        given = {name: _plain(each) for name, each, usual in fields if each != usual}
        return [value.__struct_config__.tag, given]
    if isinstance(value, dict):
        return sorted(([str(key), _plain(each)] for key, each in value.items()), key=lambda p: p[0])
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


@cache
def _defaults(kind):
    return sorted(
        (
            each.name,
            each.default if each.default_factory is msgspec.NODEFAULT else each.default_factory(),
        )
        for each in msgspec.structs.fields(kind)
    )


def dice_keys():
    """Every purpose for which the rules roll, since no few games meet them all."""
    rules = (file for file in TESTS.parent.glob("[!.]*/rules/**/*.py") if TESTS not in file.parents)
    source = "".join(file.read_text("utf-8") for file in rules if "rulers" not in file.parts)
    return set(re.findall(r'(?:\.dice|dice\.split)\(\s*"([^"]+)"', source))


def lost_dice_keys():
    return set(DICE_KEYS.read_text("utf-8").splitlines()) - dice_keys()


def renew():
    """A released version of the rules is never frozen again with other results."""
    frozen = {name: read(name) for name in GAMES if (FOLDER / f"{name}.json.gz").exists()}
    kept = [game for game in frozen.values() if game.rules_version == RULES_VERSION]
    release = RULES_RELEASES.get(RULES_VERSION)
    if release and kept and (lost_dice_keys() or any(map(first_difference, kept))):
        sys.exit(f"These rules differ from those of release {release}. Raise RULES_VERSION first.")
    for name in GAMES:
        write(name, freeze(name))
        print(f"Froze {name} under version {RULES_VERSION} of the rules.")
    DICE_KEYS.write_text("".join(f"{key}\n" for key in sorted(dice_keys())), "utf-8")


if __name__ == "__main__":
    renew()
