"""Times how long a page takes to reach the screen in Chromium: the war table, and a new report."""

from typing import NamedTuple

from playwright.sync_api import Page

# Notes the end of the first frame that holds each thing, and when "Run turn" was pressed.
WATCH = """
const now = () => performance.timeOrigin + performance.now();
const wanted = { "map/": "[data-mark-kind=army]", "report/": ".front-page .turn-map" };
const selector = wanted[location.pathname.match(/\\w+\\/$/)];
const look = () => {
  if (document.querySelector(selector)) setTimeout(() => (window.shownAt = now()));
  else requestAnimationFrame(look);
};
if (selector) requestAnimationFrame(look);
window.confirm = () => true;
addEventListener("pointerup", ({ timeStamp }) => {
  sessionStorage.pressedAt = performance.timeOrigin + timeStamp;
}, true);
addEventListener("beforeunload", () => {
  const saves = performance.getEntriesByType("resource").filter(({ name }) => /save/.test(name));
  const [last] = saves.slice(-1);
  sessionStorage.saving = last ? last.responseStart - last.requestStart : 0;
});
"""
# The navigation's redirect is the request that ran the turn.
SERVER_SHARE = """() => {
  const [{ redirectStart, redirectEnd, requestStart, responseStart }] =
    performance.getEntriesByType("navigation");
  return Number(sessionStorage.saving) + redirectEnd - redirectStart + responseStart - requestStart;
}"""
PAUSE = 2000  # milliseconds, as a player looks before touching


class RunWait(NamedTuple):
    whole: float  # milliseconds
    server: float


class Visitor:
    def __init__(self, page: Page, slowdown: int) -> None:
        self.page = page
        page.add_init_script(WATCH)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})

    def open_map(self) -> float:
        """From asking for the war table to the first frame with its labels and armies."""
        self.page.goto("map/", wait_until="commit")
        return self._shown_since("performance.timeOrigin")

    def run_turn(self) -> RunWait:
        """From a press on the open war table to the first frame with the report's front page."""
        with self.page.expect_navigation(url="**/report/", wait_until="commit"):
            self.page.locator("#readiness").tap()
        whole = self._shown_since("sessionStorage.pressedAt")
        return RunWait(whole, self.page.evaluate(SERVER_SHARE))

    def _shown_since(self, start: str) -> float:
        self.page.wait_for_timeout(PAUSE)  # to ask sooner would slow the page
        self.page.wait_for_function("() => window.shownAt", polling=200)
        return float(self.page.evaluate(f"shownAt - {start}"))
