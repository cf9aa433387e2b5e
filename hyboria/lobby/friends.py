"""The preset for friends: neighbouring kingdoms, letters between all, and about twenty turns."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from battles.narration.wording import capital
from engine.scenarios import HYBORIA, default_scenario
from games.models import Game, User
from games.models.game import GameLength
from hyboria.console.fields import LevelField, SpanField
from hyboria.lobby.neighbourhood import neighbourhood
from kingdoms.views.gallery import gallery_entries
from turns.starting import form_game, ice_age_options, read_game_files

MOST_FRIENDS = 12


class FriendsForm(forms.Form):
    name = forms.CharField(label="The game’s name", max_length=100)
    players = forms.IntegerField(
        min_value=2,
        max_value=MOST_FRIENDS,
        initial=4,
        help_text="Yourself included, if you play. The game starts once so many have joined.",
    )
    heart = forms.ChoiceField(
        label="Gathered around",
        choices=lambda: [
            (code, capital(each.realm.name)) for code, each in gallery_entries().items()
        ],
        initial=lambda: default_scenario().recommended,
        help_text="This kingdom and its nearest neighbours are offered. The computer has the rest.",
    )
    interval = SpanField(
        label="Time for each turn",
        blank="No deadline",
        initial=timedelta(days=3),
        help_text="A turn also runs as soon as everyone is ready.",
    )
    allotment = forms.ChoiceField(
        label="Who gets which kingdom",
        choices=Game.Allotment.choices,
        initial=Game.Allotment.PICK,
        widget=forms.RadioSelect,
    )
    level = LevelField()
    secret_standings = Game._meta.get_field("secret_standings").formfield()

    @transaction.atomic
    def save(self, gm: User) -> Game:
        chosen, game_files = self.cleaned_data, read_game_files(HYBORIA)
        game = Game(
            name=chosen["name"],
            interval=chosen["interval"],
            allotment=chosen["allotment"],
            time_zone=gm.time_zone or "UTC",
            run_when_ready=True,
            contact=Game.Contact.OPEN,
            level=chosen["level"],
            secret_standings=chosen["secret_standings"],
            **ice_age_options(GameLength.SHORT),
        )
        form_game(game, game_files, [gm])
        group = neighbourhood(game_files.scenario, chosen["heart"], chosen["players"])
        game.seats.exclude(kingdom__in=group).update(in_lobby=False)
        return game


@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    if not request.user.is_staff:
        raise PermissionDenied("Games are made by GMs. Ask this site’s host to make you one.")
    form = FriendsForm(request.POST or None)
    if form.is_valid():
        game = form.save(request.user)
        messages.success(request, "The game is made. Send your friends its invitation link.")
        return redirect("lobby:game", game.pk)
    return render(request, "lobby/friends.html", {"form": form})
