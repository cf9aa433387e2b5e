from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from battles.views.sandbox import BATTLES
from tests.support.browser import PHONE, assert_accessible

ARMIES = {"attacker": "12 mammoths", "defender": "4 militia"}


@pytest.fixture
def sandbox(client, db):
    return lambda **query: client.get(reverse("battles:sandbox"), query)


def test_anyone_may_learn_the_odds_and_read_one_battle(sandbox):
    page = sandbox(**ARMIES).text
    assert "The attacker wins 100%" in page and "Victory" in page


def test_a_kingdoms_name_fields_its_army(sandbox):
    army = sandbox(attacker="Aquilonia", defender="Turan").context["armies"][0]
    assert any("Bossonian" in kind.name for kind, _ in army)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"attacker": "3 <i>orcs</i>"}, "There is no troop type &#x27;&lt;i&gt;orcs"),
        ({"defender": " "}, "Give this side some troops"),
        ({"terrain": "DO"}, "Mammoths cannot fight at sea"),
        ({"attacker_spell": "earth-demon"}, "Earth Demon needs hills"),
        ({"attacker_spell": "fear", "kind": "open-field"}, "Battle magic needs a set piece"),
        ({"replay": "x"}, "replay number is wrong"),
    ],
)
def test_a_mistake_is_explained_and_what_was_typed_is_kept(sandbox, query, message):
    response = sandbox(**ARMIES | query)
    assert message in response.text and "odds" not in response.context
    assert "12 mammoths" in response.text or "4 militia" in response.text


def test_too_many_battles_in_a_minute_are_refused_and_the_armies_kept(sandbox, monkeypatch):
    monkeypatch.setattr("battles.views.sandbox.BATTLES", replace(BATTLES, count=2))
    responses = [sandbox(**ARMIES) for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert "12 mammoths" in responses[-1].text and int(responses[-1]["Retry-After"]) <= 61


def test_a_visitor_on_a_phone_adds_troops_fights_and_steps_through_by_keyboard(new_page):
    page = new_page(viewport=PHONE, reduced_motion="reduce")
    page.goto(reverse("battles:sandbox"))
    attacker = page.get_by_role("region", name="The attacker")
    attacker.get_by_label("Any kingdom’s troops").select_option("Archers")
    attacker.get_by_role("button", name="Add one").click()
    page.get_by_role("button", name="Fight").click()
    expect(
        page.get_by_text("4 Heavy Cavalry, 6 Medium Infantry, 5 Archers", exact=True)
    ).to_be_visible()
    slider = page.get_by_label("Stage of the battle")
    slider.scroll_into_view_if_needed()
    slider.press("ArrowRight")
    expect(page.locator(".battle-moment")).to_contain_text("The flanks.")
    expect(page.locator(".counter[data-state=routed]")).to_have_count(0)
    slider.press("End")
    expect(page.locator(".counter[data-state=routed]").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)


def test_a_replay_plays_by_itself_and_shows_who_strikes_whom_as_the_story_tells_it(new_page):
    page = new_page(viewport=PHONE)
    page.clock.install()
    page.goto(reverse("battles:sandbox"))
    page.get_by_role("button", name="Fight").click()
    page.locator(".battle-body").scroll_into_view_if_needed()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.clock.run_for(600_000)
    told = page.locator(".battle-story .now")
    expect(told).to_have_text(page.locator(".battle-story span").last.inner_text())
    expect(told).to_be_in_viewport()
    expect(page.get_by_role("button", name="Again", exact=True)).to_be_visible()

    page.locator(".battle-story p", has_text="Missiles.").locator("span").nth(1).click()
    expect(page.locator("g[data-act=volley]")).to_have_count(1)
    struck = page.locator(".counter[data-struck] title").text_content()
    expect(told).to_contain_text(struck)


def test_with_reduced_motion_a_replay_waits_to_be_started(new_page):
    page = new_page(reduced_motion="reduce")
    page.clock.install()
    page.goto(reverse("battles:sandbox"))
    page.get_by_role("button", name="Fight").click()
    page.locator(".battle-body").scroll_into_view_if_needed()
    page.clock.run_for(60_000)
    expect(page.get_by_label("Stage of the battle")).to_have_value("0")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_label("Stage of the battle")).not_to_have_value("0")
