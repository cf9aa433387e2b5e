"""Drawing a new world for a game. It takes seconds, so hold no lock or transaction meanwhile."""

import secrets
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec
from django.http import HttpRequest

from engine.scenarios import ScenarioError
from engine.scenarios.files import write_folder
from engine.scenarios.making import LONGEST_SEED, make_world
from games.accounts.limits import Limit, LimitReachedError
from games.accounts.passwords import UNMISTAKABLE
from games.models import User
from games.refusal import Refusal
from kingdoms.page_cache import cached
from kingdoms.worlds import ListedWorld
from turns.starting import GameFiles, read_game_files

NEW_WORLDS = Limit("new worlds", 30, timedelta(hours=1))
WORLD_SEED = f"[A-Za-z0-9_-]{{1,{LONGEST_SEED}}}"  # it stands in addresses


class WorldRecipe(NamedTuple):
    """One recipe always gives one world."""

    peoples: ListedWorld
    kingdoms: int  # that can be played
    seed: str


def new_world_seed() -> str:
    """Easy to read out. It has nothing to do with the secret seed of a game's dice."""
    return "".join(secrets.choice(UNMISTAKABLE) for _ in range(8))


def draw_world(recipe: WorldRecipe, asker: HttpRequest | User) -> GameFiles:
    """One that was drawn lately is cached, and counts against no limit. Raises `Refusal`."""
    peoples, kingdoms, seed = recipe

    def draw() -> bytes:
        if not isinstance(asker, User):
            NEW_WORLDS.spend(asker)
        elif not NEW_WORLDS.allows_key(f"user {asker.pk}"):
            raise LimitReachedError(NEW_WORLDS)
        return msgspec.msgpack.encode(_drawn(recipe))

    packed = cached("new-world", (peoples.key, peoples.scenario, kingdoms, seed), draw)
    return msgspec.msgpack.decode(packed, type=GameFiles)


def _drawn(recipe: WorldRecipe) -> GameFiles:
    peoples, kingdoms, seed = recipe
    try:
        with TemporaryDirectory() as folder:
            write_folder(Path(folder), make_world(kingdoms, seed, peoples.folder))
            game_files = read_game_files(Path(folder))
    except (ScenarioError, ValueError) as error:
        raise Refusal(
            f"No world for {kingdoms} could be drawn with the peoples of {peoples.scenario.name}. "
            f"Try another seed or size. {str(error).splitlines()[0]}"
        ) from error
    # Its full game is as long as that of the peoples' own world.
    tuning = game_files.tuning.ending_between(*peoples.scenario.tuning.calendar.ice_age)
    return replace(game_files, tuning=tuning, world_seed=seed, peoples=peoples.key)
