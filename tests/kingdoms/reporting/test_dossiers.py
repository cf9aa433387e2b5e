from msgspec.structs import replace

from engine.view.intel import Dated, Intel
from engine.world.facts import LandSurveyed, StrengthSeen, TreasurySeen
from engine.world.terms import Rating
from kingdoms.reporting.dossiers import DossierBuilder
from kingdoms.reporting.prose_writer import ProseWriter


def builder(table, *, turn=5, **intel):
    view = table.views["WEST"]
    view = replace(view, today=replace(view.today, turn=turn), intel=Intel(**intel))
    return DossierBuilder(ProseWriter(table.scenario, "WEST", plain=True), view)


def fact(dossier, name):
    return str(dict(dossier.facts.pairs)[name])


def test_a_fact_has_its_date_and_source_and_goes_stale(table):
    seen = {"EAST": Dated(TreasurySeen(kingdom="EAST", rating=Rating.POOR), 4, "spies")}
    fresh, old = (builder(table, turn=n, treasuries=seen).kingdom("EAST") for n in (7, 8))
    assert fact(fresh, "Treasury") == "Poor (turn 4, spies)"
    assert fact(old, "Treasury") == "Poor (turn 4, spies; stale)"
    assert fact(old, "Strength").startswith("Unknown")


def test_a_foreign_provinces_terrain_shares_wait_for_a_survey(table):
    surveys = {5: Dated(LandSurveyed(province=5), 2, "spies")}
    assert "%" not in fact(builder(table).province(5), "Terrain")
    assert "%" in fact(builder(table, surveys=surveys).province(5), "Terrain")
    assert "%" in fact(builder(table).province(1), "Terrain")


def test_a_foreigner_never_heard_of_looks_like_one_who_does_not_exist(table):
    assert table.world.character("EAST-3")
    assert builder(table).character("EAST-3", ()) == builder(table).character("EAST-99", ())


def test_a_courts_strength_is_not_shown_as_markup(table):
    kind = table.scenario.realms["EAST"].troop_types[0]
    strengths = {"EAST": Dated(StrengthSeen(kingdom="EAST", troops={kind: 12}), 2, "spies")}
    view = builder(table, strengths=strengths).view
    page = DossierBuilder(ProseWriter(table.scenario, "WEST"), view)
    shown = page.kingdom("EAST").facts.values["Strength"].html
    assert "About 12: <" in shown
    assert "&lt;" not in shown
