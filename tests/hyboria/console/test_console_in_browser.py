from games.models import Game
from kingdoms.storage import scenario_of
from kingdoms.storage.world import load_world
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import MARCHES, account, seat, start


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_host_starts_a_game_seats_a_player_and_runs_a_turn(page, sign_in):
    account("valeria")
    page.context.grant_permissions(["clipboard-write"])
    sign_in(page, account("host", is_staff=True, is_superuser=True))

    page.goto("/admin/games/game/add/")
    page.get_by_label("Name").fill("Border War")
    page.get_by_label("Or its folder").fill(str(MARCHES))
    page.get_by_label("Time for each turn").select_option(label="3 days")
    press(page, "Save")
    page.get_by_label("(WEST)").fill("valeria")
    press(page, "Seat players")
    press(page, "Start the game")
    page.get_by_text("This cannot be undone.").wait_for()
    press(page, "Start the game")
    press(page, "Run turn")
    page.get_by_text("A caretaker will act instead.").wait_for()
    press(page, "Run turn")
    page.get_by_text("Turn 1 has been run.").wait_for()

    game = Game.objects.get()
    assert (game.current_turn().number, seat(game, "WEST").missed_in_a_row) == (2, 1)
    press(page, "Copy")
    page.get_by_role("button", name="Copied").wait_for()
    page.set_viewport_size(PHONE)
    assert_accessible(page)


def test_a_gm_finds_a_province_by_name_and_gives_it_away(game, page, sign_in):
    start()  # a newer game, which the tables must not stray to
    place = scenario_of(game).place(4)
    sign_in(page, account("gm"))
    page.goto(f"/admin/games/game/{game.pk}/change/")

    page.locator("#nav-sidebar").get_by_role("link", name="Provinces").click()
    page.get_by_label("Search", exact=True).fill(place.partition(" (")[0])
    press(page, "Search")
    page.get_by_role("link", name=place).click()
    page.get_by_label("Owner").select_option("EAST")
    press(page, "Save")

    page.get_by_text("was changed successfully").wait_for()
    assert load_world(game).provinces[4].owner == "EAST"
