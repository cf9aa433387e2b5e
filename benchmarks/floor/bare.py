"""The floor: a bare Django view with a session and one query. This module is its URLconf."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.test import Client, override_settings
from django.urls import path

from benchmarks.stopwatch import timed
from games.models import User

VISITS = 200


def view(request: HttpRequest) -> HttpResponse:
    return HttpResponse(User.objects.get(pk=request.session["_auth_user_id"]).username)


urlpatterns = [path("", view)]


def floor(user: User) -> float:
    """In seconds of this process's CPU."""
    sessions = "django.contrib.sessions.middleware.SessionMiddleware"
    with override_settings(ROOT_URLCONF=__name__, MIDDLEWARE=[sessions]):
        client = Client(headers={"host": "localhost"})
        client.force_login(user)
        visit = partial(client.get, "/")
        assert visit().content.decode() == user.username
        return timed(lambda: [visit() for _ in range(VISITS)]).cpu / VISITS
