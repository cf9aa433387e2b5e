"""The account pages that allauth does not supply, or not as the site needs them."""

import logging
from datetime import timedelta
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import get_next_redirect_url
from allauth.decorators import rate_limit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.accounts.deletion import delete_account
from games.accounts.forms import (
    DeletionForm,
    DetailsForm,
    GuestsGamesForm,
    GuestSignInForm,
    KeepAccountForm,
)
from games.accounts.limits import Limit
from games.models import User
from games.refusal import Refusal

logger = logging.getLogger(__name__)

ACCOUNT_CHANGES = Limit("changes to an account", 20, timedelta(minutes=10))


@sensitive_post_parameters()
@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if user.is_guest:
        return redirect("keep_account")
    form = DetailsForm(user, request.POST or None)
    if form.is_bound:
        ACCOUNT_CHANGES.spend(request)
    if form.is_valid():
        form.save()
        messages.success(request, "Your details are saved.")
        return redirect("account")
    return render(request, "account/settings.html", {"form": form})


@sensitive_post_parameters()
@login_required
def keep_account(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if not user.is_guest:
        return redirect("account")
    if not settings.HYBORIA_SIGNUP:
        return render(request, "account/signup_closed.html")
    form = KeepAccountForm(request.POST or None)
    if form.is_bound:
        ACCOUNT_CHANGES.spend(request)
    if form.is_valid():
        form.keep(request, user)
        update_session_auth_hash(request, user)
        messages.success(request, f"The account is yours, {user.username}, and its games with it.")
        onward = request.GET.get("next", "")
        safe = url_has_allowed_host_and_scheme(onward, allowed_hosts=None)
        return redirect(onward if safe and onward[0] == "/" else settings.LOGIN_REDIRECT_URL)
    return render(request, "account/keep.html", {"form": form})


@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = DeletionForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        ACCOUNT_CHANGES.spend(request)
    if form.is_valid():
        try:
            delete_account(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            get_adapter().logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect(settings.LOGIN_REDIRECT_URL)
    seats = user.seats.filter(game__solo=False, game__finished_at=None).select_related("game")
    return render(request, "account/delete.html", {"form": form, "seats": seats})


def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest who signs up means to keep their games."""
    if _is_guest(request):
        return redirect(reverse("keep_account", query=request.GET))
    try:
        return cast(HttpResponse, allauth.signup(request))
    except IntegrityError:  # another took the name after it was checked, as the form will now say
        return cast(HttpResponse, allauth.signup(request))


@never_cache
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    """allauth sends away whoever is signed in, but a guest may have an account as well."""
    if _is_guest(request):
        return cast(HttpResponse, _sign_in_as_guest(request))
    return cast(HttpResponse, allauth.login(request))


@rate_limit(action="login")  # type: ignore[untyped-decorator]
def _sign_in_as_guest(request: HttpRequest) -> HttpResponse:
    onward = get_next_redirect_url(request)
    data = request.POST if request.method == "POST" else None
    form = GuestSignInForm(data, request=request, guest=cast(User, request.user))
    if form.is_valid() and form.bring_games(request, form.user):
        return cast(HttpResponse, form.login(request, onward))
    return render(request, "account/login_as_guest.html", {"form": form, "onward": onward})


class NewPasswordView(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    """A reset link signs its account in, so a guest who opens one is asked about their games."""

    def logout(self) -> None:
        if not _is_guest(self.request):  # who would have no way back
            super().logout()

    def get_form(self, form_class: Any = None) -> Any:
        if _is_guest(self.request):
            asking = type("GuestResetForm", (GuestsGamesForm, self.get_form_class()), {})
            return asking(guest=self.request.user, **self.get_form_kwargs())
        return super().get_form(form_class)

    def form_valid(self, form: Any) -> Any:
        if _is_guest(self.request) and not form.bring_games(self.request, self.reset_user):
            return self.form_invalid(form)
        return super().form_valid(form)


def _is_guest(request: HttpRequest) -> bool:
    return request.user.is_authenticated and request.user.is_guest


def admin_sign_in(request: HttpRequest) -> HttpResponse:
    """Stands in for the admin's own sign-in form, which has no rate limit."""
    if request.user.is_staff:
        return redirect("admin:index")
    if request.user.is_authenticated and not _is_guest(request):
        raise PermissionDenied("The admin is for GMs. Sign out, then sign in as one.")
    return redirect_to_login(request.GET.get("next", reverse("admin:index")))


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    """Says that a link is on its way only when the site could have sent one."""

    def form_valid(self, form: Any) -> Any:
        if not settings.HYBORIA_MAIL:
            return self.form_invalid(form)
        # allauth still remembers an address that the host has since changed in the admin.
        address = form.cleaned_data["email"].lower()
        form.users = [user for user in form.users if user.email.lower() == address]
        try:
            return super().form_valid(form)
        except OSError as error:  # smtplib's errors are among these
            logger.error("A password reset could not be mailed: %s", error)
            form.add_error(None, "The mail could not be sent. Try later, or ask the site’s host.")
            return self.form_invalid(form)
