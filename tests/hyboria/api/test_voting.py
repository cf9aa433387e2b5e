from games.models import Game
from tests.support.games import player


def test_programs_propose_vote_and_withdraw(game, west, caller):
    east = caller(player(game, "EAST"), game)
    assert [each["motion"] for each in west.get("votes/").json()["may_propose"]] == ["pause", "end"]
    ending = west.post("votes/", turn=1, motion="end").json()["id"]
    assert east.post(f"votes/{ending}/withdraw/").status_code == 409
    assert west.post(f"votes/{ending}/withdraw/").json()["state"] == "withdrawn"

    assert west.post("votes/", turn=1, motion="pause", minutes=90, reason="Tea").status_code == 201
    (vote,) = east.get("votes/").json()["open"]
    assert vote["text"] == "A vote to pause the game for 1 hour 30 minutes."
    assert (vote["ayes"], vote["undecided"], vote["needed"]) == (1, 1, 2)
    assert (vote["proposer"], vote["ballots"], vote["agreed"]) == ("WEST", {"WEST": True}, None)
    assert east.put(f"votes/{vote['id']}/ballot/", agreed=True).json()["state"] == "carried"

    assert east.get("votes/").json()["resumes_at"]
    assert "vote" in {line["kind"] for line in east.get("log/").json()["results"]}


def test_a_secret_vote_names_no_kingdom(game, west, caller):
    Game.objects.update(anonymous=True)
    east = caller(player(game, "EAST"), game)
    west.post("votes/", turn=1, motion="pause")
    assert "west" not in east.get("votes/").text.lower()
    assert west.get("votes/").json()["open"][0]["agreed"] is True


def test_a_solo_game_has_no_votes(soloist):
    assert soloist.post("votes/", turn=1, motion="end").status_code == 404
