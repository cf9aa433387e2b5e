"""Dealing teams, sitting in them, and winning together."""

import pytest
from django.core.management import CommandError, call_command

from engine.scenarios import default_scenario
from games.gm_actions import offer_kingdoms
from games.joining import enter_draw, seats_open_to, stand_by, take_seat
from games.models import Game, Notice, Tenure
from games.refusal import Refusal
from games.seating import leave, seat_player, vacate
from games.teams import kingdoms_by_team, team_results, winner_of
from kingdoms.storage import view_of
from tests.support.games import MARCHES, account, form, run, seat, start
from turns.ending import end_game
from turns.neighbourhood import neighbourhood
from turns.starting import begin_game
from turns.team_dealing import deal_teams, fair_teams, set_teams

pytestmark = pytest.mark.django_db

SIDES = [["SOUT", "WEST"], ["EAST", "HILL"]]


def conquer(game, kingdom):
    game.seats.filter(kingdom=kingdom).update(fallen=True)


@pytest.mark.parametrize(
    ("heart", "count", "size"), [("AQUI", 2, 3), ("TURA", 2, 4), ("STYG", 3, 4)]
)
def test_teams_are_of_one_size_and_about_one_strength(heart, count, size):
    scenario = default_scenario()
    kingdoms = neighbourhood(scenario, heart, count * size)
    teams = fair_teams(scenario, kingdoms, count)

    assert sorted(code for team in teams for code in team) == sorted(kingdoms)
    assert [len(team) for team in teams] == [size] * count
    land = [sum(len(scenario.homelands[code]) for code in team) for team in teams]
    assert max(land) <= 1.5 * min(land)


def test_neighbours_are_dealt_together():
    teams = fair_teams(default_scenario(), ["VANA", "KHIT", "ASGA", "KUSA"], 2)
    assert teams == [["ASGA", "VANA"], ["KHIT", "KUSA"]]


def test_only_the_lobbys_seats_are_dealt_and_the_engine_is_told():
    game = form(teams=2)
    game.seats.exclude(kingdom__in=["WEST", "EAST"]).update(in_lobby=False)
    deal_teams(game)
    begin_game(game)

    assert kingdoms_by_team(game) == [["EAST"], ["WEST"]]
    assert view_of(game, "WEST").teams == (("EAST",), ("WEST",))
    with pytest.raises(Refusal, match="fixed"):
        deal_teams(game)


@pytest.mark.parametrize(
    ("teams", "words"),
    [
        ([["WEST"], ["WEST"]], "named twice"),
        ([["WEST"], ["VALE"]], "can be played"),
        ([["WEST"], []], "at least one"),
        ([["EAST"], ["HILL"]], "has a player"),
    ],
)
def test_bad_teams_are_refused_and_change_nothing(teams, words):
    game = form(teams=2)
    take_seat(game, "WEST", account("ann"))
    before = kingdoms_by_team(game)
    with pytest.raises(Refusal, match=words):
        set_teams(game, teams)
    assert kingdoms_by_team(game) == before


def test_sides_may_be_changed_before_the_start():
    set_teams(game := form(), SIDES)
    take_seat(game, "WEST", account("ann"))
    assert take_seat(game, "EAST", account("ann")).team == 2


@pytest.mark.parametrize("seed", "abcdef")
def test_a_draw_keeps_the_teams_even_whatever_is_wished(seed):
    set_teams(game := form(allotment=Game.Allotment.DRAW, seed=seed), SIDES)
    for name in ("ann", "bob"):
        enter_draw(game, account(name), ["WEST", "SOUT"])
    begin_game(game)

    assert sorted(each.team for each in game.seats.held()) == [1, 2]
    assert seat(game, "WEST").player


def test_a_conquered_player_may_return_only_to_their_own_team():
    game, west = start(("WEST",), sides=SIDES), account("west")
    conquer(game, "WEST")

    assert [each.kingdom for each in seats_open_to(game, west)] == ["SOUT"]
    with pytest.raises(Refusal, match="another team"):
        take_seat(game, "EAST", west)
    assert take_seat(game, "SOUT", west).team == 1


def test_not_even_the_gm_can_seat_someone_who_has_left_on_another_team():
    game, west = start(sides=SIDES), account("west")
    leave(game, west)
    for kingdom in ("HILL", "EAST"):
        with pytest.raises(Refusal, match="another team"):
            seat_player(game, kingdom, west, account("gm"), replace=True)

    assert seat(game, "EAST").player == account("east")
    assert seat_player(game, "SOUT", west, account("gm")).team == 1


def test_a_kingdom_in_no_team_is_the_computers_for_good():
    game = start(("WEST",), sides=[["WEST", "SOUT"]])
    offer_kingdoms(game, ["SOUT", "EAST"], account("gm"))

    assert [each.kingdom for each in game.seats.free()] == ["SOUT"]
    for taking in (take_seat, seat_player):
        with pytest.raises(Refusal, match="in no team"):
            taking(game, "EAST", account("ann"))


def test_a_standby_who_has_had_a_side_hears_only_of_its_seats():
    game = start(sides=SIDES)
    conquer(game, "WEST")
    for name in ("west", "ann"):
        stand_by(game, account(name))
    vacate(game, "EAST", Tenure.Ending.RESIGNED)

    called = {each.user.username for each in Notice.objects.all() if "On offer" in each.text}
    assert called == {"ann"}


@pytest.mark.parametrize("by_the_gm", [False, True])
def test_the_team_with_the_best_mean_wins_and_is_named(client, by_the_gm):
    game = start(sides=SIDES, listed=True, ice_age_earliest=2, ice_age_latest=2)
    run(game, 1 if by_the_gm else 2)
    if by_the_gm:
        end_game(game, 2, account("gm"))
        game.refresh_from_db()

    ratings = {row["kingdom"]: row["rating"] for row in game.standings}
    means = {
        name: sum(map(ratings.get, side)) / 2
        for name, side in zip(("the Lions", "the Serpents"), SIDES, strict=True)
    }
    assert {each.name: each.rating for each in team_results(game.standings)} == means
    winner = winner_of(game)
    assert means[winner] == max(means.values())
    assert f"with {winner} in first place" in account("west").notices.latest("pk").text
    for page in ("", "record/"):
        assert f"with {winner} in first place" in client.get(f"/games/{game.pk}/{page}").text
    assert f"first place to {winner}" in client.get(f"/games/{game.pk}/record/time-lapse/").text
    for page in ("finished", f"{game.pk}/standings"):
        assert winner.title() in client.get(f"/games/{page}/").text


def test_a_lone_team_is_ranked_against_the_computer():
    game = start(("WEST",), sides=[["WEST", "SOUT"]])
    end_game(game, 1, account("gm"))
    game.refresh_from_db()
    assert {each.name for each in team_results(game.standings)} == {"the Lions", "the computer"}


def test_newgame_makes_teams_and_seats_nobody_outside_them():
    words = ["newgame", "Sides", "--scenario", MARCHES, "--team", "west,sout", "--team", "EAST"]
    with pytest.raises(CommandError, match="in no team"):
        call_command(*words, "--seat", "HILL=ann")
    assert not Game.objects.exists()

    call_command(*words, "--seat", "WEST=ann")
    assert kingdoms_by_team(Game.objects.get()) == [["SOUT", "WEST"], ["EAST"]]


def test_the_console_makes_a_team_game_and_rearranges_it(admin_client):
    typed = {"name": "Sides", "level": "normal", "time_zone": "UTC", "missed_turns_allowed": 3}
    typed |= {"allotment": "pick", "contact": "open", "scenario_folder": MARCHES, "teams": 2}
    refused = admin_client.post("/admin/games/game/add/", typed | {"team_size": 3})
    assert "a team can have 2" in refused.text

    admin_client.post("/admin/games/game/add/", typed | {"team_size": 2})
    game = Game.objects.get()
    assert [len(team) for team in kingdoms_by_team(game)] == [2, 2]

    chosen = {"turn": 0, "team_WEST": 1, "team_EAST": 1, "team_HILL": 4}
    admin_client.post(f"/admin/games/game/{game.pk}/do/teams/", chosen)
    assert kingdoms_by_team(game) == [["EAST", "WEST"], ["HILL"]]
    assert not seat(game, "SOUT").in_lobby


def test_the_games_page_and_card_show_the_sides(client):
    set_teams(game := form(), SIDES)
    client.force_login(account("ann"))
    page = client.get(f"/games/{game.pk}/").text

    marks = ("The Lions", 'value="WEST"', "The Serpents", 'value="EAST"')
    assert sorted(marks, key=page.index) == list(marks)
    assert "2 teams" in page
    assert "2 teams" in client.get("/games/").text


@pytest.mark.parametrize("turns", [1, 2])
def test_teams_and_options_survive_export_and_the_game_verifies(tmp_path, turns):
    options = {"least_share": 70, "ice_age_earliest": 2, "ice_age_latest": 2}
    game, file = start(sides=SIDES, organiser=account("east"), **options), tmp_path / "game"
    run(game, turns)
    call_command("export", game.pk, file)
    call_command("verify", file)
    call_command("import", file, "--seat", "EAST=ann")

    copy = Game.objects.latest("pk")
    assert (copy.teams, copy.least_share, copy.organiser) == (2, 70, account("ann"))
    assert kingdoms_by_team(copy) == SIDES
    assert copy.standings == game.standings
