"""The page on which a player makes and revokes tokens."""

from typing import Any, cast

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import User
from hyboria.api.models import Token

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(max_length=60, help_text="What it is for, such as “My laptop’s bot”.")

    def __init__(self, user: User, data: dict[str, str] | None) -> None:
        super().__init__(data)
        self.names = list(Token.objects.filter(user=user).values_list("name", flat=True))

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name in self.names:
            raise forms.ValidationError("You have a token of that name. Revoke it, or use another.")
        if len(self.names) >= MOST_TOKENS:
            raise forms.ValidationError(f"You may have {MOST_TOKENS} tokens. Revoke one first.")
        return name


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


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest:
        return redirect("keep_account")
    form, secret = TokenForm(user, request.POST or None), ""
    if form.is_valid():
        # No redirect follows, since the secret would have to wait in the session.
        secret = Token.issue(user, form.cleaned_data["name"])
        form = TokenForm(user, None)
    site = settings.SITE_URL if settings.HYBORIA_URL_IS_SET else request.build_absolute_uri("/")
    context = {
        "form": form,
        "secret": secret,
        "tokens": Token.objects.filter(user=user),
        "site": site.rstrip("/"),
    }
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := Token.objects.filter(pk=token_id, user=request.user.pk).first():
        token.delete()
        messages.success(request, f"“{token.name}” is revoked.")
    return redirect("api:tokens")
