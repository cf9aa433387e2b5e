"""The forms that make a game and change its options."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from engine.scenarios import HYBORIA, ScenarioError
from engine.world.terms import KingdomCode
from games.models import Game
from games.models.game import MOST_TEAMS
from games.refusal import Refusal
from games.time_words import WEEKDAYS
from games.time_zones import time_zone_names
from hyboria.console.fields import LevelField, MomentField, SpanField
from hyboria.console.scenario_upload import unpacked_scenario
from kingdoms.worlds import default_world, world_folder, worlds
from turns.neighbourhood import neighbourhood
from turns.starting import ALWAYS_PUBLIC, NO_HOUSE_RULE, GameFiles, files_of, read_game_files
from turns.team_dealing import fair_teams

TEAM_SIZE = 3
PACE = ("interval", "weekdays", "time_of_day", "time_zone", "run_when_ready", "grace")
COMPANY = ("missed_turns_allowed", "listed", "starts_at", "allotment", "contact", "house_rules")
FIXED_AT_THE_START = (
    "anonymous",
    "secret_standings",
    "building",
    "ice_age_earliest",
    "ice_age_latest",
)


class OptionsForm(forms.ModelForm[Game]):
    interval = SpanField(
        label="Time for each turn",
        blank="No deadline, or fixed weekdays",
        help_text="With neither this nor weekdays, turns run when you say.",
    )
    weekdays = forms.TypedMultipleChoiceField(
        label="Or fixed weekdays",
        choices=list(enumerate(WEEKDAYS)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    time_of_day = forms.TimeField(
        required=False, widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(name, name) for name in time_zone_names()], initial="UTC"
    )
    grace = SpanField(
        label="Grace period",
        blank="None",
        help_text="Granted once a turn, if a sheet is missing at the deadline.",
    )
    starts_at = MomentField(help_text="In the game’s time zone.", required=False)

    class Meta:
        model = Game
        fields: tuple[str, ...] = ("name", *PACE, *COMPANY)
        widgets = {"house_rules": forms.Textarea({"rows": 4})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if isinstance(field, SpanField):
                field.offer(self.initial.get(name))

    def clean_starts_at(self) -> datetime | None:
        moment: datetime | None = self.cleaned_data["starts_at"]
        zone = ZoneInfo(self.cleaned_data.get("time_zone", "UTC"))
        moment = moment and moment.replace(tzinfo=zone)
        if moment and moment < timezone.now() and "starts_at" in self.changed_data:
            raise ValidationError("That time has passed. Give a later one, or leave it empty.")
        return moment


class NewGameForm(OptionsForm):
    level = LevelField()
    teams = forms.TypedChoiceField(
        choices=[
            (0, "None: each for themselves"),
            (1, "All the people against the computer"),
            *((count, f"{count} teams") for count in range(2, MOST_TEAMS + 1)),
        ],
        coerce=int,
        empty_value=0,  # type: ignore[arg-type]  # the stubs allow only text
        required=False,
    )
    team_size = forms.IntegerField(
        label="Kingdoms in each team",
        min_value=1,
        initial=TEAM_SIZE,
        required=False,
        help_text="Neighbours are dealt into fair teams, which you can rearrange until the start.",
    )
    world = forms.ChoiceField(
        choices=lambda: [(key, world.scenario.name) for key, world in worlds().items()],
        initial=HYBORIA.name,
        required=False,
    )
    scenario_file = forms.FileField(
        label="Your own scenario",
        required=False,
        help_text="A scenario folder as a zip file. Leave this empty to play the site’s own world.",
    )
    scenario_folder = forms.CharField(
        label="Or its folder",
        required=False,
        help_text="The path of a scenario folder on this server.",
    )

    game_files: GameFiles

    class Meta(OptionsForm.Meta):
        fields = ("name", "level", "teams", *PACE, *COMPANY, *FIXED_AT_THE_START)

    def clean(self) -> dict[str, Any]:
        super().clean()
        upload = self.cleaned_data.get("scenario_file")
        folder = self.cleaned_data.get("scenario_folder", "").strip("\"'")
        if upload and folder:
            raise ValidationError("Give a zip file or a folder, not both.")
        field = "scenario_folder" if folder else "scenario_file"
        try:
            if upload:
                with unpacked_scenario(upload) as unpacked:
                    self.game_files = read_game_files(unpacked)
            elif folder:
                self.game_files = read_game_files(world_folder(folder))
            else:
                world = worlds().get(self.cleaned_data.get("world", ""), default_world())
                self.game_files = files_of(world)
        except ScenarioError as error:
            self.add_error(field, ValidationError([str(fault) for fault in error.faults]))
        except Refusal as refusal:
            self.add_error(field, str(refusal))
        else:
            self._check_room_for_teams()
            if self.cleaned_data.get("secret_standings") and self.game_files.tuning.rules.ranks:
                self.add_error("secret_standings", ALWAYS_PUBLIC)
            if self.cleaned_data.get("building") and self.game_files.tuning.rules.ranks:
                self.add_error("building", NO_HOUSE_RULE)
        return self.cleaned_data

    def dealt_teams(self) -> list[list[KingdomCode]]:
        """They gather round the kingdom that the scenario recommends."""
        scenario, count = self.game_files.scenario, self.cleaned_data["teams"]
        kingdoms = neighbourhood(scenario, scenario.recommended, count * self._team_size())
        return fair_teams(scenario, kingdoms, count)

    def _team_size(self) -> int:
        return self.cleaned_data.get("team_size") or TEAM_SIZE

    def _check_room_for_teams(self) -> None:
        if count := self.cleaned_data.get("teams"):
            playable = sum(realm.playable for realm in self.game_files.scenario.realms.values())
            most = playable // max(2, count)  # a lone team needs as many rivals
            if self._team_size() > most:
                self.add_error(
                    "team_size",
                    f"This world has {playable} kingdoms to play, so a team can have {most}.",
                )


class UploadOnlyGameForm(NewGameForm):
    """Only the host may name a folder of the server."""

    scenario_folder = None  # type: ignore[assignment]
