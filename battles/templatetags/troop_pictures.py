"""`{% troop_picture troop_class %}`: a class's picture, in the colour of the text around it."""

from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from engine.world.terms import TroopClass

register = template.Library()


@register.simple_tag
@cache
def troop_picture(troop_class: TroopClass) -> SafeString:
    """It is 24 pixels square unless styled. Screen readers skip it, so name the troop beside it."""
    return format_html(
        '<svg class="troop-picture" width="24" height="24" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        static("img/troops.svg"),
        troop_class.value,
    )
