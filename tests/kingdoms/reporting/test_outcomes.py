import re
from string import Formatter

import pytest

from engine.catalogue.orders import order_kinds
from engine.events.orders import OrderStatus, Outcome
from engine.events.reasons.sheet import NotYourProvince
from engine.events.written_order import OrderText
from engine.orders.forces.naming import NameArmy
from engine.orders.sheet.kinds import Noun
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.mentions import Mentions, mentions_in
from kingdoms.reporting.outcomes import in_words, order_blocks
from kingdoms.reporting.prose_writer import ProseWriter
from tests.support.tabletop import Tabletop

SAMPLES = {
    Noun.PROVINCE: ("5", "Thornfield (5)"),
    Noun.KINGDOM: ("EAST", "Eastmark"),
    Noun.CHARACTER: ("WEST-2", "Berrin (WEST-2)"),
    Noun.TROOP_TYPE: ("2", "Western Bowmen"),
}


def sample(field):
    if field.noun in SAMPLES:
        return field.read(SAMPLES[field.noun][0])
    others = {Noun.ARMY: "IA-1", Noun.TEXT: '"x"'}
    return field.read(field.spellings[0][0] if field.spellings else others.get(field.noun, "3"))


def words(context, subject):
    return in_words(context, context.report.outcome_of(subject))


@pytest.fixture(scope="module")
def opening():
    table = Tabletop()
    return ReportContext(
        table.reports["WEST"], ProseWriter(table.scenario, "WEST", plain=True), table.tuning
    )


@pytest.mark.parametrize("kind", order_kinds().values(), ids=order_kinds())
def test_every_order_is_told_with_names_and_no_count_is_taken_for_a_province(kind, opening):
    form = kind.lead + kind.words
    nouns = {name: kind.fields()[name].noun for _, name, _, _ in Formatter().parse(form) if name}
    outcome = Outcome(
        order=kind(**{name: sample(kind.fields()[name]) for name in nouns}),
        status=OrderStatus.FAILED,
    )
    told = in_words(opening, outcome)

    for noun in set(nouns.values()) & set(SAMPLES):
        assert SAMPLES[noun][1] in told
    assert not re.search(r"\(3\)|\(2\)", told)


def test_a_refused_order_may_name_what_does_not_exist(table, read):
    context = read(table, WEST="WEST-77 Protect Province 999\n3 Troops type 88 Raised")
    assert words(context, "WEST-77") == "WEST-77: Protect Province 999"
    assert words(context, "3 Troops") == "3 Troops type 88 Raised"


def test_an_armys_name_is_left_as_it_was_typed(table, read):
    context = read(table, WEST=str(NameArmy(army="IA-1", name='EAST: the "5" <b>')), plain=False)
    assert words(context, "Name") == "Name IA-1 “EAST: the &quot;5&quot; &lt;b&gt;”"


def test_troops_sent_the_same_way_make_one_line(table, read):
    table.world.kingdoms["WEST"].pool = table.troops("WEST", {2: 3})
    _, listing = order_blocks(read(table, WEST="1 Join IA-2\n2 Join IA-2\n3 Join IA-2"))
    assert [str(row["Order"]) for row in listing.rows] == ["Western Bowmen: Join IA-2 (3 alike)"]


def test_the_clauses_of_a_form_name_characters_and_terrain_but_no_numbers(table, read):
    context = read(
        table,
        WEST="Battle in 5: Lines 1 - / 3; Assign WEST-2 to 5, WEST-77 to 1\n"
        "Invasion of 5: Armies IA-1 PA-2; Terrain HI; Patrols 1 of type 2; Hidden Movement",
    )
    assert words(context, "Battle") == (
        "Battle in Thornfield (5) — Lines 1 - / 3; Assign Berrin (WEST-2) to 5, WEST-77 to 1"
    )
    assert words(context, "Invasion") == (
        "Invasion of Thornfield (5) — "
        "Armies IA-1 PA-2; Terrain hills; Patrols 1 of type 2; Hidden Movement"
    )


def test_an_order_that_was_kept_as_text_is_shown_as_text(opening):
    outcome = Outcome(order=OrderText("WEST-2 Sing", "WEST-2"), status=OrderStatus.FAILED)
    assert in_words(opening, outcome) == "WEST-2 Sing"


def test_an_outcome_is_filed_in_no_dossier(table):
    outcome = table.play(WEST="WEST-2 Protect Province 5")["WEST"].outcome_of("WEST-2")
    assert outcome.reason == NotYourProvince(5)
    assert mentions_in(outcome) == Mentions()
