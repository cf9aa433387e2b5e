"""Which addresses are allowed. No test here may look up a name or make a connection."""

import socket

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from games.refusal import Refusal
from hyboria.outbound.guard import ServiceKind, check_address
from hyboria.outbound.origins import listed_origins, read_address
from tests.support.outbound import post_in_a_thread

pytestmark = pytest.mark.usefixtures("no_network")
PUSH, CHAT = ServiceKind.PUSH, ServiceKind.CHAT


@pytest.mark.parametrize(
    ("url", "kind", "service"),
    [
        ("https://fcm.googleapis.com/fcm/send/f3:APA9-_", PUSH, "Google"),
        ("https://FCM.googleapis.com:443/wp/f3", PUSH, "Google"),
        ("https://jmt17.google.com/fcm/send/f3", PUSH, "Google"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", PUSH, "Mozilla"),
        ("https://web.push.apple.com/QF8w", PUSH, "Apple"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b%3d", PUSH, "Microsoft"),
        ("https://discord.com/api/webhooks/223/3d89-_x", CHAT, "Discord"),
        ("https://ptb.discordapp.com/api/v10/webhooks/223/3d?thread_id=4", CHAT, "Discord"),
        ("https://hooks.slack.com/services/T000/B000/a1b2", CHAT, "Slack"),
    ],
)
def test_a_known_service_is_allowed_for_its_own_kind_only(url, kind, service):
    assert check_address(url, kind).service == service
    with pytest.raises(Refusal):
        check_address(url, CHAT if kind is PUSH else PUSH)


@pytest.mark.parametrize("kind", ServiceKind)
@pytest.mark.parametrize(
    "url",
    [
        "",
        "https://other.invalid/fcm/send/a",
        "http://fcm.googleapis.com/fcm/send/a",
        "http://fcm.googleapis.com:443/fcm/send/a",
        "https://fcm.googleapis.com:8443/fcm/send/a",
        "https://fcm.googleapis.com/v1/projects/a",
        "https://fcm.googleapis.com/fcm/send/../../v1/a",
        "https://fcm.googleapis.com/fcm/send/%2E%2e/a",
        "https://fcm.googleapis.com.other.invalid/fcm/send/a",
        "https://fcm.googleapis.com./fcm/send/a",
        "https://fcm.googleapis.com@other.invalid/fcm/send/a",
        "https://fcm.googleapis.com:443@other.invalid/fcm/send/a",
        "https://name:word@fcm.googleapis.com/fcm/send/a",
        "https://other.invalid\\@web.push.apple.com/a",
        "https://other.invalid\\.push.apple.com/a",
        "https://other.invalid#.push.apple.com/a",
        "https://other.invalid?.push.apple.com/a",
        "https://other.invalid/.push.apple.com/a",
        "https://other.invalid%2f.push.apple.com/a",
        "https://notpush.apple.com/a",
        "https://.push.apple.com/a",
        "https://web.push.apple.com/a\r\nHost: other.invalid",
        "https://web.push.apple.com/a\n",
        " https://web.push.apple.com/a",
        "https://web。push.apple.com/a",
        "https://hooKs.ſlack.com/services/T/B/X",
        "https://web.push.apple.com/" + "a" * 2000,
        "https://discord.com/api/users/@me",
        "https://discord.com/api/webhooks/1/a/messages/2",
        "https://mydiscord.com/api/webhooks/1/a",
        "https://hooks.slack.com/other/T/B/X",
        "//hooks.slack.com/services/T/B/X",
        "ftp://hooks.slack.com/services/T/B/X",
    ],
)
def test_any_other_address_is_refused_when_saved_and_when_sent_to(url, kind):
    with pytest.raises(Refusal, match="host"):
        check_address(url, kind)
    with pytest.raises(Refusal):
        post_in_a_thread(url, kind, b"", {})


def test_the_hosts_list_allows_just_the_origins_on_it(settings):
    settings.HYBORIA_SEND_TO = listed_origins("https://Chat.invalid:443/, http://push.invalid:81")
    assert check_address("https://chat.invalid/hooks/a", CHAT).service == "https://chat.invalid"
    assert check_address("http://push.invalid:81/a", PUSH).service == "http://push.invalid:81"
    for url in ("http://chat.invalid/", "https://a.chat.invalid/", "http://push.invalid:810/"):
        with pytest.raises(Refusal):
            post_in_a_thread(url, CHAT, b"", {})


@pytest.mark.parametrize("entry", ["chat.invalid", "https://chat.invalid/hooks", "https://*.a"])
def test_a_mistake_in_the_hosts_list_is_named(entry):
    with pytest.raises(ImproperlyConfigured, match="HYBORIA_SEND_TO"):
        listed_origins(entry)


@hypothesis_settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)
@given(st.lists(st.sampled_from([*"/\\@:#?.%[] \t;", "a.invalid", "81", "%2f"]), max_size=8))
def test_the_client_reads_the_same_host_as_the_guard(pieces):
    text = "https://a.invalid" + "".join(pieces)
    if address := read_address(text):
        theirs = httpx.URL(address.url)
        assert (theirs.host, theirs.port or 443) == (address.host, address.port)
        assert not theirs.userinfo


def test_the_trap_would_notice_a_lookup(no_network, settings):
    settings.HYBORIA_SEND_TO = ["https://listed.invalid"]
    assert socket.getaddrinfo.__name__ == "refuse"
    with pytest.raises(AssertionError, match="network"):
        post_in_a_thread("https://listed.invalid/a", CHAT, b"", {})
    assert no_network
    no_network.clear()
