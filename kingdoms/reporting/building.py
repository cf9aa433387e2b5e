"""The report's part on towns, forts and roads, and what there is to decide about them."""

from collections.abc import Iterator

from engine.optional.building.sacking import can_be_sacked, within_grasp
from engine.optional.building.settlements import loot_of, new_settlers, total_size, upkeep_of
from engine.optional.building.works import BuildCity, built_in, has_room, terms_of
from engine.orders.sheet.context import SheetContext
from engine.orders.sheet.review import fault
from engine.world.state.buildings import THOUSAND
from engine.world.terms import ProvinceId
from kingdoms.atlas.buildings import standing_there, work_there
from kingdoms.narration import talents
from kingdoms.reporting.bare_names import numbered
from kingdoms.reporting.blocks import Block, Cell, Part, ReportTable, Value
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.matter import Matter


def building_part(context: ReportContext) -> Part:
    """It has no blocks in a game without building."""
    view, scenario, tuning = context.view, context.writer.scenario, context.tuning
    land = [province for province in view.provinces if not scenario.lands[province].sea]
    blocks: list[Block] = []
    gist = ""
    if view.builders and land:
        people, sheet = view.builders.people * THOUSAND, _sheet_context(context)
        coming = round(new_settlers(scenario, tuning, view.buildings, view.kingdom, land))
        opening = context.prose(
            "building",
            people=f"{people:,}",
            coming=f"{coming * THOUSAND:,}",
            full=view.builders.people >= tuning.building.most_people,
            size=total_size(view.buildings, land),
            upkeep=round(upkeep_of(tuning, view.buildings, land)),
            turn_name=tuning.calendar.turn_name,
        )
        land.sort(key=lambda province: -built_in(sheet, province).size)
        rows = [_row(context, sheet, province) for province in land]
        blocks = [opening, ReportTable("What stands in each province", rows)]
        under_way = f" · {numbered(len(view.projects), 'work')} under way" if view.projects else ""
        gist = f"{people:,} settlers{under_way}"
    return Part("building", "Towns and roads", blocks, context.chancellor, gist)


def building_matters(context: ReportContext) -> Iterator[Matter]:
    view = context.view
    if view.builders is None:
        return
    sheet = _sheet_context(context)
    open_to_us = [p for p in view.provinces if not fault(sheet, BuildCity(province=p))]
    if open_to_us:
        best = max(open_to_us, key=lambda province: sheet.scenario.lands[province].wealth)
        values: dict[str, object] = {
            "people": f"{view.builders.people * THOUSAND:,}",
            "place": best,
        }
        yield Matter("settlers", 1.8, "Build", f"province-{best}", values)
    for province in within_grasp(sheet):
        if province in view.provinces and not can_be_sacked(sheet, province):
            values = {"place": province, "loot": loot_of(context.tuning, built_in(sheet, province))}
            yield Matter("sack", 1.6, "Show me", f"province-{province}", values)


def _sheet_context(context: ReportContext) -> SheetContext:
    return SheetContext(context.view, context.writer.scenario, context.tuning)


def _row(context: ReportContext, sheet: SheetContext, province: ProvinceId) -> dict[str, Value]:
    view, order, step = context.view, BuildCity(province=province), Cell("")
    if not has_room(sheet, order):
        terms = terms_of(sheet, order)
        aside = f"{terms.people * THOUSAND:,} settlers, {numbered(terms.turns, 'turn')}"
        step = Cell(talents(terms.talents), terms.talents, aside=aside)
    return {
        "Province": context.writer.province(province),
        "Built": standing_there(built_in(sheet, province)) or "Nothing",
        "Under way": work_there(view.buildings, view.projects, province),
        "Next step of size": step,
    }
