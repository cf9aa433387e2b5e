"""The story never contradicts what it has told of a troop or a character."""

import re
from random import Random

from battles.narration import tell_battle
from engine.world.battle_record import Deed
from engine.world.terms import LossAcceptance
from tests.support.any_battle import any_battle
from tests.support.battlefield import MIXED, TYPES, character, fight, foe, host
from tests.support.tabletop import marches
from tests.support.tunings import TUNING

KINDS = "|".join(sorted({kind.name for kind in TYPES.values()}, key=len, reverse=True))
RUN = rf"(?:\d+\w\w(?:, | and )?)+ (?:{KINDS})"
NUMBERED = re.compile(rf"\b([Oo]ur|[Tt]heir) ((?:{RUN}(?:, | and )?)+)")
UNNUMBERED = re.compile(rf"\b[Tt]he ({KINDS})")


def numbered(sentence):
    """Each troop that WEST, the attacker, reads of by number: its side, number and kind."""
    return {
        (int(whose.lower() == "their"), int(number), re.search(KINDS, run)[0])
        for whose, runs in NUMBERED.findall(sentence)
        for run in re.findall(RUN, runs)
        for number in re.findall(r"\d+", run)
    }


def read(record):
    """Each sentence, what it tells, and the troops that a reader takes it to name."""
    before = set()
    for moment in tell_battle(record, marches(), TUNING, "WEST").moments:
        for sentence, telling in zip(moment.sentences, moment.tellings, strict=True):
            named = numbered(sentence)
            for kind in UNNUMBERED.findall(sentence):
                meant = {troop for troop in before if troop[2] == kind}
                assert len(meant) == 1, f"which {kind}? {sentence}"
                named |= meant
            yield sentence, telling, {troop[:2] for troop in named}
            before = named


def test_no_troop_or_character_is_heard_of_after_its_end():
    falls = mentions = 0
    for seed in range(400):
        record = fight(*any_battle(Random(seed))).record
        gone, lost = set(), set()
        for sentence, telling, named in read(record):
            deed = telling[0].deed if telling else None
            troops = {(each.side, each.troop) for each in telling}
            people = {(each.side, each.person) for each in telling}
            rivals = {(1 - each.side, each.rival) for each in telling}
            if deed is Deed.RALLIED:
                gone -= troops
            if deed is Deed.FREED:
                lost -= people
            running = troops if deed is Deed.STAMPEDED else set()
            assert not named & gone - running, (seed, sentence)
            assert not (people | rivals) & lost, (seed, sentence)
            if deed in (Deed.ROUTED, Deed.DESTROYED, Deed.CUT_OFF):
                gone |= troops
            if deed in (Deed.SLAIN, Deed.TAKEN):
                lost |= people
            mentions += len(named)
        ends = [each.strengths for each in record.rounds[-1].positions]
        assert gone == {(side, n) for side in (0, 1) for n, s in enumerate(ends[side], 1) if s <= 0}
        falls += len(gone)
    assert falls > 1000 and mentions > 5000


def test_two_characters_of_one_name_are_told_apart():
    bitter = {"loss_acceptance": LossAcceptance.TOTAL}
    ours, theirs = (character(code, name="Valerius") for code in ("WEST-1", "EAST-1"))
    armies = host(MIXED, characters=[ours], **bitter), foe(MIXED, characters=[theirs], **bitter)
    text = tell_battle(fight(*armies).record, marches(), TUNING, "WEST").text
    assert "Valerius (WEST-1)" in text and "Valerius (EAST-1)" in text
    assert not re.search(r"Valerius(?! \()", text)
