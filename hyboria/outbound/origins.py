"""Reading a web address strictly. It needs no settings, so that the settings can use it."""

import re
from dataclasses import dataclass

from django.core.exceptions import ImproperlyConfigured

LONGEST_ADDRESS = 2000
USUAL_PORTS = {"http": 80, "https": 443}

# Far narrower than RFC 3986, so that every parser reads the same host in what passes: no
# user-info, backslash, space, fragment or non-ASCII letter, and no escape in the host.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>[1-9]\d{0,4}))?"
    r"(?P<target>/[\w\-.~%!$&'()*+,;=:@/?]*)?",
    re.ASCII | re.IGNORECASE,
)
_CLIMBS = re.compile(r"/(?:\.|%2e){1,2}(?:[/?]|$)", re.IGNORECASE)


@dataclass(frozen=True)
class WebAddress:
    scheme: str
    host: str
    port: int
    target: str  # the path and the query

    @property
    def origin(self) -> str:
        port = "" if self.port == USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.host}{port}"

    @property
    def url(self) -> str:
        return self.origin + self.target


def read_address(text: str) -> WebAddress | None:
    found = _ADDRESS.fullmatch(text) if len(text) <= LONGEST_ADDRESS else None
    if found is None:
        return None
    scheme, target = found["scheme"].lower(), found["target"] or "/"
    port = int(found["port"] or USUAL_PORTS[scheme])
    if port > 65535 or _CLIMBS.search(target):
        return None
    return WebAddress(scheme, found["host"].lower(), port, target)


def listed_origins(setting: str) -> list[str]:
    """The origins in HYBORIA_SEND_TO, which are parted by commas or spaces."""
    origins = []
    for entry in setting.replace(",", " ").split():
        address = read_address(entry)
        if address is None or address.target != "/":
            raise ImproperlyConfigured(
                f"HYBORIA_SEND_TO has {entry!r}; give each service as a scheme and a host with no "
                "path, like https://chat.example.org."
            )
        origins.append(address.origin)
    return origins
