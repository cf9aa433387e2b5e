"""Guests: accounts that “Play now” makes, with no name or password of the player's choosing."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.utils.crypto import get_random_string

from games.access import INVITATIONS
from games.accounts.limits import Limit
from games.accounts.passwords import UNMISTAKABLE
from games.models import User
from games.time_zones import known_zone_name
from games.usernames import GUEST_PREFIX

GUEST_SET_ASIDE = "guest_set_aside"  # in the session
NEW_GUESTS = Limit("new guests", 20, timedelta(hours=1))


def sign_in_guest(request: HttpRequest) -> User:
    """The visitor's account: their own if they are signed in, or else a new guest's.

    Where the host allows no guests (`settings.HYBORIA_GUESTS`) the visitor gets a 403 page,
    and past the rate limit a 429 page. Call it only for a POST.
    """
    if request.user.is_authenticated:
        return request.user
    if not settings.HYBORIA_GUESTS:
        raise PermissionDenied("This site has no guests. Sign in to play.")
    NEW_GUESTS.spend(request)
    name = GUEST_PREFIX + get_random_string(8, UNMISTAKABLE)
    zone = known_zone_name(request.POST.get("time_zone", ""))
    guest = User.objects.create_user(name, is_guest=True, time_zone=zone)
    login(request, guest)
    return guest


def kept_through_sign_in(request: HttpRequest) -> dict[str, object]:
    """Signing in empties a guest's session, which holds their invitations and is their only key."""
    if not (request.user.is_authenticated and request.user.is_guest):
        return {}
    return {GUEST_SET_ASIDE: request.user.pk, INVITATIONS: request.session.get(INVITATIONS, [])}


def sign_out(request: HttpRequest) -> None:
    """A guest whose games were left here has the browser back."""
    guests = User.objects.filter(is_guest=True, is_active=True)
    set_aside = request.session.get(GUEST_SET_ASIDE)
    logout(request)
    if set_aside and (guest := guests.filter(pk=set_aside).first()):
        login(request, guest)
        messages.info(request, "This browser is back with the guest who was playing here.")
