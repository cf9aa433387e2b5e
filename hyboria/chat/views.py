from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.models import User
from games.refusal import Refusal
from hyboria.chat import channels

# Named as a password is, so that a form which could not be sent is kept without it.
ADDRESS = "webhook_password"


@require_POST
@login_required
@sensitive_post_parameters(ADDRESS)
def connect(request: HttpRequest, game_id: int) -> HttpResponse:
    game = channels.game_run_by(request, game_id)
    try:
        channels.TEST_POSTS.spend(request)
        channels.connect(game, request.POST.get(ADDRESS, ""), cast(User, request.user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "The channel is connected, and a first post is on its way.")
    return redirect("lobby:game", game_id)


@require_POST
@login_required
def send_test(request: HttpRequest, game_id: int) -> HttpResponse:
    game = channels.game_run_by(request, game_id)
    try:
        channels.TEST_POSTS.spend(request)
        channels.send_test(game)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "A test is on its way to the channel.")
    return redirect("lobby:game", game_id)


@require_POST
@login_required
def disconnect(request: HttpRequest, game_id: int) -> HttpResponse:
    game, shown = channels.game_run_by(request, game_id), request.POST.get("channel", "")
    try:
        seen = int(shown[:18]) if shown.isdecimal() else None
        channels.disconnect(game, seen, cast(User, request.user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, "The channel is removed, and its address forgotten.")
    return redirect("lobby:game", game_id)
