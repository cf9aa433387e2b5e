"""Our settings for allauth's sign-up and sign-in."""

import unicodedata
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.internal.httpkit import clean_client_ip
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from games.accounts.guests import kept_through_sign_in, sign_out
from games.accounts.passwords import link_for_key
from games.models import User
from games.submissions.unsent import is_awaited

UNKNOWN_ADDRESS = "0.0.0.0"  # such visitors share their rate limits


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not match. Check both.",
        "username_taken": "That name is taken. Choose another.",
        "too_many_login_attempts": "Too many wrong tries. Wait five minutes, then try again.",
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.HYBORIA_SIGNUP)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Keyboards differ in how they compose an accent; the name must not.
        name = str(super().clean_username(unicodedata.normalize("NFKC", username), shallow))
        if not shallow:
            User(username=name).check_name()
        return name

    def get_client_ip(self, request: HttpRequest) -> str:
        """The address that the outermost of our proxies saw, or else the connection's.

        A request may have passed fewer proxies than the host has. Then they wrote all its header.
        """
        proxies = settings.ALLAUTH_TRUSTED_PROXY_COUNT
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        seen = forwarded[-proxies:][0].strip() if proxies else ""
        for address in (seen, request.META.get("REMOTE_ADDR")):
            if address and (cleaned := clean_client_ip(address)):
                return str(cleaned)
        return UNKNOWN_ADDRESS

    def login(self, request: HttpRequest, user: Any) -> None:
        kept = kept_through_sign_in(request)
        super().login(request, user)
        request.session.update(kept)

    def post_login(self, request: HttpRequest, user: Any, **kwargs: Any) -> Any:
        if is_awaited(user):
            kwargs["redirect_url"] = reverse("submissions:unsent")
        return super().post_login(request, user, **kwargs)

    def logout(self, request: HttpRequest) -> None:
        sign_out(request)

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:  # it is no address at all, like "//["
            return False

    def get_reset_password_from_key_url(self, key: str) -> str:
        return link_for_key(key)
