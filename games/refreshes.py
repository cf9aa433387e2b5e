"""Telling a live page's refresh of itself from a visit. Nobody has yet looked at a refresh."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model
from django.http import HttpRequest

Row = TypeVar("Row", bound=Model)

LIVE = "Hyboria-Live"  # a header: "unseen", or the ids of the rows that have come into view


def is_refresh(request: HttpRequest) -> bool:
    """It must leave the visitor's waiting messages for the next page that they open."""
    return LIVE in request.headers


def seen_among(request: HttpRequest, shown: Iterable[Row]) -> list[Row]:
    """Those that may be marked as read: all at a visit, and at a refresh only those it names."""
    named = request.headers.get(LIVE, "").split()
    return [row for row in shown if not is_refresh(request) or str(row.pk) in named]
