from importlib import import_module
from importlib.util import find_spec

from django.urls import path

from orders import views

app_name = "orders"

urlpatterns = [
    path("games/<int:game_id>/sheet/", views.sheet, name="sheet"),
    path("games/<int:game_id>/sheet/save/", views.save, name="save"),
    path("games/<int:game_id>/sheet/choices/", views.choices, name="choices"),
    path("games/<int:game_id>/sheet/map/", views.picking_map, name="map"),
    path("games/<int:game_id>/sheet/<int:number>/", views.past_sheet, name="receipt"),
]

if find_spec("orders.text") and find_spec("orders.text.urls"):
    urlpatterns += import_module("orders.text.urls").urlpatterns
