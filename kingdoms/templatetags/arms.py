"""A kingdom's shield, for any template."""

from django import template
from django.template.context import Context

from engine.scenarios import default_scenario
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from games.models import Game
from kingdoms.arms import shield_of
from kingdoms.storage import scenario_of

register = template.Library()


@register.simple_tag(takes_context=True)
def arms(context: Context, code: KingdomCode, world: Scenario | Game | None = None) -> str:
    """`{% arms code %}` is a shield a little taller than the text, to stand before a name.

    Its world is the scenario or game given after the code, or else the context's `scenario`,
    `seat` or `game`, or else the shipped one. An area or an unknown code gives nothing. Screen
    readers skip it. Set `--arms-size` in CSS for another height. In Python, use `shield_of`.
    """
    seat = context.get("seat")
    world = world or context.get("scenario") or (seat.game if seat else context.get("game"))
    if isinstance(world, Game):
        world = scenario_of(world)
    return shield_of(world if isinstance(world, Scenario) else default_scenario(), code)
