from django.urls import path

from hyboria.lobby import home

app_name = "lobby"

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.play, name="play"),
]
