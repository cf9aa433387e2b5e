import msgspec
import pytest
from msgspec.structs import replace

from engine.events.realm import Omen, StandingsPublished
from engine.world.terms import Season
from engine.world.tuning import Tuning
from tests.support.tabletop import Tabletop
from tests.support.tunings import TUNING

OPEN = TUNING.with_secret_standings(False)


def test_every_court_is_told_the_standings_at_a_peace_and_remembers_them():
    table = Tabletop(tuning=OPEN).seasons(Season.SPRING, Season.PEACE)
    assert table.play()["WEST"].view.standing.published is None

    reports = table.play()
    (told,) = reports["WEST"].events_of(StandingsPublished)
    assert told in table.chronicle
    assert all(report.events_of(StandingsPublished) == [told] for report in reports.values())
    published = reports["VALE"].view.standing.published
    assert published.turn == 3
    assert published.place_of("VALE") is None
    assert {each.kingdom: (each.rating, each.provinces) for each in published.places} == {
        code: (view.standing.rating, view.standing.history[-1].provinces)
        for code, view in table.views.items()
        if table.scenario.realms[code].playable
    }
    ratings = [each.rating for each in published.places]
    assert ratings == sorted(ratings, reverse=True)

    later = table.play()["WEST"]
    assert not later.events_of(StandingsPublished)
    assert later.view.standing.published == published


def test_the_first_peace_has_nothing_to_publish():
    report = Tabletop(tuning=OPEN).play()["WEST"]
    assert report.played.peace
    assert report.view.standing.published is None


def test_each_omen_brings_the_standings_and_the_last_turn_has_the_final_ones():
    table = Tabletop(tuning=OPEN).seasons()
    table.world.calendar = replace(table.world.calendar, omens_from=3, ice_age=5)
    reports = [table.play()["WEST"] for _ in range(4)]
    assert [len(each.events_of(Omen)) for each in reports] == [0, 1, 1, 0]
    assert [len(each.events_of(StandingsPublished)) for each in reports] == [0, 1, 1, 0]
    assert reports[-1].view.ending


def test_a_table_remembers_each_place_in_the_one_before():
    table = Tabletop(tuning=OPEN).seasons(Season.PEACE, Season.PEACE)
    first = table.play()["WEST"].view.standing.published
    leader = first.places[0].kingdom
    assert first.since is None
    assert first.places[0].was is None

    table.world.kingdoms[leader].treasury = -50_000
    second = table.play()["WEST"].view.standing.published
    assert second.since == first.turn
    assert second.place_of(leader) > 1
    assert all(each.was == first.place_of(each.kingdom) for each in second.places)


def test_in_a_secret_game_nobody_is_told():
    table = Tabletop(tuning=OPEN.with_secret_standings()).seasons(Season.PEACE)
    table.world.calendar = replace(table.world.calendar, omens_from=3, ice_age=5)
    for _ in range(3):
        for report in table.play().values():
            assert not report.events_of(StandingsPublished)
            assert report.view.standing.published is None
        assert not any(isinstance(event, StandingsPublished) for event in table.chronicle)


def test_a_new_game_publishes_and_a_tuning_stored_without_the_choice_does_not():
    stored = msgspec.to_builtins(Tuning())
    assert stored["calendar"].pop("publish_standings")
    assert not msgspec.convert(stored, Tuning).calendar.publish_standings


@pytest.mark.parametrize("turns", [(0, 5), (9, 8)])
def test_an_impossible_ice_age_is_refused(turns):
    with pytest.raises(ValueError, match="the earlier first"):
        Tuning().ending_between(*turns)
