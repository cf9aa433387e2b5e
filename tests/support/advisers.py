"""Hearing one of the computer ruler's advisers alone, at a `Table`."""

from engine.rulers.draft import Role, SheetDraft
from engine.rulers.levels import Level
from engine.view.intel import Dated
from engine.world.facts import PlanSeen, Wrong


def hear(table, kingdom, *advisers, role=Role.RULER, level=Level.HARD):
    """The orders that these advisers write, in their canonical words."""
    draft = SheetDraft(table.context(kingdom), role, level=level)
    for adviser in advisers:
        adviser(draft)
    return [str(advice.order) for advice in draft.final_advice()]


def arm(table, kingdom, army, counts, province=None):
    """Replace an army's troops, by a count for each type number, and perhaps move it."""
    force = table.world.armies[kingdom][army]
    force.troops = table.troops(kingdom, counts)
    force.province = province or force.province
    return force


def wrong(table, kingdom, *, by, gravity=3, turns_ago=1):
    """Call it after any change to the world, since it writes in the View."""
    known = Dated(Wrong(kingdom=by, gravity=gravity), table.world.turn - turns_ago, "test")
    table.views[kingdom].intel.wrongs[by] = known


def warn(table, kingdom, *, by, province):
    plan = Dated(PlanSeen(kingdom=by, province=province), table.world.turn - 1, "test")
    table.views[kingdom].intel.plans[f"{by} {province}"] = plan
