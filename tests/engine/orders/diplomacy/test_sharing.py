"""Allies may tell each other what they see."""

import pytest

from engine.events.bargains import SharingChanged
from engine.orders.missions.intrigue import SpyOnTreasury
from engine.realm.court.skill import Grade
from engine.world.terms import Rating
from tests.support.court import staged

SHARE = "Share Intelligence with SOUT"


@pytest.fixture
def table():
    table = staged(Grade.SUCCESS)
    for spy in ("WEST-3", "SOUT-3"):
        table.gift(spy, intrigue=Rating.GOOD)
    return table


def spy(who, kingdom):
    return str(SpyOnTreasury(character=who, kingdom=kingdom))


def test_nothing_is_shared_until_it_is_ordered_and_then_news_keeps_its_date(table):
    table.play(WEST=spy("WEST-3", "EAST"))
    assert "EAST" not in table.views["SOUT"].intel.treasuries

    report = table.play(WEST=SHARE)["SOUT"]

    seen, heard = (table.views[code].intel.treasuries["EAST"] for code in ("WEST", "SOUT"))
    assert (heard.fact, heard.turn, heard.ally) == (seen.fact, 2, "WEST")
    assert report.events_of(SharingChanged) == [SharingChanged(kingdom="WEST", shares=True)]
    assert report.view.dealings.shared_by == ("WEST",)


def test_older_news_does_not_overwrite_fresher(table):
    table.play(WEST=spy("WEST-3", "EAST"))
    table.play(WEST=SHARE, SOUT=spy("SOUT-3", "EAST"))
    own = table.views["SOUT"].intel.treasuries["EAST"]
    assert (own.turn, own.ally) == (3, None)


def test_what_an_ally_told_us_is_not_passed_on(table):
    table.play(SOUT="Intent to Ally HILL", HILL="Intent to Ally SOUT")
    table.play(WEST=f"{SHARE}\n{spy('WEST-3', 'EAST')}", SOUT="Share Intelligence with HILL")
    table.play()
    assert "EAST" in table.views["SOUT"].intel.treasuries
    assert "EAST" not in table.views["HILL"].intel.treasuries


def test_an_ally_is_not_told_that_we_spied_on_it(table):
    table.play(WEST=f"{SHARE}\n{spy('WEST-3', 'SOUT')}")
    assert "SOUT" in table.views["WEST"].intel.treasuries
    assert not table.views["SOUT"].intel.treasuries


@pytest.mark.parametrize("end", ["Stop Sharing with SOUT", "Intent to Break Alliance with SOUT"])
def test_sharing_ends_by_order_or_with_the_alliance_and_is_not_taken_up_again(table, end):
    table.play(WEST=SHARE)
    table.play(WEST=f"{end}\n{spy('WEST-3', 'EAST')}")
    table.play(WEST="Intent to Ally SOUT", SOUT="Intent to Ally WEST")
    assert table.views["SOUT"].relations.allies == ("WEST",)
    assert "EAST" not in table.views["SOUT"].intel.treasuries


def test_only_an_ally_can_be_shared_with(table):
    assert "not allied" in table.refusal("WEST", "Share Intelligence with EAST")
    assert "share nothing" in table.refusal("WEST", "Stop Sharing with SOUT")
