"""Two programs strike a bargain."""

import pytest

from games.models import Game
from tests.support.games import player, run

TERMS = {
    "gives": [{"pledge": "truce", "turns": 4}],
    "asks": [{"pledge": "gift", "level": 3}, {"pledge": "war", "kingdom": "HILL", "by": 6}],
}
OFFER = {"order": "offer", "kingdom": "EAST", **TERMS}


def test_an_offer_is_made_seen_and_accepted_and_its_promise_is_recalled(game, west, caller):
    east = caller(player(game, "EAST"), game)
    saved = west.put("sheet/", turn=1, revision=0, orders=[OFFER]).json()
    assert saved["orders"] == [OFFER]
    assert saved["text"] == (
        "Offer EAST: truce for 4 turns in return for Good gift, war on HILL by turn 6\n"
    )
    run(game)

    (waiting,) = east.get("reports/1/").json()["view"]["dealings"]["waiting"]
    assert waiting["bargain"] == {"proposer": "WEST", "court": "EAST", **TERMS}
    assert "accept-offer" in east.get("legal/").json()["declarations"]
    (reminder,) = east.put("sheet/", turn=2, revision=0, text="Accept WEST").json()["reminders"]
    assert "“Good Gift to WEST”" in reminder
    run(game)

    events = west.get("reports/2/").json()["events"]
    assert [e["answer"]["verdict"] for e in events if e["event"] == "offer-answered"] == ["yes"]


@pytest.mark.parametrize(
    "pledge",
    [
        {"pledge": "bribe"},
        {"pledge": "truce"},
        {"pledge": "truce", "turns": -1},
        {"pledge": "gift", "level": 0},
        {"pledge": "release", "captive": "<b>"},
        "alliance",
    ],
)
def test_a_pledge_that_could_not_be_written_down_is_refused(west, pledge):
    answer = west.put("sheet/", turn=1, revision=0, orders=[OFFER | {"gives": [pledge]}])
    assert (answer.status_code, answer.json()["code"]) == (400, "unreadable")
    assert "gives" in answer.text


def test_the_choices_of_a_side_are_pledges_that_could_be_made(west):
    answer = west.post("choices/", kind="offer", field="gives", given={"kingdom": "EAST"}).json()
    pledges = [choice["value"] for choice in answer["choices"]]
    assert {"pledge": "keep-out", "province": 5, "turns": 4} in pledges
    assert {"pledge": "keep-out", "province": 1, "turns": 4} not in pledges


def test_a_running_game_whose_contact_is_barred_has_no_offers(game, west):
    assert "offer" in west.get("legal/").json()["declarations"]
    Game.objects.filter(pk=game.pk).update(contact=Game.Contact.NONE)

    assert "offer" not in west.get("legal/").json()["declarations"]
    (verdict,) = west.put("sheet/", turn=1, revision=0, orders=[OFFER]).json()["verdicts"]
    assert "no contact" in verdict["refusal"]
