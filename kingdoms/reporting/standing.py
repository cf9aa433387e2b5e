"""Imperial goals, the victory rating, and the final standings."""

from engine.view import View
from engine.world.scenario import Measure, Realm
from engine.world.state.ending import GameEnding, Placing
from engine.world.terms import KingdomCode
from kingdoms.reporting.blocks import Cell, Facts, Prose, ReportTable, Value
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.notoriety import standing_columns
from kingdoms.reporting.prose_writer import ProseWriter

MEASURES = {
    Measure.LAND: ("Land", "provinces held"),
    Measure.WEALTH: ("Wealth", "mean treasury less other courts’ money, percent of the usual"),
    Measure.HOME: ("Homeland", "percent of home provinces held"),
    Measure.IMPERIAL: ("Empire", "percent of turns spent as an empire"),
    Measure.BATTLES: ("Battles", "battles won"),
    Measure.COURT: ("Court", "its abilities, percent of the first court’s"),
    Measure.CITIES: ("Cities", "the sizes of its towns and cities, added up"),
}


def goals_table(writer: ProseWriter, realm: Realm, view: View | None = None) -> ReportTable:
    """Without a View, as a game begins."""
    lands = writer.scenario.lands
    rows: list[dict[str, Value]] = []
    shared = False
    for goal in realm.goals:
        owner = view.owner(writer.scenario, goal) if view else lands[goal].home
        shared |= view is not None and owner in view.team_mates
        ours = Cell("Ours", look="badge success")
        rows.append(
            {
                "Goal": writer.province(goal),
                "Held by": ours if owner == realm.code else writer.power(owner),
                "Chief terrain": lands[goal].main_terrain.label.capitalize(),
            }
        )
    remark = ": a team-mate’s count as ours, if we hold one ourselves" if shared else ""
    return ReportTable(f"The provinces of an empire{remark}", rows)


def measures_table(realm: Realm, view: View | None = None) -> ReportTable:
    rows: list[dict[str, Value]] = []
    ceiling = view.standing.ceiling if view else None
    for measure, aim in sorted(realm.victory.items(), key=lambda item: -item[1].weight):
        name, unit = MEASURES[measure]
        par = view.standing.pars.get(measure, aim.par) if view else aim.par
        reached = view.standing.measures.get(measure, 0) if view else None
        rows.append(
            {
                "Measure": Cell(name, aside=unit),
                "Weight %": aim.weight,
                "Now": "" if reached is None else reached,
                "Par": par,
                "% of par": "" if reached is None else _percent_of_par(reached, par, ceiling),
            }
        )
    return ReportTable("Victory conditions", rows, snug=True)


def _percent_of_par(reached: int, par: int, ceiling: int | None) -> Value:
    percent = round(100 * reached / max(1, par))
    if ceiling is None or percent < ceiling:
        return percent
    return Cell(str(ceiling), ceiling, aside="the most that counts")


def rating_notes(context: ReportContext) -> list[Prose]:
    """Why the wealth is not the treasury, and which measures have reached the ceiling."""
    standing, notes = context.view.standing, []
    if standing.wealth and Measure.WEALTH in standing.pars:
        percent = standing.measures[Measure.WEALTH]
        notes.append(context.prose("wealth", wealth=standing.wealth, percent=percent))
    full = [
        MEASURES[measure][0]
        for measure, par in standing.pars.items()
        if standing.ceiling and 100 * standing.measures[measure] >= standing.ceiling * max(1, par)
    ]
    if full:
        notes.append(context.prose("ceiling", names=context.writer.join(full), count=len(full)))
    return notes


def relations_facts(writer: ProseWriter, view: View) -> Facts:
    relations = view.relations
    return Facts(
        {
            "Team-mates": writer.kingdoms(view.team_mates),
            "Allies": writer.kingdoms(relations.allies) or "None",
            "Offering alliance": writer.kingdoms(relations.suitors),
            "Sworn not to invade us": writer.kingdoms(relations.bound),
            "We are sworn not to invade": writer.kingdoms(relations.sworn),
            "Their envoys are shunned here": writer.kingdoms(relations.shunned),
            "Hardened against our envoys": writer.kingdoms(tuple(relations.hardened)),
        }
    )


def final_table(writer: ProseWriter, ending: GameEnding, view: View | None = None) -> ReportTable:
    rows: list[dict[str, Value]] = [
        {
            "Place": Cell(str(place), place, aside=_remark(each, writer.reader)),
            **standing_columns(writer, view, each.kingdom, each.rating, each.provinces),
        }
        for place, each in enumerate(ending.standings, 1)
    ]
    own = (place for place, each in enumerate(ending.standings, 1) if each.kingdom == writer.reader)
    return ReportTable("Final standings", rows, snug=True, own_row=next(own, None))


def _remark(placing: Placing, reader: KingdomCode | None) -> str:
    remarks = {"ours": placing.kingdom == reader, "crowned": placing.crowned}
    return ", ".join(remark for remark, holds in remarks.items() if holds)
