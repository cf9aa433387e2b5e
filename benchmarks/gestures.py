"""Drags, zooms and taps a map in Chromium, and counts the frames that are drawn meanwhile."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import cos, sin, tau
from typing import NamedTuple

from playwright.sync_api import Page

STEPS = 120  # in a gesture; the browser takes about one in each frame
REACH = 70  # pixels
SETTLING = 1000  # milliseconds that are watched after a gesture

WATCH = """() => {
  const times = (window.frameTimes = []);
  const tick = () => {
    times.push(performance.now());
    if (times === window.frameTimes) requestAnimationFrame(tick);
  };
  requestAnimationFrame(tick);
}"""


class Frames(NamedTuple):
    rate: float  # a second
    longest: float  # milliseconds
    longest_after: float


class GestureMaker:
    def __init__(self, page: Page, *, by_touch: bool) -> None:
        self.page, self.by_touch = page, by_touch
        self.devtools = page.context.new_cdp_session(page)
        box = page.locator(".atlas-window").bounding_box()
        assert box is not None
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def frames(self, gesture: Callable[[], None]) -> Frames:
        self.page.evaluate(WATCH)
        gesture()
        count = self.page.evaluate("frameTimes.length")
        self.page.wait_for_timeout(SETTLING)
        times = self.page.evaluate("() => { const all = frameTimes; frameTimes = 0; return all }")
        gaps = [later - earlier for earlier, later in pairwise(times)]
        during, after = gaps[: count - 1], gaps[count - 1 :]
        return Frames(1000 * len(during) / sum(during), max(during), max(after, default=0))

    def tap(self, x: float, y: float) -> None:
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(x, y)

    def drag(self) -> None:
        """Once round a circle."""
        angles = (tau * step / STEPS for step in range(STEPS + 1))
        way = [(self.x + REACH * cos(angle), self.y + REACH * sin(angle)) for angle in angles]
        if self.by_touch:
            self._touch([[point] for point in way])
            return
        self.page.mouse.move(*way[0])
        self.page.mouse.down()
        for point in way:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def zoom(self) -> None:
        """In to three times the scale, and half of the way out again."""
        inward = STEPS * 2 // 3
        if self.by_touch:
            shares = (1 - abs(step - inward) / inward for step in range(STEPS))
            spreads = (REACH / 2 * 3**share for share in shares)
            self._touch([[(self.x - each, self.y), (self.x + each, self.y)] for each in spreads])
            return
        self.page.mouse.move(self.x, self.y)
        for step in range(STEPS):
            self.page.mouse.wheel(0, -5.5 if step < inward else 5.5)

    def _touch(self, moments: Sequence[Sequence[tuple[float, float]]]) -> None:
        for number, fingers in enumerate([*moments, []]):
            kind = "touchEnd" if not fingers else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": y} for x, y in fingers]
            self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
