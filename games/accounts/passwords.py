"""Passwords that the host hands out: the GM's own, and reset links for players."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import get_random_string

from games.models import User

GM_NAME = "gm"
UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"


def renew_password(user: User) -> str:
    """Give `user` a random password, which ends their sessions, and return it."""
    password = "-".join(get_random_string(5, UNMISTAKABLE) for _ in range(4))
    user.set_password(password)
    user.is_active = True
    user.save(update_fields=["password", "is_active"])
    return password


@transaction.atomic
def make_first_gm() -> tuple[User, str] | None:
    """On a site with no superuser, make one and return it with its password."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    name, number = GM_NAME, 1
    while User.objects.filter(username__iexact=name).exists():  # a player's: never promote it
        number += 1
        name = f"{GM_NAME}{number}"
    gm = User.objects.create_superuser(name)
    return gm, renew_password(gm)


def reset_link(user: User) -> str:
    """A link at which `user` chooses a new password. It works once, for three days."""
    return link_for_key(f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}")


def link_for_key(key: str) -> str:
    """Built on the site's own address: a request's Host header is the sender's to forge."""
    user_part, _, token = key.partition("-")
    path = reverse("account_reset_password_from_key", kwargs={"uidb36": user_part, "key": token})
    return f"{settings.SITE_URL}{path}"
