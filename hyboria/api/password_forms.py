"""The forms that change a password, with an offer to revoke the account's tokens."""

from typing import Any

from allauth.account import forms as allauth
from django import forms

from games.models import User
from hyboria.api.models import Token


class _OffersToRevoke(forms.Form):
    """Whoever knew the old password could have made a token, which would outlive it."""

    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.tokens = Token.objects.filter(user=self.user)
        if self.tokens.exists():
            self.fields["revoke_tokens"] = forms.BooleanField(
                label="Revoke my API tokens too",
                help_text="Do so if someone else may have known the old password.",
                required=False,
            )

    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.cleaned_data.get("revoke_tokens"):
            self.tokens.delete()


class ChangePasswordForm(_OffersToRevoke, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_OffersToRevoke, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
