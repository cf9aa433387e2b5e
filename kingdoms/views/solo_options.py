"""The level, length and house rule that go with “Play now”."""

from django import forms
from django.http import HttpRequest

from engine.world.tuning import SHORT_GAME, Tuning
from games.models import Game
from games.models.game import ComputerLevel, GameLength
from kingdoms.lengths import lengths_of, offer_lengths

ABOUT_TWENTY = f"about {sum(SHORT_GAME) // 2} turns"


class SoloOptionsForm(forms.Form):
    level = forms.TypedChoiceField(
        label="The computer",
        choices=ComputerLevel.choices,
        required=False,
        empty_value=ComputerLevel.NORMAL,
        error_messages={"invalid_choice": "There is no such level. Choose easy, normal or hard."},
    )
    length = forms.TypedChoiceField(
        label="The game",
        choices=GameLength.choices,
        required=False,
        empty_value=GameLength.FULL,
        error_messages={"invalid_choice": "There is no such length. Choose full or short."},
    )
    building = forms.BooleanField(label="House rule: build towns, forts and roads", required=False)

    @property
    def faults(self) -> str:
        return " ".join(str(fault) for faults in self.errors.values() for fault in faults)


def options_offered(request: HttpRequest, tuning: Tuning, length: str = "") -> SoloOptionsForm:
    """Set as the address asks, or as in the player's last solo game. A newcomer gets `easy`."""
    usual: dict[str, str] = {"level": ComputerLevel.EASY, "length": GameLength.FULL}
    if request.user.is_authenticated and (
        last := Game.objects.filter(solo=True, seats__player=request.user).first()
    ):
        usual = {"level": last.level, "length": last.length}
    usual["length"] = length or usual["length"]
    if request.GET.get("building") == "on":
        usual["building"] = "on"
    initial = {name: request.GET.get(name, value) for name, value in usual.items()}
    form = SoloOptionsForm(initial=initial, label_suffix="")
    if not tuning.offers_building:
        del form.fields["building"]
    offer_lengths(form, lengths_of(tuning, ABOUT_TWENTY).items())
    return form
