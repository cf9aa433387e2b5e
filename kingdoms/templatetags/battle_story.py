"""`{% battle_story record %}` tells a battle to the context's `reader`, from its `scenario`.

It yields a section with the summary, the diagram and the story; or, where the context is `plain`,
paragraphs of text, parted as `speak` expects.
"""

import msgspec
from django import template
from django.template.context import Context
from django.template.loader import render_to_string

from kingdoms.narration import PARAGRAPH
from kingdoms.rules.battle_record import BattleRecord
from kingdoms.telling import tell_battle
from kingdoms.telling.diagram import draw_battle

register = template.Library()


@register.simple_tag(takes_context=True)
def battle_story(context: Context, record: BattleRecord) -> str:
    if context.get("without_battle"):
        return ""
    scenario, reader = context["scenario"], context.get("reader")
    plain = bool(context.get("plain"))
    tale = tell_battle(record, scenario, reader, in_full=plain)
    if plain:
        return PARAGRAPH.join(("", *tale.paragraphs, ""))
    diagram = draw_battle(record, scenario, reader)
    steps = [
        {"title": moment.title, "text": " ".join(moment.sentences), "spots": frame}
        for moment, frame in zip(tale.moments, diagram.frames, strict=True)
    ]
    rolls = [[each for each in diagram.counters if each.near is near] for near in (True, False)]
    return render_to_string(
        "battles/story.html",
        {
            "tale": tale,
            "diagram": diagram,
            "steps": msgspec.json.encode(steps).decode(),
            "last_step": len(steps) - 1,
            "rolls": list(zip(tale.tolls, rolls, strict=True)),
        },
    )
