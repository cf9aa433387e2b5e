from django.urls import path

from hyboria.live import views

app_name = "live"

urlpatterns = [
    path("live/", views.changes, name="changes"),
    path("games/<int:game_id>/live/", views.changes, name="changes"),
]
