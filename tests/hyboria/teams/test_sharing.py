"""What team-mates see of one another, and that nobody else does."""

import pytest

from games.models import Tenure
from games.seating import vacate
from hyboria.api.models import Token
from tests.support.games import MARCH, account, run, start, write

pytestmark = pytest.mark.django_db

SHARED = [
    "team/WEST/report/",
    "team/WEST/report/0/",
    "team/WEST/report/1.txt",
    "team/WEST/report/1.json",
    "team/WEST/map/1.json",
]
SHARED_BY_API = ["team/WEST/reports/", "team/WEST/reports/1/", "team/WEST/reports/1/text/"]


@pytest.fixture
def team_game():
    """HILL is the computer's. WEST has named an army, and drafted a march."""
    game = start(("WEST", "SOUT", "EAST"), sides=[["WEST", "SOUT", "HILL"], ["EAST"]])
    write(game, "WEST", 'Name IA-1 "Kingfishers"')
    run(game)
    write(game, "WEST", MARCH, ready=False)
    return game


@pytest.fixture
def read(client, team_game):
    def as_reader(name, address, root="/games"):
        client.force_login(account(name))
        token = {"Authorization": f"Bearer {Token.issue(account(name), 'a test')}"}
        return client.get(f"{root}/{team_game.pk}/{address}", headers=token)

    return as_reader


def statuses(read, name):
    pages = {read(name, address).status_code for address in SHARED}
    return pages | {read(name, address, "/api/v1/games").status_code for address in SHARED_BY_API}


def test_a_team_mate_reads_the_very_report_that_its_ruler_does(read):
    assert statuses(read, "sout") == {200}
    assert "Kingfishers" in read("sout", "team/WEST/report/").text
    for form in ("1.txt", "1.json"):
        assert read("sout", f"team/WEST/report/{form}").text == read("west", f"report/{form}").text
    by_api = read("sout", "team/west/reports/1/", "/api/v1/games")
    assert by_api.json() == read("west", "reports/1/", "/api/v1/games").json()
    assert read("sout", "team/WEST/report/2/").status_code == 404


def test_a_computer_team_mates_report_is_open_and_an_enemys_is_not(read):
    assert read("west", "team/HILL/report/0/").status_code == 200
    assert read("west", "team/EAST/report/").status_code == 404
    assert statuses(read, "east") == {404}


def test_a_team_mates_report_offers_no_way_to_give_its_orders(read):
    page = read("sout", "team/WEST/report/").text
    assert "Give orders" not in page
    assert "data-orders" not in page


def test_drafts_are_shown_as_marks_in_words_and_by_the_api(read):
    (mark,) = read("sout", "team/marks.json").json()
    assert (mark["kind"], mark["province"], mark["tone"], mark["text"]) == (
        "march",
        3,
        "team",
        "WEST",
    )
    assert "IA-1 moves to" in read("sout", "team/").text
    mates = read("sout", "team/", "/api/v1/games").json()["mates"]
    drafts = {mate["kingdom"]: [each["text"] for each in mate["draft"]] for mate in mates}
    assert drafts == {"HILL": [], "WEST": [MARCH]}
    assert read("east", "team/marks.json").json() == []
    assert read("west", "team/marks.json").json() == []


def test_a_draft_begins_with_its_marches_and_attacks(read, team_game):
    write(team_game, "WEST", "WEST-1 Actively Rule\nIntent to Raid 5")
    page = read("sout", "team/").text
    assert page.index("Intent to raid") < page.index("Actively rule")


def card(read, kingdom):
    return read("west", "team/").text.split(f'id="mate-{kingdom}"')[1].split("</section>")[0]


def test_the_page_says_who_will_answer_a_request(read, team_game):
    assert "answers your requests" in card(read, "HILL")
    assert "Make a request" in card(read, "HILL")

    team_game.seats.filter(kingdom="SOUT").update(away=True, away_until=5)
    assert "answers no request" in card(read, "SOUT")
    assert "Make a request" not in card(read, "SOUT")


def test_a_team_mate_is_not_called_the_computer_while_attendance_is_veiled(read, team_game):
    team_game.anonymous = True
    team_game.save()
    team_game.seats.filter(kingdom="EAST").update(away=True, on_holiday=True)
    assert "No orders are saved" in card(read, "SOUT")


def test_the_page_leads_to_the_standings_for_which_a_phones_bar_has_no_room(read, team_game):
    assert "/standings/" in read("west", "team/").text.split("<main")[1]


def test_an_order_that_will_be_refused_is_no_part_of_a_draft(read, team_game):
    write(team_game, "WEST", "IA-4 Move to Province 9")
    assert read("sout", "team/marks.json").json() == []


def test_whoever_has_left_the_team_sees_nothing_more(read, team_game):
    team_game.seats.filter(kingdom="SOUT").update(fallen=True)
    assert statuses(read, "sout") == {200}  # conquered, and still to win or lose with it

    team_game.seats.filter(kingdom="SOUT").update(abdicated=True)
    assert statuses(read, "sout") == {404}
    assert read("sout", "team/marks.json").status_code == 404

    vacate(team_game, "SOUT", Tenure.Ending.RESIGNED)
    assert statuses(read, "sout") == {404}


def test_team_mates_are_named_unless_the_game_is_anonymous(read, team_game):
    assert ">west<" in read("sout", "team/").text
    team_game.anonymous = True
    team_game.save()
    assert ">west<" not in (page := read("sout", "team/").text)
    assert "A player" in page
