"""The organiser's controls. Each is a form, with a button on the game's page."""

from datetime import timedelta
from typing import Any, ClassVar

from django import forms
from django.utils import timezone

from engine.scenarios.making import FEWEST_PLAYERS
from games.models import Game, Turn, User
from games.organiser import actions, clock
from games.organiser.office import heirs_of, people_in
from games.submissions.changes import Fact, StaleCheckForm
from games.time_words import describe_span
from hyboria.console.fields import LevelField, MomentField, SpanField
from hyboria.lobby.organiser import fields
from hyboria.lobby.organiser.joiners import joiners_of, remove_joiner
from hyboria.lobby.organiser.opening import make_room, start_now
from hyboria.lobby.organiser.redrawing import draw_again, world_as_fact

EXTENSIONS = (*fields.MINUTES[:3], fields.MINUTES[-1], *fields.HOURS, *fields.DAYS)


class OrganiserForm(StaleCheckForm, forms.Form):
    slug: ClassVar[str]
    title: ClassVar[str]
    explanation: str
    grave: ClassVar[bool] = False  # it cannot be undone
    do_not_call_in_templates = True  # the game's page lists the classes

    def __init__(self, game: Game, turn: Turn | None, organiser: User, data: Any = None) -> None:
        super().__init__(data)
        self.game, self.turn, self.organiser = game, turn, organiser
        self.prepare()

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return True

    def prepare(self) -> None:
        """Fit the fields to this game."""

    def perform(self) -> str:
        """Do it, and say what was done. Raises `Refusal`."""
        raise NotImplementedError


class OrganiserClockForm(OrganiserForm):
    """It acts on the turn that its sender saw, which may no longer be the open one."""

    def prepare(self) -> None:
        self.fields["turn"] = forms.IntegerField(
            widget=forms.HiddenInput,
            min_value=1,
            max_value=32_000,
            initial=self.turn and self.turn.number,
        )

    def now_due(self) -> str:
        return self.game.current_turn().due.text_in(self.organiser.zone_for(self.game))


class StartNowForm(OrganiserForm):
    slug, title, grave = "start", "Start now", True

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.is_forming

    def prepare(self) -> None:
        people = people_in(self.game)
        self.explanation = (
            f"{len(people)} {'has' if len(people) == 1 else 'have'} joined. The computer takes the "
            "kingdoms that are left, until a latecomer asks for one."
        )
        if self.organiser.pk not in people:
            self.explanation += " You have not joined it yourself."

    def facts(self) -> dict[str, Fact]:
        return world_as_fact(self.game)

    def perform(self) -> str:
        start_now(self.game, self.organiser)
        return "The game has begun."


class MakeRoomForm(OrganiserForm):
    slug, title = "room", "Make room for more"
    explanation = "The nearest kingdoms are offered as well."

    players = forms.IntegerField(label="Players in all", min_value=2)

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.is_forming and not game.world_seed

    def prepare(self) -> None:
        offered = self.game.seats.filter(in_lobby=True).count()
        self.initial["players"] = offered + max(self.game.teams, 1)
        if self.game.teams > 1:
            self.explanation += " The teams are dealt afresh, so a kingdom may change sides."

    def perform(self) -> str:
        make_room(self.game, self.cleaned_data["players"], self.organiser)
        return f"The game has room for {self.cleaned_data['players']}."


class DrawAgainForm(OrganiserForm):
    slug, title = "world", "Draw the world again"
    explanation = (
        "Whoever has joined keeps their place and their side, and is told. Each gets a kingdom of "
        "the new world, or makes their wishes again."
    )
    advice = "Look at the new map before you draw another."

    players = forms.IntegerField(
        label="Players in all",
        min_value=FEWEST_PLAYERS,
        required=False,
        help_text="If as many have joined, the game is full and starts at once.",
    )
    world_seed = fields.world_seed_field()

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.is_forming and bool(game.world_seed)

    def prepare(self) -> None:
        self.initial["players"] = self.game.seats.filter(in_lobby=True).count()

    def facts(self) -> dict[str, Fact]:
        return super().facts() | world_as_fact(self.game)

    def perform(self) -> str:
        chosen = self.cleaned_data
        draw_again(self.game, chosen["players"], chosen["world_seed"], self.organiser)
        done = "The world is drawn again."
        if seat := self.game.seats.filter(player=self.organiser).first():
            return f"{done} You will rule {seat.kingdom_name}."
        in_draw = self.game.candidates.filter(player=self.organiser).exists()
        return f"{done} Make your wishes again." if in_draw else done


class RemoveJoinerForm(OrganiserForm):
    slug, title = "remove", "Remove a player"
    explanation = "They are told. Once the game has started, you can remove nobody."

    player = forms.ChoiceField(error_messages={"invalid_choice": "They have left the game."})
    bar = forms.BooleanField(label="Do not let them join this game again", required=False)

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.is_forming and bool(people_in(game) - {organiser.pk})

    def prepare(self) -> None:
        joiners = joiners_of(self.game, self.organiser)
        _set_choices(self.fields["player"], [("", "Choose…"), *(each[:2] for each in joiners)])

    def perform(self) -> str:
        chosen = self.cleaned_data
        remove_joiner(self.game, chosen["player"], self.organiser, bar=chosen["bar"])
        return "The player is removed."


class PauseGameForm(OrganiserClockForm):
    slug, title = "pause", "Pause"
    explanation = "The clock stops and no turn is run. Players can still write their orders."

    reason = forms.CharField(
        max_length=clock.LONGEST_REASON, required=False, help_text="The players see this."
    )

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.status == Game.Status.RUNNING

    def perform(self) -> str:
        chosen = self.cleaned_data
        clock.pause_game(self.game, chosen["turn"], chosen["reason"], self.organiser)
        return "The game is paused."


class ResumeGameForm(OrganiserClockForm):
    slug, title = "resume", "Resume"
    explanation = (
        "The clock starts again with the time that was left. So that nobody is caught out, that "
        "is made up to half a turn, or to a day if that is less."
    )

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return game.is_paused and clock.bar_to_resuming(game) is None

    def perform(self) -> str:
        clock.resume_game(self.game, self.cleaned_data["turn"], self.organiser)
        return f"The game goes on. {self.now_due()}"


class MoveDeadlineForm(OrganiserClockForm):
    slug, title = "deadline", "Move the deadline"

    extension = SpanField(label="Extend it by", blank="—")
    deadline = MomentField(label="Or set it to", required=False)

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return not game.is_forming

    def prepare(self) -> None:
        super().prepare()
        self.explanation = f"{self.now_due()} This changes the open turn only."
        spans = [(int(span.total_seconds()), describe_span(span)) for span in EXTENSIONS]
        _set_choices(self.fields["extension"], [("", "—"), *spans])
        self.fields["deadline"].help_text = (
            f"In {timezone.get_current_timezone_name()} time. A deadline that comes sooner must "
            "leave the others a whole turn’s time, and at least a day."
        )

    def facts(self) -> dict[str, Fact]:
        return {"due": Fact(self.turn and self.turn.due, self.now_due())}

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors and bool(chosen["extension"]) == bool(chosen["deadline"]):
            raise forms.ValidationError("Fill in one of the two, and leave the other empty.")
        return chosen

    def perform(self) -> str:
        chosen = self.cleaned_data
        if chosen["extension"]:
            clock.extend_by(self.game, chosen["turn"], chosen["extension"], self.organiser)
        else:
            clock.move_to(self.game, chosen["turn"], chosen["deadline"], self.organiser)
        return self.now_due()


class ChangePaceForm(OrganiserForm):
    slug, title = "pace", "Change the pace"
    explanation = "The grace period and the missed turns allowed change to suit it."

    def prepare(self) -> None:
        field = self.fields["interval"] = fields.PaceField(initial=self.game.interval)
        field.offer(self.game.interval)
        if self.turn:
            self.explanation += " The open turn loses none of its time."
            least = clock.quickest_pace(self.game, self.turn, self.organiser)
            if least > fields.MINUTES[0]:
                field.help_text = (
                    f"At least {describe_span(least)}, so that nobody is caught out. "
                    "You can quicken it again next turn."
                )

    def perform(self) -> str:
        interval: timedelta | None = self.cleaned_data["interval"]
        clock.change_pace(self.game, interval, self.organiser)
        return "The pace is saved."


class ChangeOptionsForm(OrganiserForm):
    slug, title = "options", "Change the options"
    explanation = "The players are told what has changed."

    name = fields.name_field()
    level = LevelField()
    contact = fields.contact_field()
    starts_at = fields.StartDateField()
    listed = fields.listed_field()
    least_share = fields.LeastShareField()
    house_rules = forms.CharField(
        max_length=20_000, required=False, widget=forms.Textarea({"rows": 4})
    )

    def prepare(self) -> None:
        self.fields["level"].help_text = ""
        self.fields["starts_at"].help_text = fields.start_date_help()
        changeable = actions.options_open_to_change(self.game)
        self.fields = {name: each for name, each in self.fields.items() if name in changeable}
        for name, field in self.fields.items():
            field.initial = getattr(self.game, name)

    def perform(self) -> str:
        actions.set_options(self.game, self.cleaned_data, self.organiser)
        return "The options are saved."


class AnnouncementForm(OrganiserForm):
    slug, title = "announce", "Announce"
    explanation = (
        "Every player gets this as a notice from “the organiser”. It cannot be called back."
    )

    text = forms.CharField(max_length=2000, widget=forms.Textarea({"rows": 5}))

    def perform(self) -> str:
        actions.announce_to_players(self.game, self.cleaned_data["text"], self.organiser)
        return "The players have been told."


class RenewLinkForm(OrganiserForm):
    slug, title, grave = "invitation", "Renew the invitation", True
    explanation = "The old link stops working. Whoever has joined by it stays in the game."

    def perform(self) -> str:
        actions.renew_link(self.game, self.organiser)
        return "The game has a fresh invitation link."


class HandOverForm(OrganiserForm):
    slug, title, grave = "hand-over", "Hand over the office", True
    explanation = "Another player becomes the organiser. If you have a seat, you keep it."

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return bool(heirs_of(game, organiser))

    def prepare(self) -> None:
        if self.game.anonymous:
            self.explanation += " The game is anonymous, so you are not told who it is."
            return
        names = [(each.username, each.username) for each in heirs_of(self.game, self.organiser)]
        self.fields["heir"] = forms.ChoiceField(
            label="The new organiser", choices=[("", "Choose…"), *names]
        )

    def perform(self) -> str:
        actions.hand_over(self.game, self.cleaned_data.get("heir", ""), self.organiser)
        return "You have handed the office over."


class DeleteGameForm(OrganiserForm):
    slug, title, grave = "delete", "Delete the game", True
    explanation = "The game goes, with any reports and letters. Whoever has joined it is told."

    @classmethod
    def applies(cls, game: Game, organiser: User) -> bool:
        return actions.may_delete(game, organiser)

    def perform(self) -> str:
        actions.delete_own_game(self.game, self.organiser)
        return "The game is deleted."


def _set_choices(field: forms.Field, choices: list[Any]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices


CONTROLS: dict[str, type[OrganiserForm]] = {
    control.slug: control
    for control in (
        StartNowForm,
        MakeRoomForm,
        DrawAgainForm,
        RemoveJoinerForm,
        PauseGameForm,
        ResumeGameForm,
        MoveDeadlineForm,
        ChangePaceForm,
        AnnouncementForm,
        ChangeOptionsForm,
        RenewLinkForm,
        HandOverForm,
        DeleteGameForm,
    )
}


def controls_for(game: Game, user: User) -> list[type[OrganiserForm]]:
    if game.organiser_id != user.pk or game.is_finished:
        return []
    return [control for control in CONTROLS.values() if control.applies(game, user)]
