"""Notes, standing commands and battle plans."""

from tests.support.games import MARCH, account, run
from tests.support.sheets import come_to_battle

RULE = "WEST-1 Actively Rule"


def test_a_note_is_the_one_on_the_page_and_is_never_overwritten_unread(game, west, caller, client):
    where = {"dossier": "province", "key": "5"}
    assert west.put("notes/", **where, text="Weak walls").status_code == 200
    assert west.put("notes/", **where, text="Strong walls").json()["code"] == "stale"
    client.force_login(account("west"))
    assert "Weak walls" in client.get(f"/games/{game.pk}/provinces/5/").text
    assert [note["text"] for note in west.get("notes/").json()["results"]] == ["Weak walls"]
    assert caller(account("east"), game).get("notes/").json()["count"] == 0
    west.put("notes/", **where, text="", replaces="Weak walls")
    assert west.get("notes/").json()["count"] == 0


def test_a_note_needs_a_dossier_and_has_a_limit(west):
    assert west.put("notes/", dossier="character", key="east-9", text="Spy").status_code == 200
    assert west.put("notes/", dossier="province", key="999", text="Far").status_code == 400
    long = west.put("notes/", dossier="kingdom", key="EAST", text="a" * 20_001)
    assert "Shorten it" in long.json()["details"][0]


def test_a_standing_command_is_on_every_sheet_until_it_is_ended(game, west):
    kept = west.put("standing-commands/", turn=1, revision=0, text=RULE).json()["orders"]
    assert west.get("sheet/").json()["orders"] == kept != []
    west.put("sheet/", turn=1, revision=1, text=MARCH)
    run(game)
    assert (
        west.get("sheet/").json()["orders"]
        == west.get("standing-commands/").json()["orders"]
        == kept
    )
    west.put("standing-commands/", turn=2, revision=0, orders=[])
    run(game)
    assert west.get("sheet/").json()["orders"] == []


def test_only_a_characters_command_can_stand_and_only_on_the_sheet_that_was_read(west):
    assert (
        "character"
        in west.put("standing-commands/", turn=1, revision=0, text=MARCH).json()["details"][0]
    )
    assert west.put("standing-commands/", turn=1, revision=7, text=RULE).json()["code"] == "stale"


def test_the_commanders_proposal_can_be_tried_and_nothing_is_saved(game, west):
    come_to_battle(game)
    proposal = west.get("battles/5/proposal/").json()
    prospect = west.post("battles/try/", orders=[proposal["order"]]).json()
    assert set(prospect) == {"runs", "wins", "own_losses", "enemy_losses"}
    assert prospect["runs"] == 100
    assert prospect["enemy_losses"] > 0
    assert "two places" in west.post("battles/try/", text="Battle in 5: Lines 1 1").text
    assert west.post("battles/try/", text="Battle in 7: Lines 1").status_code == 400
    assert west.get("battles/7/proposal/").status_code == 404
    assert west.get("sheet/").json()["revision"] == 0


def test_notices_are_marked_read_up_to_the_last_one_seen(game, west):
    (seen,) = west.get("/notices/").json()["results"]
    run(game)
    assert west.put("/notices/read/", up_to=seen["id"]).json() == {"unread": 1}
