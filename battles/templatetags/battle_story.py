"""`{% battle_story record scenario tuning reader %}`: a battle in brief, and its replay."""

import msgspec
from django import template
from django.template.loader import render_to_string

from battles.narration import tell_battle
from battles.narration.diagram import draw_battle
from battles.narration.replay import write_script
from engine.world.battle_record import BattleRecord
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning

register = template.Library()


@register.simple_tag
def battle_story(
    record: BattleRecord,
    scenario: Scenario,
    tuning: Tuning,
    reader: KingdomCode | None,
    opened: bool = False,
) -> str:
    tale = tell_battle(record, scenario, tuning, reader, in_full=True)
    diagram = draw_battle(record, scenario, tuning, reader)
    rolls = [[each for each in diagram.counters if each.near is near] for near in (True, False)]
    return render_to_string(
        "battles/story.html",
        {
            "tale": tale,
            "opened": opened,
            "scenario": scenario,
            "terrain": record.terrain,
            "script": msgspec.json.encode(write_script(record, tale, diagram)).decode(),
            "rolls": list(zip(tale.losses, rolls, strict=True)),
            "classes": dict.fromkeys(each.troop_class for each in diagram.counters),
        },
    )
