"""The teams' standings, as a table and in a word."""

from collections.abc import Sequence

from engine.realm.teams import COMPUTER, TeamPlacing, team_standings
from engine.view import View
from engine.world.state.ending import Placing
from engine.world.terms import KingdomCode
from games.teams import team_name
from games.wording import say
from kingdoms.reporting.blocks import Cell, ReportTable, Value
from kingdoms.reporting.notoriety import score_name
from kingdoms.reporting.prose_writer import ProseWriter


def known_team_standings(view: View) -> list[TeamPlacing]:
    """The final ones, or else the last published. None in a game without teams."""
    if view.ending:
        return team_standings(view.teams, view.ending.standings)
    if view.standing.published is None:
        return []
    placings = [
        Placing(kingdom=each.kingdom, rating=each.rating, provinces=each.provinces)
        for each in view.standing.published.places
    ]
    return team_standings(view.teams, placings)


def name_of_side(team: TeamPlacing) -> str:
    """As it stands in a sentence."""
    return "the computer’s best" if team.number == COMPUTER else team_name(team.number)


def place_of_team(table: Sequence[TeamPlacing], kingdom: KingdomCode | None) -> int | None:
    """From 1."""
    return next((place for place, team in enumerate(table, 1) if kingdom in team.kingdoms), None)


def teams_tables(writer: ProseWriter, view: View) -> list[ReportTable]:
    """One table, or none if there are no teams to rank."""
    if not (table := known_team_standings(view)):
        return []
    ours = place_of_team(table, writer.reader)
    rows: list[dict[str, Value]] = [
        {
            "Place": Cell(str(place), place, aside="ours" if place == ours else ""),
            "Team": name_of_side(team).replace("the", "The", 1),
            say("Kingdoms"): writer.kingdoms(team.kingdoms),
            f"Mean {score_name(writer.scenario).lower()}": Cell(f"{team.rating:.1f}", team.rating),
        }
        for place, team in enumerate(table, 1)
    ]
    return [ReportTable("The teams", rows, snug=True, own_row=ours)]
