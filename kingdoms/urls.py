from django.urls import path

from kingdoms.views import (
    chronicle,
    dossiers,
    gallery,
    guide,
    land,
    onlookers,
    playback,
    reports,
    standings,
)

app_name = "kingdoms"

GAME = "games/<int:game_id>/"

urlpatterns = [
    path("kingdoms/", gallery.gallery, name="gallery"),
    path("kingdoms/<str:code>/", gallery.exhibit, name="exhibit"),
    path("land/<slug:digest>.svg", land.of_world, name="land"),
    path(f"{GAME}land/<slug:digest>.svg", land.of_game, name="game_land"),
    path(f"{GAME}thrones/<str:code>/", gallery.game_exhibit, name="game_exhibit"),
    path(f"{GAME}report/", reports.report, name="report"),
    path(f"{GAME}report/<int:turn>/", reports.report, name="report"),
    path(f"{GAME}report/<int:turn>.txt", reports.as_text, name="report_text"),
    path(f"{GAME}report/<int:turn>.json", reports.as_json, name="report_json"),
    path(f"{GAME}guide/dismiss/", guide.dismiss, name="dismiss_guide"),
    path(f"{GAME}map/", reports.world_map, name="map"),
    path(f"{GAME}map/<int:turn>/", reports.world_map, name="map"),
    path(f"{GAME}map/<int:turn>.json", playback.turn_steps, name="turn_steps"),
    path(f"{GAME}map/labels/<int:turn>.json", playback.turn_labels, name="turn_labels"),
    path(f"{GAME}map/history.json", playback.history, name="history"),
    path(f"{GAME}watch/", onlookers.watch, name="watch"),
    path(f"{GAME}chronicle/", chronicle.chronicle, name="chronicle"),
    path(f"{GAME}standings/", standings.standings, name="standings"),
    path(f"{GAME}standings/<int:turn>/", standings.standings, name="standings"),
    path(f"{GAME}dossiers/", dossiers.index, name="dossiers"),
    path(f"{GAME}kingdoms/<str:key>/", dossiers.kingdom, name="kingdom"),
    path(f"{GAME}provinces/<int:key>/", dossiers.province, name="province"),
    path(f"{GAME}characters/<str:key>/", dossiers.character, name="character"),
]
