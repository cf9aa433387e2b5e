from django.urls import path

from hyboria.teams import views

app_name = "teams"

TEAM = "games/<int:game_id>/team/"
MATE = f"{TEAM}<slug:kingdom>/"

urlpatterns = [
    path(TEAM, views.team, name="team"),
    path(f"{TEAM}marks.json", views.marks, name="marks"),
    path(f"{MATE}report/", views.report, name="report"),
    path(f"{MATE}report/<int:turn>/", views.report, name="report"),
    path(f"{MATE}report/<int:turn>.txt", views.as_text, name="report_text"),
    path(f"{MATE}report/<int:turn>.json", views.as_json, name="report_json"),
    path(f"{MATE}map/<int:turn>.json", views.turn_steps, name="turn_steps"),
]
