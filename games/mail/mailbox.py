"""Collecting messages from the IMAP mailbox.

A message is flagged once it has been dealt with. "Seen" would not do: the host may read the box.
"""

import imaplib
import logging
import ssl
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from time import mktime, monotonic
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import Error
from django.utils import timezone
from imap_tools.errors import ImapToolsError
from imap_tools.mailbox import BaseMailBox, MailBox, MailBoxStartTls, MailBoxUnencrypted

from games.accounts.limits import Limit
from games.locking import postmarked
from games.mail.guard import contained
from games.mail.incoming import MOST_BYTES
from games.mail.last_post import note_emptied
from games.outages import outage_behind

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
    opened, began, count, left = timezone.now(), monotonic(), 0, False
    try:
        with closing(_Session()) as session:
            for uid in session.waiting():
                if monotonic() - began > SECONDS_A_SWEEP:
                    return count
                raw, arrived = session.fetch(uid)
                if raw is None:
                    continue
                with postmarked(arrived):
                    dealt_with = _dealt_with(uid, raw, receive)
                if dealt_with:
                    session.flag(uid)
                count, left = count + dealt_with, left or not dealt_with
    except FAILURES as error:
        raise MailboxError(f"The mailbox cannot be read: {error}") from error
    if not left:
        note_emptied(opened)
    return count


def _dealt_with(uid: str, raw: bytes, receive: Callable[[bytes], object]) -> bool:
    key = f"{uid} {sha256(raw).hexdigest()}"
    if not TRIES.allows_key(key):
        logger.error("Message %s in the mailbox has failed three times, and is passed over.", uid)
        return True
    try:
        with contained(f"read message {uid} in the mailbox"):
            receive(raw)
            return True
    except Error as error:
        if outage_behind(error):  # which is no fault of the message
            TRIES.forget(key)
        raise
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

    def fetch(self, uid: str) -> tuple[bytes | None, datetime | None]:
        """No more of it than shows that it is too big, or None if it has gone; and when it came.

        The time is the mail server's own. The message's Date header is the sender's to forge.
        """
        wanted = f"(INTERNALDATE BODY.PEEK[]<0.{MOST_BYTES + 1}>)"
        _, parts = self.box.client.uid("FETCH", uid, wanted)
        raw = next((part[1] for part in parts if isinstance(part, tuple)), None)
        said = b" ".join(part[0] if isinstance(part, tuple) else part or b"" for part in parts)
        arrived = imaplib.Internaldate2tuple(said)
        return raw, datetime.fromtimestamp(mktime(arrived), UTC) if arrived else None

    def flag(self, uid: str) -> None:
        # Not the library's `flag`, which also expunges the folder.
        self.box.client.uid("STORE", uid, "+FLAGS.SILENT", r"(\Flagged \Seen)")

    def close(self) -> None:
        with suppress(*FAILURES):
            self.box.logout()
        with suppress(OSError):
            self.box.client.shutdown()
