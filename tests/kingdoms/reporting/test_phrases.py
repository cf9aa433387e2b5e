"""phrases.toml, and the example of it in docs/scenario-words.md."""

from io import StringIO

import pytest
from django.core.management import call_command
from msgspec import structs

from battles.narration import tell_battle
from engine.events.bargains import OfferAnswered
from engine.scenarios.phrases import BATTLE, BOOKS, phrases_in, usual_phrases
from engine.world.bargains import Answer, Bargain, TrucePledge, Verdict
from engine.world.speech import Ground, GroundKind
from kingdoms.reporting.prose_writer import ProseWriter
from tests.support.battlefield import fight, foe, host
from tests.support.own_words import examples, give
from tests.support.tabletop import marches
from tests.support.tunings import TUNING

[EXAMPLE] = examples("phrases.toml")
REFUSAL = OfferAnswered(
    bargain=Bargain(proposer="WEST", court="EAST", gives=(TrucePledge(4),)),
    answer=Answer(
        to="WEST", verdict=Verdict.NO, ground=Ground(kind=GroundKind.OUR_LAND, province=5)
    ),
)


def with_phrases(draft, text):
    give(draft).write("phrases.toml", text)
    return draft


def story(scenario):
    record = fight(host("20 heavy-cavalry"), foe("12 light-infantry")).record
    return tell_battle(record, scenario, TUNING, "WEST", in_full=True).text


def printed(*words):
    call_command("scenario", "phrases", *words, stdout=(text := StringIO()))
    return text.getvalue()


def test_a_battle_is_told_in_the_worlds_phrases_and_in_the_usual_ones_for_the_rest(draft):
    told = story(with_phrases(draft, EXAMPLE).load())
    assert "rode squealing into their" in told
    assert "said boo" in told or "their boots" in told
    assert told.split("\n\n")[:2] == story(marches()).split("\n\n")[:2]


def test_a_ruler_speaks_in_the_worlds_phrases(draft):
    told = ProseWriter(with_phrases(draft, EXAMPLE).load(), "WEST", plain=True).tell(REFUSAL)
    assert "No. You are sitting in Thornfield (5), and it is mine.”" in told


def test_a_topic_keeps_only_its_usual_phrases_for_the_sea(draft):
    routed = phrases_in(with_phrases(draft, EXAMPLE).load(), BATTLE, "routed")
    assert routed.keys() == {"any", "sea"}
    assert routed["sea"] == usual_phrases(BATTLE)["routed"]["sea"]


def test_markup_in_a_speech_is_shown_as_typed(draft):
    scenario = with_phrases(draft, '[speech]\nno = "<b>No</b> & no."').load()
    assert "&lt;b&gt;No&lt;/b&gt; &amp; no." in ProseWriter(scenario, "WEST").tell(REFUSAL)
    assert "<b>No</b> & no." in ProseWriter(scenario, "WEST", plain=True).tell(REFUSAL)


@pytest.mark.parametrize("phrase", ["{troop.__class__} {foe}", "{troop:>9999} {foe}", "{", "{0}"])
def test_an_imported_games_unchecked_phrase_is_passed_over(phrase):
    scenario = structs.replace(marches(), phrases={BATTLE: {"routed": {"any": (phrase,)}}})
    assert story(scenario) == story(marches())


def test_the_command_prints_a_file_that_passes_the_check_and_changes_nothing(draft):
    scenario = with_phrases(draft, printed()).load()
    assert [list(scenario.phrases[book]) for book in BOOKS] == [
        list(usual_phrases(book)) for book in BOOKS
    ]
    assert story(scenario) == story(marches())
    assert printed("cut-off-many").count("[battle.") == 1
    assert printed("sneezed").startswith("No topic has “sneezed”")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('routed = "x"', "routed: There is no such table. Put it under [battle] or [speech]."),
        ('battle = "x"', "battle: Write a table here"),
        ('[battle]\nruoted = "x"', 'battle.ruoted: There is no such topic. Did you mean "routed"?'),
        ('[battle]\nlull.siege = "x"', "battle.lull.any: This list is missing."),
        ('[battle]\nlull = { any = "x", sly = "y" }', "battle.lull.sly: There is no such list."),
        ("[battle]\nlull = []", "battle.lull: This has 0 phrases. Give from 1 to 50."),
        ('[battle]\nlull = ["x", 3]', "battle.lull[#2]: Write some text in quotes here."),
        (f'[battle]\nlull = "{"x" * 401}"', "battle.lull: This has 401 characters."),
        ('[battle]\nlull = "x\\u0007"', "battle.lull: Remove the invisible character U+0007."),
        ('[battle]\nlull = "{we"', "battle.lull: A brace stands alone"),
        ('[battle]\nlull = "{he} sat."', "battle.lull: There is no placeholder {he} here."),
        ('[speech]\nno = "{we} refuse."', "speech.no: There is no placeholder {we} here."),
        ('[battle]\nlosses = "{ours} fell."', "battle.losses: The reader needs {theirs} here."),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_its_field_and_says_what_to_do(draft, text, fault):
    [found] = with_phrases(draft, text).faults()
    assert found.startswith(f"phrases.toml: {fault}")
