"""Frozen games: all that went into each turn, and digests of all that came out.

A frozen game holds its own scenario, tuning and sheets, as a stored game does. So only a change to
the rules can make it replay differently; a change to a world or to the computer rulers cannot.
"""

import gzip
import sys
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import Game
from engine.catalogue.orders import decode_orders, encode_orders
from engine.scenarios import default_scenario, load_scenario
from engine.turn import RULES_RELEASES, RULES_VERSION, Played, Submission, begin, play_turn
from engine.world.scenario import Scenario
from engine.world.terms import Spell
from engine.world.tuning import Tuning
from tests.support.players import by_chance, played_turns
from tests.support.rolls import Rolls, watching_dice
from tests.support.written import read_orders

TESTS = Path(__file__).parent.parent
FOLDER = TESTS / "fixtures" / "replays"
_SMALL_COURTS = ("WEST", "EAST", "SOUT", "HILL")


class FrozenGame(Struct):
    rules_version: int
    seed: str
    scenario: Scenario
    tuning: Tuning
    sheets: list[dict[str, list[dict]]]  # for each turn, by kingdom
    results: list[dict[str, str]]  # for the start and each turn


class Replayed(Struct):
    """The start of a game, or one turn."""

    played: Played
    rolls: Rolls


def _marches():
    return load_scenario(TESTS / "scenarios" / "marches")


def _full_map():
    """Every third throne gives random orders, which reach the rules that rulers seldom use."""
    scenario = default_scenario()
    return scenario, Tuning(), 9, dict.fromkeys(list(scenario.realms)[::3], by_chance)


def _hard_times():
    """Debt and rebellion are rare under the usual numbers."""
    usual = Tuning()
    realm = replace(usual.realm, provincial_upkeep=4, rebellion_below=90, rebellion_chance=0.6)
    return default_scenario(), replace(usual, realm=realm), 6, {}


def _rare_rolls():
    """A warpact is disrupted, a wizard dispelled, a plague cast and the wanderer struck down."""
    usual = Tuning()
    court = replace(usual.court, dangerous=-99, wanderlust=0, wanderer_stay=(9, 9))
    sheets = {
        "WEST": {
            2: "Intent to Invade 5\nWEST-5 Province 6 to Dispel EAST-4",
            3: "Invasion of 5: Armies IA-1\nWEST-6 Province 6 to Assassinate EAST-7",
        },
        "HILL": {
            2: "Intent to Invade 7",
            3: "Invasion of 7: Armies IA-1\nHILL-6 Province 1 to Assassinate WEST-7",
        },
        "EAST": {
            2: "EAST-5 Join IA-2\nBlack Death Spell for EAST-5",
            3: "EAST-1 Disrupt Warpact\nEAST-6 Province 9 to Assassinate SOUT-7",
        },
        "SOUT": {3: "SOUT-6 Province 12 to Assassinate HILL-7"},
        "VALE": {},
    }

    def as_written(context):
        return read_orders(sheets[context.view.kingdom].get(context.view.today.turn, ""))

    marches = _marches()
    east = marches.realms["EAST"]
    taught = tuple(
        replace(who, spells=(*who.spells, Spell.BLACK_DEATH)) if who.name == "Vasko" else who
        for who in east.court
    )
    scenario = replace(marches, realms=marches.realms | {"EAST": replace(east, court=taught)})
    return scenario, replace(usual, court=court), 3, dict.fromkeys(sheets, as_written)


def _black_empire():
    """All nine of its rules. Every fourth tribe gives random orders."""
    scenario = Game("ork").scenario
    return scenario, scenario.tuning, 12, dict.fromkeys(list(scenario.realms)[::4], by_chance)


def _moros():
    """Building, heroes and the dark. Every fourth race gives random orders."""
    scenario = Game("moros").scenario
    return scenario, scenario.tuning, 12, dict.fromkeys(list(scenario.realms)[::4], by_chance)


# Each gives a scenario, a tuning, the turns to play (None is to the end) and who plays for the
# computer.
GAMES = {
    "full-map": _full_map,
    "black-empire": _black_empire,
    "moros": _moros,
    "hard-times": _hard_times,
    "rare-rolls": _rare_rolls,
    "small-rulers": lambda: (_marches(), Tuning(), None, {}),
    "small-chance": lambda: (_marches(), Tuning(), None, dict.fromkeys(_SMALL_COURTS, by_chance)),
}


def freeze(name):
    scenario, tuning, turns, players = GAMES[name]()
    sheets = []
    for step in played_turns(Game(scenario, name, tuning=tuning), turns, players):
        sheets.append({code: encode_orders(each.orders) for code, each in step.sheets.items()})
    game = FrozenGame(RULES_VERSION, name, scenario, tuning, sheets, [])
    game = msgspec.json.decode(msgspec.json.encode(game), type=FrozenGame)
    game.results = [results_of(each) for each in replayed(game)]
    return game


def write(name, game):
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(msgspec.json.encode(game), mtime=0))


def read(name):
    data = gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())
    return msgspec.json.decode(data, type=FrozenGame)


def replayed(game):
    with watching_dice() as rolls:
        played = begin(game.scenario, game.tuning, game.seed)
    yield Replayed(played, rolls)
    for turn in game.sheets:
        sheets = {code: Submission(orders=tuple(decode_orders(turn[code]))) for code in turn}
        with watching_dice() as rolls:
            played = play_turn(
                game.scenario, game.tuning, game.seed, played.world, played.views, sheets
            )
        yield Replayed(played, rolls)


def first_difference(game, turns=None):
    """In words; None if the game replays exactly."""
    for turn, (each, kept) in enumerate(zip(turns or replayed(game), game.results, strict=True)):
        if differing := [part for part, digest in results_of(each).items() if digest != kept[part]]:
            return f"turn {turn}: {', '.join(differing)}"
    return None


def results_of(turn):
    """The three things that `hyboria verify` compares, and the keys of the dice that were rolled.

    Other keys may well give the same result in these few games, and not in somebody's own.
    """
    played = turn.played
    parts = {
        "world": played.world.copy(),
        "reports": played.reports,
        "chronicle": played.chronicle,
        "dice": turn.rolls.keys,
    }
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


def renew():
    """A released version of the rules is never frozen again with other results."""
    frozen = {name: read(name) for name in GAMES if (FOLDER / f"{name}.json.gz").exists()}
    kept = [game for game in frozen.values() if game.rules_version == RULES_VERSION]
    release = RULES_RELEASES.get(RULES_VERSION)
    if release and any(map(first_difference, kept)):
        sys.exit(f"These rules differ from those of release {release}. Raise RULES_VERSION first.")
    for name in GAMES:
        write(name, freeze(name))
        print(f"Froze {name} under version {RULES_VERSION} of the rules.")


if __name__ == "__main__":
    renew()
