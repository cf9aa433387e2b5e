"""The war table and "Run turn" in a slowed browser, and the size of pages, as a Markdown table.

python -m benchmarks.table [--keep FILE]
"""

import argparse
import gzip
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.gestures import GestureMaker
from benchmarks.load.parts import make_sample
from benchmarks.load.plan import LoadRow
from benchmarks.sites import embedded_site, in_own_process
from benchmarks.visits import Visitor
from tests.support.browser import CHROMIUM_NAMES, QUIET

TURN = 25
DESKTOP = ViewportSize(width=1280, height=800)
PHONE = ViewportSize(width=375, height=740)
SLOWDOWN = 4
ORDERS = 5  # marches that are timed
MOST_BYTES = 40_000
MOST_SCREENS = {"report": 3, "sheet": 5}
LEAST_FRAMES = 50  # a second
MOST_WAIT = 100  # milliseconds, as are the next two
LONGEST_FRAME = 50
MOST_LOADING = 500
VISITS = 5  # to the map, and turns that are run

# From the lifting of the finger to the end of the first frame that has the unsaved order in it.
TIME_ORDER = """() => {
  window.waited = null;
  addEventListener("pointerup", ({ timeStamp }) => {
    const look = () => {
      const drawn = document.querySelector('[data-mark-kind="march"][data-tone="pending"]');
      if (drawn) setTimeout(() => (window.waited = performance.now() - timeStamp));
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  }, { capture: true, once: true });
}"""
# Takes up an army that can move, and gives where on the screen to send it, clear of every mark.
TAKE_UP_ARMY = """async (turn) => {
  const army = warTable.state.armies.find((each) => each.reach.length > 1);
  if (!army) return null;
  const province = army.reach[turn % 2];
  warTable.tell("mark", { mark: army.mark });
  warTable.tell("show", { province });
  await new Promise((done) => setTimeout(done, 500));
  document.querySelector(".atlas-card [data-go=close]").click();
  const shape = document.querySelector(`.shapes [data-province="${province}"]`);
  const { x, y, width, height } = shape.getBoundingClientRect();
  const shares = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8];
  return shares.flatMap((a) => shares.map((b) => [x + a * width, y + b * height])).find(([x, y]) =>
    shape.isPointInFill(new DOMPoint(x, y).matrixTransform(shape.getScreenCTM().inverse()))
    && document.elementFromPoint(x, y)?.matches(".atlas-glass"));
}"""


def measure(sample_file: Path) -> list[LoadRow]:
    with embedded_site() as site:
        site.adopt()
        from benchmarks.load import sample
        from games.seating import seat_player
        from kingdoms.storage import view_of
        from tests.support.http_player import session_of

        game = sample.install(sample_file)
        seats = game.seats.filter(fallen=False)
        sizes = {seat: len(view_of(game, seat.kingdom).provinces) for seat in seats}
        seat = max(sizes, key=sizes.__getitem__)
        assert seat.player is not None
        session, turn = session_of(seat.player), game.current_turn().number
        rows = [LoadRow("**The largest kingdom**", f"{sizes[seat]} provinces on turn {turn}")]
        solo = sample.imported(sample_file)
        solo.solo = True
        solo.save()
        seat_player(solo, seat.kingdom, seat.player)
        site.start()
        with sync_playwright() as playwright:
            program = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
            browser = playwright.chromium.launch(executable_path=program, args=QUIET)
            address = f"{site.url}/games/{game.pk}/"
            rows += sizes_of_pages(signed_in(browser, address, session, DESKTOP))
            for screen in (PHONE, DESKTOP):
                rows += speeds(signed_in(browser, address, session, screen), screen)
            rows += loading(signed_in(browser, f"{site.url}/games/{solo.pk}/", session, PHONE))
        return rows


def signed_in(browser: Browser, address: str, session: str, screen: ViewportSize) -> Page:
    phone = screen == PHONE
    context = browser.new_context(
        base_url=address, viewport=screen, has_touch=phone, device_scale_factor=2 if phone else 1
    )
    context.add_cookies([{"name": "sessionid", "value": session, "url": address}])
    context.set_default_timeout(120_000)
    return context.new_page()


def sizes_of_pages(page: Page) -> Iterator[LoadRow]:
    for name in ("report", "sheet", "map"):
        response = page.goto(f"{name}/")
        if response is None or not response.ok:
            raise RuntimeError(f"The {name} could not be opened.")
        size = len(gzip.compress(response.body(), 6))
        figure, target = f"{size / 1000:.1f} KB", f"{MOST_BYTES // 1000} KB"
        yield LoadRow(f"The {name}, compressed", figure, target, size <= MOST_BYTES)
        if most := MOST_SCREENS.get(name):
            screens = page.evaluate("document.documentElement.scrollHeight / innerHeight")
            yield LoadRow("Its height", f"{screens:.1f} screens", f"{most}", screens <= most)
    page.context.close()


def speeds(page: Page, screen: ViewportSize) -> Iterator[LoadRow]:
    page.goto("map/")
    page.wait_for_selector("[data-mark-kind=army]", state="attached")
    page.wait_for_timeout(2000)  # as a player looks before touching
    hand = GestureMaker(page, by_touch=screen == PHONE)
    hand.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    how = "touch" if hand.by_touch else "mouse"
    yield LoadRow(f"**At {screen['width']} px, by {how}**", f"CPU slowed {SLOWDOWN} times")
    for name, gesture in (("Dragging", hand.drag), ("Zooming", hand.zoom)):
        rate, longest, settling = hand.frames(gesture)
        target = f"{LEAST_FRAMES}"
        yield LoadRow(name, f"{rate:.0f} frames a second", target, rate >= LEAST_FRAMES)
        figure, met = (
            f"{longest:.0f} and {settling:.0f} ms",
            max(longest, settling) <= LONGEST_FRAME,
        )
        yield LoadRow("Its longest frame, and after it", figure, f"{LONGEST_FRAME} ms", met)
    waits = [wait_for_order(page, hand, number) for number in range(ORDERS)]
    figure = f"{median(waits):.0f} / {max(waits):.0f} ms"
    measure = "From a touch to its order: median / slowest"
    yield LoadRow(measure, figure, f"{MOST_WAIT} ms", max(waits) <= MOST_WAIT)
    page.context.close()


def loading(page: Page) -> Iterator[LoadRow]:
    visitor = Visitor(page, SLOWDOWN)
    visitor.open_map()
    maps = [visitor.open_map() for _ in range(VISITS)]
    runs = []
    for _ in range(VISITS):
        runs.append(visitor.run_turn())
        visitor.open_map()
    page.context.close()
    yield LoadRow(f"**A solo game at {PHONE['width']} px**", f"CPU slowed {SLOWDOWN} times")
    for name, wait in (
        ("The map ready to use, second visit", median(maps)),
        ("“Run turn” to the report on screen", median(run.whole for run in runs)),
    ):
        yield LoadRow(name, f"{wait:.0f} ms", f"{MOST_LOADING} ms", wait <= MOST_LOADING)
    yield LoadRow("The server's share of that", f"{median(run.server for run in runs):.0f} ms")


def wait_for_order(page: Page, hand: GestureMaker, number: int) -> float:
    spot = page.evaluate(TAKE_UP_ARMY, number)
    if not spot:
        raise RuntimeError("The kingdom has no army that a touch can send anywhere.")
    page.wait_for_timeout(1000)
    page.evaluate(TIME_ORDER)
    hand.tap(*spot)
    waited = page.wait_for_function("() => window.waited", polling=200).json_value()
    page.wait_for_selector("[data-tone=pending]", state="detached")
    return float(waited)


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks.table", description="The war table's speed.")
    parser.add_argument("--keep", type=Path, help="a file in which the sample game is kept")
    kept = parser.parse_args().keep
    with tempfile.TemporaryDirectory() as folder:
        game = (kept or Path(folder, "sample.hyboria")).resolve()
        if not game.exists():
            in_own_process(make_sample, game, TURN)
        rows = in_own_process(measure, game)
    print("| Measure | Figure | Target | |\n|---|---|---|---|", *rows, sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
