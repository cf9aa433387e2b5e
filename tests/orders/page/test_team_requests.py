import re
from html import unescape

import pytest
from django.http import QueryDict

from games.models import Game
from tests.support.games import start
from tests.support.sheets import Tab, words

MATE = "d-ally-EAST"


def team_game(**options):
    return start(("WEST", "HILL"), teams=2, sides=[["WEST", "EAST"], ["HILL", "SOUT"]], **options)


def panel(tab, province):
    return tab.client.get(tab.url("orders:province", province)).text


def touch(tab, province, act):
    posted = re.search(rf'id="{act}".*?data-give="([^"]*)"', panel(tab, province), re.S)[1]
    return tab.do("give-here", **dict(QueryDict(unescape(posted)).lists()))


@pytest.mark.parametrize("contact", [Game.Contact.OPEN, Game.Contact.NONE])
def test_requests_on_the_sheet_add_up_to_one_offer(db, contact):
    west = Tab(team_game(contact=contact), "WEST")
    assert "Your team-mate, Eastmark" in words(west.line(MATE))
    for wanted in ("war on HILL by turn 5", "Poor gift", "Poor gift"):
        west.do("ask", line=MATE, request=wanted)
    assert west.orders == ["Offer EAST: nothing in return for war on HILL by turn 5, Poor gift"]
    assert "Request to Eastmark" in west.reload().html
    assert west.do("ask", line=MATE, request="alliance")["unsaved"] == "refused"


def test_a_team_mate_is_not_asked_to_keep_out_of_the_teams_own_land(db):
    """EAST borders 11, which is HILL's and lies next to SOUT."""
    rivals = start(("SOUT",), teams=2, sides=[["SOUT", "EAST"], ["HILL"]])
    assert "keep out of 11" in Tab(rivals, "SOUT").line(MATE)
    friends = start(("SOUT",), teams=1, sides=[["SOUT", "EAST", "HILL"]])
    assert "keep out of 11" not in Tab(friends, "SOUT").line(MATE)


def test_requests_on_the_map_add_up_too(db):
    west = Tab(team_game(), "WEST")
    touch(west, 11, "act-offer-east-war")
    touch(west, 13, "act-offer-east-keep-out")
    touch(west, 5, "act-offer-east-gift")
    asked = "war on HILL by turn 5, keep out of 13 for 4 turns, Adequate gift"
    assert west.orders == [f"Offer EAST: nothing in return for {asked}"]


def test_the_map_offers_nothing_against_a_team_mate_and_says_why(db):
    shown = panel(Tab(team_game(), "WEST"), 5)
    assert not re.search(r'id="act-(spy|curse|foment|avoid|stop|intent-to-break)', shown)
    assert "belongs to your team-mate, Eastmark" in words(shown)
