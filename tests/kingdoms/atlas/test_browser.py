"""The atlas in Chromium, on a page that holds nothing else."""

import re
from itertools import combinations
from math import dist
from pathlib import Path
from random import Random

import msgspec
import pytest
from django.http import HttpResponse
from django.template import RequestContext, Template
from django.urls import path
from playwright.sync_api import expect

from engine.scenarios import load_drawing, load_scenario
from engine.scenarios.loading import scenario_folder
from hyboria import urls
from kingdoms.atlas import LandFile, LandLink, Mark, MarkKind, Overlay, atlas
from kingdoms.atlas.geometry import Box
from kingdoms.atlas.under_dark import stair_tags
from tests.support.browser import PHONE, assert_accessible

PAGE = """{% extends "base.html" %}{% block head %}{% include "atlas/head.html" %}{% endblock %}
{% block content %}<h1>Atlas</h1>{{ map }}{% endblock %}"""
MIDDLE = """async (province) => {
  const picture = document.querySelector(".whole");
  const file = await (await fetch(picture.querySelector("use").href.baseVal)).text();
  const cards = new DOMParser().parseFromString(file, "image/svg+xml").getElementById("cards");
  const heart = new DOMPoint(...JSON.parse(cards.textContent)[province].heart);
  const { x, y } = heart.matrixTransform(picture.getScreenCTM());
  return [x, y];
}"""
COLLISIONS = """() => {
  const tier = document.querySelector(".atlas-tier.shown");
  const boxes = [...tier.querySelectorAll("span")].map((words) => {
    const range = document.createRange();
    range.selectNodeContents(words);
    const { x, width } = range.getBoundingClientRect(); // of the letters, not of their box
    const { y, height } = words.getBoundingClientRect();
    return [words.dataset.of, { x, y, width, height }];
  });
  const meet = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
  const pairs = boxes.flatMap((a, at) =>
    boxes.slice(0, at).filter((b) => a[0] !== b[0] && meet(a[1], b[1])).map((b) => [a[0], b[0]]));
  return [tier.dataset.from, pairs];
}"""


@pytest.fixture(scope="module")
def html(land, war):
    return atlas(land, war)


@pytest.fixture
def open_atlas(new_page, settings, html):
    shown = {"map": html}

    def host(request):
        return HttpResponse(Template(PAGE).render(RequestContext(request, shown)))

    settings.ROOT_URLCONF = (path("chart/", host), *urls.urlpatterns)

    def visit(fragment="", html=html, land=b"", **options):
        shown["map"] = html
        page = new_page(**{"viewport": {"width": 900, "height": 900}, **options})
        if land:
            page.route("**/own.svg", lambda to: to.fulfill(body=land, content_type="image/svg+xml"))
        page.goto(f"/chart/{fragment}")
        page.wait_for_selector(".shapes path", state="attached")
        return page

    return visit


def where(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"]


def khemi(page):
    return where(page, '[data-province="142"]')


def test_a_mouse_drags_zooms_and_picks(open_atlas):
    page = open_atlas()
    page.evaluate("document.addEventListener('atlas:pick', (e) => { window.picked = e.detail })")
    x, y, width = khemi(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 90, y - 60, steps=3)
    page.mouse.up()
    assert khemi(page) == pytest.approx((x + 90, y - 60, width), abs=2)
    expect(page.locator(".atlas-card")).to_be_hidden()

    page.mouse.wheel(0, -200)
    page.wait_for_selector('.atlas-tier.shown[data-from="0.38"]', state="attached")
    assert khemi(page)[:2] == pytest.approx((x + 90, y - 60), abs=3)

    page.mouse.click(x + 90, y - 60)
    expect(page.locator(".atlas-card")).to_contain_text("Taken by Shem from Stygia.")
    assert page.evaluate("picked") == {
        "province": 142,
        "name": "Khemi",
        "owner": "SHEM",
        "sea": False,
    }

    page.evaluate("document.addEventListener('atlas:pick', (e) => e.preventDefault())")
    page.mouse.click(*where(page, '[data-province="141"]')[:2])
    assert page.evaluate("picked.name") == "Luxur"
    expect(page.locator("[data-part=name]")).to_have_text("Khemi")

    for layer, shown in (("routes", ".routes"), ("terrain", ".relief"), ("goals", ".goals")):
        page.check(f"[data-layer={layer}]")
        expect(page.locator(f".whole > {shown}")).to_be_visible()
        page.uncheck(f"[data-layer={layer}]")
        expect(page.locator(f".whole > {shown}")).to_be_hidden()


def test_the_keyboard_finds_moves_and_picks(open_atlas):
    page = open_atlas("#province-142")
    name = page.locator("[data-part=name]")
    expect(name).to_have_text("Khemi")
    assert khemi(page)[:2] == pytest.approx(where(page, ".atlas-window")[:2], abs=20)

    page.focus(".atlas-window")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(name).to_have_text("Luxur")
    page.keyboard.press("Escape")
    expect(name).to_be_hidden()

    for typed, found in (
        (" ymirs  TEETH", "Ymir's Teeth"),
        ("79", "Paikang"),
        ("aghra", "Aghrapur"),
    ):
        page.fill(".atlas-find", typed)
        page.keyboard.press("Enter")
        expect(name).to_have_text(found)
    page.fill(".atlas-find", "Atlantis")
    page.keyboard.press("Enter")
    assert "No province" in page.locator(".atlas-find").evaluate("field => field.validationMessage")


def test_a_script_can_fade_the_provinces_that_may_not_be_picked(open_atlas, age):
    page = open_atlas()
    expect(page.locator("datalist option[value='Khemi (142)']")).to_be_attached()
    allow = "(map, detail) => map.dispatchEvent(new CustomEvent('atlas:allow', { detail }))"
    for detail, faded in (({"provinces": [141, "142"]}, len(age.lands) - 2), ({}, 0)):
        page.locator("[data-atlas]").evaluate(allow, detail)
        expect(page.locator(".barred path")).to_have_count(faded)


def tell(page, name, **detail):
    send = "(map, [name, detail]) => map.dispatchEvent(new CustomEvent(name, { detail }))"
    page.locator("[data-atlas]").evaluate(send, [f"atlas:{name}", msgspec.to_builtins(detail)])


def test_marks_fan_out_and_are_touched_and_their_province_is_still_picked(open_atlas):
    page = open_atlas("#province-136", viewport=PHONE, has_touch=True)
    page.click("[data-go=close]")
    page.evaluate("""() => {
      window.heard = [];
      addEventListener("atlas:mark", ({ detail }) => heard.push(detail.mark.key));
      addEventListener("atlas:pick", (e) => e.preventDefault() || heard.push(e.detail.province));
    }""")
    badge = page.locator('.atlas-tier.shown .own[data-of="136"]')
    expect(badge).to_have_count(1)
    marks = [
        Mark(MarkKind.ARMY, 136, key="army", text="12"),
        Mark(MarkKind.SPELL, 136, key="spell", label="<b>A curse</b>"),
        Mark(MarkKind.RULE, 136, key="rule", tone="warning"),
        Mark(MarkKind.INVASION, 142, origin=136, key="war"),
    ]
    tell(page, "marks", layer="orders", marks=marks)
    expect(badge).to_be_hidden()
    expect(page.locator(".atlas-key .of-mark")).to_have_count(4)
    expect(page.locator(".atlas-marks .arrow")).to_be_visible()
    pins = [where(page, f"[data-mark-key={mark.key}]") for mark in marks]
    assert all(dist(one[:2], other[:2]) >= 26 for one, other in combinations(pins, 2))

    page.touchscreen.tap(*pins[0][:2])
    page.get_by_role("button", name="<b>A curse</b>").press("Enter")
    page.touchscreen.tap(*page.evaluate(MIDDLE, 136))
    page.wait_for_function("() => heard.length === 3")
    assert page.evaluate("heard") == ["army", "spell", 136]

    page.click("[data-go=in]")
    page.wait_for_selector('.atlas-tier.shown[data-from="0.38"]', state="attached")
    assert where(page, "[data-mark-key=spell]")[2] == pytest.approx(pins[1][2])
    tell(page, "marks", layer="orders", marks=[])
    expect(page.locator("[data-mark-kind], .of-mark")).to_have_count(0)
    expect(badge).not_to_have_attribute("hidden", "")


def test_the_script_joins_provinces_into_the_realms_that_the_server_would(open_atlas, land, war):
    page, chart = open_atlas(), land.file.chart
    held = [each for each in land.scene(war).dry if land.scene(war).owners[each] == "SHEM"]
    for owners, realm in (({141: "SHEM"}, [*held, 141]), (None, held)):
        tell(page, "owners", owners=owners)
        rings = page.locator(".own-border").get_attribute("d").strip("Mz").split("zM")
        expected = [{f"{x},{y}" for x, y in ring} for ring in chart.rings(realm)]
        assert len(rings) == len(expected)
        assert {point for ring in rings for point in ring.split()} == set().union(*expected)


def test_a_diagram_takes_marks_and_owners_too(open_atlas):
    folder = Path(__file__).parents[2] / "scenarios" / "marches"
    file = LandFile(load_scenario(folder), load_drawing(folder))
    page = open_atlas(html=atlas(LandLink(file, "/own.svg")), land=file.svg)
    dry = [land for land in file.scenario.lands.values() if not land.sea]
    march = Mark(MarkKind.MARCH, dry[0].id, origin=dry[0].neighbours[0], label="A march")
    tell(page, "marks", layer="turn", marks=[march], animate=True)
    expect(page.get_by_role("img", name="A march")).to_be_visible()
    conqueror = next(iter(file.scenario.realms))
    tell(page, "owners", owners={land.id: conqueror for land in dry})
    assert page.locator(".wash:not([d=''])").get_attribute("d").count("M") == len(dry)


def test_without_scripts_the_land_and_its_names_are_drawn(new_page, open_atlas):
    page = new_page(java_script_enabled=False)
    page.goto("/chart/")
    width = page.locator(".whole").bounding_box()["width"]
    for part in (".coast", ".lands .FO"):
        assert page.locator(f".whole {part}").bounding_box()["width"] > width / 2
    expect(page.locator(".labels .major", has_text="STYGIA")).to_be_visible()
    expect(page.locator(".tint use[href$='#p142']")).to_be_visible()


def test_on_a_phone_fingers_pinch_and_tap_and_no_zoom_has_labels_that_collide(open_atlas):
    page = open_atlas(viewport=PHONE, has_touch=True)
    page.locator(".atlas-window").scroll_into_view_if_needed()
    x, y, width = khemi(page)
    touch = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 20), ("touchMove", 30), ("touchMove", 40), ("touchEnd", 0)):
        fingers = [{"x": x, "y": y + side * reach} for side in (-1, 1) if reach]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".atlas-card")).to_be_hidden()
    assert khemi(page)[2] == pytest.approx(2 * width, rel=0.05)
    page.touchscreen.tap(*khemi(page)[:2])
    expect(page.locator("[data-part=name]")).to_have_text("Khemi")

    page.click("[data-go=world]")
    collisions = {}
    for _ in range(10):
        scale, collisions[scale] = page.evaluate(COLLISIONS)
        page.click("[data-go=in]")
        page.wait_for_selector('.atlas-sheet[style*="scale(1)"]')
    assert len(collisions) == page.locator(".atlas-tier").count()
    assert not any(collisions.values()), collisions

    # The picture is one image to a screen reader, and axe takes long to wade through it.
    page.evaluate("document.querySelector('.whole').replaceChildren()")
    assert_accessible(page)


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(status=404, body="Not found")],
    ids=["offline", "gone"],
)
def test_a_map_whose_land_cannot_be_loaded_says_so(open_atlas, console_errors, fail):
    page = open_atlas()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.route("**/land/*", fail)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("Reload the page")
    page.locator(".atlas-window").click()
    assert all("Failed to load resource" in error for error in console_errors)
    console_errors.clear()


def test_the_script_hatches_the_kingdoms_for_which_no_hue_is_left(open_atlas, age, land):
    dice, nine = Random(1), list(age.realms)[:9]
    owners = {province: dice.choice(nine) for province in age.lands}
    page = open_atlas(html=atlas(land, Overlay(owners=owners)))
    expect(page.locator("pattern:has(.hatch)")).to_have_count(2)


def test_arrows_go_by_the_stairs_and_pins_keep_off_them(open_atlas):
    folder = scenario_folder("moros")
    moros = LandLink(LandFile(load_scenario(folder), load_drawing(folder)), "/own.svg")
    page = open_atlas(html=atlas(moros), land=moros.file.svg)
    in_drawing = """(element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const back = document.querySelector(".whole").getScreenCTM().inverse();
      const corners = [new DOMPoint(left, top), new DOMPoint(right, bottom)];
      return corners.map((each) => each.matrixTransform(back)).flatMap(({ x, y }) => [x, y]);
    }"""
    tags = {tag.province: tag.box for tag in stair_tags(moros.scene(Overlay()))}

    for mark in (
        Mark(MarkKind.INVASION, 17, origin=97),
        Mark(MarkKind.MARCH, 96, origin=16, via=(17, 97)),
        Mark(MarkKind.MARCH, 97, origin=17, tone="pending"),
    ):
        tell(page, "marks", layer="orders", marks=[mark])
        arrow = page.locator(".atlas-marks .arrow")
        legs = [re.findall(r"-?[\d.]+", leg) for leg in arrow.get_attribute("d").split("M")[1:]]
        heights = [max(ys) - min(ys) for ys in ([*map(float, leg[1::2])] for leg in legs)]
        assert len(heights) == 2
        assert max(heights) < arrow.bounding_box()["height"] / 5
        rings = Box(*page.locator(".stair-rings").evaluate(in_drawing))
        assert rings.holds(tags[17])
        assert rings.holds(tags[97])

    crowd = [Mark(MarkKind.ARMY, p, key=f"{p}-{n}", text="12") for p in (17, 97) for n in range(4)]
    tell(page, "marks", layer="orders", marks=crowd)
    pins = [Box(*pin.evaluate(in_drawing)) for pin in page.locator(".atlas-marks button").all()]
    assert len(pins) == len(crowd)
    assert [pin for pin in pins if any(map(pin.meets, tags.values()))] == []
