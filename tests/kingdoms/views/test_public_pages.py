from engine.events.court import MonarchCrowned
from engine.world.state.character import Person
from engine.world.terms import Gender
from kingdoms.models import Chronicle
from kingdoms.storage.packing import pack
from tests.support.games import account, player, run, start
from tests.support.prose import UNKNOWN


def test_the_gallery_compares_the_kingdoms_that_can_be_played(client, db):
    assert len(client.get("/kingdoms/").context["shown"]) == 36
    assert client.get("/kingdoms/?as=table").text.count('<th scope="row"') == 36
    sorcerers = client.get("/kingdoms/?way=sorcery").context["shown"]
    assert "STYG" in [each.realm.code for each in sorcerers]
    assert all("sorcery" in each.realm.ways for each in sorcerers)
    for size in ("small", "middling", "large"):
        assert client.get(f"/kingdoms/?size={size}").context["shown"]
    assert "No kingdom is all of those" in client.get("/kingdoms/?difficulty=nonsense").text


def test_a_kingdom_has_a_page_from_which_to_play_it(client, db, strict_templates):
    page = client.get("/kingdoms/zamo/").text
    assert "Play now as Zamora" in page
    assert UNKNOWN not in page
    assert client.get("/kingdoms/NOPE/").status_code == 404


def test_a_private_games_chronicle_is_closed_to_strangers(game, client):
    url = f"/games/{game.pk}/chronicle/"
    assert client.get(url).url == f"/accounts/login/?next={url}"
    client.force_login(account("stranger"))
    assert client.get(url).status_code == 404
    client.force_login(player(game, "WEST"))
    assert client.get(url).status_code == 200


def test_anyone_reads_a_listed_games_chronicle_and_only_players_get_links(db, client):
    game = start(listed=True)
    url = f"/games/{game.pk}/chronicle/"
    assert "The first page is blank" in client.get(url).text
    run(game, 4)
    crowned = MonarchCrowned(kingdom="EAST", who=Person("EAST-9", "Ysolde", Gender.FEMALE))
    Chronicle.objects.filter(turn=1).update(data=pack([crowned]))

    assert "Ysolde" not in client.get(url).text
    oldest = client.get(f"{url}?page=2").text
    assert "Ysolde" in oldest
    assert "/kingdoms/EAST/" not in oldest
    client.force_login(player(game, "WEST"))
    assert "/kingdoms/EAST/" in client.get(f"{url}?page=2").text


def test_a_solo_games_chronicle_is_its_players(solo_game, client):
    url = f"/games/{solo_game.pk}/chronicle/"
    client.force_login(account("stranger"))
    assert client.get(url).status_code == 404
    client.force_login(player(solo_game, "WEST"))
    assert client.get(url).status_code == 200


def test_a_finished_games_chronicle_opens_with_the_standings(db, client):
    game = start(listed=True, ice_age_earliest=2, ice_age_latest=2)
    run(game, 2)
    assert "Final standings" in client.get(f"/games/{game.pk}/chronicle/").text
    client.force_login(player(game, "WEST"))
    report = client.get(f"/games/{game.pk}/report/").text
    assert "Final standings" in report
    assert "Give orders" not in report
