"""The site's list of worlds: those that ship, and the host's in `worlds/` in the data folder.

A folder of the host's is read again whenever one of its files changes. A faulty one is left off
the list, and the host is told why in the log, in the admin and by `hyboria worlds`.
"""

import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, islice
from pathlib import Path

from django.conf import settings
from django.urls import reverse

from engine.scenarios import (
    HYBORIA,
    Fault,
    NameOrFolder,
    ScenarioError,
    load_drawing,
    open_scenario,
    scenario_folder,
)
from engine.scenarios.faults import printable
from engine.scenarios.files import find
from engine.scenarios.limits import MOST_FILES
from engine.scenarios.loading import SHIPPED, world_names
from engine.world.scenario import Scenario
from games.wording import Wording
from kingdoms.atlas import LandFile, LandLink
from kingdoms.reporting.maps import shipped_land

logger = logging.getLogger(__name__)

KEY = "[a-z0-9][a-z0-9_-]{0,39}"
MOST_ADDED = 30

Stamp = tuple[tuple[str, int, int], ...]  # each file's path, size and time of change


@dataclass(frozen=True, eq=False)
class ListedWorld:
    key: str  # its folder's name, by which addresses, forms and commands know it
    folder: Path
    scenario: Scenario
    drawing: bytes

    @property
    def is_default(self) -> bool:
        return self.key == HYBORIA.name

    @property
    def prefix(self) -> str:
        """What stands before the address of each of its pages."""
        return "" if self.is_default else f"/worlds/{self.key}"

    def url(self, name: str, *args: object) -> str:
        """Its own page of those that `hyboria/world_urls.py` lists, by the name of Hyboria's."""
        return self.prefix + reverse(name, args=args)

    @cached_property
    def land(self) -> LandLink:
        if self.is_default:
            return shipped_land()
        file = LandFile(self.scenario, self.drawing)
        return LandLink(file, self.url("kingdoms:land", file.digest))


@dataclass(frozen=True)
class FaultyWorld:
    folder: str
    faults: tuple[Fault, ...]


def default_world() -> ListedWorld:
    return _shipped(HYBORIA.name)


def worlds() -> dict[str, ListedWorld]:
    """By key: Hyboria, the others that ship, and then the host's."""
    return dict(_listing(settings.WORLDS_DIR, _added_folders())[0])


def world_speaking(words: Wording | None) -> ListedWorld | None:
    """A game names no world, but it speaks in the words of the one that it came from."""
    return next((each for each in worlds().values() if each.scenario.words == words), None)


def faulty_worlds() -> list[FaultyWorld]:
    return _listing(settings.WORLDS_DIR, _added_folders())[1]


def world_folder(given: NameOrFolder) -> Path:
    """As `scenario_folder`, for commands, which also know the host's worlds by name."""
    folder = scenario_folder(given)
    for name, _ in _added_folders():
        if name.lower() == str(folder).lower() and not find(folder, "scenario.toml").exists():
            return settings.WORLDS_DIR / name
    return folder


class WorldConverter:
    """`<world:world>` in a route. An unknown world is not found."""

    regex = KEY

    def to_python(self, key: str) -> ListedWorld:
        if world := worlds().get(key):
            return world
        raise ValueError(key)

    def to_url(self, world: ListedWorld) -> str:
        return world.key


@cache
def _shipped(key: str) -> ListedWorld:
    return _read(SHIPPED / key)


def _read(folder: Path) -> ListedWorld:
    return ListedWorld(folder.name.lower(), folder, open_scenario(folder), load_drawing(folder))


def _added_folders() -> tuple[tuple[str, Stamp], ...]:
    try:
        paths = sorted(settings.WORLDS_DIR.glob("[!.]*"))
    except OSError:
        return ()
    return tuple((path.name, _stamp(path)) for path in paths)


def _stamp(folder: Path) -> Stamp:
    files = []
    # What cannot be looked at cannot be read either, and the reader says so.
    with suppress(OSError):
        for path in islice(chain([folder], folder.glob("*"), folder.glob("*/*")), 2 * MOST_FILES):
            with suppress(OSError):
                status = path.stat()
                files.append((str(path), status.st_size, status.st_ctime_ns + status.st_mtime_ns))
    return tuple(files)


@lru_cache(1)
def _listing(
    root: Path, added: tuple[tuple[str, Stamp], ...]
) -> tuple[dict[str, ListedWorld], list[FaultyWorld]]:
    listed = {key: _shipped(key) for key in (HYBORIA.name, *world_names())}
    room, faulty = len(listed) + MOST_ADDED, []
    for name, stamp in added:
        read = _added(root / name, stamp) if len(listed) < room else _ONE_TOO_MANY
        if isinstance(read, ListedWorld) and not (clash := _clash(read, listed)):
            listed[read.key] = read
            continue
        faults = clash if isinstance(read, ListedWorld) else read
        faulty.append(FaultyWorld(printable(str(root / name), 300), faults))
        logger.warning("The world in %s is left off the list. %s", faulty[-1].folder, faults[0])
    return listed, faulty


def _whole(problem: str) -> tuple[Fault, ...]:
    return (Fault("", "", problem),)


_ONE_TOO_MANY = _whole(f"A host can add {MOST_ADDED} worlds. Remove some.")


@lru_cache(2 * MOST_ADDED)
def _added(folder: Path, stamp: Stamp) -> ListedWorld | tuple[Fault, ...]:
    if folder.suffix.lower() == ".zip":
        return _whole("A world is a folder. Unpack this file.")
    if not re.fullmatch(KEY, folder.name.lower()):
        return _whole(
            "A folder's name is part of its addresses. Rename it, with at most 40 plain letters, "
            "digits and hyphens."
        )
    try:
        return _read(folder)
    except ScenarioError as error:
        return error.faults


def _clash(world: ListedWorld, listed: dict[str, ListedWorld]) -> tuple[Fault, ...]:
    if world.key in listed:
        return _whole(f"There is a world called {world.key} already. Rename the folder.")
    # Players choose a world by its name, and the hall of fame ranks by it.
    return tuple(
        Fault("scenario.toml", "name", f"The world {other.key} has this name. Choose another.")
        for other in listed.values()
        if other.scenario.name.casefold() == world.scenario.name.casefold()
    )
