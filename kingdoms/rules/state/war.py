"""Attacks that have been prepared, and set pieces that wait to be fought."""

from msgspec import Struct

from kingdoms.rules.terms import KingdomCode, ProvinceId


class Preparation(Struct, frozen=True, kw_only=True):
    """A declared intent, whose form is on the next sheet."""

    kingdom: KingdomCode
    province: ProvinceId
    raid: int | None = None  # the number of the raid's form; none for an invasion


class Wars(Struct, kw_only=True):
    preparations: list[Preparation] = []
