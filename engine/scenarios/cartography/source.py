"""Reads map-source.toml."""

from pathlib import Path

import msgspec
from msgspec import Struct

from engine.scenarios.conversion import convert
from engine.scenarios.faults import FileSpot, ScenarioError
from engine.scenarios.files import read_data
from engine.scenarios.limits import FolderQuota

Point = tuple[float, float]


class MapError(Exception):
    """The source cannot be drawn. The message says what to move."""


class NamedLine(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    points: tuple[Point, ...]


class Cavern(Struct, frozen=True, forbid_unknown_fields=True):
    """The under-dark, which is drawn in a panel of solid rock at the foot of the sheet."""

    top: float  # where the surface ends and the rock begins
    points: tuple[Point, ...]


class Source(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    size: tuple[int, int]
    seed: int = 0
    coasts: tuple[NamedLine, ...]
    inland_seas: tuple[NamedLine, ...] = ()
    rivers: tuple[NamedLine, ...] = ()
    islets: tuple[tuple[float, float, float], ...] = ()  # x, y and radius; they are only scenery
    cavern: Cavern | None = None
    compass: Point | None = None
    title: Point | None = None
    places: dict[int, Point]


def read_source(folder: Path) -> tuple[Source, frozenset[int]]:
    """A scenario's map source, and the numbers of its seazones."""
    try:
        source = msgspec.convert(_read(folder / "map-source.toml"), Source, str_keys=True)
    except msgspec.ValidationError as fault:
        raise MapError(f"map-source.toml: {fault}") from fault
    listed = _provinces(folder / "provinces.toml")
    if odd := sorted({province.id for province in listed} ^ set(source.places)):
        raise MapError(f"Put these in both provinces.toml and [places], or in neither: {odd}.")
    for line in (*source.coasts, *source.inland_seas, *source.rivers):
        if len(line.points) < 3:
            raise MapError(f"{line.name} needs at least three points.")
    if source.cavern and len(source.cavern.points) < 3:
        raise MapError("The cavern needs at least three points.")
    return source, frozenset(province.id for province in listed if province.sea)


class _ProvinceId(Struct):
    id: int
    sea: bool = False


class _Provinces(Struct):
    provinces: tuple[_ProvinceId, ...]


def _provinces(path: Path) -> tuple[_ProvinceId, ...]:
    """Read as the game reads them, but a map can be drawn before their other fields are written."""
    spot = FileSpot([], path.name)
    try:
        listed = convert(_read(path), _Provinces, spot)
    except ScenarioError as error:
        raise MapError(str(error)) from error
    if listed is None:
        raise MapError(str(ScenarioError(spot.faults)))
    return listed.provinces


def _read(path: Path) -> object:
    spot = FileSpot([], path.name)
    try:
        data = read_data(path, spot, FolderQuota())
    except ScenarioError as error:
        raise MapError(str(error)) from error
    if data is None:
        raise MapError(str(ScenarioError(spot.faults)))
    return data
