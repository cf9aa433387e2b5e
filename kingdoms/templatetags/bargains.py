"""The tags with which offers, promises and rulers' speeches are told. They go with `story`."""

from django import template
from django.template.context import Context

from engine.events import Event
from engine.world.bargains import Bargain, Pledge, Promise
from games.wording import say
from kingdoms.reporting import dealings
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.voices.choosing import Listener
from kingdoms.voices.utterances import mood_of, utterance_in

register = template.Library()
register.filter("mood", mood_of)


@register.filter
def called(bargain: Bargain) -> str:
    """One who gives nothing has made no offer."""
    return "offer" if bargain.owed_by(bargain.proposer) else "request"


@register.simple_tag(takes_context=True)
def terms(context: Context, bargain: Bargain) -> str:
    return dealings.terms_of(context["writer"], bargain)


@register.simple_tag(takes_context=True)
def deed(context: Context, pledge: Pledge) -> str:
    return dealings.deed(context["writer"], pledge)


@register.simple_tag(takes_context=True)
def promised(context: Context, promise: Promise) -> str:
    return dealings.promised(context["writer"], promise)


@register.simple_tag(takes_context=True)
def speech(context: Context, event: Event) -> str:
    """What a ruler says in an event, in quotation marks. Nothing, if no ruler speaks in it."""
    writer: ProseWriter = context["writer"]
    if (said := utterance_in(event)) is None:
        return ""
    # An event that is told apart from any report is heard as if for the first time.
    chosen = writer.speeches.get(event)
    chosen = chosen or Listener(writer.reader or "").hear(writer.scenario, [event])[event]
    words = say(" ".join(chosen)).replace("'", "’")
    text = writer.format(
        writer.join([words]),  # escaped, since a scenario may have written them
        kingdom=writer.kingdom(said.kingdom) if said.kingdom else say("that kingdom"),
        province=writer.province(said.province) if said.province else "that province",
        character=writer.character(said.character) if said.character else "the captive",
    )
    return writer.format("“{}”" if writer.plain else '<i class="speech">“{}”</i>', text)
