"""A browser's end of web push, written from the RFCs without the libraries that the site uses.

phone = Phone(stand_in.url("/push/1")).subscribe(user)
deliver_all()
assert phone.read(stand_in.received[0])["body"] == "Your report of turn 1 is ready."
"""

import json
import os
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.test import Client

CURVE = ec.SECP256R1()
ANDROID = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


class Phone:
    def __init__(self, endpoint):
        self.endpoint, self.client = endpoint, Client(headers={"User-Agent": ANDROID})
        self.key, self.auth = ec.generate_private_key(CURVE), os.urandom(16)

    @property
    def public(self):
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def keys(self):
        return {"p256dh": encoded(self.public), "auth": encoded(self.auth)}

    def offer(self, **changes):
        fields = {"endpoint": self.endpoint, **self.keys, **changes}
        return self.client.post("/notices/devices/add/", fields)

    def subscribe(self, user):
        self.client.force_login(user)
        assert self.offer().json() == {"on": True}
        return self

    def decrypt(self, body):
        """RFC 8291, section 3.4."""
        salt, length = body[:16], body[20]
        sender, sealed = body[21 : 21 + length], body[21 + length :]
        theirs = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        info = b"WebPush: info\0" + self.public + sender
        secret = HKDF(SHA256(), 32, self.auth, info).derive(self.key.exchange(ec.ECDH(), theirs))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]

    def read(self, post):
        assert post.headers["Content-Encoding"] == "aes128gcm"
        assert len(post.body) <= 4096
        return json.loads(self.decrypt(post.body))


def verified_claims(post, site_key):
    """RFC 8292. `site_key` is the one with which the browser subscribed."""
    scheme, _, rest = post.headers["Authorization"].partition(" ")
    given = dict(part.strip().split("=", 1) for part in rest.split(","))
    assert (scheme, given["k"]) == ("vapid", site_key)
    header, claims, signature = given["t"].split(".")
    assert json.loads(decoded(header))["alg"] == "ES256"
    raw = decoded(signature)
    assert len(raw) == 64
    der = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(site_key))
    key.verify(der, f"{header}.{claims}".encode(), ec.ECDSA(SHA256()))
    return json.loads(decoded(claims))
