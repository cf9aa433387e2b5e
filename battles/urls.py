from django.urls import path

from battles.views import trial
from battles.views.sandbox import sandbox

app_name = "battles"

urlpatterns = [
    path("sandbox/", sandbox, name="sandbox"),
    path("games/<int:game_id>/battles/<int:province>/proposal/", trial.proposal, name="proposal"),
    path("games/<int:game_id>/battles/<int:province>/try/", trial.try_plan, name="try_plan"),
]
