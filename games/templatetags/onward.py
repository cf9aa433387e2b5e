"""Keeping a visitor's destination in the links to sign-in and sign-up."""

from urllib.parse import urlencode

from django import template
from django.core.exceptions import TooManyFieldsSent

register = template.Library()


@register.simple_tag(takes_context=True)
def onward_query(context: template.RequestContext) -> str:
    """`?next=…` on a game's page, or on one that is itself a step on the way somewhere."""
    request = context["request"]
    route = request.resolver_match
    in_a_game = route and "game_id" in route.kwargs and request.method == "GET"
    try:
        given = request.GET.get("next")
    except TooManyFieldsSent:  # the page that says so has a masthead too
        given = None
    onward = given or context.get("way_back") or (in_a_game and request.path)
    return f"?{urlencode({'next': onward}, safe='/')}" if onward else ""
