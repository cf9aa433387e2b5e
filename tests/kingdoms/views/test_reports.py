import json
import re
from io import StringIO
from itertools import product

import pytest
from django.core.management import CommandError, call_command

from engine.notation.report_data import report_data
from kingdoms.storage import report_of, scenario_of
from tests.support.games import MARCH, OTHER_MARCH, account, player, run, start, write
from tests.support.page_cache import uncached
from tests.support.prose import UNKNOWN
from turns.ending import end_game
from turns.taking_back import take_back

PAGES = ("report/", "report/0/", "report/0.txt", "report/0.json", "map/", "map/0/", "dossiers/")
DOSSIERS = ("kingdoms/WEST/", "kingdoms/WILD/", "provinces/21/", "characters/WEST-CHA/")


@pytest.fixture
def west(game, client):
    client.force_login(player(game, "WEST"))
    return lambda path: client.get(f"/games/{game.pk}/{path}")


def test_only_a_player_reaches_a_games_pages(game, client):
    paths = [f"/games/{game.pk}/{page}" for page in (*PAGES, *DOSSIERS)]
    assert {client.get(path).url.partition("?")[0] for path in paths} == {"/accounts/login/"}
    for outsider in (account("stranger"), account("gm")):
        client.force_login(outsider)
        assert {client.get(path).status_code for path in paths} == {404}
    client.force_login(player(game, "WEST"))
    assert {client.get(path).status_code for path in paths} == {200}


def test_a_player_gets_their_own_kingdoms_report_whatever_they_ask_for(game, west):
    assert west("report/0.json?kingdom=EAST").json()["view"]["kingdom"] == "WEST"


def test_the_latest_report_is_shown_and_every_earlier_one_is_kept(game, west, strict_templates):
    write(game, "WEST", MARCH)
    run(game, 2)
    assert "Report of turn 2" in west("report/").text
    past = west("report/1/").text
    assert "This is a past report" in past
    assert re.search(r'IA-1: Move to <a [^>]*href="/games/\d+/provinces/3/"', past)
    assert UNKNOWN not in past
    assert "Report of turn 1" in west("report/1.txt").text
    stored = report_data(report_of(game, "WEST", 1), scenario_of(game), game=game.pk)
    assert west("report/1.json").json() == stored
    for missing in ("report/3/", "report/3.txt", "map/3/", f"report/{10**30}/"):
        assert west(missing).status_code == 404


def test_every_link_in_a_report_leads_somewhere(game, west, client):
    run(game)
    write(game, "WEST", "Intent to Invade 5")
    run(game)
    write(game, "WEST", "Invasion of 5: Armies IA-1; Battle Open Field")
    run(game)
    page = west("report/").text
    for anchor in re.findall(r'<a [^>]*href="#([\w-]+)"', page):
        assert f'id="{anchor}"' in page
    for path in sorted(set(re.findall(r'<a [^>]*href="(/games/[^"#]+)', page))):
        assert client.get(path).status_code == 200, path


def test_markup_in_an_armys_name_stays_text(game, west):
    write(game, "WEST", 'Name IA-1 "<b>Iron</b> & {0}"')
    run(game)
    write(game, "WEST", "IA-1 Move to Province 2")
    run(game)
    for path in ("report/1/", "report/2/", "provinces/2/"):
        assert "&lt;b&gt;Iron&lt;/b&gt; &amp; {0}" in west(path).text
        assert "<b>Iron" not in west(path).text
    assert "<b>Iron</b> & {0}" in west("report/2.txt").text
    assert west("report/2.txt")["Content-Type"].startswith("text/plain")


def test_the_queries_do_not_grow_with_the_game(game, west, django_assert_max_num_queries):
    run(game, 8)
    west("report/")
    for path in ("report/", "chronicle/", "dossiers/?q=a", "kingdoms/WEST/", "map/"):
        with django_assert_max_num_queries(13):
            assert west(path).status_code == 200


def printed(*arguments):
    out = StringIO()
    call_command("report", *map(str, arguments), stdout=out)
    return out.getvalue()


def test_the_command_prints_a_report(game):
    run(game)
    assert printed(game.pk, "west").startswith("WESTMARK. Report of turn 1")
    assert "Our history" in printed(game.pk, "Westmark", "--turn", 0)
    assert json.loads(printed(game.pk, "EAST", "--json"))["kingdom"] == "EAST"


def test_the_command_says_what_is_wrong(game):
    with pytest.raises(CommandError, match="no kingdom “Mordor”"):
        printed(game.pk, "Mordor")
    with pytest.raises(CommandError, match=r"no report of turn 4\. Give one from 0 to 0"):
        printed(game.pk, "WEST", "--turn", 4)
    with pytest.raises(CommandError, match="no game"):
        printed(999, "WEST")


def test_what_was_drawn_serves_no_other_game_kingdom_or_turn(game, client):
    def read_all():
        pages = {}
        for each, code in product(games, ("WEST", "EAST")):
            client.force_login(player(each, code))
            for page in ("report/", "report/0/", "map/", "provinces/3/", "sheet/"):
                html = client.get(f"/games/{each.pk}/{page}").text
                pages[each.pk, code, page] = re.sub(
                    r'"(\w{64}|\d+\.[\w-]+:[\w-]+)"', "a token", html
                )
        return pages

    games = (game, start(), start(seed="another calendar"))
    for march in (MARCH, OTHER_MARCH):
        read_all()
        write(game, "WEST", march)
        for each in games:
            run(each)
        kept = read_all()
        with uncached():
            assert kept == read_all()
        for each in games:
            take_back(each, 2, account("gm"))


def test_the_last_report_of_a_game_that_was_cut_short_says_who_won(game, west):
    run(game)
    assert "was ended" not in west("report/").text

    end_game(game, 2, None)
    game.refresh_from_db()
    assert f"with {game.standings[0]['name']} in first place" in west("report/").text
    assert "was ended" not in west("report/0/").text
