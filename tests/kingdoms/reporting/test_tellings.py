"""tellings.toml, and the examples of it in docs/scenario-words.md."""

import re
import shlex
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command
from msgspec import structs

from engine.catalogue.events import event_kinds
from engine.catalogue.placeholders import FINDINGS, OPTIONAL_PASSAGES, PASSAGES, Sort, tellable
from engine.events.campaigns import InvasionLaunched
from engine.events.conquest import ProvinceLost, ProvinceWon
from engine.events.court import DiedInBed
from engine.events.forces import TroopsRaised
from engine.events.realm import AgeEnded, Omen
from engine.events.spying import SpyReported
from engine.scenarios.tellings import shown_placeholders
from engine.world.state.character import Person
from engine.world.state.ending import Cause
from engine.world.tellings import Telling
from engine.world.terms import Gender
from kingdoms.reporting.bare_names import BareNames
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.stored import report_text
from tests.support.games import player, run, start
from tests.support.own_words import GUIDE, examples, give
from tests.support.specimens import MARKUP, specimens
from tests.support.tabletop import marches
from tests.support.tunings import TUNING
from turns.starting import read_game_files

SIMPLE, CHOSEN, OMENS, PASSAGE_EXAMPLES = examples("tellings.toml")
SELDOM_KNOWN = {"gained", "lost", "sullen", "winners"}  # a text is passed over without them
WON = ProvinceWon(province=5, loser="EAST", liberated=False)


def teller(draft, tellings, reader="WEST"):
    return ProseWriter(give(draft, tellings=tellings).load(), reader, plain=True).tell


def with_tellings(**tellings):
    return structs.replace(marches(), tellings=tellings)


def whole_game(scenario_files):
    game = start(("WEST",), scenario=scenario_files, ice_age_earliest=8, ice_age_latest=8)
    while not game.is_finished:
        run(game)
    return game, [" ".join(report_text(game, "WEST", turn).split()) for turn in range(9)]


def test_placeholders_are_filled_and_variants_take_turns(draft):
    tell, ada = teller(draft, SIMPLE), Person("WEST-2", "Ada", Gender.FEMALE)
    assert tell(ProvinceLost(province=5, winner="EAST")) == (
        "Eastmark took Thornfield (5). We will want it back."
    )
    assert [tell(DiedInBed(who=ada, age=70, captive=False), step) for step in (0, 1)] == [
        "Ada (WEST-2) died in bed at 70, to her shame.",
        "No axe got Ada (WEST-2). Age did.",
    ]
    raised = [tell(TroopsRaised(troops={"archers": 2}, cost=n, capital=1)) for n in (1, 1200)]
    assert raised[0] == "We dragged two troops of Archers out of the caves, for 1 tooth."
    assert raised[1].endswith("for 1,200 teeth.")


def test_the_first_telling_whose_conditions_hold_is_told(draft):
    scenario, freed = give(draft, tellings=CHOSEN).load(), structs.replace(WON, liberated=True)
    tell = ProseWriter(scenario, "WEST", plain=True).tell
    assert tell(WON) == "We took Thornfield (5) from Eastmark."
    assert tell(freed) == "Thornfield (5) is ours again, and Eastmark can go and howl."
    headlines = [BareNames(scenario).own_headline(each, "WEST") for each in (freed, WON)]
    assert headlines == ["Thornfield taken back", None]


def test_a_spys_findings_are_told_whole(draft):
    _, event = next(specimens(SpyReported))
    usual = ProseWriter(marches(), "WEST", plain=True).tell(event)
    assert teller(draft, CHOSEN)(event).split("\n\n")[1:] == usual.split("\n\n")[1:] != []


def test_omens_come_in_turn_and_an_untold_ending_is_the_usual_one(draft):
    tell = teller(draft, OMENS)
    assert [tell(Omen(number=n), 7).split()[4] for n in (1, 2, 3, 9)] == [
        *("late,", "later", "day", "day")
    ]
    assert tell(AgeEnded(cause=Cause.ICE_AGE, winner="EAST")).endswith("camp of Eastmark.")
    assert tell(AgeEnded(cause=Cause.DOMINATION, winner="EAST")).startswith("A few great powers")


def test_a_condition_may_ask_for_the_reader_or_for_any_of_some_values(draft):
    text = '[age-ended]\nwhen = { winner = "us", cause = ["Ice Age", "domination"] }\ntext = "Us!"'
    tell = teller(draft, text)
    assert tell(AgeEnded(cause=Cause.ICE_AGE, winner="WEST")) == "Us!"
    assert tell(AgeEnded(cause=Cause.ICE_AGE, winner="EAST")) != "Us!"


def test_a_text_is_passed_over_when_a_placeholder_has_no_value(draft):
    tell = teller(draft, 'invasion-launched = ["{commander} leads. {commander.he} roars.", "Go."]')
    led, unled, *_ = (event for _, event in specimens(InvasionLaunched))
    assert re.search(r" leads\. (He|She) roars\.$", tell(led))
    assert tell(structs.replace(unled, commander=None)) == "Go."


def test_a_telling_is_escaped_and_its_names_are_links(draft):
    scenario = give(draft, tellings='province-won = "<b>{province}</b> & 100% ours"').load()
    assert ProseWriter(scenario, "WEST", game_id=1).tell(WON) == (
        '&lt;b&gt;<a class="name" href="/games/1/provinces/5/">Thornfield '
        '<span class="code">5</span></a>&lt;/b&gt; &amp; 100% ours'
    )


@pytest.mark.parametrize("kind", sorted(tellable().keys() - PASSAGES.keys() - FINDINGS.keys()))
def test_every_placeholder_of_every_event_can_be_told(kind):
    known = tellable()[kind]
    for name in shown_placeholders(known):
        text = f"Lo: {{{name}}}"
        scenario = with_tellings(**{kind: (Telling(texts=(text,), headline=text),)})
        told = []
        for _, event in specimens(event_kinds()[kind], variants=3):
            told.append(ProseWriter(scenario, "WEST", plain=True).tell(event))
            html = ProseWriter(scenario, "WEST", game_id=1).tell(event)
            assert "<i>" not in html, "a name became markup"
            assert "&amp;amp;" not in html, "a name was escaped twice"
            told.append(BareNames(scenario).own_headline(event, "WEST") or "")
        assert any(each.startswith("Lo:") for each in told[::2]), name
        assert not re.search(r"[{}<]|None|\w\(|\w_\w", " ".join(told).replace(MARKUP, "")), name


def test_every_placeholder_of_every_passage_can_be_told(db, draft):
    tellings = "\n".join(
        f'{passage} = "Lo {passage}: ' + " ".join(f"{{{name}}}" for name in names) + '"'
        for passage in PASSAGES
        if (names := set(shown_placeholders(tellable()[passage])) - SELDOM_KNOWN)
    )
    _, reports = whole_game(
        replace(read_game_files(give(draft, tellings=tellings).folder), tuning=TUNING)
    )
    elsewhere = {*OPTIONAL_PASSAGES, "place"}  # test_optional_passages.py tells these
    assert set(re.findall(r"Lo ([a-z-]+):", " ".join(reports))) == PASSAGES.keys() - elsewhere


def test_a_game_opens_and_ends_in_its_own_passages(db, draft, client):
    tellings = PASSAGE_EXAMPLES + '[omen]\nheadline = "Bad sign {number}"'
    game, reports = whole_game(
        replace(read_game_files(give(draft, tellings=tellings).folder), tuning=TUNING)
    )
    assert re.search(r"Wake up, \w+ \(WEST-1\)\. Westmark is hungry", reports[0])
    assert re.search(r"We won\. Every|won, and we came \d\w\w\. Somebody", reports[-1])
    assert any("Bad sign 1" in each for each in reports)
    client.force_login(player(game, "WEST"))
    assert 'Wake up, <a class="name"' in client.get(f"/games/{game.pk}/report/0/").text


@pytest.mark.parametrize("text", ["{nothing}", "{province.his}", "{liberated}", "{province}" * 21])
def test_an_imported_telling_that_was_never_checked_is_passed_over(text):
    telling = Telling(texts=(text,), by="loser")
    odd = Telling(texts=("Never.",), when={"nothing": (1,), "province": ("us",)})
    scenario = with_tellings(**{"province-won": (odd, telling)})
    assert ProseWriter(scenario, "WEST").tell(WON) == ProseWriter(marches(), "WEST").tell(WON)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('provice-won = "x"', 'provice-won: There is no such event or passage. Did you mean "pro'),
        ('zzz = "x"', "zzz: There is no such event or passage. `hyboria scenario tellings` lists"),
        ('omen = "{numbr}"', 'omen: There is no placeholder {numbr} here. Did you mean "number"?'),
        ('omen = "{number.__class__}"', "omen: There is no placeholder {number.__class__} here."),
        ('omen = "{% debug %}"', "omen: There is no placeholder {% debug %} here. Choose from"),
        ('omen = "{number:>999}"', "omen: There is no placeholder {number:>999} here."),
        ('omen = "a { b"', "omen: A { stands alone."),
        ("omen = 3", "omen: Write some text in quotes here."),
        ("omen = []", "omen: This has 0 entries. Give from 1 to 50."),
        ('omen = "\\u0001"', "omen: Remove the invisible character U+0001."),
        (f'omen = "{"x " * 1001}"', "omen: This has 2,001 characters. Shorten it to 2,000."),
        (f'omen = "{"{usual}" * 21}"', "omen: This has 21 placeholders. The most is 20."),
        ('province-won = "{liberated}"', "province-won: {liberated} is true or false"),
        ('province-won = "{loser:a|b}"', "province-won: {loser:a|b} chooses by how many"),
        ('battle-fought = "{record}"', "battle-fought: There is no placeholder {record} here."),
        ('[omen]\ntxt = "x"', 'omen.txt: There is no such field. Did you mean "text"?'),
        ('[omen]\ntext = "x"\nexiled = "y"', "omen.exiled: There is no such field. Move this line"),
        ("[omen]\nwhen = { number = 1 }", "omen.text: This field is missing."),
        ('[omen]\ntext = "x"\nby = "turn"', 'omen.by: There is no number "turn" here.'),
        ('[omen]\nheadline = "{usual}"', "omen.headline: There is no placeholder {usual} here."),
        ('[omen]\ntext = "x"\nwhen = 1', "omen.when: Write a table like"),
        ('[[omen]]\ntext = "x"\nwhen = { numbr = 1 }', "omen[#1].when.numbr: There is no such con"),
        ('[omen]\ntext = "x"\nwhen = { number = "a" }', "omen.when.number: Write a whole number, "),
        ('[ending]\ntext = "x"\nwhen = { cause = "ice-ag" }', 'ending.when.cause: "ice-ag" is not'),
        (
            '[ending]\ntext = "x"\nwhen = { winner = "EAST" }',
            'ending.when.winner: Write "us", true',
        ),
        ('[[omen]]\ntext = "x"\n[[omen]]\ntext = "y"', "omen[#2]: This is never told"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_its_field_and_says_what_to_do(draft, text, fault):
    [found] = give(draft, tellings=text).faults()
    assert found.startswith(f"tellings.toml: {fault}")


def test_the_command_prints_what_the_guide_shows():
    command, shown = re.search(r"\$ hyboria (.*?)\n(.*?)```", GUIDE, re.DOTALL).groups()
    call_command(*shlex.split(command), stdout=(printed := StringIO()))
    assert printed.getvalue() == shown


def test_the_guide_names_every_passage_and_account():
    accounts = {n for known in tellable().values() for n in known if known[n].sort is Sort.ACCOUNT}
    assert [name for name in PASSAGES | FINDINGS if f"`{name}`" not in GUIDE] == []
    assert [name for name in accounts if f"`{{{name}}}`" not in GUIDE] == []
