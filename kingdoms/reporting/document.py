"""A whole report, in the order in which it is read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from battles.narration.wording import capital, nth
from engine.events import Chapter, Event
from engine.events.bargains import Parley
from engine.world.teams import goals_lacking
from engine.world.terms import ProvinceId, Rating
from games.wording import say
from kingdoms.narration import when
from kingdoms.reporting import published, standing, tables
from kingdoms.reporting.blocks import Block, Facts, Graphs, Part, Points, Subheading, Value, rated
from kingdoms.reporting.building import building_part
from kingdoms.reporting.context import ReportContext
from kingdoms.reporting.dealings import offers_sent, promises_table
from kingdoms.reporting.decisions import Decision, decisions_of
from kingdoms.reporting.gists import Gists
from kingdoms.reporting.headlines import Headline, headlines_of
from kingdoms.reporting.introduction import first_parts
from kingdoms.reporting.lordship import lordship_part
from kingdoms.reporting.mentions import mentions_in, other_court
from kingdoms.reporting.notoriety import score_name
from kingdoms.reporting.outcomes import order_blocks
from kingdoms.reporting.prose_writer import ProseWriter
from kingdoms.reporting.repeats import ToldSoFar
from kingdoms.reporting.team_standings import (
    known_team_standings,
    name_of_side,
    place_of_team,
    teams_tables,
)
from kingdoms.reporting.temple_and_mages import temple_parts
from kingdoms.reporting.treasury import treasury_blocks

MOST_FROM_ABROAD = 6
EDITED = (
    "The GM edited the world after this report was written, so some of it may be out of date. "
    "The next command sheet shows the kingdom as it was left."
)


@dataclass(frozen=True)
class ReportDocument:
    title: str
    dateline: str
    figures: Facts
    greeting: str
    chancellor: str
    headlines: Sequence[Headline] = ()
    decisions: Sequence[Decision] = ()
    parts: Sequence[Part] = ()
    caution: str = ""


def compose(context: ReportContext) -> ReportDocument:
    return replace(opening_of(context), parts=parts_of(context))


def opening_of(context: ReportContext) -> ReportDocument:
    """A report without its parts."""
    played, view = context.report.played, context.view
    return ReportDocument(
        title=capital(context.realm.name),
        dateline=(
            f"Report of turn {played.turn}: {when(played)}"
            if played
            else f"The first report: the year {view.today.year}"
        ),
        figures=_figures(context),
        greeting=_greeting(context),
        chancellor=context.chancellor,
        headlines=headlines_of(context),
        decisions=decisions_of(context),
        caution=say(EDITED) if context.edited else "",
    )


def parts_of(context: ReportContext) -> list[Part]:
    parts = _later_parts(context) if context.report.played else first_parts(context)
    return _signed([part for part in parts if part.blocks])


def chronicle_sentences(writer: ProseWriter, events: Sequence[Event]) -> list[str]:
    """Events as the chronicle tells them: to nobody in particular, no two neighbours alike."""
    chronicler, seen, told = replace(writer, reader=None), Counter[type](), []
    for event in events:
        told.append(chronicler.tell(event, seen[type(event)]))
        seen[type(event)] += 1
    return told


def _signed(parts: list[Part]) -> list[Part]:
    """An officer who goes on speaking is not named again."""
    before = ["", *(part.speaker for part in parts)]
    return [
        replace(part, speaker="") if part.speaker == speaker else part
        for part, speaker in zip(parts, before, strict=False)
    ]


def _figures(context: ReportContext) -> Facts:
    view, lands = context.view, context.writer.scenario.lands
    goals = {goal: view.owner(context.writer.scenario, goal) for goal in context.realm.goals}
    held = len(goals) - len(goals_lacking(view.teams, view.kingdom, goals))
    values: dict[str, Value] = {
        say("Talents"): view.treasury.talents,
        "Treasury": rated(view.treasury.rating),
        "Provinces": sum(not lands[province].sea for province in view.provinces),
        "Troops": len(view.forces.troops()),
        "Imperial goals": f"{held} of {len(goals)}" if goals else "",
        "Victory rating": view.standing.rating if context.realm.victory else "",
    }
    if renown := view.renown.get(view.kingdom):
        values |= {"Imperial goals": "", "Victory rating": "", "Rank": renown.rank.label}
        values |= {
            "Vassals": "" if view.overlord else len(view.vassals),
            "Notoriety": renown.notoriety,
        }
    return Facts(values)


def _greeting(context: ReportContext) -> str:
    view = context.view
    if not context.report.played:
        monarch = view.court.characters[view.court.monarch].person
        return context.prose("first-greeting", monarch=monarch).text
    before = (context.last or view).provinces
    return context.prose(
        "greeting",
        gained=[province for province in view.provinces if province not in before],
        lost=[province for province in before if province not in view.provinces],
        years=view.today.year - context.report.played.year,
    ).text


def _later_parts(context: ReportContext) -> list[Part]:
    writer, view = context.writer, context.view
    chancellor, adjutant = context.chancellor, context.adjutant
    state = [*treasury_blocks(context), *context.news(Chapter.REALM)]
    provinces = [_provinces_opening(context), tables.provinces_table(writer, view)]
    gists, abroad = Gists(context), _news_of_others(context)
    court, secrets = _opened(context, Chapter.COURT), _opened(context, Chapter.INTELLIGENCE)
    parleys = _other_courts(context)
    table = "The table of notoriety" if view.renown else "The standings"
    news = [
        Part("ending", "The end of the age", _ending(context), chancellor, gists.ending()),
        Part("war", "The war", _war(context), adjutant, gists.war()),
        Part("at-court", "At court", court, chancellor, gists.at_court()),
        Part("intelligence", "Intelligence", secrets, chancellor, gists.intelligence()),
        Part("other-courts", "From other courts", parleys, chancellor, gists.other_courts()),
        Part("diplomacy", "Diplomacy", _diplomacy(context), chancellor, gists.diplomacy()),
        Part("abroad", "Word from abroad", _abroad(context, *abroad), "", gists.abroad(abroad[0])),
        Part("standings", table, _standings(context), chancellor, gists.standings()),
        Part("orders", "Your orders", order_blocks(context), "", gists.orders()),
    ]
    rolls = [
        lordship_part(context),
        *temple_parts(context),
        Part("state", "Affairs of State", state, chancellor, gists.state()),
        Part("provinces", "The provinces", provinces, chancellor, gists.provinces()),
        building_part(context),
        Part("court", "The court", tables.court_blocks(writer, view), chancellor, gists.court()),
        Part("forces", "The armies", _forces(context), adjutant, gists.forces()),
        Part("standing", "Our standing", _standing(context), chancellor, gists.standing()),
    ]
    return [*news, *(replace(part, roll=True) for part in rolls)]


def _opened(context: ReportContext, chapter: Chapter) -> list[Block]:
    news = context.news(chapter)
    return [context.prose(chapter.value, count=len(news)), *news] if news else []


def _war(context: ReportContext) -> list[Block]:
    """Province by province, so that each campaign reads from its start to its end."""
    fronts: dict[ProvinceId | None, list[tuple[int, Event, int]]] = {None: []}
    for each in context.stepped():
        if each[1].chapter is Chapter.WAR:
            fronts.setdefault(getattr(each[1], "province", None), []).append(each)
    blocks: list[Block] = [context.prose("war", busy=any(fronts.values()))]
    so_far = ToldSoFar(context.writer)
    for province, events in fronts.items():
        if province is not None:
            blocks.append(Subheading(context.writer.scenario.lands[province].name))
        blocks += context.told(events, so_far)
    return blocks


def _diplomacy(context: ReportContext) -> list[Block]:
    news = context.news(Chapter.DIPLOMACY)
    relations = standing.relations_facts(context.writer, context.view)
    if not news and context.report.events_of(Parley):  # the hall of audience was not quiet
        return [relations]
    return [context.prose("diplomacy", count=len(news)), *news, relations]


def _other_courts(context: ReportContext) -> list[Block]:
    """Court by court, so that a threat stands beside its demand."""
    view = context.view
    news = context.news(Chapter.PARLEYS, lambda event: other_court(event, view.kingdom))
    promises = promises_table(context.event_writer, view)
    sent = offers_sent(context.event_writer, view)
    return [*news, *sent, promises] if promises.rows else [*news, *sent]


def _news_of_others(context: ReportContext) -> tuple[list[Event], int]:
    """From the chronicle: our neighbours' first, then the weightiest; and how many are left."""
    view, scenario = context.view, context.writer.scenario
    near = {
        view.owner(scenario, beyond)
        for province in view.provinces
        for beyond in scenario.lands[province].neighbours
    }
    named = [(event, mentions_in(event)) for event in context.abroad]
    foreign = [
        (event, names)
        for event, names in named
        if view.kingdom not in names.kingdoms and event not in context.report.events
    ]
    # Of a battle and the conquest that follows it, the later is enough.
    affairs = {min(names.provinces, default=id(event)): (event, names) for event, names in foreign}
    ranked = sorted(
        affairs.values(), key=lambda pair: (near.isdisjoint(pair[1].kingdoms), -pair[0].urgency)
    )
    chosen = [event for event, _ in ranked[:MOST_FROM_ABROAD]]
    return chosen, len(foreign) - len(chosen)


def _abroad(context: ReportContext, chosen: Sequence[Event], more: int) -> list[Block]:
    if not chosen:
        return []
    opening = context.prose("abroad", more=more)
    return [opening, Points(chronicle_sentences(context.writer, chosen))]


def _provinces_opening(context: ReportContext) -> Block:
    lands = context.writer.scenario.lands
    held = [each for each in context.view.provinces.values() if not lands[each.id].sea]
    richest = max(held, key=lambda each: each.tax + each.tariffs, default=None)
    sullen = min(held, key=lambda each: each.loyalty, default=None)
    return context.prose(
        "provinces",
        count=len(held),
        richest=richest and richest.id,
        loyalty=richest and richest.loyalty,
        sullen=sullen.id if sullen and sullen.loyalty < Rating.GOOD else None,
    )


def _forces(context: ReportContext) -> list[Block]:
    view = context.view
    count = len(view.forces.troops())
    change = count - len((context.last or view).forces.troops())
    return [
        context.prose("forces", count=count, change=change, moved=abs(change)),
        *context.news(Chapter.FORCES),
        *tables.force_blocks(context.writer, view),
    ]


def _standing(context: ReportContext) -> list[Block]:
    view, realm = context.view, context.realm
    change = view.standing.rating - (context.last or view).standing.rating
    if view.renown:
        graphs = Graphs(view.standing.history, score_name(context.writer.scenario))
        return [context.prose("notoriety", change=change, castles=bool(view.castles)), graphs]
    if not realm.victory:
        return []
    wanting = len(view.goals_to_take(context.writer.scenario))
    return [
        context.prose("standing", change=change, moved=abs(change), wanting=wanting),
        standing.measures_table(realm, view),
        *standing.rating_notes(context),
        standing.goals_table(context.writer, realm, view),
        Graphs(view.standing.history),
    ]


def _standings(context: ReportContext) -> list[Block]:
    news, table = context.news(Chapter.STANDING), context.view.standing.published
    if context.view.renown and (table is None or table.turn != context.report.turn):
        return [*news]  # no table was drawn up on this turn
    if not (news and table):
        return []
    ours = context.prose("place", **published.place_of(table, context.view.kingdom))
    teams = [] if context.view.ending else teams_tables(context.writer, context.view)
    return [*news, *teams, ours, published.standings_table(context.writer, table, context.view)]


def _ending(context: ReportContext) -> list[Block]:
    if (ending := context.view.ending) is None:
        return []
    codes = [each.kingdom for each in ending.standings]
    place = codes.index(context.view.kingdom) + 1 if context.view.kingdom in codes else 0
    winners, teams = "", known_team_standings(context.view)
    if teams:
        winners, place = name_of_side(teams[0]), place_of_team(teams, context.view.kingdom) or 0
    opening = context.prose(
        "ending",
        ending=ending,
        place=place,
        placed=nth(place),
        among=len(teams or codes),
        winners=winners,
    )
    return [
        opening,
        *teams_tables(context.writer, context.view),
        standing.final_table(context.writer, ending, context.view),
    ]
