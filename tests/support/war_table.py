"""The war table in a real browser, worked by finger or mouse as a player would.

hand = Hand(page, by_touch=True)
hand.province(5)
hand.press(page.get_by_role("button", name="Next"))
"""

# Where the middle of a province is on the screen. The land file gives it in the drawing's units.
HEART = """async (province) => {
  const atlas = document.querySelector("[data-atlas]");
  const { land } = JSON.parse(atlas.querySelector("script").textContent);
  const file = new DOMParser().parseFromString(await (await fetch(land)).text(), "image/svg+xml");
  const [x, y] = JSON.parse(file.getElementById("cards").textContent)[province].heart;
  const point = new DOMPoint(x, y).matrixTransform(atlas.querySelector(".lit").getScreenCTM());
  return [point.x, point.y];
}"""
PAGE_SCROLLS = """() => {
  const page = document.documentElement;
  return scrollX + scrollY + page.scrollHeight - innerHeight + page.scrollWidth - innerWidth > 0;
}"""


class Hand:
    """Counts its touches. A swipe of the panel, to bring a control into sight, counts as one."""

    def __init__(self, page, *, by_touch):
        self.page, self.by_touch, self.touches = page, by_touch, 0
        page.locator("[data-mark-kind]").first.wait_for()

    def at(self, x, y):
        assert not self.page.evaluate(PAGE_SCROLLS)
        self.touches += 1
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(x, y)

    def province(self, number):
        x, y = self.page.evaluate(HEART, number)
        on_map = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('.atlas-window'))"
        assert self.page.evaluate(on_map, [x, y]), f"Province {number} is out of sight"
        self.at(x, y)

    def mark(self, key):
        self.at(*self._middle(self.page.locator(f"[data-mark-key='{key}']").first))

    def press(self, control):
        control.wait_for()
        in_sight = "(it, [x, y]) => it.contains(document.elementFromPoint(x, y))"
        if not control.evaluate(in_sight, self._middle(control)):
            self.touches += 1
            control.evaluate("(it) => it.scrollIntoView({block: 'center'})")
        self.at(*self._middle(control))

    @staticmethod
    def _middle(locator):
        box = locator.bounding_box()
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
