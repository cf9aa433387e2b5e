import pytest
from playwright.sync_api import expect

from kingdoms.reporting.maps import shipped_land
from tests.support.browser import PHONE, assert_accessible
from tests.support.games import account, player, run, write
from tests.support.sheet_page import DESKTOP, orders
from tests.support.sheets import come_to_battle, saved
from tests.support.war_table import HEART, Hand
from tests.support.written import read_orders
from turns.starting import start_solo_game

TARANTIA, VENARIUM, TOR = 1, 283, 114
WHOLE_TURN = """Intent to Invade 283
IA-1 Move to Province 2
IA-2 Move to Province 2
AQUI-10 Spy 283 Military
AQUI-5 Bless 1
2 Troops type 1 Raised
Offer NEME: truce for 4 turns"""


@pytest.fixture
def take_seat(transactional_db, new_page, sign_in):
    def open_table(game, kingdom="WEST", *, by_touch=True):
        page = new_page(viewport=PHONE if by_touch else DESKTOP, has_touch=by_touch)
        page.set_default_navigation_timeout(90_000)
        sign_in(page, player(game, kingdom))
        page.goto(f"/games/{game.pk}/map/")
        return page, Hand(page, by_touch=by_touch)

    return open_table


def button(within, name):
    return within.get_by_role("button", name=name).first


@pytest.mark.parametrize("by_touch", [True, False], ids=["phone", "desktop"])
def test_a_whole_turn_is_given_on_the_map_in_twenty_touches(take_seat, by_touch):
    game = start_solo_game(account("conan"), "AQUI", seed="a whole turn")
    assert shipped_land().address  # drawing the world is slow, so no request should wait for it
    page, hand = take_seat(game, "AQUI", by_touch=by_touch)
    panel = page.locator("#province")

    def visit(province):
        hand.province(province)
        panel.locator(f"[data-province='{province}']").wait_for()

    visit(VENARIUM)
    hand.press(button(panel.locator("#act-spy-on-garrison"), "Spy"))
    hand.press(panel.locator("#act-invade summary"))
    hand.press(panel.locator("#act-invade [value=IA-2]"))
    hand.press(button(panel, "Invade Venarium next turn"))
    visit(TARANTIA)
    hand.press(button(panel, "Bless"))
    hand.press(panel.locator("#act-raise summary"))
    hand.press(panel.locator("#raise-1-2"))
    visit(TOR)
    hand.press(button(panel, "truce"))
    saved(page)

    assert orders(game, "AQUI") == sorted(map(str, read_orders(WHOLE_TURN)))
    for kind, count in {
        "march": 2,
        "intent": 1,
        "mission": 1,
        "spell": 1,
        "recruit": 1,
        "envoy": 1,
    }.items():
        expect(page.locator(f"[data-mark-kind={kind}]:not([data-tone=pending])")).to_have_count(
            count
        )
    assert_accessible(page)

    hand.press(button(page, "Run turn"))
    assert hand.touches <= 20
    page.wait_for_url("**/report/")
    page.goto(f"/games/{game.pk}/map/#wars")
    for army in ("IA-1", "IA-2"):
        expect(page.locator(f"#wars [name=armies][value={army}]")).to_be_checked()


def test_an_army_is_sent_by_touch_even_offline_and_its_mark_takes_the_order_back(
    take_seat, game, offline
):
    page, hand = take_seat(game)
    march = page.locator("[data-mark-kind=march]")

    offline(page, True)
    hand.mark("token-IA-1")
    expect(page.locator("#table-hint")).to_contain_text("Touch a lit province")
    hand.province(4)
    expect(march).to_have_attribute("data-tone", "pending")
    offline(page, False)
    assert orders(game) == ["IA-1 Move to Province 4"]

    hand.mark("c-IA-1")
    hand.press(button(page, "Stay"))
    expect(march).to_have_count(0)
    saved(page)
    assert orders(game) == []

    hand.press(page.locator("#undo"))
    expect(march).to_have_count(1)
    hand.press(button(page.locator("#c-IA-1"), "Pick on the map"))
    expect(page.locator("#table-hint")).to_contain_text("touch a lit province")
    hand.province(3)
    saved(page)
    assert orders(game) == ["IA-1 Move to Province 3"]


def test_next_goes_from_an_error_to_a_battle_whose_form_is_fetched(take_seat, game):
    come_to_battle(game)
    write(game, "WEST", "WEST-1 Spy 999 Military", ready=False)
    page, hand = take_seat(game)

    hand.press(button(page, "Next"))
    expect(page.locator(".opened")).to_have_id("c-WEST-1")
    hand.press(button(page, "Next"))
    hand.press(button(page, "Commander’s proposal"))
    page.locator(".ground .piece").first.wait_for()
    saved(page)

    assert any(order.startswith("Battle") for order in orders(game))
    expect(page.locator("#said")).to_contain_text("drawn up")
    panes, said, foot = (
        page.locator(it).bounding_box() for it in ("#panes", "#said", ".table-bar")
    )
    assert round(panes["y"] + panes["height"]) <= round(said["y"])
    assert round(said["y"] + said["height"]) <= round(foot["y"])
    assert_accessible(page)


def test_a_court_that_is_opened_while_an_order_is_on_its_way_comes_to_show_it(take_seat, game):
    page, hand = take_seat(game)
    saves = []
    page.route("**/sheet/save/*", lambda route: saves.append(route), times=1)
    hand.province(1)
    hand.press(button(page.locator("#province"), "Bless"))
    hand.press(page.get_by_role("link", name="Court"))
    expect(page.locator("#c-WEST-1")).to_be_visible()
    blessing = page.locator("#characters option[value=bless]:checked")
    expect(blessing).to_have_count(0)

    saves[0].continue_()
    expect(blessing).to_have_count(1)
    expect(page.locator("#defence form")).to_have_count(0)


def test_a_pane_that_could_not_be_fetched_comes_when_the_connection_does(take_seat, game, offline):
    page, hand = take_seat(game)
    offline(page, True)
    hand.press(page.get_by_role("link", name="Court"))
    expect(page.locator("#said")).to_contain_text("cannot be loaded")

    offline(page, False)
    page.locator("#c-WEST-1-kind").select_option("actively-rule")
    saved(page)
    assert orders(game) == ["WEST-1 Actively Rule"]


def test_a_pane_whose_request_is_never_answered_says_so_and_its_tab_tries_again(take_seat, game):
    page, hand = take_seat(game)
    court = page.locator("[data-section=characters]")
    placeholder = "(it) => getComputedStyle(it, '::before').content"
    page.route(f"**{page.locator('#sheet').get_attribute('data-lines')}", lambda _: None, times=1)
    page.evaluate("void (AbortSignal.timeout = () => (self.wait = new AbortController()).signal)")
    hand.press(page.get_by_role("link", name="Court"))
    assert "Fetching" in court.evaluate(placeholder)

    page.evaluate("wait.abort()")
    expect(page.locator("#said")).to_contain_text("cannot be loaded")
    assert "Press the tab to try again" in court.evaluate(placeholder)
    page.unroute_all()
    hand.press(page.get_by_role("link", name="Court"))
    expect(page.locator("#c-WEST-1")).to_be_visible()


def test_a_finger_that_wanders_a_little_still_touches_a_province(take_seat, game):
    page, _ = take_seat(game)
    x, y = page.evaluate(HEART, 4)
    screen = page.context.new_cdp_session(page)

    for kind, points in [
        ("touchStart", [{"x": x, "y": y}]),
        ("touchMove", [{"x": x + 9, "y": y}]),
        ("touchEnd", []),
    ]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    expect(page.locator("#province [data-province='4']")).to_be_visible()


def test_the_menu_of_declarations_has_room_until_one_is_chosen(take_seat, game):
    page, hand = take_seat(game)
    hand.press(page.get_by_role("link", name="Declare"))
    hand.press(page.locator("#menu summary"))
    expect(page.locator("#sheet")).to_have_attribute("data-size", "tall")

    hand.press(page.locator("#add-gift"))
    expect(page.locator("#sheet")).to_have_attribute("data-size", "short")
    saved(page)
    expect(page.locator(".opened")).to_have_attribute("data-name", "Gift")
    expect(page.locator(".opened select").first).to_be_in_viewport()


def test_a_harmless_refusal_goes_when_the_player_moves_on(take_seat, game):
    run(game)
    page, hand = take_seat(game)
    hand.press(button(page, "Repeat last turn"))
    expect(page.locator("#trouble")).to_contain_text("none to repeat")

    hand.press(button(page, "Next"))
    expect(page.locator("#trouble")).to_be_hidden()
