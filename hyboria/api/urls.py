from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from msgspec.structs import asdict

from hyboria.api import (
    battles,
    chat,
    games,
    holiday,
    legal,
    letters,
    lobby,
    notes,
    organiser,
    profiles,
    reports,
    scenario,
    schema,
    sheets,
    standing,
    teams,
    tokens,
    votes,
    world_list,
)
from hyboria.api.errors import Problem

app_name = "api"


@csrf_exempt
def nowhere(request: HttpRequest) -> JsonResponse:
    message = "There is no such address. Each ends with a slash; /api/v1/schema/ lists them all."
    return JsonResponse(asdict(Problem("not-found", message)), status=404)


game: list[Any] = [
    path("", games.OneGame.as_view(), name="game"),
    path("scenario/", scenario.GameScenario.as_view()),
    path("view/", reports.CurrentView.as_view()),
    path("reports/", reports.Reports.as_view()),
    path("reports/<int:turn>/", reports.OneReport.as_view(), name="report"),
    path("reports/<int:turn>/text/", reports.ReportText.as_view(), name="text"),
    path("team/", teams.OwnTeam.as_view()),
    path("team/<slug:kingdom>/reports/", teams.TeamMatesReports.as_view()),
    path(
        "team/<slug:kingdom>/reports/<int:turn>/",
        teams.TeamMatesReport.as_view(),
        name="team_report",
    ),
    path(
        "team/<slug:kingdom>/reports/<int:turn>/text/",
        teams.TeamMatesReportText.as_view(),
        name="team_text",
    ),
    path("chronicle/", reports.GameChronicle.as_view()),
    path("order-kinds/", legal.GameOrderKinds.as_view()),
    path("legal/", legal.Legal.as_view()),
    path("choices/", legal.Choices.as_view()),
    path("suggestions/", sheets.Council.as_view()),
    path("check/", sheets.Check.as_view()),
    path("sheet/", sheets.CurrentSheet.as_view()),
    path("sheets/<int:turn>/", sheets.PastSheet.as_view()),
    path("ready/", sheets.Ready.as_view()),
    path("run/", games.RunTurn.as_view()),
    path("take-back/", games.TakeTurnBack.as_view()),
    path("standing-commands/", standing.StandingEndpoint.as_view()),
    path("battles/<int:province>/proposal/", battles.Proposal.as_view()),
    path("battles/try/", battles.TryPlan.as_view()),
    path("channel/", chat.GameChannel.as_view()),
    path("notes/", notes.Notes.as_view()),
    path("papers/", letters.Enclosables.as_view()),
    path("papers/<str:key>/", letters.OneEnclosable.as_view()),
    path("letters/", letters.Letters.as_view()),
    path("letters/herald/", letters.Herald.as_view()),
    path("letters/with/<slug:kingdom>/", letters.Correspondence.as_view()),
    path("letters/with/<slug:kingdom>/block/", letters.BlockSender.as_view()),
    path("letters/group/<slug:kingdoms>/", letters.GroupCorrespondence.as_view()),
    path("letters/<int:letter_id>/enclosure/", letters.LetterEnclosure.as_view()),
    path("letters/<int:letter_id>/report/", letters.ReportToGm.as_view()),
    path("votes/", votes.Votes.as_view()),
    path("votes/<int:vote_id>/ballot/", votes.CastBallot.as_view()),
    path("votes/<int:vote_id>/withdraw/", votes.WithdrawVote.as_view()),
    path("table/", lobby.GameTable.as_view()),
    path("organiser/", organiser.OrganiserState.as_view()),
    path("organiser/start/", organiser.StartOrganisedGame.as_view()),
    path("organiser/room/", organiser.MakeRoom.as_view()),
    path("organiser/world/", organiser.DrawAgain.as_view()),
    path("organiser/remove/", organiser.RemoveJoiner.as_view()),
    path("organiser/pause/", organiser.SetPaused.as_view()),
    path("organiser/deadline/", organiser.MoveDeadline.as_view()),
    path("organiser/pace/", organiser.ChangePace.as_view()),
    path("organiser/options/", organiser.ChangeOptions.as_view()),
    path("organiser/announce/", organiser.AnnounceToPlayers.as_view()),
    path("organiser/invitation/", organiser.RenewLink.as_view()),
    path("organiser/hand-over/", organiser.HandOverOffice.as_view()),
    path("organiser/delete/", organiser.DeleteOrganisedGame.as_view()),
    path("log/", lobby.Log.as_view()),
    path("seat/", lobby.TakeSeat.as_view()),
    path("wishes/", lobby.Draw.as_view()),
    path("standby/", lobby.StandBy.as_view()),
    path("withdraw/", lobby.Withdraw.as_view()),
    path("absence/", lobby.Away.as_view()),
    path("resign/", lobby.Resign.as_view()),
    path("take-back/consent/", lobby.AnswerTakeBack.as_view()),
]

urlpatterns = [
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke"),
    path("api/v1/schema/", schema.schema, name="schema"),
    path("api/v1/me/", games.Me.as_view()),
    path("api/v1/me/holiday/", holiday.OwnHoliday.as_view()),
    path("api/v1/notices/", reports.Notices.as_view()),
    path("api/v1/notices/read/", reports.NoticesRead.as_view()),
    path("api/v1/lobby/", lobby.Lobby.as_view()),
    path("api/v1/players/@<path:name>/", profiles.OneProfile.as_view()),
    path("api/v1/worlds/", world_list.Worlds.as_view()),
    path("api/v1/kingdoms/", scenario.Kingdoms.as_view()),
    path("api/v1/order-kinds/", legal.OrderKinds.as_view()),
    path("api/v1/games/", games.Games.as_view(), name="games"),
    path("api/v1/games/shared/", organiser.OpenSharedGame.as_view()),
    path("api/v1/games/<int:game_id>/", include(game)),
    re_path(r"^api/", nowhere),
]
