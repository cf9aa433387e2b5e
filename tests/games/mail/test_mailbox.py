import socket

import pytest

from games.mail.incoming import MOST_BYTES
from games.mail.mailbox import MailboxError, collect
from tests.support.mail import message


def test_each_message_is_collected_once_in_order_even_if_the_host_has_read_it(db, imap):
    imap.deliver(message("first"), flags=r"(\Seen)")
    imap.deliver(message("second"), message("third\n" * MOST_BYTES))
    got = []
    assert (collect(got.append), collect(got.append)) == (3, 0)
    assert b"first" in got[0] and b"second" in got[1]
    assert len(got[2]) == MOST_BYTES + 1


def test_a_poison_message_holds_up_no_other_and_is_given_up(db, imap):
    imap.deliver(message("poison"), message("sound"))
    got = []

    def receive(raw):
        got.append(b"poison" in raw)
        assert b"poison" not in raw

    for _ in range(4):
        collect(receive)
    assert got == [True, False, True, True]
    assert imap.waiting() == 0


def test_tls_needs_a_certificate_that_is_trusted(db, imap, settings, monkeypatch):
    secure = imap.url.replace("imap:", "imaps:").replace(str(imap.port), str(imap.secure_port))
    for settings.HYBORIA_MAILBOX in (secure, imap.url.replace("imap:", "imap+tls:")):
        imap.deliver(message("orders"))
        with pytest.raises(MailboxError, match="certificate"):
            collect(len)
        with monkeypatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(imap.certificate))
            assert collect(len) == 1


def test_a_wrong_password_is_named_but_not_shown(db, imap, settings):
    settings.HYBORIA_MAILBOX = imap.url.replace("p%40ss", "hunter2")
    with pytest.raises(MailboxError, match="Authentication failed") as raised:
        collect(len)
    assert "hunter2" not in str(raised.value)


def test_a_silent_server_times_out(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.HYBORIA_MAILBOX = f"imap://a:b@127.0.0.1:{silent.getsockname()[1]}"
        settings.EMAIL_TIMEOUT = 0.2
        with pytest.raises(MailboxError, match="timed out"):
            collect(len)
