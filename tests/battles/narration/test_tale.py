import re
from collections import Counter
from random import Random
from string import Formatter

import pytest
from msgspec.structs import replace

from battles.narration import tell_battle
from battles.narration.diagram import draw_battle
from battles.narration.wording import nth
from engine.combat import fight_set_piece
from engine.scenarios import default_scenario
from engine.scenarios.phrases import BATTLE, usual_phrases
from engine.world.battle_record import BattleStage, Harm
from engine.world.dice import Dice
from engine.world.terms import LossAcceptance, Terrain
from kingdoms.reporting.prose_writer import ProseWriter
from tests.support.any_battle import any_battle
from tests.support.battlefield import MIXED, character, fight, foe, host
from tests.support.tabletop import marches
from tests.support.tunings import TUNING

SLIPS = re.compile(
    r"[{}_]|\bNone\b(?! did)|  | [.,;]|\.\.|[.!?] [a-z]|\b(one|1) (troops|hours|weeks|days)"
    r"|\b(two|three) troop\b|\b(the|our|their) (the|our|their)\b|[a-z]+-(infantry|cavalry)|\b0th"
)


def told(record, reader="WEST"):
    return tell_battle(record, marches(), TUNING, reader)


def account(record, *, plain=False):
    return ProseWriter(marches(), "WEST", plain=plain).battle(record, TUNING)


def test_a_troop_keeps_its_adjective_if_it_would_be_taken_for_another():
    scenario = marches()
    own = scenario.realms["WEST"].adjective
    names = {"pikemen": f"{own} Band", "archers": "Orc Band", "undead": f"{own} Dead"}
    types = scenario.troop_types | {
        kind: replace(scenario.troop_types[kind], name=name) for kind, name in names.items()
    }
    ours = host("3 pikemen, 3 archers, 3 undead")
    records = (fight(ours, foe(MIXED), seed=seed).record for seed in range(5))
    scenario = replace(scenario, troop_types=types)
    text = " ".join(tell_battle(record, scenario, TUNING, "WEST").text for record in records)
    named = set(re.findall(r"\d(?:st|nd|rd|th) ((?:\w+ )?(?:Band|Dead))", text))
    assert named == {f"{own} Band", "Orc Band", "Dead"}


@pytest.mark.parametrize(("terrain", "night"), [(Terrain.UNDER_DARK, False), (Terrain.OPEN, True)])
def test_no_nightfall_parts_those_who_fight_in_the_dark(terrain, night):
    hosts = host("24 heavy-infantry", by_night=night), foe("24 heavy-infantry")
    records = (fight(*hosts, terrain, seed).record for seed in range(40))
    long = next(r for r in records if any(each.stage is BattleStage.NIGHT for each in r.rounds))
    text = tell_battle(long, marches(), TUNING, "WEST", in_full=True).text
    assert "Weariness parted" in text or "could lift a weapon" in text


def test_any_battle_is_told_to_any_reader_without_a_slip():
    for seed in range(240):
        record = fight(*any_battle(Random(seed))).record
        tale = told(record, ("WEST", "EAST", None)[seed % 3])
        assert not SLIPS.search(tale.text), (seed, SLIPS.search(tale.text))
        assert len(tale.moments) == len(record.rounds)
        for figure in (figure for side in record.sides for figure in side.figures):
            assert figure.harm is Harm.UNHURT or figure.person.name in tale.summary


def test_a_fight_at_sea_has_no_standards_camps_or_borders():
    ashore = re.compile(r"standard|ranks|\bcamp|\brear\b|the border|to the ground|hiding place")
    for seed in range(120):
        *hosts, _, dice, kind = any_battle(Random(seed))
        record = fight(*hosts, Terrain.DEEP_OCEAN, dice, kind).record
        text = tell_battle(record, marches(), TUNING, "WEST", in_full=True).text
        assert not ashore.search(text), (seed, text)


def test_a_phrase_with_a_count_reads_well_of_one_troop():
    for topic, variants in usual_phrases(BATTLE).items():
        for phrase in (phrase for choice in variants.values() for phrase in choice):
            assert not re.search(r"(among|between) {count}|{count} more", phrase), topic


def test_every_counter_lies_on_the_diagram_and_on_no_other():
    for seed in range(40):
        diagram = draw_battle(fight(*any_battle(Random(seed))).record, marches(), TUNING, "EAST")
        for frame in diagram.frames:
            points = [(spot.x, spot.y) for spot in frame if spot.state != "absent"]
            assert len(set(points)) == len(points)
            assert all(
                15 < x < diagram.width - 15 and 10 < y < diagram.height - 10 for x, y in points
            )


def test_the_readers_army_is_drawn_below_with_its_left_on_the_left():
    record = fight(host("8 pikemen"), foe("8 archers")).record
    diagram = draw_battle(record, marches(), TUNING, "EAST")
    near = sorted((each for each in diagram.counters if each.near), key=lambda each: each.spot.x)
    assert [each.number for each in near] == [
        file[0] for file in record.rounds[0].positions[1].files
    ]
    assert all(each.troop_class == "archers" and each.spot.y > diagram.middle for each in near)


def test_a_phrase_asks_only_for_what_the_narrator_can_give():
    known = """we us our they them their troop troops foe other person rival he him his count spell
        spells wing far_wing host time ours theirs fates cause"""
    for topic, variants in usual_phrases(BATTLE).items():
        assert "any" in variants, topic
        for phrase in (phrase for choice in variants.values() for phrase in choice):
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


def test_a_name_is_text_in_the_page_and_the_plain_text_has_no_markup():
    rogue = character("WEST-1", name='<b onclick="x">{Rogue}')
    record = fight(host(MIXED, characters=[rogue]), foe(MIXED)).record
    page = account(record)
    assert "<svg" in page and "&lt;b onclick" in page and "<b onclick" not in page
    plain = account(record, plain=True)
    assert '<b onclick="x">{Rogue}' in plain and "<svg" not in plain and plain.count("\n\n") > 5


def test_a_side_that_belongs_to_no_kingdom_is_named_for_its_part():
    record = fight(replace(host("20 mammoths"), kingdom="REBELS"), foe("2 archers")).record
    assert told(record, None).headline.startswith("Victory for the attacker")


def test_a_kingdom_that_fights_its_own_rebels_reads_as_the_defender():
    tale = told(fight(host("2 militia"), host("20 mammoths")).record)
    assert tale.headline.startswith("Victory") and tale.losses[1].name == "The rebels"


def test_ordinals():
    assert [
        nth(n) for n in (1, 2, 3, 11, 12, 21, 113)
    ] == "1st 2nd 3rd 11th 12th 21st 113th".split()  # noqa: SIM905


def test_beasts_are_not_told_with_the_horses_wheels_or_trunks_of_their_class():
    world = default_scenario()
    beasts = [kind.id for kind in world.troop_types.values() if kind.beast]
    borrowed = re.compile(r"trot|knee to knee|\brode\b|horsemen|wheels?\b|whip|trumpeting", re.I)
    assert len(beasts) >= 4
    for seed, beast in enumerate(beasts * 4):
        hosts = host(f"8 {beast}"), foe("10 medium-infantry")
        result = fight_set_piece(*hosts, Terrain.OPEN, world.troop_types, TUNING, Dice("b", seed))
        text = tell_battle(result.record, world, TUNING, "WEST").text
        assert not borrowed.search(text), text


def test_the_page_and_plain_text_tell_every_fall_of_a_long_battle():
    bitter = {"loss_acceptance": LossAcceptance.TOTAL}
    record = fight(host(MIXED, **bitter), foe(MIXED, **bitter), Terrain.HILLS).record
    abridged, full = told(record), tell_battle(record, marches(), TUNING, "WEST", in_full=True)
    sentences = [sentence for moment in abridged.moments for sentence in moment.sentences]
    assert not all(sentence in abridged.text for sentence in sentences)
    assert all(sentence in full.text for sentence in sentences)
    assert account(record, plain=True).split("\n\n") == full.paragraphs
    assert (
        re.findall(r" <span>([^<]*)</span>(?= <span>|</p>)", account(record))[: len(sentences)]
        == sentences
    )


def test_two_armies_that_break_together_are_told_as_a_stalemate():
    results = [fight(host("1 pikemen"), foe("1 pikemen"), seed=seed) for seed in range(40)]
    spent = [
        each
        for each in results
        if all(position.strengths[0] <= 0 for position in each.record.rounds[-1].positions)
    ]
    assert spent
    for result in spent:
        tale = told(result.record)
        assert result.winner == "EAST" and tale.headline.startswith("Stalemate")
        assert "decided" not in tale.summary and "gaps" not in tale.summary
