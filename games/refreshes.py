"""Telling a live page's refresh of itself from a visit. Nobody has yet looked at a refresh."""

from django.http import HttpRequest

LIVE = "Hyboria-Live"


def is_refresh(request: HttpRequest) -> bool:
    """It must leave the visitor's waiting messages for the next page that they open."""
    return LIVE in request.headers


def is_unseen(request: HttpRequest) -> bool:
    """It must mark nothing as read. The page asks again once what is new has come into view."""
    return request.headers.get(LIVE) == "unseen"
