"""Links that keep to the world whose page is shown, and the choice of another."""

from typing import Any

from django import template
from django.template.context import Context
from django.urls import reverse

from games.models import Game
from games.wording import active_words
from kingdoms.storage import tuning_of
from kingdoms.worlds import ListedWorld, faulty_worlds, world_speaking, worlds

register = template.Library()
register.simple_tag(faulty_worlds)


@register.simple_tag(takes_context=True)
def world_url(context: Context, name: str, *args: object) -> str:
    """As `{% url %}`, for a page that each world has."""
    world = _shown_world(context)
    return world.url(name, *args) if world else reverse(name, args=args)


@register.inclusion_tag("kingdoms/world_tabs.html", takes_context=True)
def world_tabs(context: Context, name: str) -> dict[str, Any]:
    """A link to this page of each world. Nothing, on a site with one."""
    here = world_url(context, name)
    tabs = [(world.scenario.name, world.url(name)) for world in worlds().values()]
    return {"tabs": tabs if len(tabs) > 1 else (), "here": here}


@register.filter
def has_ranks(game: Game) -> bool:
    """Whether its kingdoms are placed by notoriety, and not by their ratings."""
    return tuning_of(game).rules.ranks


def _shown_world(context: Context) -> ListedWorld | None:
    match = getattr(context.get("request"), "resolver_match", None)
    if match and "game_id" in match.kwargs:
        return world_speaking(active_words())
    return match.kwargs.get("world") if match else None
