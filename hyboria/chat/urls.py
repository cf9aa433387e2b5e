from django.urls import path

from hyboria.chat import views

app_name = "chat"

urlpatterns = [
    path("games/<int:game_id>/channel/", views.connect, name="connect"),
    path("games/<int:game_id>/channel/test/", views.send_test, name="test"),
    path("games/<int:game_id>/channel/remove/", views.disconnect, name="disconnect"),
]
