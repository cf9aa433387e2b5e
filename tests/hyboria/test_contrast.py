"""Every colour of text is legible on every ground that it is used on, in both themes."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.games import account, player, run, write

CSS = (Path(__file__).parents[2] / "static" / "css" / "site.css").read_text()
PALETTE = {
    name: {"light": light, "dark": dark}
    for name, light, dark in re.findall(
        r"--([\w-]+): var\(--light, (#\w{6})\) var\(--dark, (#\w{6})\)", CSS
    )
}
PAPERS = ("paper", "paper-raised", "paper-sunken")
TONES = ("accent", "error", "warning", "success", "info")
PAIRS = [
    *((ink, paper) for ink in ("ink", "ink-muted", "accent-strong", *TONES) for paper in PAPERS),
    *((ink, f"{tone}-wash") for tone in TONES for ink in ("ink", "ink-muted", "accent", tone)),
    *(
        (ink, ground)
        for ink in ("ink", "ink-muted", "accent", "info")
        for ground in ("land", "sea")
    ),
    ("on-accent", "accent"),
    ("on-accent", "accent-strong"),
]
LEGIBLE = 4.5  # WCAG's least ratio for body text
PAPER = r"getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number)"
ONLY_CONTRAST = {"runOnly": ["color-contrast"], "resultTypes": ["violations"], "preload": False}


def luminance(colour):
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    darker, lighter = sorted(map(luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_text_stands_out_from_its_ground(theme):
    assert round(contrast("#767676", "#ffffff"), 2) == 4.54
    ratios = {pair: contrast(*(PALETTE[name][theme] for name in pair)) for pair in PAIRS}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < LEGIBLE} == {}


def test_the_pages_with_most_colours_are_legible_in_the_dark(game, new_page, sign_in):
    """This finds a colour that is not the palette's. Every page is checked by light elsewhere."""
    write(game, "WEST", "Intent to Invade 5\nIA-1 Move to Province 3")
    run(game)
    page = new_page(color_scheme="dark")
    for user, address in (
        (player(game, "WEST"), f"/games/{game.pk}/report/"),
        (player(game, "WEST"), f"/games/{game.pk}/sheet/"),
        (account("gm"), f"/admin/games/game/{game.pk}/change/"),
    ):
        sign_in(page, user)
        page.goto(address, timeout=90_000)
        assert max(page.evaluate(PAPER)) < 64, f"{address} is not dark"
        results = Axe().run(page, options=ONLY_CONTRAST)
        assert results.violations_count == 0, results.generate_report()
