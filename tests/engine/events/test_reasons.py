from string import Formatter

import msgspec
import pytest

from engine.catalogue.reasons import reason_kinds
from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons import attacks, battles, court, diplomacy, forces, missions, sheet
from engine.events.reasons.sentences import StoredSentence
from engine.events.reasons.wording import sentence
from engine.notation.canonical import read_order
from engine.notation.report_data import report_data
from engine.notation.report_loading import load_events
from engine.world.state.character import NamedCharacter
from engine.world.terms import Rating, Terrain
from tests.support.prose import slips_in
from tests.support.specimens import MARKUP, specimens
from tests.support.tabletop import marches

BERRIN = NamedCharacter("WEST-2", "Berrin")
every_kind = pytest.mark.parametrize("kind", reason_kinds().values(), ids=reason_kinds())


@every_kind
def test_a_reasons_words_use_all_its_facts_and_no_others(kind):
    """A fact that is stored and never shown could hold a secret unnoticed."""
    used = {name.partition(".")[0] for _, name, _, _ in Formatter().parse(kind.words) if name}
    assert used == set(kind.__struct_fields__)


@every_kind
def test_every_reason_makes_a_sentence_and_is_read_back_as_it_was_stored(kind):
    for _, reason in specimens(kind, variants=3):
        words = sentence(reason, marches()).replace(MARKUP, "Ink")
        assert words.endswith(".") or kind is StoredSentence
        assert not {"{", "[", "_", "<"} & set(words), words
        assert not [slip for slip in slips_in(words) if "plural" not in slip]

        outcome = Outcome(order=read_order("WEST-2 A R"), status=OrderStatus.FAILED, reason=reason)
        assert load_events([msgspec.json.decode(msgspec.json.encode(outcome))]) == (outcome,)


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (forces.NoLongerFriendly(5), "Thornfield (5) is no longer friendly."),
        (diplomacy.WouldNotSign("EAST"), "Eastmark would not sign."),
        (court.NotACaptive(BERRIN), "Berrin (WEST-2) is not a captive."),
        (court.NotYourPrisoner(NamedCharacter("EAST-9", "")), "EAST-9 is not your prisoner."),
        (missions.DidNotComeBack(BERRIN), "Berrin did not come back."),
        (court.CaptorAsksMore(Rating.GOOD), "The captor asks GOOD, and nothing was paid."),
        (diplomacy.GiftCameTo(1), "It came to 1 talent."),
        (diplomacy.GiftCameTo(1200), "It came to 1,200 talents."),
        (attacks.CouldNotTakePart(("IA-1", "PA-2")), "IA-1 and PA-2 could not take part."),
        (
            battles.NoSuchTerrain(5, Terrain.BOG, (Terrain.OPEN, Terrain.FORT_A)),
            "Thornfield (5) has no bog terrain; choose from open, fort A.",
        ),
        (
            forces.OnlySomeRaised(2, forces.CouldNotPayForMore()),
            "Only 2 could be raised. The treasury could not pay for more.",
        ),
        (
            sheet.ClashesWithAnother(read_order("WEST-2 A R")),
            "This cannot stand beside “WEST-2 Actively Rule”; keep one of the two.",
        ),
        (StoredSentence("Any {words} at all."), "Any {words} at all."),
    ],
)
def test_each_type_of_fact_is_shown_in_its_own_way(reason, words):
    assert sentence(reason, marches()) == words


def test_a_refusal_holds_no_name_that_its_kingdom_has_not_heard(table):
    report = table.play(WEST="Set Ransom Good for HILL-6")["WEST"]
    assert "HILL-6" in table.world.courts["HILL"]
    assert report.outcome_of("Set").reason == court.NotYourPrisoner(NamedCharacter("HILL-6", ""))


def test_plain_data_gives_the_order_and_the_reason_in_words(table):
    report = table.play(WEST="WEST-2 P P 5")["WEST"]
    assert report_data(report, table.scenario)["events"][-1] == {
        "event": "outcome",
        "order": "WEST-2 Protect Province 5",
        "subject": "WEST-2",
        "status": "refused",
        "reason": "Thornfield (5) is not yours.",
        "by_caretaker": False,
    }
