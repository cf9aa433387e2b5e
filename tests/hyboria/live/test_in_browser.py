"""Live pages in Chromium, where one player acts and another's page follows."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import deadlines
from games.joining import take_seat
from games.letters import writing
from games.letters.unread import count_unread
from games.motions import MotionKind
from hyboria.letters.inbox import inbox_of
from orders.sheets import load_sheet
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import account, form, player, run, seat, start
from tests.support.sheet_page import find, line, press
from tests.support.sheets import saved
from turns.starting import begin_game
from turns.voting import propose

QUICK = timedelta(minutes=10)
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Counts polls as they are made, and lets a test wait until the last has been dealt with.
COUNT_POLLS = """
  window.polls = 0;
  const real = fetch;
  window.fetch = (address, options) => {
    polls += String(address).includes("/live/?");
    return window.down ? Promise.reject(new TypeError("down")) : real(address, options);
  };
"""


@pytest.fixture(autouse=True)
def patient_expectations():
    expect.set_options(timeout=20_000)
    yield
    expect.set_options(timeout=None)


@pytest.fixture
def game(transactional_db):
    return start(contact="open", interval=QUICK, listed=True)


@pytest.fixture
def visit(new_page, sign_in):
    def open_page(user, address, **options):
        page = new_page(**options)
        if user:
            sign_in(page, user)
        page.goto(address)
        return page

    return open_page


def at(visit, game, kingdom, page="", **options):
    return visit(player(game, kingdom), f"/games/{game.pk}/{page}", **options)


def send(game, text):
    writing.send(inbox_of(seat(game, "EAST")), seat(game, "WEST"), text)


def test_a_letter_appears_while_the_answer_is_being_typed(game, visit):
    for number in range(8):
        send(game, f"An old letter, number {number}")
    west = at(visit, game, "WEST", "letters/with/EAST/", viewport=PHONE)
    east = at(visit, game, "EAST", "letters/with/WEST/")
    draft = west.locator("#compose textarea")
    draft.fill("I accept your terms")
    draft.evaluate("(it) => { it.scrollIntoView({block: 'center'}); it.setSelectionRange(2, 8) }")
    place = draft.bounding_box()["y"]

    east.locator("#compose textarea").fill("One more <b>thing</b>")
    press(east, "Send")

    letter = west.locator("article", has_text="One more <b>thing</b>")
    expect(letter).to_be_attached()
    expect(west.locator("#live-said")).to_contain_text("Letters: 1 new.")
    assert draft.bounding_box()["y"] == pytest.approx(place, abs=1)
    west.keyboard.type("refuse")
    expect(draft).to_have_value("I refuse your terms")
    assert count_unread(seat(game, "WEST")) == 1, "It has not been on the screen"

    letter.scroll_into_view_if_needed()
    expect(west.locator("#game-bar .badge")).to_have_count(0)
    assert count_unread(seat(game, "WEST")) == 0
    expect(letter).to_contain_text("New")
    press(west, "Send")
    expect(east.locator("article").first).to_contain_text("I refuse your terms")


def test_the_table_shows_who_is_ready_and_leads_to_the_new_report(game, visit):
    west, east = at(visit, game, "WEST", "map/", viewport=PHONE), at(visit, game, "EAST", "sheet/")
    expect(west.locator("#table-clock")).to_contain_text(re.compile(r"in \d+:\d\d"))

    press(east, "Ready")
    expect(west.locator("#who-is-ready")).to_contain_text("1 of 2 ready · waiting for you")
    run(game)

    expect(west.locator("#live-said")).to_contain_text("Turn 1 has run.")
    assert_accessible(west)
    west.get_by_role("link", name="Read the new report").click()
    expect(west.get_by_role("link", name="Give orders for turn 2")).to_be_visible()


def test_a_turn_that_runs_leaves_the_sheet_as_it_was_typed(game, visit):
    west = at(visit, game, "WEST", "sheet/")
    army = line(west, "Imperial army 1")
    find(army, "3", "Move to province")
    saved(west)
    field = army.get_by_role("combobox", name="Move to province", exact=True)
    field.fill("Thorn")

    run(game)

    expect(west.locator("#live-news")).to_contain_text("Turn 1 has run.")
    expect(field).to_be_focused()
    expect(field).to_have_value("Thorn")
    assert load_sheet(seat(game, "WEST"), 1).orders


def test_a_reader_stays_with_their_report_and_is_offered_the_next(game, visit):
    west = at(visit, game, "WEST", "report/", viewport=PHONE)
    reading = west.locator(".report-lead")
    reading.evaluate("(it) => it.scrollIntoView()")
    place, title = reading.bounding_box()["y"], west.locator("h1").inner_text()

    run(game)

    expect(west.locator("#later-report")).to_contain_text("This is a past report.")
    expect(west.get_by_role("link", name="Read the new report")).to_be_in_viewport()
    expect(west.locator("#game-bar [aria-current]")).to_have_text("Report")
    assert west.locator("h1").inner_text() == title
    assert reading.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_a_forming_game_fills_and_starts(transactional_db, visit):
    game = form(interval=QUICK)
    take_seat(game, "WEST", account("west"))
    west, east = at(visit, game, "WEST"), visit(account("east"), f"/games/{game.pk}/")
    last = west.locator(".thrones button[value=SOUT]")
    last.focus()

    east.locator(".thrones button[value=EAST]").click()
    expect(west.locator("table.players")).to_contain_text("east")
    expect(west.locator(".thrones button[value=EAST]")).to_have_count(0)
    expect(last).to_be_focused()
    begin_game(game)

    expect(west.locator("#live-news")).to_contain_text("The game has begun.")
    expect(west.locator("#game-bar")).to_contain_text("Turn 1")
    expect(west.locator("#your-seat")).to_contain_text("You rule Westmark")
    assert_accessible(west)


def test_a_changed_deadline_leaves_a_begun_form_and_an_open_fold_alone(game, visit):
    west, onlooker = at(visit, game, "WEST"), visit(None, f"/games/{game.pk}/")
    west.locator("#turns").select_option("3")
    west.get_by_text("The game’s log").click()
    west.locator("[data-push-prompt]").evaluate("(it) => it.hidden = false")  # as app.js would

    deadlines.pause(game, 1, "Supper.", None)

    for page in (west, onlooker):
        expect(page.locator(".lede")).to_contain_text("Turn 1 is paused. Supper.")
    expect(west.locator("#live-said")).to_contain_text("The game is paused.")
    expect(west.locator(".log").get_by_text("The game is paused. Supper.")).to_be_visible()
    expect(west.locator("#turns")).to_have_value("3")
    expect(west.locator("[data-push-prompt]")).to_be_visible()
    deadlines.resume(game, 1, None)
    deadlines.set_deadline(game, 1, timezone.now() + timedelta(minutes=30), None)
    expect(west.locator("#game-bar time")).to_have_text(re.compile(r"in (29|30):\d\d"))


def test_a_new_vote_appears_in_a_live_part_of_a_live_page(game, visit):
    page = at(visit, game, "EAST", "")
    propose(seat(game, "WEST"), 1, MotionKind.PAUSE)
    expect(page.locator("#vote-banner")).to_be_visible()
    expect(page.get_by_role("button", name="Vote for")).to_be_visible()


def test_my_games_and_notices_follow_a_turn(game, visit):
    west = player(game, "WEST")
    games, notices = visit(west, "/games/mine/"), visit(west, "/notices/")
    run(game)
    expect(games.locator("#my-games")).to_contain_text("Turn 2")
    expect(notices.locator("article").first).to_contain_text("Your report of turn 1 is ready.")
    expect(games.locator("#notices-link .badge")).to_have_count(0)
    assert not west.notices.filter(read_at=None)


@pytest.fixture
def stopped(game, page, sign_in):
    """WEST's page, on which time passes only when the test says so."""
    sign_in(page, player(game, "WEST"))
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.add_init_script(COUNT_POLLS)
    page.goto(f"/games/{game.pk}/")
    return page


def test_a_hidden_tab_rests_and_catches_up(game, stopped):
    stopped.evaluate(HIDE, True)
    run(game)
    stopped.clock.run_for(600_000)
    assert stopped.evaluate("polls") == 0
    stopped.evaluate(HIDE, False)
    expect(stopped.locator("#live-news")).to_contain_text("Turn 1 has run.")


def test_a_lost_connection_is_tried_less_and_less_and_nothing_is_missed(game, stopped):
    stopped.evaluate("window.down = true")
    run(game)
    stopped.clock.run_for(300_000)
    assert 5 <= stopped.evaluate("polls") <= 10  # of 200, at the usual pace
    expect(stopped.locator("#connection-lost")).to_be_hidden()
    expect(stopped.locator("#live-unanswered")).to_be_in_viewport()
    stopped.evaluate("window.down = false; dispatchEvent(new Event('online'))")
    expect(stopped.locator("#live-news")).to_contain_text("Turn 1 has run.")
    expect(stopped.locator("#live-unanswered")).to_be_hidden()


def test_a_page_that_is_signed_out_stays_as_it_is_until_its_reader_is_back(game, visit, sign_in):
    west = at(visit, game, "WEST")
    west.context.clear_cookies()
    run(game)
    expect(west.locator("#live-lost")).to_be_in_viewport()
    expect(west.locator("#your-seat")).to_contain_text("You rule Westmark")
    sign_in(west, player(game, "WEST"))
    west.locator("h1").click()
    expect(west.locator("#live-news")).to_contain_text("Turn 1 has run.")
    expect(west.locator("#live-lost")).to_be_hidden()
