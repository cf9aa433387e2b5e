from msgspec.structs import replace

from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.standing import measures_table, rating_notes
from tests.support.tabletop import Tabletop


def notes(table):
    context = ReportContext(
        table.reports["WEST"], ProseWriter(table.scenario, "WEST", plain=True), table.tuning
    )
    return " ".join(" ".join(note.text for note in rating_notes(context)).split())


def test_the_report_works_the_wealth_out_and_names_a_measure_at_its_ceiling(table):
    table.world.kingdoms["EAST"].treasury = 8_000
    table.play(EAST="Superior Gift to WEST")
    treasury = table.world.kingdoms["WEST"].treasury

    assert f"with {treasury:,} talents. From that, 2,000 are taken for the gifts" in notes(table)
    assert f"That leaves {treasury - 2_000:,}" in notes(table)
    assert "adds nothing beyond" not in notes(table)

    table.world.kingdoms["WEST"].treasury = 500_000
    table.play()

    assert "beyond 150% of its par. Wealth has reached that" in notes(table)


def test_the_table_of_measures_stops_at_the_ceiling_by_which_the_report_was_rated():
    table = Tabletop()
    table.world.kingdoms["WEST"].treasury = 50_000
    view = table.play()["WEST"].view

    def percents(view):
        rows = measures_table(table.scenario.realms["WEST"], view).rows
        return {row["Measure"].text: row["% of par"] for row in rows}

    assert str(percents(view)["Wealth"]) == "150 (the most that counts)"
    assert percents(view)["Homeland"] == 100
    uncapped = replace(view, standing=replace(view.standing, ceiling=None))
    assert percents(uncapped)["Wealth"] > 150
