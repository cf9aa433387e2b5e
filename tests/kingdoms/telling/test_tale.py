import re
from collections import Counter
from random import Random
from string import Formatter

from django.template import Context, Template
from msgspec.structs import replace

from kingdoms.narration import PARAGRAPH
from kingdoms.rules.battle_record import Harm
from kingdoms.rules.terms import LossAcceptance, Terrain
from kingdoms.telling import tell_battle
from kingdoms.telling.diagram import draw_battle
from kingdoms.telling.narrator import phrases
from kingdoms.telling.wording import nth
from tests.support.any_battle import any_battle
from tests.support.battlefield import MIXED, character, fight, foe, host
from tests.support.tabletop import marches

SLIPS = re.compile(
    r"[{}_]|\bNone\b(?! did)|  | [.,;]|\.\.|[.!?] [a-z]|\b(one|1) (troops|hours|weeks|days)"
    r"|\b(two|three) troop\b|\b(the|our|their) (the|our|their)\b|[a-z]+-(infantry|cavalry)|\b0th"
)


def told(record, reader="WEST"):
    return tell_battle(record, marches(), reader)


def tag(record, **context):
    template = Template("{% load battle_story %}{% battle_story record %}")
    return template.render(
        Context({"record": record, "scenario": marches(), "reader": "WEST", **context})
    )


def test_any_battle_is_told_to_any_reader_without_a_slip():
    for seed in range(240):
        record = fight(*any_battle(Random(seed))).record
        tale = told(record, ("WEST", "EAST", None)[seed % 3])
        assert not SLIPS.search(tale.text), (seed, SLIPS.search(tale.text))
        assert len(tale.moments) == len(record.rounds)
        for figure in (figure for side in record.sides for figure in side.figures):
            assert figure.harm is Harm.UNHURT or figure.person.name in tale.summary


def test_every_counter_lies_on_the_diagram_and_on_no_other():
    for seed in range(40):
        diagram = draw_battle(fight(*any_battle(Random(seed))).record, marches(), "EAST")
        for frame in diagram.frames:
            points = [(spot.x, spot.y) for spot in frame if spot.state != "absent"]
            assert len(set(points)) == len(points)
            assert all(
                15 < x < diagram.width - 15 and 10 < y < diagram.height - 10 for x, y in points
            )


def test_the_readers_army_is_drawn_below_with_its_left_on_the_left():
    record = fight(host("8 pikemen"), foe("8 archers")).record
    diagram = draw_battle(record, marches(), "EAST")
    near = sorted((each for each in diagram.counters if each.near), key=lambda each: each.spot.x)
    assert [each.number for each in near] == [
        file[0] for file in record.rounds[0].positions[1].files
    ]
    assert all(each.mark == "Ar" and each.spot.y > diagram.middle for each in near)


def test_a_phrase_asks_only_for_what_the_narrator_can_give():
    known = """we us our they them their troop troops foe other person rival he him his count spell
        spells wing far_wing host time ours theirs fates cause"""
    for topic, tellings in phrases().items():
        assert "any" in tellings, topic
        for phrase in (phrase for choice in tellings.values() for phrase in choice):
            fields = {field for _, field, _, _ in Formatter().parse(phrase) if field}
            assert fields <= set(known.split()), phrase


def test_each_side_hears_its_own_troops_called_ours():
    record = fight(host("20 mammoths"), foe("8 archers")).record
    victor, loser, stranger = (told(record, reader) for reader in ("WEST", "EAST", None))
    assert victor.headline.startswith("Victory") and loser.headline.startswith("Defeat")
    assert re.search(r"our \w+ Mammoths", victor.text, re.I)
    assert re.search(r"their \w+ Mammoths", loser.text, re.I)
    assert not re.search(r"\b(our|we|us)\b", stranger.text, re.I)


def test_the_summary_gives_the_losses_and_what_decided_it():
    result = fight(host("20 pikemen"), foe("8 pikemen"))
    summary = told(result.record).summary
    assert f"the enemy lost {len(result.defender.lost)} of 8 troops" in summary
    assert "weight of numbers (20 troops to 8)" in summary


def test_a_battle_always_reads_the_same_and_two_battles_differ():
    records = [fight(host(MIXED), foe(MIXED), seed=seed).record for seed in range(12)]
    assert told(records[0]) == told(records[0])
    assert len({told(record).moments[0].sentences[0] for record in records}) >= 3


def test_a_long_battle_does_not_drone():
    bitter = {"loss_acceptance": LossAcceptance.TOTAL}
    army = f"{MIXED}, 14 medium-infantry"
    record = fight(host(army, **bitter), foe(army, **bitter), Terrain.HILLS).record
    tale = told(record)
    sentences = [sentence for moment in tale.moments for sentence in moment.sentences]
    assert record.length > 15 and len(tale.text.split()) < 1500
    assert max(Counter(sentences).values()) == 1


def test_a_name_is_text_in_the_page_and_the_plain_telling_has_no_markup():
    rogue = character("WEST-1", name='<b onclick="x">{Rogue}')
    record = fight(host(MIXED, characters=[rogue]), foe(MIXED)).record
    page = tag(record)
    assert "<svg" in page and "&lt;b onclick" in page and "<b onclick" not in page
    plain = tag(record, plain=True)
    assert "<" not in plain and plain.count(PARAGRAPH) > 5


def test_a_side_that_belongs_to_no_kingdom_is_named_for_its_part():
    record = fight(replace(host("20 mammoths"), kingdom="REBELS"), foe("2 archers")).record
    assert told(record, None).headline.startswith("Victory for the attacker")


def test_a_kingdom_that_fights_its_own_rebels_reads_as_the_defender():
    tale = told(fight(host("2 militia"), host("20 mammoths")).record)
    assert tale.headline.startswith("Victory") and tale.tolls[1].name == "The rebels"


def test_ordinals():
    assert [
        nth(n) for n in (1, 2, 3, 11, 12, 21, 113)
    ] == "1st 2nd 3rd 11th 12th 21st 113th".split()  # noqa: SIM905
