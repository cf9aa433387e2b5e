"""Makes the literal prose of every template follow the active words, with no markup of its own.

As a template is loaded, each usual word in its prose is wrapped in a `say` tag. Values are never
touched, so our own text in a value or in a tag's argument needs the `say` filter.
"""

import re

from django.template import Library, Origin
from django.template.base import tag_re
from django.template.loaders import filesystem

from engine.world.terms import Season
from engine.world.words import USUAL_PHRASE
from games.wording import say
from kingdoms.narration import season_name

register = Library()
register.filter("say", say)
register.filter("season", lambda season: season_name(Season(season)))
register.simple_tag(say, name="say")

_MARKUP = re.compile(r"<(script|style|code|pre|textarea)\b.*?</\1>|<[a-z][^>]*>", re.DOTALL)
_PROSE_ATTRIBUTE = re.compile(
    r'\b(?:aria-label|title|placeholder|alt|data-(?:confirm|label|live-say))="([^"]*)"'
)


class WordedLoader(filesystem.Loader):
    def get_contents(self, origin: Origin) -> str:
        source: str = super().get_contents(origin)
        return with_say_tags(source) if origin.name.endswith((".html", ".txt")) else source


def with_say_tags(source: str) -> str:
    prose = _MARKUP.sub(_only_prose, tag_re.sub(lambda tag: _blank(tag[0]), source))
    for found in reversed(list(USUAL_PHRASE.finditer(prose))):
        # A tag holds no line break, and `vary` chooses by its line's number.
        tag = "\n" * found[0].count("\n") + f'{{% say "{" ".join(found[0].split())}" %}}'
        source = source[: found.start()] + tag + source[found.end() :]
    return source


def _only_prose(markup: re.Match[str]) -> str:
    kept = _blank(markup[0])
    for value in _PROSE_ATTRIBUTE.finditer(markup[0]):
        kept = kept[: value.start(1)] + value[1] + kept[value.end(1) :]
    return kept


def _blank(text: str) -> str:
    return "\0" * len(text)
