from django.urls import path

from hyboria.archive import hall_views, record_views

app_name = "archive"

RECORD = "games/<int:game_id>/record/"

urlpatterns = [
    path("games/finished/", hall_views.finished, name="finished"),
    path("hall-of-fame/", hall_views.hall_of_fame, name="hall"),
    path("hall-of-fame/<slug:code>/", hall_views.roll, name="roll"),
    path(RECORD, record_views.record, name="game"),
    path(f"{RECORD}map/<int:turn>/", record_views.true_map, name="map"),
    path(f"{RECORD}reports/<slug:code>/<int:turn>/", record_views.report, name="report"),
    path(f"{RECORD}reports/<slug:code>/<int:turn>.json", record_views.steps, name="turn_steps"),
    path(f"{RECORD}time-lapse/", record_views.time_lapse, name="time_lapse"),
]
