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


def test_a_program_plays_alone_on_a_new_world_and_can_have_it_again(caller):
    ann = caller(account("ann"))
    first = ann.post("/games/", new_world=True, players=2).json()
    same = {"new_world": True, "players": 2, "world_seed": first["world_seed"]}
    other = Game.objects.get().seats.get(player=None).kingdom
    assert other in ann.post("/games/", kingdom="NO SUCH", **same).text
    second = ann.post("/games/", kingdom=other, **same).json()
    assert second["kingdom"] == other and second["seed_hash"] != first["seed_hash"]
    assert len({game.setting.scenario_id for game in Game.objects.all()}) == 1
    for wrong in ({"players": 2}, same | {"players": 37}, same | {"world_seed": "a b"}):
        assert ann.post("/games/", **wrong).status_code == 400


def test_an_organiser_draws_a_new_world_again_until_the_start(caller):
    ann = caller(account("ann"))
    opened = ann.post("/games/shared/", name="Ours", players=2, new_world=True).json()
    assert "world" in opened["controls"] and "room" not in opened["controls"]
    game = f"/games/{opened['id']}/"
    assert "Draw it again" in ann.put(f"{game}organiser/room/", players=3).text
    drawn = ann.post(f"{game}organiser/world/", players=3, world_seed="two").json()
    seats = ann.get(f"{game}table/").json()["seats"]
    assert (drawn["world_seed"], len(seats)) == ("two", 3)
    assert "the world that you have" in ann.post(f"{game}organiser/world/", world_seed="two").text
    ann.put(f"{game}seat/", kingdom=seats[0]["kingdom"])
    ann.post(f"{game}organiser/start/")
    assert "only before the start" in ann.post(f"{game}organiser/world/").text
