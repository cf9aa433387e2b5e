"""A shield on a page. It refers to the shapes in one file, which the browser keeps."""

from functools import lru_cache

from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

from engine.world.arms import Arms, FieldDivision
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from kingdoms.arms.granting import arms_of

SHAPES = "img/arms.svg"


def shield_of(scenario: Scenario, code: KingdomCode) -> str:
    """A kingdom's shield, to stand beside its name. An area has none."""
    arms = arms_of(scenario, code)
    return shield(arms) if arms else ""


def beside_shield(scenario: Scenario, code: KingdomCode, name: str) -> str:
    """A name that wraps clear of its shield, for a table."""
    return format_html('<span class="with-arms">{}{}</span>', shield_of(scenario, code), name)


@lru_cache(maxsize=1024)
def shield(arms: Arms) -> str:
    shapes = static(SHAPES)
    layers = [(arms.division, arms.second, "division")] if arms.division else []
    drawn = format_html_join(
        "",
        '<use href="{}#{}" style="--tincture:var(--arms-{})" class="arms-{}"/>',
        (
            (shapes, *layer)
            for layer in (*layers, (arms.charge, arms.tincture, _place(arms.division)))
        ),
    )
    return format_html(
        '<svg class="arms" viewBox="0 0 100 116" aria-hidden="true" style="color:var(--arms-{})">'
        '{}<use href="{}#rim" class="arms-rim"/></svg>',
        arms.field,
        drawn,
        shapes,
    )


def _place(division: FieldDivision | None) -> str:
    """Where the charge stands, so as to be clear of a division at the shield's edge."""
    if division is None or division.is_under_charge:
        return "whole"
    return "low" if division.is_at_top else "high" if division.is_at_foot else "inner"
