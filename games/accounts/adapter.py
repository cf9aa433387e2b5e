"""Where allauth's ways are bent to the site's."""

import unicodedata

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from games.accounts.passwords import link_for_key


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
        return str(super().clean_username(unicodedata.normalize("NFKC", username), shallow))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return link_for_key(key)
