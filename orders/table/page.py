"""What the war table's page is given beyond the sheet."""

from typing import Any

import msgspec
from msgspec.structs import replace

from engine.orders.war.intents import IntentToInvade, IntentToRaid
from engine.world.terms import ProvinceId
from kingdoms.atlas import overlay_of
from kingdoms.reporting.maps import whole_map
from kingdoms.storage import view_after
from orders.page.commands import ArmyLine, CharacterLine
from orders.page.layout import Layout
from orders.page.war_forms import AttackLine
from orders.table.armies import token_of
from orders.table.marks import marks_of

LATER = ("wars", "characters", "troops", "defence")  # sections that are fetched when opened


def table_context(layout: Layout) -> dict[str, Any]:
    game, context = layout.sheet.seat.game, layout.checker.context
    view = context.view
    last = view_after(game, view.kingdom, view.today.turn - 2)
    overlay = overlay_of(view, context.scenario, last)
    tokens = {(view.kingdom, line.subject) for line in _armies(layout)}
    others = tuple(army for army in overlay.armies if (army.kingdom, army.name) not in tokens)
    atlas = whole_map(game, replace(overlay, armies=others), bare=True)
    return {
        "map": atlas,
        "state": table_state(layout),
        "at_table": True,
        "html": layout.html_of([name for name in layout.sections if name not in LATER]),
        "later": layout.keys_of(LATER),
    }


def table_state(layout: Layout) -> Any:
    """All that the table's scripts draw. It is sent with the page, and with each redraw."""
    marks = marks_of(layout)
    places = {mark.key: mark.province for mark in marks}
    points = [
        {
            "key": point.key,
            "opens": _opens(layout, point.key),
            "words": f"{point.name} {point.text}",
            "province": places.get(point.key) or _whereabouts(layout, point.key),
        }
        for point in layout.open_points
    ]
    state = {
        "marks": marks,
        "armies": [token_of(line) for line in _armies(layout)],
        "points": points,
        "written": [key for key, line in layout.lines.items() if line.is_written],
        "campaigns": {
            key: {"kind": entry.order.kind(), "province": entry.order.province}
            for key, entry in layout.sheet.working.campaigns.items()
            if isinstance(entry.order, IntentToInvade | IntentToRaid)
        },
    }
    return msgspec.to_builtins(state)


def _armies(layout: Layout) -> list[ArmyLine]:
    """An army with no troops has a line, but would only crowd the map."""
    lines = layout.sections["armies"]
    return [line for line in lines if isinstance(line, ArmyLine) and line.force.troops]


def _opens(layout: Layout, key: str) -> str:
    """A province's panel fills in a blank attack with one touch, and lists a campaign's armies."""
    line = layout.lines.get(key)
    order = line.entry.order if line and line.entry.armies and not line.trouble else None
    if isinstance(order, IntentToInvade | IntentToRaid):
        return f"province-{order.province}"
    if isinstance(line, AttackLine) and not line.is_written:
        return f"province-{line.given['province']}"
    return key


def _whereabouts(layout: Layout, key: str) -> ProvinceId:
    """Where to look for a line that has no mark."""
    match layout.lines.get(key):
        case CharacterLine(who=who):
            return who.province
        case ArmyLine(force=force):
            return force.province
        case _:
            return layout.sheet.view.capital
