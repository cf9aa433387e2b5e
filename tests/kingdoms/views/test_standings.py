from dataclasses import replace

from msgspec.structs import replace as changed

from kingdoms.storage import view_of
from tests.support.games import game_files, player, run, start
from tests.support.sheets import words
from tests.support.tunings import TUNING


def omens_from_turn_two(**options):
    calendar = changed(TUNING.calendar, ice_age=(5, 5), omens_ahead=(3, 3), publish_standings=True)
    files = replace(game_files(), tuning=changed(TUNING, calendar=calendar))
    return start(scenario=files, listed=True, **options)


def read(client, game, page):
    response = client.get(f"/games/{game.pk}/{page}")
    assert response.status_code == 200
    return response.text


def test_the_report_the_page_the_dossier_and_the_json_give_the_standings(db, client):
    game = omens_from_turn_two()
    client.force_login(player(game, "WEST"))
    assert "None have been published yet" in read(client, game, "standings/")

    run(game, 3)

    table = view_of(game, "WEST").standing.published
    caption = "After turn 3, with rises and falls since turn 2"
    for page in ("report/", "standings/"):
        html = read(client, game, page)
        assert caption in html
        assert html.count('<tr class="mine">') == 1
        assert "WEST" in html.partition('<tr class="mine">')[2].partition("</tr>")[0]
    text = " ".join(read(client, game, "report/3.txt").split())
    assert caption in text
    assert f"{table.place_of('WEST')} (ours" in text
    rating = table.places[table.place_of("EAST") - 1].rating
    assert f"with a rating of {rating} turn 3" in words(read(client, game, "kingdoms/EAST/"))
    data = client.get(f"/games/{game.pk}/report/3.json").json()
    (told,) = (each for each in data["events"] if each["event"] == "standings-published")
    assert [each["kingdom"] for each in told["standings"]] == [e.kingdom for e in table.places]


def test_earlier_tables_stay_open_and_the_last_is_the_final_one(db, client):
    game = omens_from_turn_two()
    run(game, 5)

    assert "Final standings" in read(client, game, "standings/")
    assert f"/games/{game.pk}/standings/4/" in read(client, game, "standings/")
    assert "After turn 2<" in read(client, game, "standings/2/")
    assert client.get(f"/games/{game.pk}/standings/{10**30}/").status_code == 404


def test_the_standings_name_no_player(db, client):
    game = omens_from_turn_two(anonymous=True)
    east = player(game, "EAST")
    east.username = "zenobia"
    east.save()
    run(game, 2)
    client.force_login(player(game, "WEST"))

    for page in ("standings/", "report/", "kingdoms/EAST/", "chronicle/"):
        assert "zenobia" not in read(client, game, page)


def test_a_secret_game_publishes_nothing(db, client):
    game = omens_from_turn_two(secret_standings=True)
    run(game, 3)
    client.force_login(player(game, "WEST"))

    assert "keeps them secret" in read(client, game, "standings/")
    assert "Secret until the game ends" in read(client, game, "")
    assert "After turn" not in read(client, game, "report/")
    assert "In the standings" not in read(client, game, "kingdoms/EAST/")
