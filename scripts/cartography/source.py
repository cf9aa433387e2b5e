"""Reads map-source.toml."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

Point = tuple[float, float]


class MapError(Exception):
    """The source cannot be drawn. The message says what to move."""


class Line(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    points: tuple[Point, ...]


class Source(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    size: tuple[int, int]
    seed: int = 0
    coasts: tuple[Line, ...]
    inland_seas: tuple[Line, ...] = ()
    rivers: tuple[Line, ...] = ()
    islets: tuple[tuple[float, float, float], ...] = ()  # x, y and radius; they are only scenery
    compass: Point | None = None
    title: Point | None = None
    places: dict[int, Point]


def read_source(folder: Path) -> tuple[Source, frozenset[int]]:
    """A scenario's map source, and the numbers of its seazones."""
    try:
        source = msgspec.convert(_read(folder / "map-source.toml"), Source, str_keys=True)
    except msgspec.ValidationError as fault:
        raise MapError(f"map-source.toml: {fault}") from fault
    try:
        listed = msgspec.convert(_read(folder / "provinces.toml"), _Provinces).provinces
    except msgspec.ValidationError as fault:
        raise MapError(f"provinces.toml: {fault}") from fault
    if odd := sorted({province.id for province in listed} ^ set(source.places)):
        raise MapError(f"Put these in both provinces.toml and [places], or in neither: {odd}.")
    for line in (*source.coasts, *source.inland_seas, *source.rivers):
        if len(line.points) < 3:
            raise MapError(f"{line.name} needs at least three points.")
    return source, frozenset(province.id for province in listed if province.sea)


class _Province(Struct):
    id: int
    sea: bool = False


class _Provinces(Struct):
    provinces: list[_Province]


def _read(path: Path) -> object:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as fault:
        raise MapError(f"{path.name} cannot be read: {fault}") from fault
