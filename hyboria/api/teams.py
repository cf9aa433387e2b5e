"""What team-mates share: their reports, and their draft orders."""

from typing import Annotated, Any

from django.urls import reverse
from msgspec import Meta, Struct
from rest_framework.request import Request

from engine.world.terms import KingdomCode
from games.access import seat_or_404
from games.teams import mate_or_404, mates_open_to, team_name, team_seat_or_404
from hyboria.api.endpoint import Endpoint, operation
from hyboria.api.order_json import AnyOrder
from hyboria.api.paging import Page, Paging, paged
from hyboria.api.reports import ReportLink, TurnReport, report_found
from kingdoms.reporting.stored import report_text, stored_report_data
from kingdoms.storage import report_turns
from orders.table.team_drafts import team_drafts


class DraftOrder(Struct):
    order: AnyOrder
    text: str


class TeamMate(Struct):
    kingdom: str
    kingdom_name: str
    held: Annotated[bool, Meta(description="By a person, and not by the computer.")]
    draft: Annotated[list[DraftOrder], Meta(description="The legal orders saved for this turn.")]


class MyTeam(Struct):
    team: int
    team_name: str
    turn: int
    mates: list[TeamMate]


class OwnTeam(Endpoint):
    @operation("getTeam")
    def get(self, request: Request, game_id: int) -> MyTeam:
        """Your team-mates, with the orders that they have saved for the open turn."""
        seat = team_seat_or_404(request, game_id)
        team, turn = seat.team or 0, seat.game.current_turn()
        drafts = {
            code: [DraftOrder(order, str(order)) for order in draft.orders]
            for code, draft in team_drafts(seat, turn).items()
        }
        mates = [
            TeamMate(
                mate.kingdom,
                mate.kingdom_name,
                mate.player_id is not None,
                drafts.get(KingdomCode(mate.kingdom), []),
            )
            for mate in mates_open_to(seat)
        ]
        return MyTeam(team, team_name(team), turn.number, mates)


class TeamMatesReports(Endpoint):
    @operation("listTeamMatesReports")
    def get(self, request: Request, game_id: int, kingdom: str, query: Paging) -> Page[ReportLink]:
        """A team-mate's reports, latest first."""
        mate = mate_or_404(seat_or_404(request, game_id), kingdom.upper())

        def link(turn: int) -> ReportLink:
            args = [game_id, mate.kingdom, turn]
            paths = (reverse(f"api:team_{name}", args=args) for name in ("report", "text"))
            return ReportLink(turn, *map(request.build_absolute_uri, paths))

        turns = report_turns(mate.game, mate.kingdom)[::-1]
        return paged(request, query, turns, lambda shown: map(link, shown))


class TeamMatesReport(Endpoint):
    @operation("getTeamMatesReport", returns=TurnReport)
    def get(self, request: Request, game_id: int, kingdom: str, turn: int) -> dict[str, Any]:
        """A team-mate's report of a turn."""
        mate = mate_or_404(seat_or_404(request, game_id), kingdom.upper())
        with report_found(turn):
            return stored_report_data(mate.game, mate.kingdom, turn)


class TeamMatesReportText(Endpoint):
    @operation("getTeamMatesReportText")
    def get(self, request: Request, game_id: int, kingdom: str, turn: int) -> str:
        """A team-mate's report of a turn, as plain text."""
        mate = mate_or_404(seat_or_404(request, game_id), kingdom.upper())
        with report_found(turn):
            return report_text(mate.game, mate.kingdom, turn)
