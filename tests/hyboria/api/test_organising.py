"""Opening and running a game through the API."""

from datetime import timedelta

from django.utils import timezone

from games.models import Game
from tests.support.games import account


def test_a_program_opens_a_game_and_runs_it(caller):
    opened = caller(account("ann")).post("/games/shared/", name="Ours", players=2, pace_minutes=7)
    assert (opened.status_code, opened.json()["pace_minutes"]) == (201, 7)
    game, invitation = Game.objects.get(), opened.json()["invitation"]
    ann, bob, eve = (caller(account(name), game) for name in ("ann", "bob", "eve"))
    assert ann.put("organiser/room/", players=4).status_code == 200
    for joiner, seat in zip((bob, eve), game.seats.free()[:2], strict=True):
        table = joiner.put("seat/", kingdom=seat.kingdom, invitation=invitation).json()
        assert table["invitation"] == invitation
    (key,) = (j["key"] for j in ann.get("organiser/").json()["joiners"] if "eve" in j["label"])
    assert ann.post("organiser/remove/", key=key).json()["heirs"] == ["bob"]

    assert ann.put("organiser/options/", level="hard", listed=True).status_code == 200
    assert ann.post("organiser/start/").json()["turn"] == 1
    assert ann.put("organiser/options/", level="easy").status_code == 409
    assert ann.put("organiser/pause/", turn=1, paused=True).json()["status"] == "paused"
    assert ann.put("organiser/pause/", turn=1, paused=False).json()["status"] == "running"
    for minutes, status in ((1, 409), (60, 200)):
        deadline = (timezone.now() + timedelta(minutes=minutes)).isoformat()
        assert ann.put("organiser/deadline/", turn=1, deadline=deadline).status_code == status
    assert ann.put("organiser/pace/", pace_minutes=None).json()["pace_minutes"] is None
    assert ann.post("organiser/announce/", text=" ").status_code == 400
    assert ann.post("organiser/announce/", text="Play on.").status_code == 200
    assert ann.post("organiser/invitation/").json()["invitation"] != invitation
    game.refresh_from_db()
    assert (game.name, game.level, game.listed) == ("Ours", "hard", True)

    assert ann.post("organiser/delete/", confirm=True).status_code == 409
    assert bob.get("organiser/").status_code == 404
    assert ann.post("organiser/hand-over/", username="bob").status_code == 200
    assert bob.post("organiser/delete/").status_code == 400
    assert bob.post("organiser/delete/", confirm=True).status_code == 200
    assert not Game.objects.exists()


def test_a_program_keeps_the_forms_limits(caller, settings):
    ann = caller(account("ann"))
    for faulty in ({"players": 1}, {"teams": 3}, {"pace_minutes": 2}, {"name": "\0"}):
        body = {"name": "Ours", "players": 4} | faulty
        assert ann.post("/games/shared/", **body).status_code == 400
    settings.HYBORIA_GAMES_EACH = 0
    assert ann.post("/games/shared/", name="Ours", players=4).status_code == 409
