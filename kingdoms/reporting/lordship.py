"""The report's part on vassals, rank, castles and the crown."""

from battles.narration.wording import capital
from engine.optional.ranks.requirements import ranks_ahead
from engine.optional.vassals.revolt import revolt_chance, revolt_cost
from engine.optional.vassals.tribute import own_tribute
from engine.view import View
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning
from games.wording import say
from kingdoms.reporting.ambition_tables import claims_table, promotion_table
from kingdoms.reporting.bare_names import BareNames, numbered
from kingdoms.reporting.blocks import Block, Cell, Part, ReportTable, Value
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.notoriety import main_castle


def lordship_part(context: ReportContext) -> Part:
    """It has no blocks in a game without these rules."""
    blocks = [*_bonds(context), *_rank(context), *_castles(context)]
    return Part("lordship", "Lordship", blocks, context.chancellor, _gist(context))


def terms_of_rebellion(view: View, tuning: Tuning) -> dict[str, object]:
    """What a vassal is told of getting free."""
    tribute, favoured = own_tribute(view, tuning), bool(view.devotion and view.devotion.favours)
    return {
        "tribute": tribute,
        "cost": revolt_cost(tuning, tribute),
        "chance": f"{revolt_chance(tuning, 1, favoured=favoured):.0%}",
    }


def _gist(context: ReportContext) -> str:
    view, scenario = context.view, context.writer.scenario
    renown, castle = view.renown.get(view.kingdom), main_castle(scenario, view, view.kingdom)
    if view.overlord:
        standing = [f"vassal of {BareNames(scenario).kingdom(view.overlord)}"]
    else:
        vassals = numbered(len(view.vassals), "vassal") if view.vassals else "no vassals"
        standing = [renown.rank.label if renown else "", vassals * context.tuning.rules.vassals]
    clauses = (*standing, f"a castle of class {castle}" if castle else "")
    return capital(" · ".join(filter(None, clauses)))


def _bonds(context: ReportContext) -> list[Block]:
    view, writer = context.view, context.writer
    if not context.tuning.rules.vassals:
        return []
    if view.overlord:
        return _service(context, view.overlord)
    rows: list[dict[str, Value]] = [
        {
            "Vassal": writer.power(code, arms=True),
            "Serving since": Cell(
                f"Turn {bond.since}", bond.since, aside="submitted" * bond.willing
            ),
            "Last tribute": bond.tribute,
            "Following": bond.following,
        }
        for code, bond in view.fealties.items()
    ]
    return [
        context.prose("overlordship", count=len(rows)),
        ReportTable("Our vassals", rows, snug=True),
    ]


def _service(context: ReportContext, overlord: KingdomCode) -> list[Block]:
    view, terms = context.view, terms_of_rebellion(context.view, context.tuning)
    fellows = [code for code in view.fellows if code != overlord]
    service = context.prose("vassalage", overlord=overlord, fellows=fellows, **terms)
    if view.ending or overlord in view.team_mates:
        return [service]
    seen, spies = view.intel.strengths.get(overlord), context.tuning.rules.intrigue
    return [
        service,
        context.prose("getting-free", counted=seen and seen.turn, spies=spies, **terms),
        context.prose("following", following=view.fealties[view.kingdom].following),
    ]


def _rank(context: ReportContext) -> list[Block]:
    view, tuning = context.view, context.tuning
    if (renown := view.renown.get(view.kingdom)) is None:
        return []
    blocks: list[Block] = []
    if not view.overlord:
        monarch = view.court.characters.get(view.court.monarch)
        title = renown.rank.title_for(monarch.gender) if monarch else renown.rank.label
        might, favours = tuning.ranks.table[renown.rank].might, view.devotion is not None
        blocks.append(context.prose("rank", title=title, might=might, favours=favours))
    if view.ending:
        return blocks
    if ahead := ranks_ahead(view, tuning):
        blocks.append(promotion_table(*next(iter(ahead.items())), tuning))
    return [*blocks, claims_table(context.writer, view, tuning)] if tuning.rules.crown else blocks


def _castles(context: ReportContext) -> list[Block]:
    view, numbers = context.view, context.tuning.castles

    def next_class(now: int) -> Value:
        if now >= numbers.highest:
            return "None is higher"
        short = context.tuning.rules.vassals and now + 1 > len(view.vassals)
        cost = numbers.cost_of(now + 1)
        return Cell(say(f"{cost:,} talents"), cost, aside=f"and {now + 1} vassals" * short)

    rows: list[dict[str, Value]] = [
        {
            "Castle": Cell(
                context.writer.province(key), aside="main" if key == view.capital else "keep"
            ),
            "Class": now,
            "Defence": Cell(f"+{numbers.defence * now:.0%}", now),
            "The next class": next_class(now),
        }
        for key, now in view.castles.items()
        if key in view.provinces
    ]
    return [ReportTable("Our castles", rows, snug=True)] if rows else []
