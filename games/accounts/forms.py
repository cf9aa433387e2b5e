"""The forms for signing up and in, keeping a guest's account, and changing one's details."""

import unicodedata
from typing import Any, cast

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from games.accounts.merging import merge_guest
from games.models import User
from games.refusal import Refusal
from games.submissions.changes import StaleCheckForm
from games.time_zones import known_zone_name, time_zone_names


def _address_help() -> str:
    if settings.HYBORIA_MAIL:
        return "For notices of your turns, and to reset a lost password. Players never see it."
    return "This site sends no mail, so you can leave this empty."


class SignInForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = "Name"
        self.fields["login"].widget.attrs.update(autofocus=True, autocapitalize="none")
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        return unicodedata.normalize("NFKC", super().clean_login())


class GuestsGamesForm(forms.Form):
    """Asks what becomes of the guest's games. It has no default: they may be another person's."""

    games = forms.ChoiceField(
        widget=forms.RadioSelect,
        error_messages={"required": "Say whether the guest’s games are yours."},
    )

    def __init__(self, *args: Any, guest: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.guest = guest
        self.seats = list(guest.seats.select_related("game").order_by("-game_id"))
        if not self.seats:
            del self.fields["games"]
            return
        for field in self.fields.values():
            field.widget.attrs.pop("autofocus", None)
        self.order_fields(["games"])
        one = len(self.seats) == 1
        them = "it" if one else "them"
        question = cast(forms.ChoiceField, self.fields["games"])
        question.label = "Is this game yours?" if one else "Are these yours?"
        question.choices = [
            ("bring", f"Yes: move {them} to my account"),
            ("leave", f"No: leave {them} here for the guest, who is back when I sign out"),
        ]

    def bring_games(self, request: HttpRequest, account: User) -> bool:
        """Act on the answer, just before the account is signed in. False if the form now errs."""
        if not account.is_active or self.cleaned_data.get("games") == "leave":
            return True
        try:
            moved = merge_guest(self.guest, account)
        except Refusal as refusal:
            self.add_error(None, str(refusal))
            return False
        if moved:
            games = "game is" if moved == 1 else f"{moved} games are"
            messages.success(request, f"The guest’s {games} now yours, under “My games”.")
        return True


class GuestSignInForm(GuestsGamesForm, SignInForm):
    pass


class SignUpForm(allauth.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = "Name"
        self.fields["username"].help_text = "What other players will call you."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["email"].label = "E-mail address (optional)"
        self.fields["email"].help_text = _address_help()

    def clean_time_zone(self) -> str:
        return known_zone_name(self.cleaned_data["time_zone"])

    def custom_signup(self, request: HttpRequest, user: User) -> None:
        user.time_zone = self.cleaned_data["time_zone"]
        user.save(update_fields=["time_zone"])


class KeepAccountForm(SignUpForm):
    """Sign-up's questions, answered for an account that already exists."""

    def keep(self, request: HttpRequest, guest: User) -> None:
        guest.is_guest = False
        guest.time_zone = self.cleaned_data["time_zone"] or guest.time_zone
        get_adapter().save_user(request, guest, self)


class DetailsForm(StaleCheckForm, forms.Form):
    time_zone = forms.ChoiceField(
        choices=lambda: [
            ("", "Each game’s own"),
            *((name, name.replace("_", " ")) for name in time_zone_names()),
        ],
        required=False,
        help_text="Deadlines are shown in this zone.",
    )
    email = forms.EmailField(label="E-mail address (optional)", required=False, max_length=254)
    password = forms.CharField(
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
        help_text="Needed only to change your address.",
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={"time_zone": user.time_zone, "email": user.email})
        self.user = user
        self.fields["email"].help_text = _address_help()

    def clean_password(self) -> None:
        """Whoever holds the address can reset the password, so an open browser is not enough."""
        password = self.cleaned_data["password"]
        if "email" in self.changed_data and not self.user.check_password(password):
            raise forms.ValidationError("Give your present password to change your address.")

    @transaction.atomic
    def save(self) -> None:
        self.user.time_zone = self.cleaned_data["time_zone"]
        self.user.email = self.cleaned_data["email"].lower()
        self.user.save(update_fields=["time_zone", "email"])
        # allauth keeps a list of its own, on which the old address must not linger.
        EmailAddress.objects.filter(user=self.user).exclude(email=self.user.email).delete()


class DeletionForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password. Nothing has been deleted.")
