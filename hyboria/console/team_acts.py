"""The console's action on teams."""

from django import forms

from games.models.game import MOST_TEAMS
from games.submissions.changes import Fact, StaleCheckForm
from games.teams import kingdoms_by_team, team_name
from hyboria.console.act import BEFORE_THE_START, ActForm, GameConsole
from turns.team_dealing import rearrange_teams


class ArrangeTeams(StaleCheckForm, ActForm):
    slug = "teams"
    title = "Arrange the teams"
    explanation = (
        "Players may take only the kingdoms that are in a team, and the computer plays any that "
        "are left as team-mates. A lone team plays against the computer."
    )
    statuses = BEFORE_THE_START
    for_seated_gm = BEFORE_THE_START
    for_solo_games = False

    @classmethod
    def applies(cls, console: GameConsole) -> bool:
        return super().applies(console) and console.game.teams > 0

    def prepare(self) -> None:
        names = [(team, team_name(team).title()) for team in range(1, MOST_TEAMS + 1)]
        self.seats = sorted(self.game.seats.all(), key=lambda seat: seat.title)
        for seat in self.seats:
            self.fields[f"team_{seat.kingdom}"] = forms.TypedChoiceField(
                label=f"{seat.title} ({seat.kingdom})",
                choices=[("", "No team"), *names],
                coerce=int,
                initial=seat.team,
                required=False,
            )

    def facts(self) -> dict[str, Fact]:
        return {"teams": Fact(kingdoms_by_team(self.game), "The teams have been changed.")}

    def perform(self) -> str:
        chosen = {seat.kingdom: self.cleaned_data[f"team_{seat.kingdom}"] for seat in self.seats}
        numbers = sorted(set(filter(None, chosen.values())))
        teams = [[code for code in chosen if chosen[code] == number] for number in numbers]
        rearrange_teams(self.game, teams, self.gm)
        return "The teams are saved."
