"""A world's own tellings of the optional rules' passages and of spies' findings."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from msgspec import structs

from engine.catalogue.placeholders import FINDINGS, OPTIONAL_PASSAGES, PASSAGES, tellable
from engine.events.spying import Findings, SpyReported
from engine.scenarios.loading import open_scenario
from engine.scenarios.tellings import shown_placeholders
from engine.view.intel import Dated
from engine.view.report import Report
from engine.world.facts import ForcesSeen, StrengthSeen, TreasurySeen
from engine.world.ranks import Rank
from engine.world.state.character import Person
from engine.world.tellings import Telling
from engine.world.terms import Gender, Rating
from kingdoms.reporting.document import compose
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.text import as_text
from tests.support.lordship import Lordship
from tests.support.specimens import MARKUP, specimens
from tests.support.tabletop import marches

SPY = Person("WEST-2", "Ada", Gender.FEMALE)


def telling(tellings):
    return structs.replace(marches(), tellings=tellings)


def spied(**findings):
    return SpyReported(who=SPY, kingdom="EAST", findings=Findings(**findings))


def retold(context, tellings):
    return replace(context, writer=replace(context.writer, scenario=telling(tellings)))


@pytest.fixture
def reports(read):
    """A lord's first and later reports, and a spying vassal's, with every passage among them."""
    contest = Lordship(
        *("faith", "booty", "bounties", "dragon", "black_magic"),
        calendar={"peace": False, "standings_every": 1},
    )
    first = Report(view=contest.views["WEST"], played=None, events=())
    contest.serve("WEST", "EAST", "HILL", following=1).set_renown("WEST", rank=Rank.KNIGHT)
    lord = read(contest, SOUT="Bounty of 20 on WEST")
    vassal = read(contest, reader="EAST")
    counted = StrengthSeen(kingdom="WEST", troops={"archers": 9})
    vassal.view.intel.strengths["WEST"] = Dated(counted, 1, "spies")
    temple = structs.replace(lord.view.temple, banned="WEST", banner="WEST")
    dragon = structs.replace(lord.view.dragon, seen_in=7, hoard=100)
    view = structs.replace(lord.view, temple=temple, dragon=dragon)
    lord = replace(lord, report=structs.replace(lord.report, view=view))
    return [replace(lord, report=first, last=None), lord, vassal]


def test_every_placeholder_of_every_optional_passage_can_be_told(reports):
    wanted = [(kind, name) for kind in (*OPTIONAL_PASSAGES, "place") for name in PASSAGES[kind]]
    untold = []
    for kind, name in wanted:
        shown = f"{{{name}}}" if name in shown_placeholders(tellable()[kind]) else ""
        tellings = {kind: (Telling(texts=(f"Lo: {shown}",)),)}
        if not any("Lo:" in as_text(compose(retold(each, tellings))) for each in reports):
            untold.append((kind, name))
    assert untold == []


@pytest.mark.parametrize("kind", sorted(FINDINGS.keys() - {"found-again"}))
def test_every_placeholder_of_every_finding_can_be_told(kind):
    events = [event for _, event in specimens(SpyReported)]
    events.append(spied(forces=(ForcesSeen(province=5, forces=()),)))
    for name in shown_placeholders(tellable()[kind]):
        scenario = telling({kind: (Telling(texts=(f"Lo <b>: {{{name}}}",)),)})
        text = " ".join(map(ProseWriter(scenario, "WEST", plain=True).tell, events))
        html = " ".join(map(ProseWriter(scenario, "WEST", game_id=1).tell, events))
        assert "\n\nLo <b>: " in text, name
        assert not re.search(r"[{}]|None|&\w+;", text.replace(MARKUP, "")), name
        assert "<br>Lo &lt;b&gt;: " in html
        assert not re.search("<i>|&amp;amp;", html), name


def test_what_two_spies_found_is_told_once_whatever_its_variants(table, read):
    event = spied(treasuries=(TreasurySeen(kingdom="EAST", rating=Rating.GOOD),))
    context = read(table)
    context = replace(context, report=structs.replace(context.report, events=(event, event)))
    tellings = {
        "found-treasury": (Telling(texts=("Hoard: {rated}.", "Heap: {rated}.")),),
        "found-again": (Telling(texts=("Stale: {count}.",)),),
    }
    text = as_text(compose(retold(context, tellings)))
    assert (text.count(": GOOD."), text.count("Stale: 1.")) == (1, 1)


def test_the_orcs_tell_every_passage_with_all_its_figures_and_names(reports):
    orcs = open_scenario("ork").tellings
    assert {*OPTIONAL_PASSAGES, *FINDINGS, "place"} <= orcs.keys()
    own = {kind: orcs[kind] for kind in (*OPTIONAL_PASSAGES, *FINDINGS, "place")}

    def facts(context):
        text = as_text(compose(context))
        return Counter(re.findall(r"\d+|[A-Z]{4,}|Westmark|Eastmark|Knight", text))

    for context in reports:
        assert (facts(context) - facts(retold(context, own))).keys() <= {"0"}
