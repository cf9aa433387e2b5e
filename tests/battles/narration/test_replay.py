import gzip
import re
from pathlib import Path
from random import Random

from django.contrib.staticfiles import finders

from battles.narration import tell_battle
from battles.narration.diagram import draw_battle
from battles.narration.replay import NOBODY, write_script
from battles.templatetags.battle_story import battle_story
from engine.world.terms import TroopClass
from tests.support.any_battle import any_battle
from tests.support.battlefield import MIXED, fight, foe, host
from tests.support.tabletop import marches
from tests.support.tunings import TUNING


def test_every_class_of_troop_has_a_picture():
    sprite = Path(finders.find("img/troops.svg")).read_text()
    assert set(re.findall(r'<symbol id="(.*?)"', sprite)) == {each.value for each in TroopClass}


def test_a_replay_tells_every_sentence_and_shows_every_fall_by_an_enemy():
    kinds = set()
    for seed in range(120):
        record = fight(*any_battle(Random(seed))).record
        tale = tell_battle(record, marches(), TUNING, "EAST", in_full=True)
        diagram = draw_battle(record, marches(), TUNING, "EAST")
        steps = write_script(record, tale, diagram).steps
        assert sum(s.sentences for s in steps) == sum(len(p.sentences) for p in tale.passages)
        acts = [act for step in steps for act in step.acts]
        falls = [act for act in acts if act.kind in ("rout", "destroy")]
        ends = enumerate(diagram.frames[-1])
        assert {n for n, spot in ends if spot.state != "standing"} <= {a.target for a in falls}
        for fall in (each for each in falls if each.doer != NOBODY):
            assert diagram.counters[fall.doer].near != diagram.counters[fall.target].near
        kinds |= {act.kind for act in acts}
    assert {"blow", "volley", "charge", "spell", "ward", "hex", "duel", "rout"} <= kinds


def test_five_set_pieces_leave_a_report_most_of_its_forty_kilobytes():
    records = [fight(host(MIXED), foe(MIXED), seed=seed).record for seed in range(5)]
    page = "".join(battle_story(record, marches(), TUNING, "WEST") for record in records)
    assert len(gzip.compress(page.encode())) < 12_000
