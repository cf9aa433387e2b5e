"""The page on which a player makes and revokes tokens."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from games.models import User
from hyboria.addresses import full_address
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
    context = {
        "form": form,
        "secret": secret,
        "tokens": Token.objects.filter(user=user),
        "example": full_address(request, "api:games"),
    }
    return render(request, "api/tokens.html", context)


@require_POST
@login_required
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := Token.objects.filter(pk=token_id, user=request.user.pk).first():
        token.delete()
        messages.success(request, f"“{token.name}” is revoked.")
    return redirect("api:tokens")
