from typing import Any

from django.http import HttpRequest, JsonResponse
from django.urls import include, path, re_path
from django.views.decorators.csrf import csrf_exempt
from msgspec.structs import asdict

from hyboria.api import games, legal, reports, scenario, schema, sheets, tokens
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
    path("chronicle/", reports.Chronicle.as_view()),
    path("legal/", legal.Legal.as_view()),
    path("choices/", legal.Choices.as_view()),
    path("suggestions/", sheets.Council.as_view()),
    path("check/", sheets.Check.as_view()),
    path("sheet/", sheets.CurrentSheet.as_view()),
    path("sheets/<int:turn>/", sheets.PastSheet.as_view()),
    path("ready/", sheets.Ready.as_view()),
    path("run/", games.Run.as_view()),
    path("take-back/", games.TakeBack.as_view()),
]

urlpatterns = [
    path("accounts/tokens/", tokens.tokens, name="tokens"),
    path("accounts/tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke"),
    path("api/v1/schema/", schema.schema, name="schema"),
    path("api/v1/me/", games.Me.as_view()),
    path("api/v1/notices/", reports.Notices.as_view()),
    path("api/v1/kingdoms/", scenario.Kingdoms.as_view()),
    path("api/v1/orders/", legal.OrderKinds.as_view()),
    path("api/v1/games/", games.Games.as_view()),
    path("api/v1/games/<int:game_id>/", include(game)),
    re_path(r"^api/", nowhere),
]
