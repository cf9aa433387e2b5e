from games.models import Game
from kingdoms.storage import scenario_of
from tests.support.games import account


def test_a_program_lists_the_worlds_and_plays_in_one(caller, added_world):
    ann = caller(account("ann"))
    listed = ann.get("/worlds/").json()["results"]
    assert (listed[0]["key"], listed[0]["players"]) == ("hyboria", 36)
    assert (listed[-1]["key"], listed[-1]["recommended"]) == ("marches", "WEST")
    assert listed[-1]["lengths"][1] == {"length": "short", "earliest": 18, "latest": 22}
    assert ann.get("/kingdoms/").json()["count"] == 36
    assert ann.get("/kingdoms/?world=marches").json()["count"] == 4
    kinds = ann.get("/order-kinds/?world=marches&size=100").text
    assert "WEST-3" in kinds and "AQUI" not in kinds

    assert ann.post("/games/", world="marches").json()["kingdom"] == "WEST"
    assert ann.post("/games/shared/", name="Ours", players=2, world="Marches").status_code == 201
    assert [scenario_of(game).name for game in Game.objects.all()] == ["The Marches"] * 2


def test_an_unknown_world_is_refused_with_the_list(caller):
    ann = caller(account("ann"))
    for answer in (
        ann.get("/kingdoms/?world=atlantis"),
        ann.get("/order-kinds/?world=atlantis"),
        ann.post("/games/", world="atlantis"),
        ann.post("/games/shared/", name="Ours", players=2, world="atlantis"),
    ):
        assert answer.status_code == 400 and "one of these worlds: hyboria" in answer.text
