from itertools import pairwise

import pytest
from msgspec.structs import replace

from engine.events.forces import ArmyDissolved
from engine.events.orders import Outcome
from engine.scenarios import default_scenario
from engine.turn import complete_sheets
from engine.view.standing import Milestone
from engine.world.state.kingdom import Account
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.document import compose
from kingdoms.reporting.graphs import BOTTOM, TOP, graphs_of
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.text import WIDTH, as_text
from kingdoms.reporting.treasury import percentages
from tests.support.prose import slips_in
from tests.support.tabletop import Tabletop


def flowing(text):
    return " ".join(text.split())


def prose_of(document):
    told = (getattr(block, "text", "") for part in document.parts for block in part.blocks)
    return "\n".join((document.greeting, *(item.text for item in document.decisions), *told))


def test_the_first_report_introduces_each_of_the_shipped_kingdoms(strict_templates):
    table = Tabletop(scenario=default_scenario())
    for realm in filter(lambda realm: realm.playable, table.scenario.realms.values()):
        writer = ProseWriter(table.scenario, realm.code, plain=True)
        document = compose(ReportContext(table.reports[realm.code], writer, table.tuning))
        text = flowing(as_text(document))

        assert not slips_in(prose_of(document)), realm.code
        expected = (
            flowing(realm.history),
            *realm.hints,
            *(table.scenario.place(goal) for goal in realm.goals),
            *(table.scenario.troop_types[key].name for key in realm.troop_types),
            *(each.name for each in (*realm.court, realm.chancellor, realm.adjutant)),
            *(army.id for army in realm.armies),
            "Victory conditions",
        )
        assert not [words for words in expected if words not in text], realm.code


def test_a_game_of_the_computers_rulers_reads_without_a_slip(strict_templates):
    table = Tabletop(seed="a-long-read")
    for _ in range(12):
        last = table.views
        reports = table.play_sheets(complete_sheets(table.scenario, table.tuning, last, {}))
        for code, report in reports.items():
            writer = ProseWriter(table.scenario, code, plain=True, variant=report.turn)
            document = compose(
                ReportContext(report, writer, table.tuning, last[code], table.chronicle)
            )
            assert not slips_in(prose_of(document))
            assert max(map(len, as_text(document).splitlines())) <= WIDTH


def test_ten_uneventful_reports_do_not_read_as_one(table, read):
    documents = [compose(read(table)) for _ in range(10)]
    assert len({document.greeting for document in documents}) == 10
    for anchor in ("war", "diplomacy", "state", "provinces", "forces", "standing"):
        openings = [
            part.blocks[0].text for d in documents for part in d.parts if part.anchor == anchor
        ]
        assert len(openings) == 10
        assert all(one != other for one, other in pairwise(openings)), anchor


def test_affairs_of_state_has_the_rating_both_graphs_and_the_breakdown(table, read):
    context = read(table, WEST="2 Troops type 1 Raised")
    treasury, text = context.view.treasury, flowing(as_text(compose(context)))
    spent = -sum(entry.amount for entry in treasury.ledger if entry.amount < 0)

    assert treasury.rating.name in text
    assert f"# {treasury.previous:,} talents Now #" in text
    assert f"# {spent:,} talents" in text
    assert "Raising troops" in text


@pytest.mark.parametrize("amounts", [(1, 1, 1), (999, 1, 1), (7,), (50, 25, 12, 13)])
def test_percentages_add_up(amounts):
    shares = percentages(dict(zip(Account, amounts, strict=False)))
    assert sum(shares.values()) == 100
    for share, amount in zip(shares.values(), amounts, strict=True):
        assert abs(share - 100 * amount / sum(amounts)) < 1


def test_the_last_report_gives_the_final_standings_and_asks_for_nothing(table, read):
    table.world.calendar = replace(table.world.calendar, ice_age=table.world.turn)
    context = read(table, WEST="Intent to Invade 5")
    document = compose(context)
    _, standings = document.parts[0].blocks

    assert [row["Rating"] for row in standings.rows] == [
        placing.rating for placing in context.view.ending.standings
    ]
    assert "last report" in document.greeting
    assert not document.decisions
    assert document.headlines[0].text.startswith("The age is over")


def test_a_graph_holds_debt_and_a_flat_line():
    history = [Milestone(0, 2400, 0, 30, 60), Milestone(1, -350, 0, 30, 61)]
    treasury, provinces, *_ = graphs_of(history)
    assert [value for _, value in treasury.rules] == [-1000, 0, 1000, 2000, 3000]
    assert TOP < treasury.points[0].y < treasury.ground < treasury.points[1].y < BOTTOM
    assert {point.y for point in provinces.points} == {BOTTOM}


def arrival(context):
    (forces,) = (part for part in compose(context).parts if part.anchor == "forces")
    return next(block.text for block in forces.blocks if "IA-1" in getattr(block, "text", ""))


@pytest.mark.parametrize(
    ("plain", "told"),
    [
        (True, "IA-1 “<b>Wolves</b> &amp; {x}”"),
        (False, "IA-1 “<bdi>&lt;b&gt;Wolves&lt;/b&gt; &amp;amp; {x}</bdi>”"),
    ],
)
def test_an_army_is_told_of_by_the_name_that_its_player_gave_it(table, read, plain, told):
    table.play(WEST='Name IA-1 "<b>Wolves</b> &amp; {x}"\n1 Troops type 1 Raised')
    assert told in arrival(read(table, plain=plain, WEST="1 Join IA-1"))


def test_an_army_that_is_no_more_keeps_its_name_in_the_report_of_its_end(table, read):
    table.play(WEST='Name IA-2 "Wolves"')
    context = read(table)
    del context.view.forces.armies["IA-2"]
    assert "IA-2 “Wolves”" in context.tell(ArmyDissolved(army="IA-2", troops={}), 0)


def test_the_caretaker_is_named_once_if_it_gave_every_order(table, read):
    context = read(table, WEST="2 Troops type 1 Raised\nIntent to Invade 5")
    first, second = context.report.events_of(Outcome)

    def orders(one, other):
        events = (replace(first, by_caretaker=one), replace(second, by_caretaker=other))
        report = replace(context.report, events=events)
        text = as_text(compose(ReportContext(report, context.writer, context.tuning, context.last)))
        return flowing(text.split("Your orders")[1])

    assert "The caretaker gave" in orders(True, True)
    assert orders(True, True).count("caretaker") == 1
    assert orders(True, False).count("by the caretaker") == 1
    assert "caretaker" not in orders(False, False)
