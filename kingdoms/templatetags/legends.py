"""Tags for titles, adventures, fights and what spies find out. They go with those of `story`."""

from collections.abc import Sequence
from html import unescape

from django import template
from django.template.context import Context
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import mark_safe

from battles.narration.wording import capital, counted, joined, terrains
from engine.scenarios.phrases import ANY, BATTLE, usual_phrases
from engine.world.bout import Bout, Fate, Party, Stroke
from engine.world.facts import CharacterSeen
from engine.world.scenario import Quest, Route
from engine.world.state.character import Person
from engine.world.terms import (
    Abilities,
    Ability,
    Gender,
    KingdomCode,
    ProvinceId,
    Rating,
    Term,
    Terrain,
    chancellor_of,
    is_officer,
    kingdom_of,
)
from games.wording import say
from kingdoms.narration import PARAGRAPH
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.templatetags.story import he, him, his, scenario_in

register = template.Library()

# {a} deals the stroke and {b} takes it. No verb may care whether a foe is one or many.
_STROKES = {
    Stroke.CUT_OFF: ("{b} ran, but {a} barred the way.", "{b} made for the shadows, too late."),
    Stroke.BLAST: ("{a} loosed a blast of power that scorched {b}.",),
    Stroke.GAZE: ("{a} held {b} helpless with a look.",),
    Stroke.BLOW: (
        "{a} drew blood.",
        "{b} misjudged a feint, and paid for it.",
        "{a} struck home.",
        "{b} reeled from a blow to the head.",
        "{a} found a gap and drove through it.",
        "{b} took a cut to the sword arm.",
        "{a} landed a heavy stroke.",
    ),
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
    Fate.BEATEN: "{a} won clear.",
    Fate.TAKEN: "{a} took {b} alive.",
    Fate.SLAIN: "{b} fell dead.",
}


@register.simple_tag(takes_context=True)
def royal_title(context: Context, who: Person) -> str:
    realm = scenario_in(context).realms[kingdom_of(who.id)]
    return realm.queen_title if who.gender is Gender.FEMALE else realm.king_title


@register.filter
def homeland(who: Person) -> KingdomCode:
    return kingdom_of(who.id)


@register.filter
def one(noun: str) -> str:
    """ "a hero", "an agent", "an EXCELLENT"."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


@register.filter
def station(seen: CharacterSeen) -> str:
    """ "the Chancellor", "a wizard"."""
    who = seen.person.id
    if who == chancellor_of(kingdom_of(who)):
        return say("the Chancellor")
    if is_officer(who):
        return say("the Adjutant-General")
    return one(seen.calling.label if seen.calling else "courtier")


@register.simple_tag(takes_context=True)
def adventure(context: Context, number: int) -> Quest:
    return scenario_in(context).adventures[number]


@register.simple_tag(takes_context=True)
def trade_route(context: Context, number: int) -> Route:
    return scenario_in(context).routes[number]


@register.simple_tag(takes_context=True)
def terrain_shares(context: Context, province: ProvinceId) -> str:
    return terrains(scenario_in(context).lands[province], surveyed=True)


@register.filter
def ground(terrain: Terrain) -> str:
    """ "in the hills", "at the river"."""
    return usual_phrases(BATTLE)[f"ground-{terrain}"][ANY][0]


@register.filter
def gifts(abilities: Abilities | None) -> str:
    """The best first: "EXCELLENT in intrigue, GOOD in combat and magic"."""
    if abilities is None:
        return ""
    at = {rating: [each for each in Ability if abilities.of(each) == rating] for rating in Rating}
    return "; ".join(
        f"{rating.name} in {listed(at[rating])}"
        for rating in reversed(Rating)
        if rating and at[rating]
    )


@register.filter
def listed(terms: Sequence[Term] | None) -> str:
    return joined([term.label for term in terms or ()])


@register.filter
def starring(prose: str, who: Person) -> str:
    """An adventure's prose, with its adventurer in it."""
    return prose.format(hero=who.name, he=he(who), him=him(who), his=his(who))


@register.simple_tag(takes_context=True)
def line(context: Context) -> str:
    """The break before each entry of a long report."""
    return PARAGRAPH if context.get("plain") else mark_safe("<br>")


@register.simple_block_tag(takes_context=True)
def finding(context: Context, content: str, kind: str, **facts: object) -> str:
    """One line of what a spy found. Within a report, a fact reads the same whoever brings it."""
    writer: ProseWriter = context["writer"]
    told = writer.retold(kind, facts, unescape(content) if writer.plain else content)
    return format_html("{}{}", line(context), told)


@register.simple_tag
def fight(bout: Bout, only_magic: bool = False) -> str:
    """A personal combat, stroke by stroke. An adventure's own prose tells all but the magic."""
    names = [_known_as(party) for party in bout.parties]
    lines = [text for side, party in enumerate(bout.parties) for text in _odds(party, names[side])]
    for number, (side, stroke) in enumerate(bout.strokes, len("".join(names))):
        if not (only_magic and stroke in (Stroke.CUT_OFF, Stroke.BLOW)):
            variant = _STROKES[stroke][number % len(_STROKES[stroke])]
            lines.append(format_html(variant, a=names[side], b=names[1 - side]))
    if not only_magic:
        lines.append(format_html(_FATES[bout.fate], a=names[bout.winner], b=names[bout.loser]))
    return mark_safe(" ".join(map(capital, lines)))


def _known_as(party: Party) -> str:
    """A nameless foe has been introduced by now: "a rock worm" is "the rock worm"."""
    article, _, rest = party.name.partition(" ")
    return f"the {rest}" if article in ("a", "an") and not party.person else party.name


def _odds(party: Party, name: str) -> list[str]:
    lines = [f"{name} bore {party.artefact}."] if party.artefact else []
    if party.helpers:
        lines.append(f"{name} had {counted(party.helpers, 'companion')} at hand.")
    return [conditional_escape(line) for line in lines]
