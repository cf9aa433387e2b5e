"""The console's actions on players and GMs."""

from django import forms
from django.db import transaction
from django.db.models import Q, QuerySet

from games.gm_actions import announce, appoint_gms, offer_kingdoms, renew_invitation
from games.models import Game, Seat, Tenure
from games.seating import seat_player, vacate
from games.submissions.changes import Fact, StaleCheckForm
from games.teams import team_name
from hyboria.console.act import ALWAYS, BEFORE_THE_START, UNFINISHED, ActForm, GameConsole
from hyboria.console.fields import PlayerField


def _for_people(game: Game) -> QuerySet[Seat]:
    return game.seats.exclude(team=None) if game.teams else game.seats.all()


class SeatPlayers(ActForm):
    slug = "seats"
    title = "Seat players"
    explanation = (
        "Type a username beside each kingdom that a person is to rule. Others can join by the "
        "invitation link on the console, and the computer rules the rest."
    )
    statuses = UNFINISHED
    for_seated_gm = BEFORE_THE_START

    def prepare(self) -> None:
        empty = Q(player=None, fallen=False) | Q(fallen=True, on_offer=True)
        self.vacant = list(_for_people(self.game).filter(empty))
        for seat in sorted(self.vacant, key=lambda seat: seat.title):
            label = f"{seat.title} ({seat.kingdom})"
            label += f", with {team_name(seat.team)}" if seat.team else ""
            self.fields[f"seat_{seat.kingdom}"] = PlayerField(label=label, required=False)

    @transaction.atomic
    def perform(self) -> str:
        seated = [
            seat_player(self.game, seat.kingdom, player, self.gm).title
            for seat in self.vacant
            if (player := self.cleaned_data[f"seat_{seat.kingdom}"])
        ]
        return f"Seated: {', '.join(seated)}." if seated else "Nobody was seated."


class OfferKingdoms(ActForm):
    slug = "offer"
    title = "Choose the kingdoms on offer"
    explanation = (
        "Players who join by the lobby or the invitation link get one of these. A game that has "
        "not started starts by itself once they are all taken."
    )
    statuses = UNFINISHED
    for_seated_gm = BEFORE_THE_START
    for_solo_games = False

    def prepare(self) -> None:
        seats = sorted(_for_people(self.game), key=lambda seat: seat.title)
        self.fields["kingdoms"] = forms.MultipleChoiceField(
            choices=[(seat.kingdom, seat.title) for seat in seats],
            initial=[seat.kingdom for seat in seats if seat.in_lobby],
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )

    def perform(self) -> str:
        offer_kingdoms(self.game, self.cleaned_data["kingdoms"], self.gm)
        return "The kingdoms on offer are saved."


class RenewInvitation(ActForm):
    slug = "invitation"
    title = "Renew the invitation link"
    explanation = "The old link stops working. Whoever has joined by it stays in the game."
    statuses = UNFINISHED
    for_seated_gm = ALWAYS
    for_solo_games = False
    grave = True

    def perform(self) -> str:
        renew_invitation(self.game, self.gm)
        return "The game has a fresh invitation link."


class ReplacePlayer(StaleCheckForm, ActForm):
    slug = "replace"
    title = "Replace a player"
    explanation = (
        "The newcomer gets the kingdom’s reports and its sheet, but not the former player’s "
        "letters or missed turns. The former player sees nothing more."
    )
    statuses = UNFINISHED
    for_seated_gm = BEFORE_THE_START
    for_solo_games = False
    grave = True

    player = PlayerField(
        label="New player", required=False, help_text="Leave this empty for the computer."
    )

    @classmethod
    def applies(cls, console: GameConsole) -> bool:
        return super().applies(console) and console.game.seats.held().exists()

    def prepare(self) -> None:
        held = Seat.objects.filter(game=self.game).held()
        self.fields["kingdom"] = forms.ModelChoiceField(held, to_field_name="kingdom")
        self.order_fields(["kingdom", "player"])

    def facts(self) -> dict[str, Fact]:
        return {
            f"ruler of {seat.kingdom}": Fact(seat.player_id, f"{seat.title} has a new ruler.")
            for seat in self.game.seats.held()
        }

    def perform(self) -> str:
        seat, player = self.cleaned_data["kingdom"], self.cleaned_data["player"]
        if player:
            seat_player(self.game, seat.kingdom, player, self.gm, replace=True)
        else:
            vacate(self.game, seat.kingdom, Tenure.Ending.REPLACED, self.gm)
        return f"{seat.title} is ruled by {player or 'the computer'}."


class Announce(ActForm):
    slug = "announce"
    title = "Announce"
    explanation = "Every player gets this as a notice. It cannot be called back."
    statuses = ALWAYS
    for_seated_gm = ALWAYS

    text = forms.CharField(max_length=20_000, widget=forms.Textarea({"rows": 6}))

    def perform(self) -> str:
        announce(self.game, self.cleaned_data["text"], self.gm)
        return "The players have been told."


class AppointGms(ActForm):
    slug = "gms"
    title = "Appoint GMs"
    explanation = (
        "A GM manages only their own games. Clear a name to dismiss its bearer. The players are "
        "told that the GMs have changed."
    )
    statuses = UNFINISHED
    for_seated_gm = ALWAYS

    @classmethod
    def applies(cls, console: GameConsole) -> bool:
        return super().applies(console) and console.gm.is_superuser

    def prepare(self) -> None:
        names = [gm.username for gm in self.game.gms.order_by("username")]
        for place, name in enumerate([*names, ""], 1):
            label = "GM" if name else "Another GM"
            self.fields[f"gm_{place}"] = PlayerField(label=label, initial=name, required=False)

    def perform(self) -> str:
        gms = [gm for name, gm in self.cleaned_data.items() if name.startswith("gm_") and gm]
        appoint_gms(self.game, gms, self.gm)
        return f"The GMs are: {', '.join(map(str, gms))}." if gms else "The game has no GM."
