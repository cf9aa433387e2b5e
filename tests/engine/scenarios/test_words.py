"""words.toml, and the examples of it in docs/scenario-words.md."""

import re

import msgspec
import pytest

from engine import Game
from engine.world.scenario import Scenario
from engine.world.terms import Season
from engine.world.words import USUAL_WORDS, WorldWords
from tests.support.own_words import GUIDE, examples, give, in_nonsense, usual_words_in


def words_of(draft, text):
    return give(draft, words=text).load().words


def test_the_guides_first_example_reads_as_its_table_says(draft):
    words = words_of(draft, examples("words.toml")[0])
    table = GUIDE.partition("| Then read |\n|---|---|\n")[2].partition("\n\n")[0]
    rows = re.findall(r"\| (.*) \| (.*) \|", table)
    assert len(rows) == 6
    assert [(usual, words.say(usual)) for usual, _ in rows] == rows


def test_the_guides_second_example_overrides_english(draft):
    words = words_of(draft, examples("words.toml")[1])
    assert words.say("A kingdom pays 2 talents until the ice. The Ice Age. Ice Age") == (
        "A union pays 2 gold until Ragnarok. Ragnarok. Ragnarok"
    )


def test_the_guide_lists_every_word():
    fields = set(WorldWords.__struct_fields__) - {"ending_in_short"}
    assert [name for name in fields if f"`{name}`" not in GUIDE] == []


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("duchy", "duchies"),
        ("march", "marches"),
        ("valley", "valleys"),
        ("bag of gold", "bags of gold"),
    ],
)
def test_a_plural_follows_english(draft, one, many):
    assert words_of(draft, f'kingdom = "{one}"').say("kingdoms") == many


def test_only_whole_words_of_prose_are_replaced(draft):
    words = in_nonsense(draft).load().words
    kept = "{kingdom} {talents:,} /kingdoms/ talented women, the iceberg and the fall of a city"
    assert words.say(kept) == kept
    assert words.say("{talents:talent|talents}") == "{talents:ulk|ulken}"
    assert [words.season(each) for each in (Season.PEACE, Season.SPRING, Season.FALL)] == [
        "peace years",
        "plim",
        "ish",
    ]


def test_a_word_may_hold_or_swap_with_a_usual_one(draft):
    words = words_of(draft, 'chancellor = "Lord Chancellor"\nsummer = "winter"\nwinter = "summer"')
    assert words.say("The Chancellor, summer, winter") == "The Lord Chancellor, winter, summer"


def test_an_endings_article_has_a_capital_only_where_ours_has(draft):
    words = words_of(draft, 'ending = "The Flood"')
    assert words.say("The ice, or the Ice Age. Ice Age") == "The Flood, or the Flood. Flood"


def test_a_world_without_the_file_has_the_usual_words(untouched):
    assert untouched.words == USUAL_WORDS


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('mony = "tooth"', 'mony: There is no such field. Did you mean "money"?'),
        ("money = 3", "money: Write a table of fields here, not 3."),
        ('money = ""', "money: Write a word of letters"),
        ('money = "<b>gold</b>"', "money: Write a word of letters"),
        ('money = { one = "x", many = "{0}" }', "money.many: Write a word of letters"),
        ('money = { many = "teeth" }', "money.one: This field is missing."),
        ('money = { one = "x", article = "the" }', 'money.article: Write "a" or "an".'),
        (f'money = "{"x" * 41}"', "money: This has 41 characters. Shorten it to 40."),
        ('chancellor = "the Shaman"', 'chancellor: Leave out the article, and write "Shaman".'),
        ('adjutant = "chancellor"', "adjutant: Orders must tell the two officers apart."),
        ('ending = { name = "Doom", short = "1" }', "ending.short: Write a word of letters"),
    ],
)
def test_a_fault_names_its_field(draft, text, fault):
    [found] = give(draft, words=text).faults()
    assert found.startswith(f"words.toml: {fault}")


def test_format_1_has_no_words(draft):
    draft.write("words.toml", 'money = "tooth"')
    assert draft.faults() == [
        "scenario.toml: format: Format 1 has no words.toml. Write format = 2."
    ]


def test_a_stored_scenario_keeps_its_words_and_can_smuggle_no_markup(draft):
    scenario = in_nonsense(draft).load()
    stored = msgspec.json.encode(scenario)
    assert msgspec.json.decode(stored, type=Scenario).words == scenario.words
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(stored.replace(b"ulken", b"<b>"), type=Scenario)


@pytest.mark.parametrize("title", ["High Shaman", "the high shaman", "Chancellor", "WEST-CHA"])
def test_an_officer_is_understood_by_either_title(draft, title):
    game = Game(give(draft, words=examples("words.toml")[0]).folder)
    sheet = game.complete("WEST", f"{title} Protect Province 1\nWarboss Counterspy Kingdom")
    assert sheet.startswith("WEST-CHA Protect Province 1\nWEST-ADJ Counterspy Kingdom\n")


def test_the_library_speaks_in_the_worlds_words(draft):
    game = Game(in_nonsense(draft).folder)
    with pytest.raises(ValueError, match="is no oggin's code"):
        game.report("NONE")
    with pytest.raises(ValueError, match="war on <oggin> by turn") as refusal:
        game.play({"WEST": "Offer EAST: war\nIntent to Ally Nowhereland"})
    assert usual_words_in(str(refusal.value)) == []
    game.play({"WEST": "Intent to Ally WEST"})
    reasons = [each.get("reason") for each in game.report("WEST")["events"]]
    assert "WEST is your own oggin; name another." in reasons


def test_words_and_tellings_change_no_game(draft):
    usual = Game(draft.folder)
    own = Game(give(draft, words=examples("words.toml")[0], tellings='omen = "Boo."').folder)
    for _ in range(6):
        assert usual.complete("WEST") == own.complete("WEST")
        usual.play()
        own.play()
    assert usual.standings() == own.standings()
