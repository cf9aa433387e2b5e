from django.urls import path

from orders.text import views

urlpatterns = [
    path("games/<int:game_id>/sheet/paste/", views.paste, name="paste"),
    path("games/<int:game_id>/sheet/text/", views.download, name="download"),
    path("games/<int:game_id>/sheet/<int:number>/text/", views.download, name="download"),
]
