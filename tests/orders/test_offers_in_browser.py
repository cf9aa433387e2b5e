from playwright.sync_api import expect

from engine.world.bargains import Answer, Bargain, GiftPledge, TrucePledge, Verdict
from engine.world.speech import Ground, GroundKind, Regard
from engine.world.terms import Rating
from tests.support.bargaining import run_with_rulers
from tests.support.browser import PHONE, assert_accessible
from tests.support.sheet_page import find, line, orders, press
from tests.support.sheets import saved, spare_the_courts

PRICE = Bargain(
    proposer="EAST", court="WEST", gives=(TrucePledge(6),), asks=(GiftPledge(Rating.GOOD),)
)
COUNTER = Answer(
    to="WEST",
    verdict=Verdict.COUNTER,
    ground=Ground(kind=GroundKind.TOO_LITTLE),
    counter=PRICE,
    regard=Regard.COLD,
)


def test_a_player_bargains_for_a_truce_and_is_warned_before_breaking_it(solo_game, sit):
    game = solo_game
    spare_the_courts(game)
    page = sit(game, viewport=PHONE)
    line(page, "Make an offer").get_by_label("Court").select_option(label="Eastmark")
    offer = line(page, "Offer to Eastmark")
    offer.get_by_label("You give, pledge 1", exact=True).select_option(label="A truce")
    offer.get_by_label("You give, pledge 1: how long").select_option(label="Six turns")
    saved(page)
    assert orders(game) == ["Offer EAST: truce for 6 turns"]
    assert_accessible(page)

    run_with_rulers(game, EAST={"answers": (COUNTER,)})
    page.goto(f"/games/{game.pk}/report/")
    page.get_by_role("link", name="Eastmark asked for other terms").click()
    expect(page.locator(".speech")).to_be_visible()
    expect(page.get_by_text("would agree to these terms: a truce for six turns")).to_be_visible()
    page.get_by_role("link", name="Answer it").click()

    counter = line(page, "Counter-offer from Eastmark")
    counter.get_by_role("button", name="Accept").dblclick()
    expect(page.locator("#said")).to_contain_text("Written: “Good Gift to Eastmark (EAST)”.")
    accepted = ["Accept Offer from EAST", "Good Gift to EAST"]
    assert orders(game) == accepted
    assert_accessible(page)
    page.locator("#undo").click()
    expect(counter.get_by_role("button", name="Accept", pressed=False)).to_be_visible()
    assert orders(game) == []
    counter.get_by_role("button", name="Accept").press("Enter")
    expect(counter.get_by_role("button", name="Accept", pressed=True)).to_be_focused()
    assert orders(game) == accepted

    run_with_rulers(game)
    page.goto(f"/games/{game.pk}/sheet/")
    expect(line(page, "Promises with Eastmark")).to_contain_text("to the end of turn 7")
    find(line(page, "Intent to invade"), "Thornfield")
    expect(line(page, "Intent to invade")).to_contain_text("breaks your promise to Eastmark")
    press(line(page, "Promises with Eastmark"), "Keep your word")
    expect(page.locator("#said")).to_contain_text("Taken off: “Intent to Invade Thornfield (5)”.")
    assert orders(game) == []
    page.locator("#undo").click()
    expect(line(page, "Intent to invade")).to_contain_text("breaks your promise to Eastmark")
    assert orders(game) == ["Intent to Invade 5"]


def test_an_offer_is_written_by_keyboard_and_an_ally_is_called_to_arms(game, sit):
    page = sit(game)
    page.goto(f"/games/{game.pk}/kingdoms/SOUT/")
    page.get_by_role("link", name="Make an offer").click()
    gives = page.get_by_label("You give, pledge 1", exact=True)
    gives.press("ArrowDown")
    expect(page.get_by_label("You give, pledge 1: how large")).to_be_visible()
    expect(gives).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    saved(page)
    assert orders(game) == ["Offer SOUT: Adequate gift"]

    ally = line(page, "Your ally, Southmark")
    ally.get_by_role("switch", name="Share what you see").press("Space")
    expect(ally.get_by_role("switch")).to_be_checked()
    ally.get_by_label("Against").select_option(label="Hillmark")
    press(ally, "Call to arms")
    expect(page.get_by_label("You ask, pledge 1: by when")).to_be_visible()
    assert orders(game) == [
        "Offer SOUT: Adequate gift in return for war on HILL by turn 5",
        "Share Intelligence with SOUT",
    ]
    press(line(page, "Offer to Southmark"), "Remove")
    expect(page.get_by_label("You ask, pledge 1: by when")).to_be_hidden()
    assert orders(game) == ["Share Intelligence with SOUT"]
