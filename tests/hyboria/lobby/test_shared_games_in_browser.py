from datetime import timedelta

from games.models import Game
from kingdoms.storage import tuning_of
from tests.support import browser
from tests.support.browser import PHONE
from tests.support.games import PASSWORD, account, form, run, seat, start
from turns.auto_start import start_due_games
from turns.taking_back import ask_to_take_back


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sees(page, text):
    page.get_by_text(text).first.wait_for()
    browser.assert_accessible(page)


def test_an_organiser_invites_a_friend_who_has_no_account_and_their_game_starts(
    page, new_page, sign_in
):
    sign_in(page, account("conan"))
    page.goto("/games/")
    sees(page, "No game is gathering players")
    follow(page, "Open a game")
    sees(page, "The game’s name")
    page.get_by_label("The game’s name").fill("Thursday club")
    page.get_by_label("Players", exact=True).fill("2")
    press(page, "Open the game")
    sees(page, "Choose your kingdom")
    page.get_by_role("button", name="Take").first.click()

    friend = new_page(viewport=PHONE)
    friend.goto(page.get_by_label("Invitation link").input_value())
    follow(friend, "Sign up to join")
    friend.get_by_label("Name").fill("valeria")
    friend.get_by_label("Password").fill(PASSWORD)
    press(friend, "Sign up")
    sees(friend, "Choose your kingdom")
    friend.get_by_role("button", name="Take").click()
    friend.get_by_text("You will rule").wait_for()
    start_due_games()
    follow(friend, "My games")
    press(friend, "Make my calendar feed")
    sees(friend, "Awaiting your orders")

    game = Game.objects.get()
    assert (game.contact, game.listed, game.seats.held().count()) == ("open", False, 2)
    assert tuning_of(game).calendar.ice_age == (18, 22)


def test_a_player_finds_a_draw_in_the_lobby_and_ranks_two_wishes(new_page, sign_in):
    game, page = form(allotment="draw", anonymous=True), new_page(viewport=PHONE)
    sign_in(page, account("valeria"))
    page.goto("/games/")
    sees(page, "Kingdoms by draw")
    page.get_by_role("link", name="The Marches").click()
    page.get_by_label("1st wish").select_option("HILL")
    page.get_by_label("2nd wish").select_option("WEST")
    press(page, "Enter the draw")
    sees(page, "You are in the draw")
    assert game.candidates.get().wishes == ["HILL", "WEST"]


def test_a_player_agrees_to_a_take_back_goes_away_resigns_and_leaves(page, sign_in):
    game = start(interval=timedelta(days=2), house_rules="Keep your word.")
    run(game)
    ask_to_take_back(game, 2, account("gm"))
    sign_in(page, account("west"))
    page.goto(f"/games/{game.pk}/")
    sees(page, "The GM asks to take back turn 1")
    follow(page, "Give your answer")
    sees(page, "needs everyone’s consent")
    press(page, "I agree")
    follow(page, "Game")
    page.get_by_label("Going away?").select_option("3")
    press(page, "Hand over")
    page.get_by_text("hands the kingdom back after turn 4").wait_for()
    press(page, "Take back the reins")
    follow(page, "Resign")
    sees(page, "This cannot be undone")
    press(page, "Resign")
    page.get_by_text("You rule no kingdom yet").wait_for()
    assert seat(game, "WEST").player is None

    page.goto("/accounts/")
    follow(page, "Delete your account")
    page.get_by_label("Your password").fill(PASSWORD)
    sees(page, "deleted for good")
    press(page, "Delete my account")
    page.get_by_text("Your account is deleted").wait_for()
