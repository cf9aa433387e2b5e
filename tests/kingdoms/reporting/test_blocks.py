"""A table's cells are made in Python and kept, and must be as safe as a template's."""

from django.utils.safestring import SafeString

from kingdoms.reporting.blocks import Cell, ReportTable


def test_a_row_is_headed_by_its_first_cell_and_the_rest_are_labelled():
    row = {"Who": Cell("Conan", "C", aside="dead"), "None": "", "Debt": -1200, "Troops": 0}
    assert ReportTable("Court", [row]).html_rows == [
        '<th scope="row" data-sort="C">Conan <small>dead</small></th>'
        '<td data-label="Debt" class="num" data-sort="-1200">−1,200</td>'
        '<td data-label="Troops" class="num" data-sort="0">0</td>'
    ]


def test_text_is_escaped_though_the_same_was_lately_shown_as_markup():
    assert Cell(SafeString("<b>")).html == "<b>"
    assert ReportTable("Court", [{"Who": "<b>", '"': Cell("<b>", '">', "x")}]).html_rows == [
        '<th scope="row">&lt;b&gt;</th>'
        '<td data-label="&quot;" data-sort="&quot;&gt;"><span class="x">&lt;b&gt;</span></td>'
    ]
