from django.urls import path

from orders import views
from orders.page import trial_views
from orders.table import province_views
from orders.text import views as text_views

app_name = "orders"

urlpatterns = [
    # It stands before the plain map, which has the same address and which it falls back on.
    path("games/<int:game_id>/map/", views.war_table, name="table"),
    path("games/<int:game_id>/map/lines/", views.later_lines, name="later_lines"),
    path(
        "games/<int:game_id>/map/provinces/<int:number>/", province_views.province, name="province"
    ),
    path("games/<int:game_id>/sheet/", views.sheet, name="sheet"),
    path("games/<int:game_id>/sheet/save/", views.save, name="save"),
    path("games/<int:game_id>/sheet/choices/", views.choices, name="choices"),
    path("games/<int:game_id>/sheet/map/", views.picking_map, name="map"),
    path("games/<int:game_id>/sheet/<int:number>/", views.past_sheet, name="receipt"),
    path("games/<int:game_id>/sheet/paste/", text_views.paste, name="paste"),
    path("games/<int:game_id>/sheet/text/", text_views.download, name="download"),
    path("games/<int:game_id>/sheet/<int:number>/text/", text_views.download, name="download"),
    path(
        "games/<int:game_id>/battles/<int:province>/proposal/",
        trial_views.proposal,
        name="proposal",
    ),
    path("games/<int:game_id>/battles/<int:province>/try/", trial_views.try_plan, name="try_plan"),
]
