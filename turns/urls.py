from django.urls import path

from turns import views

app_name = "turns"

urlpatterns = [
    path("games/<int:game_id>/run/", views.run_solo, name="run_solo"),
    path("games/<int:game_id>/waiting/", views.waiting, name="waiting"),
    path("games/<int:game_id>/take-back/", views.take_back, name="take_back"),
    path("games/<int:game_id>/take-back/consent/", views.consent, name="consent"),
    path("games/<int:game_id>/suggest/", views.suggest_orders, name="suggest"),
]
