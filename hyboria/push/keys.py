"""The site's key for web push (RFC 8292), and encryption for a device (RFC 8291)."""

from base64 import urlsafe_b64encode
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from py_vapid import Vapid02

CURVE = ec.SECP256R1()
HOUR = 3600
SIGNATURE_HOURS = 12  # services take none that lasts over a day


def base64url(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")


def public_key() -> str:
    """As a browser wants it, to subscribe."""
    key = _private_key(_seed()).public_key()
    return base64url(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(origin: str) -> str:
    """The header that tells the push service at this origin who is sending."""
    return _signed(_seed(), origin, _contact(), int(timezone.now().timestamp()) // HOUR)


def encrypt(message: bytes, device_key: bytes, auth_secret: bytes) -> bytes:
    once = ec.generate_private_key(CURVE)
    return bytes(
        http_ece.encrypt(message, private_key=once, dh=device_key, auth_secret=auth_secret)
    )


def _seed() -> bytes:
    """Drawn from the site's secret key, which every process has and every backup holds."""
    return salted_hmac("hyboria.push", "VAPID", algorithm="sha512").digest()


@lru_cache(maxsize=1)
def _private_key(seed: bytes) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(seed) % (CURVE.group_order - 1) + 1, CURVE)


@lru_cache(maxsize=64)
def _signed(seed: bytes, origin: str, contact: str, hour: int) -> str:
    """Apple asks for a new signature no more than once an hour."""
    claims = {"aud": origin, "sub": contact, "exp": (hour + SIGNATURE_HOURS) * HOUR}
    signer = Vapid02(_private_key(seed), conf={"no-strict": True})  # it would want a dotted host
    return str(signer.sign(claims)["Authorization"])


def _contact() -> str:
    site = urlsplit(settings.SITE_URL)
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
