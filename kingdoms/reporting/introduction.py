"""The first report, in which the two officers introduce the kingdom."""

from dataclasses import replace

from engine.world.scenario import Realm
from kingdoms.reporting import standing, tables
from kingdoms.reporting.bare_names import BareNames, numbered
from kingdoms.reporting.blocks import Block, Part, Points, Prose
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.gists import Gists
from kingdoms.reporting.lordship import lordship_part
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.temple_and_mages import temple_parts
from kingdoms.reporting.treasury import treasury_blocks


def history_of(realm: Realm) -> list[Prose]:
    return [Prose(paragraph) for paragraph in realm.history.split("\n\n") if paragraph.strip()]


def portraits(writer: ProseWriter, realm: Realm) -> Points:
    form = "{}: {}" if writer.plain else "<strong>{}.</strong> {}"
    return Points(
        [
            writer.format(form, f"{each.name} {each.surname}".strip(), each.description)
            for each in realm.court
            if each.description
        ]
    )


def first_parts(context: ReportContext) -> list[Part]:
    writer, view, realm = context.writer, context.view, context.realm
    chancellor, adjutant = context.chancellor, context.adjutant
    held = view.provinces
    neighbours = sorted(
        {
            view.owner(writer.scenario, beyond)
            for province in held
            for beyond in writer.scenario.lands[province].neighbours
            if beyond not in held and not writer.scenario.lands[beyond].sea
        }
    )
    goals: list[Block] = [
        context.prose("first-goals", goals=realm.goals),
        standing.goals_table(writer, realm, view),
    ]
    types: list[Block] = [context.prose("first-troops"), tables.troop_types_table(writer, realm)]
    types.append(tables.traits_table(writer, realm))
    armies = [context.prose("first-armies", count=len(view.forces.troops()))]
    court: list[Block] = [context.prose("first-court"), portraits(writer, realm)]
    lands = [context.prose("first-provinces", neighbours=neighbours)]
    state = [*treasury_blocks(context), standing.relations_facts(writer, view)]
    victory: list[Block] = [context.prose("first-victory"), standing.measures_table(realm, view)]
    if view.renown:
        victory = [context.prose("first-lordship", crown=context.tuning.rules.crown)]
    counsel: list[Block] = [context.prose("first-hints"), Points(realm.hints)]
    armies_blocks: list[Block] = [*armies, *tables.force_blocks(writer, view)]
    court += tables.court_blocks(writer, view)
    provinces: list[Block] = [*lands, tables.provinces_table(writer, view)]
    gists, aims = Gists(context), BareNames(writer.scenario).provinces(realm.goals)
    raised = f"The {numbered(len(realm.troop_types), 'type')} that we can raise, and their prices"
    hints = f"{numbered(len(realm.hints), 'piece')} of advice on how to begin"
    won_by = "How the game is won" if view.renown else gists.standing()
    story = [
        Part("history", "Our history", history_of(realm), chancellor, "How we came to be here"),
        Part("goals", "Imperial goals", goals if realm.goals else [], chancellor, aims),
        Part(
            "standing",
            "Victory",
            victory if realm.victory or view.renown else [],
            chancellor,
            won_by,
        ),
        Part("counsel", "Counsel", counsel if realm.hints else [], chancellor, hints),
    ]
    rolls = [
        lordship_part(context),
        *temple_parts(context),
        Part("troops", "Our troops", types, adjutant, raised),
        Part("forces", "The armies", armies_blocks, adjutant, gists.forces()),
        Part("court", "The court", court, chancellor, gists.court()),
        Part("provinces", "The provinces", provinces, chancellor, gists.provinces()),
        Part("state", "Affairs of State", state, chancellor, gists.state()),
    ]
    return [*story, *(replace(part, roll=True) for part in rolls)]
