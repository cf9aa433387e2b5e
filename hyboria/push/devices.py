"""Adding a person's devices, and ending each with the session in which it was added."""

from base64 import urlsafe_b64decode
from collections.abc import Callable

from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse

from games.accounts.sessions import SessionStore
from games.models import User
from games.refusal import Refusal
from hyboria.outbound.guard import ServiceKind, check_address
from hyboria.push.keys import CURVE
from hyboria.push.models import Device

MOST_DEVICES = 20
# In the session: the end of its device's address, by which a page sees that the browser has
# changed its subscription.
SUBSCRIBED = "push_endpoint"
ENDING_LENGTH = 16

# What a User-Agent holds, and its name. Each also claims to be those that follow it.
BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "AppleWebKit": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux",
}


def device_name(user_agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in SYSTEMS.items() if mark in user_agent), "")
    return f"{browser} on {system}" if system else browser


def read_subscription(endpoint: str, p256dh: str, auth: str, user_agent: str = "") -> Device:
    """An unsaved device, from what its browser gives. Raises `Refusal`."""
    address = check_address(endpoint, ServiceKind.PUSH).address
    unsound = Refusal("Your browser’s keys for push are not sound. Reload the page and try again.")
    try:
        key, secret = (urlsafe_b64decode(each + "==") for each in (p256dh, auth))
        EllipticCurvePublicKey.from_encoded_point(CURVE, key)
    except ValueError:
        raise unsound from None
    if (len(key), len(secret)) != (65, 16):
        raise unsound
    name = device_name(user_agent)
    return Device(endpoint=address.url, public_key=key, auth_secret=secret, name=name)


@transaction.atomic
def add_device(user: User, session: SessionBase, device: Device) -> None:
    """It takes the place of any other in the same browser. Raises `Refusal`."""
    assert session.session_key is not None
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # two tabs may ask at once
    replaced = Device.objects.filter(
        Q(session_key=session.session_key) | Q(endpoint=device.endpoint)
    )
    if own := replaced.filter(user=user).first():
        device.muted = own.muted
    replaced.delete()
    if len(devices_of(user)) >= MOST_DEVICES:
        raise Refusal(f"You have {MOST_DEVICES} devices already. Remove one first.")
    device.user, device.session_key = user, session.session_key
    device.save()
    session[SUBSCRIBED] = device.endpoint[-ENDING_LENGTH:]


def devices_of(user: User) -> list[Device]:
    """Those that are still signed in. The others are dropped."""
    devices = list(user.devices.all())
    signed_in = _signed_in(user, [device.session_key for device in devices])
    if ended := [device.pk for device in devices if device.session_key not in signed_in]:
        Device.objects.filter(pk__in=ended).delete()
    return [device for device in devices if device.pk not in ended]


def has_device(session: SessionBase) -> bool:
    """It may have been removed from another, or dropped by its push service."""
    return SUBSCRIBED in session and Device.objects.filter(session_key=session.session_key).exists()


def is_signed_in(device: Device) -> bool:
    return bool(_signed_in(device.user, [device.session_key]))


def _signed_in(user: User, session_keys: list[str]) -> set[str]:
    """As Django would judge each at its next request: a new password ends all other sessions."""
    if not user.is_active:
        return set()
    expected = str(user.pk), user.get_session_auth_hash()
    return {
        key
        for key, data in SessionStore.read_many(session_keys).items()
        if (data.get(SESSION_KEY), data.get(HASH_SESSION_KEY)) == expected
    }


def follow_session(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. Signing out or in ends a session, but a change of password only renames it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        old = request.session.session_key
        response = get_response(request)
        if old and (new := request.session.session_key) != old:
            devices = Device.objects.filter(session_key=old)
            if new and SUBSCRIBED in request.session:
                devices.update(session_key=new)
            else:
                devices.delete()
        return response

    return middleware
