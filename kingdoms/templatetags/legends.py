"""Tags for the tales of a court: titles, adventures and fights. Load them after `story`."""

from django import template
from django.template.context import Context
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe

from kingdoms.rules.personal_combat import Bout, Fate, Party, Stroke
from kingdoms.rules.scenario import Adventure, Route, Scenario
from kingdoms.rules.state.character import Person
from kingdoms.rules.terms import Gender, KingdomCode, kingdom_of
from kingdoms.templatetags.story import counted, he, him, his

register = template.Library()

# {a} deals the stroke and {b} takes it. A stroke that comes again is told the next way.
_STROKES = {
    Stroke.CUT_OFF: ("{b} ran, but {a} barred the way.",),
    Stroke.BLAST: ("{a} loosed a blast of power that scorched {b}.",),
    Stroke.GAZE: ("{a} caught {b} with a look, and {b} stood helpless.",),
    Stroke.BLOW: ("{a} drew blood.", "{a} struck home.", "{a} beat {b} to the ground."),
    Stroke.MIGHTY_BLOW: (
        "{a} threw {b} back with more than mortal strength.",
        "{a} broke the guard of {b} by sheer force.",
    ),
    Stroke.ENCHANTED_BLOW: (
        "{a} cut deep with an enchanted blade.",
        "the enchanted blade of {a} bit through everything in its way.",
    ),
    Stroke.TURNED: ("{a} struck, but the magic that armoured {b} turned it aside.",),
    Stroke.OPEN_HAND: ("{a} touched {b} once, with an open hand.",),
}
_FATES = {
    Fate.FLED: "{b} got away.",
    Fate.BEATEN: "{b} was beaten off.",
    Fate.TAKEN: "{b} was taken alive.",
    Fate.SLAIN: "{b} was slain.",
}


def _scenario(context: Context) -> Scenario:
    scenario: Scenario = context["scenario"]
    return scenario


@register.simple_tag(takes_context=True)
def royal_title(context: Context, who: Person) -> str:
    realm = _scenario(context).realms[kingdom_of(who.id)]
    return realm.queen_title if who.gender is Gender.FEMALE else realm.king_title


@register.filter
def homeland(who: Person) -> KingdomCode:
    return kingdom_of(who.id)


@register.filter
def one(noun: str) -> str:
    """ "a hero", "an agent", "an EXCELLENT"."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


@register.simple_tag(takes_context=True)
def adventure(context: Context, number: int) -> Adventure:
    return _scenario(context).adventures[number]


@register.simple_tag(takes_context=True)
def trade_route(context: Context, number: int) -> Route:
    return _scenario(context).routes[number]


@register.filter
def starring(prose: str, who: Person) -> str:
    """An adventure's prose, with its adventurer in it."""
    return prose.format(hero=who.name, he=he(who), him=him(who), his=his(who))


@register.simple_tag
def fight(bout: Bout) -> str:
    """A personal combat, stroke by stroke."""
    names = [_known_as(party) for party in bout.parties]
    lines = [line for side, party in enumerate(bout.parties) for line in _odds(party, names[side])]
    dealt: list[Stroke] = []
    for side, stroke in bout.strokes:
        telling = _STROKES[stroke][min(dealt.count(stroke), len(_STROKES[stroke]) - 1)]
        lines.append(format_html(telling, a=names[side], b=names[1 - side]))
        dealt.append(stroke)
    lines.append(format_html(_FATES[bout.fate], b=names[bout.loser]))
    return mark_safe(" ".join(line[0].upper() + line[1:] for line in lines))


def _known_as(party: Party) -> str:
    """A nameless foe has been introduced by now: "a rock worm" is "the rock worm"."""
    article, _, rest = party.name.partition(" ")
    return f"the {rest}" if article in ("a", "an") and not party.person else party.name


def _odds(party: Party, name: str) -> list[str]:
    lines = [f"{name} bore {party.artefact}."] if party.artefact else []
    if party.helpers:
        lines.append(f"{name} had {counted(party.helpers, 'companion')} at hand.")
    return [conditional_escape(line) for line in lines]
