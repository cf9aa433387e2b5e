"""Collecting messages from the IMAP mailbox.

A message is flagged once it has been dealt with. "Seen" would not do: the host may read the box.
"""

import imaplib
import logging
import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import timedelta
from hashlib import sha256
from time import monotonic
from urllib.parse import unquote, urlsplit

from django.conf import settings
from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.accounts.limits import Limit
from games.mail.guard import contained
from games.mail.incoming import MOST_BYTES

logger = logging.getLogger(__name__)

SECONDS_A_SWEEP = 20
# Counted beforehand, so that even a message which kills the process is given up in the end.
TRIES = Limit("tries at one message", 3, timedelta(days=1))
FAILURES = (OSError, EOFError, UnicodeError, imaplib.IMAP4.error, ImapToolsError)


class MailboxError(Exception):
    """The mailbox could not be used. The text never holds its password."""


def collect(receive: Callable[[bytes], object]) -> int:
    """Hand over each waiting message, oldest first, and count them. Raises `MailboxError`."""
    if not settings.HYBORIA_MAILBOX:
        raise MailboxError("This site has no mailbox. Set HYBORIA_MAILBOX.")
    began, count = monotonic(), 0
    try:
        with closing(_Session()) as session:
            for uid in session.waiting():
                if monotonic() - began > SECONDS_A_SWEEP:
                    break
                raw = session.fetch(uid)
                if raw is not None and _dealt_with(uid, raw, receive):
                    session.flag(uid)
                    count += 1
    except FAILURES as error:
        raise MailboxError(f"The mailbox cannot be read: {error}") from error
    return count


def _dealt_with(uid: str, raw: bytes, receive: Callable[[bytes], object]) -> bool:
    if not TRIES.allows_key(f"{uid} {sha256(raw).hexdigest()}"):
        logger.error("Message %s in the mailbox has failed three times, and is passed over.", uid)
        return True
    with contained(f"read message {uid} in the mailbox"):
        receive(raw)
        return True
    return False


class _Session:
    def __init__(self) -> None:
        self.url = urlsplit(settings.HYBORIA_MAILBOX)
        self.box = self._connect()

    def _connect(self) -> BaseMailBox:
        host, port, timeout = self.url.hostname or "", self.url.port, settings.EMAIL_TIMEOUT
        if self.url.scheme == "imap":
            return MailBoxUnencrypted(host, port or 143, timeout)
        # imaplib's own context would accept any certificate.
        verifying = ssl.create_default_context()
        if self.url.scheme == "imap+tls":
            return MailBoxStartTls(host, port or 143, timeout, ssl_context=verifying)
        return MailBox(host, port or 993, timeout, ssl_context=verifying)

    def waiting(self) -> list[str]:
        name, password = unquote(self.url.username or ""), unquote(self.url.password or "")
        sign_in = self.box.login if (name + password).isascii() else self.box.login_utf8
        sign_in(name, password, unquote(self.url.path).strip("/") or "INBOX")
        return sorted(self.box.uids("UNFLAGGED UNDELETED"), key=int)

    def fetch(self, uid: str) -> bytes | None:
        """No more of it than shows that it is too big. None if it has gone."""
        _, parts = self.box.client.uid("FETCH", uid, f"(BODY.PEEK[]<0.{MOST_BYTES + 1}>)")
        return next((part[1] for part in parts if isinstance(part, tuple)), None)

    def flag(self, uid: str) -> None:
        # Not the library's `flag`, which also expunges the folder.
        self.box.client.uid("STORE", uid, "+FLAGS.SILENT", r"(\Flagged \Seen)")

    def close(self) -> None:
        with suppress(*FAILURES):
            self.box.logout()
        with suppress(OSError):
            self.box.client.shutdown()
