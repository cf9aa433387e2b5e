"""Named time zones, as players and games choose them."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.core.exceptions import ValidationError


@cache
def time_zone_names() -> tuple[str, ...]:
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


@cache
def _known_names() -> frozenset[str]:
    return frozenset(time_zone_names())


def validate_time_zone(name: str) -> None:
    if name not in _known_names():
        raise ValidationError(
            "“%(name)s” is not a time zone. Use a name such as Europe/Berlin or UTC.",
            params={"name": name},
        )


def known_zone_name(name: str) -> str:
    """Blank if there is no such zone. A browser's guess is no reason to refuse a player."""
    return name if name in _known_names() else ""


def first_known_zone(*names: str) -> ZoneInfo:
    """UTC if there is none. A stored name may be blank, or have left the time zone database."""
    return ZoneInfo(next((name for name in names if name in _known_names()), "UTC"))
