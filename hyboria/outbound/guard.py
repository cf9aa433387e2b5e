"""The addresses to which the server may send. Judging one looks up no name and connects nowhere."""

import re
from dataclasses import dataclass
from enum import Enum

from django.conf import settings

from games.refusal import Refusal
from hyboria.outbound.origins import WebAddress, read_address


class ServiceKind(Enum):
    PUSH = "push"
    CHAT = "chat"


@dataclass(frozen=True)
class KnownService:
    name: str
    kind: ServiceKind
    host: str  # a pattern for the whole name
    target: str = "/.+"  # a pattern for the whole path and query

    def serves(self, address: WebAddress) -> bool:
        return bool(
            (address.scheme, address.port) == ("https", 443)
            and re.fullmatch(self.host, address.host)
            and re.fullmatch(self.target, address.target)
        )


APPLE, DISCORD, SLACK = "Apple", "Discord", "Slack"

KNOWN_SERVICES = (
    KnownService("Google", ServiceKind.PUSH, r"fcm\.googleapis\.com", r"/(fcm/send|wp)/.+"),
    # Chromium, and Chrome before its stable release.
    KnownService("Google", ServiceKind.PUSH, r"jmt17\.google\.com", r"/fcm/send/.+"),
    KnownService("Mozilla", ServiceKind.PUSH, r"updates\.push\.services\.mozilla\.com"),
    KnownService(APPLE, ServiceKind.PUSH, r".+\.push\.apple\.com"),
    KnownService("Microsoft", ServiceKind.PUSH, r".+\.notify\.windows\.com"),
    KnownService(
        DISCORD,
        ServiceKind.CHAT,
        r"((canary|ptb)\.)?discord(app)?\.com",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?[\w=&]*)?",
    ),
    KnownService(SLACK, ServiceKind.CHAT, r"hooks\.slack(-gov)?\.com", r"/services(/\w+){3}/?"),
)

_REFUSALS = {
    ServiceKind.PUSH: (
        "This site sends only to the push services of Chrome, Edge, Firefox and Safari. "
        "Use one of those, or ask the site’s host to allow your browser’s."
    ),
    ServiceKind.CHAT: (
        "That is not the address of a Discord or Slack webhook. Copy the whole address, which "
        "begins with https://discord.com/api/webhooks/ or https://hooks.slack.com/services/. "
        "For another service, ask the site’s host to allow it."
    ),
}


@dataclass(frozen=True)
class Destination:
    address: WebAddress
    service: str  # a known service's name, or the origin that the host has listed


def check_address(url: str, kind: ServiceKind) -> Destination:
    """Raises `Refusal`. Call it when an address is saved; `post` calls it again."""
    if address := read_address(url):
        for service in KNOWN_SERVICES:
            if service.kind is kind and service.serves(address):
                return Destination(address, service.name)
        if address.origin in settings.HYBORIA_SEND_TO:
            return Destination(address, address.origin)
    raise Refusal(_REFUSALS[kind])
